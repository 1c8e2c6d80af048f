# blinker.py
from machine import Pin, Timer

led = Pin(20, Pin.OUT)  # GP15 is the board's own


def blink(timer):
    led.toggle()


def mode(game):
    timer = Timer(period=500, callback=blink)
    try:
        while True:
            yield game.wait(1000)  # in place of pass, so that a hold is heard
    finally:
        timer.deinit()
        led.off()
