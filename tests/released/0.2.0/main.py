"""MicroPython runs this file at power-up."""

import gc
import time

import machine

try:
    from rps import board
    from rps.game import Game

    Game(board.load("board.json"), machine.Pin, time, ".", gc.collect, machine).run()
except Exception as error:  # a bad board file, or a slip in editing the firmware
    from rps import crash

    crash.report(error, machine, time)
