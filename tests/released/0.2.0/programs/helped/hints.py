import typing

import brain


def play(history, me):
    assert typing.get_type_hints(brain.Memory) == {"move": str}
    assert typing.get_type_hints(brain.pick)["memory"] is brain.Memory
    return "rock"
