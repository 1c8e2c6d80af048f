import importlib

import brain

brain.Memory.move = "paper"
importlib.reload(brain)


def play(history, me):
    return brain.Memory.move
