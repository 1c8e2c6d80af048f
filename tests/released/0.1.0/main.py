"""MicroPython runs this file at power-up."""

import gc
import time

from machine import Pin

from rps import board, hardware
from rps.game import Game

try:
    wiring = board.load("board.json")
except board.BoardError as error:
    hardware.complain(str(error), Pin("LED", Pin.OUT), time)
else:
    Game(wiring, Pin, time, ".", gc.collect).run()
