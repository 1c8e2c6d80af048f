"""All of pico-rps that runs on a PC."""

import sys

__version__ = "0.8.0"

if sys.implementation.name != "micropython":  # on which some of the tests run the simulator
    from host_sim.addons import dummies

    dummies.install()
