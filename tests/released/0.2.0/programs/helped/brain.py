class Memory:
    move: "Word" = "rock"


def pick(memory: "Memory") -> "Word":
    return memory.move


Word = str
