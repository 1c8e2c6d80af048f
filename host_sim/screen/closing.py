"""Prints the lines that stay in the terminal once the screen has gone."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from host_sim.common.console import printable
from host_sim.habits import findings
from host_sim.screen import words
from host_sim.screen.view import View
from rps.matchstring import Match


def print_summary(view: View, logged: list[Match]) -> None:
    """Print how the latest game went. After the learner, add the strongest habit in `logged`."""
    if result := words.result(view):
        print(printable(result))
    if findings.is_against_the_learner(view.match) and (habit := findings.strongest(logged)):
        print(f"Your strongest habit: {habit}")


def shell_command(*arguments: str) -> str:
    """Return what to type to run `rps` with those arguments. After `make run`, it is not on the
    path."""
    installed = shutil.which("rps", path=sysconfig.get_path("scripts"))
    on_the_path = shutil.which("rps")
    if not installed:
        program = [sys.executable, "-m", "host_sim"]
    elif on_the_path and os.path.samefile(on_the_path, installed):
        program = ["rps"]
    elif Path(installed).parent.parent.is_relative_to(Path.cwd()):
        program = [os.path.relpath(installed)]
    else:
        program = [installed]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*program, *arguments])
