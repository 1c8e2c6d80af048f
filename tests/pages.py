"""Runs a docs page's examples. As a script, it does so for the page that it is given."""

import doctest
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TYPED = re.compile(r"(?:(?<=name: )|(?<=/S\): )|(?<=/n\): )|(?<=Your move: )).*\n")


def runs(page, folder):
    """Run a page's commands, and yield each with what the page shows and what it printed.

    A block that opens with `# NAME.EXT` is first saved as that file.
    """
    for text, file in re.findall(r"^```\w+\n(# ([\w/]+\.\w+)\n.*?)^```", page, re.M | re.S):
        Path(folder, file).parent.mkdir(exist_ok=True)
        Path(folder, file).write_text(text, encoding="utf-8")
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    for command, shown in re.findall(r"^\$ (.*?)\n(.*?)(?=^\$ |^```)", page, re.M | re.S):
        printed = subprocess.run(
            f"{command} 2>&1",
            shell=True,
            input="".join(TYPED.findall(shown)),
            capture_output=True,
            encoding="utf-8",
            cwd=folder,
            env=os.environ | {"PATH": path, "PYTHONIOENCODING": "utf-8"},
        ).stdout
        yield command, TYPED.sub("", shown), printed


def mismatches(page, folder):
    """Return the commands whose output is not what the page shows. There `...` stands for any
    text."""
    examples = list(runs(page, folder))
    assert examples
    fits = doctest.OutputChecker().check_output
    return [
        f"$ {command}\n{got}"
        for command, shown, got in examples
        if not fits(shown, got, doctest.ELLIPSIS)
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(
            "\n".join(mismatches(Path(sys.argv[1]).read_text(encoding="utf-8"), scratch)) or None
        )
