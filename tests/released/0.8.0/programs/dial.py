# dial.py
from machine import ADC, Pin

button = Pin(22, Pin.IN, Pin.PULL_UP)  # to GND
knob = ADC(26)  # its middle leg; the others go to 3V3 and GND


def mode(game):
    while button.value():
        game.show(1 << knob.read_u16() // 8192, 0)
        yield game.wait(20)
    yield from game.spell("End")
