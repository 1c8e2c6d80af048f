import os
import sys

# `python -m` puts the current folder first, where a student's random.py would hide Python's.
if sys.path[0] == os.getcwd() and not sys.flags.safe_path:
    del sys.path[0]

from host_sim.cli import run

run()
