import machine


def play(history, me):
    return machine.next_move()
