"""Tests the audit hook against real events, in a subprocess, since a hook can't be removed."""

import os
import subprocess
import sys

CHANGES = [
    "open(theirs, 'a')",
    "os.chmod(theirs, 0o400)",
    "os.link(theirs, free)",
    "os.link(ours, new)",
    "os.mkdir(new)",
    "os.remove(theirs)",
    "os.rename(theirs, free)",
    "os.rename(ours, new)",
    "os.rmdir(folder)",
    "os.symlink(ours, new)",
    "os.truncate(theirs, 0)",
    "os.utime(theirs, (0, 0))",
    "shutil.rmtree(folder)",
    "shutil.copy2(ours, new)",
    "sqlite3.connect(new)",
    *(["os.chown(theirs, -1, -1)"] if hasattr(os, "chown") else []),
]
HARMLESS = ["open(theirs).read()", "open(os.devnull, 'w')", "shutil.copy2(theirs, free)"]
PROGRAM = """
import os, pathlib, shutil, sqlite3, sys
from host_sim.addons import confine

theirs, folder, new, ours, free = "theirs", "folder", "new", "scratch/ours", "scratch/free"
confine.confine_writes(pathlib.Path("scratch"))
for call in sys.argv[1:]:
    try:
        eval(call)
        print("done")
    except OSError as error:
        print(error.strerror)
"""


def test_each_kind_of_change_is_refused_outside_the_scratch_folder(tmp_path):
    for folder in ("folder", "scratch"):
        (tmp_path / folder).mkdir()
    for file in ("theirs", "scratch/ours"):
        (tmp_path / file).write_text("7")
    calls = CHANGES + HARMLESS
    command = [sys.executable, "-c", PROGRAM, *calls]
    answers = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()

    refused = dict.fromkeys(CHANGES, "a Pico can't change the files of your PC")
    assert dict(zip(calls, answers, strict=True)) == refused | dict.fromkeys(HARMLESS, "done")
