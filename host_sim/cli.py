"""The `rps` command: its arguments, and how it ends."""

import argparse
import importlib
import io
import math
import os
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

from host_sim import __version__, blame
from host_sim.console import UsageError, UserError, closed_pipe, note

_DEFAULT = "default: %(default)s"
_MOST_ROUNDS = 1_000_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        note(f"{message} (see '{self.prog} --help')")
        sys.exit(2)


def _speed(text: str) -> float:
    try:
        speed = float(text)
    except ValueError:
        speed = math.nan
    if not 0 < speed < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number above 0, not '{text}'")
    return speed


def _count(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or len(text) > 99 or not 1 <= int(text) <= most:
            wanted = f"a whole number from 1 to {most:,}"
            raise argparse.ArgumentTypeError(f"expected {wanted}, not '{text[:40]}'")
        return int(text)

    return read


def _parser() -> argparse.ArgumentParser:
    from rps.opponents import NAMES  # here, where a slip in edited firmware gets its one line

    players = f"{', '.join(NAMES)}, FILE.py or FILE.py:FUNCTION"

    def opponent(text: str) -> str:
        if text not in NAMES and ":" not in text and not text.lower().endswith(".py"):
            raise argparse.ArgumentTypeError(f"invalid choice: '{text}' (choose from {players})")
        return text

    parser = _Parser(prog="rps", description="Rock/paper/scissors. Plain 'rps' is 'rps sim'.")
    parser.add_argument("--version", action="version", version=f"pico-rps {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        """A command is the `main` of its module, which is imported only if it is called."""
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(module=f"host_sim.{module}")
        return sub

    sim = command("sim", "sim.command", "the board in a terminal")
    start = sim.add_mutually_exclusive_group()
    start.add_argument("--mode", metavar="NAME", help="the mode to power up in")
    start.add_argument("--effect", metavar="NAME", help="show that effect, over and over")
    start.add_argument("--replay", metavar="STRING", help="play this match string on the board")
    finger = sim.add_mutually_exclusive_group()
    finger.add_argument("--demo", action="store_true", help="play by itself")
    finger.add_argument(
        "--script",
        metavar="TEXT",
        help="work the button from TEXT or @FILE, with no screen: tap hold r p s down:MS up:MS",
    )
    sim.add_argument("--speed", metavar="X", type=_speed, default=1.0, help="X times real time")
    sim.add_argument("--rounds", metavar="N", type=_count(99), help="the length of a match")
    sim.add_argument("--flash", metavar="DIR", help="the folder that stands for the Pico's files")

    check = command("check", "check.command", "look for what would stop add-ons on a Pico")
    check.add_argument("paths", metavar="PATH", nargs="+", help="a file, or a folder of them")
    check.add_argument("--board", metavar="B", help="also hold their pins against that board's")

    tournament = command("tournament", "text.tournament", "play match strings, or files of them")
    tournament.add_argument("--standings", action="store_true", help="print a league table")
    menu = command("menu", "text.menu", "choose between a tournament and live play")
    live = command("live", "text.live", "a match against the computer, for as long as you like")
    battle = command("battle", "text.battle", "a short story against the computer")
    duel = command("duel", "text.duel", "two computer players, each on its own thread")
    league = command("league", "league.command", "every strategy against every other")
    league.add_argument("players", metavar="PLAYER", nargs="+", help=f"a folder, a zip, {players}")
    league.add_argument("--csv", metavar="FILE", help="write the results to this file")
    league.add_argument("-o", dest="output", metavar="FILE", help="write the matches to this file")
    league.add_argument("--rounds", metavar="N", type=_count(100_000), default=100, help=_DEFAULT)
    habits = command("habits", "habits.command", "how a player could be beaten")
    habits.add_argument(
        "--player", metavar="NAME", help="or a part of it; default: Player, or else everyone"
    )
    habits.add_argument(
        "--last", metavar="N", type=_count(_MOST_ROUNDS), help="only the last N matches"
    )
    habits.add_argument("--json", action="store_true", help="print the habits as JSON")
    for sub in (tournament, menu, habits):
        sub.add_argument("sources", metavar="SOURCE", nargs="*", help="a match string, a file or -")
    for sub in (menu, live, battle):
        sub.add_argument(
            "--opponent",
            metavar="NAME",
            type=opponent,
            default="random",
            help=f"{players}; {_DEFAULT}",
        )
    for sub, rounds in ((battle, 5), (duel, 100)):
        sub.add_argument(
            "--rounds", metavar="N", type=_count(_MOST_ROUNDS), default=rounds, help=_DEFAULT
        )
    for flag, name in (("--player1", "random"), ("--player2", "copycat")):
        duel.add_argument(flag, metavar="PLAYER", default=name, help=f"{players}; {_DEFAULT}")
    duel.add_argument("-o", dest="output", metavar="FILE", default="result.json", help=_DEFAULT)
    for sub in (sim, menu, live, battle, duel, league):
        sub.add_argument("--seed", metavar="N", type=int, help="make the run repeatable")

    flash = command("flash", "deploy.flash", "put the game on a Pico")
    summary = "take that add-on off the Pico; may be repeated"
    flash.add_argument("--remove", metavar="NAME", action="append", default=[], help=summary)
    watch = command("watch", "watch.command", "show a real Pico in the terminal")
    watch.add_argument("--mode", metavar="NAME", help="the mode to start in, for this run only")
    pull = command("pull", "deploy.pull", "print the Pico's log, oldest match first")
    uf2 = command("uf2", "deploy.image", "join MicroPython and the game into one UF2 file")
    wiring = command("wiring", "deploy.wiring", "print the pin table and the parts")
    uf2.add_argument("micropython", metavar="MICROPYTHON.uf2", help="from micropython.org")
    for sub in (sim, flash, uf2, wiring):
        default = "the Pico's own; or else asks, or takes pico" if sub is flash else "pico"
        sub.add_argument("--board", metavar="B", help=f"a board's name or file; default: {default}")
    for sub in (sim, flash, watch, uf2):
        summary = "an add-on's file, or a folder of them; may be repeated"
        sub.add_argument("--addons", metavar="PATH", action="append", default=[], help=summary)
    for sub in (flash, uf2):
        sub.add_argument("--source", action="store_true", help="send .py files, not bytecode")
    for sub in (flash, watch, pull):
        sub.add_argument("--port", metavar="P", help="the Pico's serial port; default: search")
    pull.add_argument("-o", dest="output", metavar="FILE", help="write it to this file")
    uf2.add_argument("-o", dest="output", metavar="FILE", default="pico-rps.uf2", help=_DEFAULT)
    wiring.add_argument("-o", dest="output", metavar="FILE.svg", help="draw the schematic")
    wiring.add_argument("--breadboard", metavar="FILE.svg", help="draw it hole by hole")
    wiring.add_argument("--wokwi", metavar="DIR", help="write a project for Wokwi")
    return parser


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    listed = getattr(args, "sources", getattr(args, "players", None))
    if listed is not None and all(word == "-" or word[:1] != "-" for word in rest):
        listed += rest  # argparse stops collecting them at a flag
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return args


def main(argv: list[str]) -> int:
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["sim", *argv]
    status: int = 1
    try:
        args = _parse(argv)
        status = int(importlib.import_module(args.module).main(args))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        message = "interrupted"
    except UserError as error:
        message, status = str(error), 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        if closed_pipe(error):
            _drop_output()
            return 0
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except Exception as error:
        if not (file := blame.firmware_file(error)):
            raise
        message = str(error) if type(error).__name__ == "BoardError" else blame.explain(error, file)
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
    note(message)
    return status or 1


def _drop_output() -> None:
    """Standard output is broken: keep Python from trying it again on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run() -> NoReturn:
    """The entry point."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115 (None if the shell closed them)
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write redirected text in a code page that lacks most names.
            utf8 = os.name == "nt" and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if utf8 else None, errors="backslashreplace")
    status = main(sys.argv[1:])
    if threading.active_count() > 1:
        os._exit(status)  # a duel's hung player can't be stopped, and may hold a lock on a stream
    sys.exit(status)
