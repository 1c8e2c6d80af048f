"""The entry point of `rps` and of `python -m host_sim`."""

import os
import sys

# `python -m` puts the current folder first, where a student's random.py would hide Python's.
if sys.path[0] == os.getcwd() and not sys.flags.safe_path:
    del sys.path[0]

from host_sim import cli


def main() -> None:
    """Run the command. With --seed, first start Python again with a fixed hash seed."""
    # Python shuffles sets anew in each run, unless it is told otherwise as it starts.
    seeded = any(word.partition("=")[0] == "--seed" for word in sys.argv)
    if seeded and not os.environ.get("PYTHONHASHSEED", "").isdecimal():
        os.environ["PYTHONHASHSEED"] = "0"
        _start_again([sys.executable, *sys.orig_argv[1:]])
    cli.run()


def _start_again(command: list[str]) -> None:
    """Replace this process by that command; or on Windows, run it and exit with its status."""
    if os.name != "nt":
        os.execv(command[0], command)
    import signal
    import subprocess

    child = subprocess.Popen(command)  # on Windows, exec would not wait for it
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the child too
    sys.exit(child.wait())


if __name__ == "__main__":
    main()
