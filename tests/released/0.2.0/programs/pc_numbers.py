import random
import time


def play(history, me):
    assert random.getrandbits(64) >= 0 and time.localtime().tm_year > 2000
    assert time.strftime("%Y", time.localtime()).isdigit()
    return "rock"
