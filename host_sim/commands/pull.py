"""`rps pull` prints or saves the Pico's log, oldest match first."""

import argparse
import sys
from pathlib import Path

from host_sim.common import output
from host_sim.common.console import note, printable
from host_sim.matches import logs
from host_sim.pico.link import connect
from rps import crash, log, matchstring


def main(args: argparse.Namespace) -> int:
    if args.output is not None:
        output.check(args.output)
    with connect(args.port) as pico:
        files = {name: pico.read(name) for name in (log.OLD, log.CURRENT)}
        traceback = pico.read(crash.FILE).decode(errors="backslashreplace")

    if traceback:
        note(f"the Pico's {crash.FILE} tells of the last time that code failed:")
        print(*map(printable, traceback.splitlines()), sep="\n", file=sys.stderr)

    lines = [
        matchstring.write(match)
        for name, data in files.items()
        for match in logs.matches(data, name)
    ]
    if not lines:
        note("the Pico has no match logged, so nothing was written")
    elif args.output is not None:
        _keep_earlier(Path(args.output), lines)
        output.write(args.output, "".join(line + "\n" for line in lines).encode())
    else:
        for line in lines:  # a pipe gets the names just as they are
            print(printable(line) if sys.stdout.isatty() else line)
    return 0


def _keep_earlier(path: Path, lines: list[str]) -> None:
    """Back up an output file, unless the log that will replace it begins with all of its lines."""
    text = output.existing_bytes(str(path)).decode(errors="replace")
    earlier = [line for line in text.splitlines() if line.strip()]
    if earlier != lines[: len(earlier)]:
        kept = output.back_up(path)
        note(f"{path} held lines that this Pico's log lacks: they are all kept in {kept}")
