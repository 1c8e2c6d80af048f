import pickle

import brain


def play(history, me):
    return brain.pick(pickle.loads(pickle.dumps(brain.Memory())))
