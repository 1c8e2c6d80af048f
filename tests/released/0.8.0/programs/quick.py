# quick.py
import time
from machine import Pin
from rps.button import PRESS

led = Pin(20, Pin.OUT, value=0)


def mode(game):
    yield game.wait(60_000, PRESS)
    began = time.ticks_ms()
    yield game.wait(60_000, PRESS)
    ms = time.ticks_diff(time.ticks_ms(), began)
    try:
        with open("best.txt") as file:
            best = int(file.read())
    except OSError:  # there is no record yet
        best = 60_000
    if ms < best:
        led.on()
        with open("best.txt", "w") as file:
            file.write(str(ms))
    yield from game.spell(str(ms))
