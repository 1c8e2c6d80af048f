"""The part of pico-rps that runs on a PC: the `rps` command and the test kit."""

import sys

__version__ = "0.9.0"

if sys.implementation.name != "micropython":  # some tests run the simulator on MicroPython
    from host_sim.addons import dummies

    dummies.install()
