"""Starts a second Python by forking this one, which has imported everything already.

That takes a hundredth of a second, where a real start takes up to a quarter. The docs' examples
still start real ones, and so do the tests of what a locale, a shell or a variable does to one.
"""

import faulthandler
import functools
import gc
import importlib
import os
import pkgutil
import random
import signal
import subprocess
import sys
import tempfile
import traceback
import warnings
from types import SimpleNamespace

import host_sim
from host_sim import _arguments, _child, cli

CAN_FORK = sys.platform == "linux"


def take_over(patch):
    """From now on, trials and leagues are forked too."""
    for module in pkgutil.walk_packages(host_sim.__path__, "host_sim."):
        importlib.import_module(module.name)
    importlib.import_module("chardet").detect("é".encode("cp1252"))  # which loads its tables
    patch.setattr(_arguments, "_parser", functools.cache(_arguments._parser))
    _arguments._parser()
    gc.freeze()  # or each fork would copy all that the collector looks at
    ours = SimpleNamespace(Popen=Fork, PIPE=subprocess.PIPE, DEVNULL=subprocess.DEVNULL)
    patch.setattr(_child, "subprocess", ours)


class Fork:
    """As much of subprocess.Popen as `python -m host_sim` and `_child.python` need."""

    def __init__(self, command, stdin, stdout, stderr, env, cwd=".", start_new_session=False):
        theirs = [stdin, stdout, stderr]
        if stdin == subprocess.PIPE:
            (their_in, our_in), (our_out, their_out) = os.pipe(), os.pipe()
            self.stdin, self.stdout = os.fdopen(our_in, "wb"), os.fdopen(our_out, "rb")
            numbers = [their_in, their_out, os.open(os.devnull, os.O_WRONLY)]
        else:
            numbers = [os.dup(one if isinstance(one, int) else one.fileno()) for one in theirs]
        self.returncode = None
        self.pid = os.fork()
        if not self.pid:
            _become(command, numbers, env, cwd, start_new_session)
        for number in numbers:
            os.close(number)

    def wait(self, options=0):
        if self.returncode is None:
            has_ended, status = os.waitpid(self.pid, options)
            if has_ended:
                self.returncode = os.waitstatus_to_exitcode(status)
        return self.returncode

    def poll(self):
        return self.wait(os.WNOHANG)

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _become(command, numbers, env, cwd, start_new_session):
    status = 1
    try:
        if start_new_session:
            os.setsid()
        for stream, number in enumerate(numbers):
            os.dup2(number, stream)
        os.closerange(3, 1024)
        os.chdir(cwd)
        os.environ.clear()
        os.environ.update(env)
        tempfile.tempdir = None
        random.seed()
        warnings.resetwarnings()
        warnings.showwarning = warnings._showwarning_orig
        faulthandler.disable()
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        sys.__stdin__, sys.__stdout__, sys.__stderr__ = sys.stdin, sys.stdout, sys.stderr
        if "-c" in command[:3]:
            importlib.import_module(command[command.index("-c") + 2]).main()
        else:
            sys.argv = command[2:]
            cli.run()
    except SystemExit as ending:
        status = ending.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        for stream in (sys.stdout, sys.stderr):
            stream.flush()
        os._exit(status)
