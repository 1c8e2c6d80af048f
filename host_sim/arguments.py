"""Defines the commands of `rps` and their flags, and parses a command line."""

import argparse
import math
import sys
from collections.abc import Callable
from typing import NoReturn

from host_sim import __version__
from host_sim.common.console import note

# Each command's name, which is also its file's in commands/, and what it does.
_GROUPS = {
    "the board": [
        ("sim", "play the board in a terminal"),
        ("flash", "put the game on a Pico"),
        ("watch", "show a real Pico in the terminal"),
        ("pull", "print the Pico's log, oldest match first"),
        ("habits", "show how a player could be beaten"),
        ("wiring", "print the pin table and the parts"),
        ("uf2", "join MicroPython and the game into one UF2 file"),
    ],
    "your own code": [
        ("check", "look for what would stop add-ons on a Pico"),
        ("duel", "play two computer players against each other"),
        ("league", "play every strategy against every other"),
    ],
    "the text games": [
        ("live", "play the computer, for as long as you like"),
        ("battle", "play a short story against the computer"),
        ("tournament", "play match strings, or files of them"),
        ("menu", "choose between a tournament and live play"),
    ],
}
_DEFAULT = "default: %(default)s"
_ROUNDS = f"the rounds in a match; {_DEFAULT}"
_OUTPUT = f"the file to write; {_DEFAULT}"
_FLASH_BOARD = "the one on the Pico. If it has none, you are asked; with no terminal, it is pico."
_MOST_ROUNDS = 1_000_000

_Commands = dict[str, argparse.ArgumentParser]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        note(f"{message} (see '{self.prog} --help')")
        sys.exit(2)


def parse(argv: list[str]) -> argparse.Namespace:
    """Parse a command line. Sources and players may stand before or after the flags."""
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    # A command's list of sources or players may go on after a flag, where argparse stops.
    lists = [value for name, value in vars(args).items() if name in ("sources", "players")]
    if lists and all(word == "-" or not word.startswith("-") for word in rest):
        lists[0] += rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return args


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="rps",
        usage="rps COMMAND ...",
        description="Rock/paper/scissors. Plain 'rps' is 'rps sim'. Each command has a --help.",
        epilog=_overview(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"pico-rps {__version__}")
    choices = parser.add_subparsers(
        prog="rps", dest="command", metavar="COMMAND", required=True, help=argparse.SUPPRESS
    )
    commands: _Commands = {}
    for group in _GROUPS.values():
        for name, summary in group:
            commands[name] = choices.add_parser(name, description=summary, allow_abbrev=False)
    _add_simulator(commands["sim"])
    _add_text_games(commands)
    _add_boards(commands)
    for name in ("sim", "menu", "live", "battle", "duel", "league"):
        commands[name].add_argument("--seed", metavar="N", type=int, help="make the run repeatable")
    return parser


def _overview() -> str:
    """Return the list of commands for `rps --help`."""
    lines = []
    for heading, group in _GROUPS.items():
        lines += ["", f"{heading}:"]
        lines += [f"  {name:<12}{summary}" for name, summary in group]
    return "\n".join(lines[1:])


def _add_simulator(sim: argparse.ArgumentParser) -> None:
    """Add the flags that only `rps sim` has."""
    start = sim.add_mutually_exclusive_group()
    start.add_argument("--mode", metavar="NAME", help="the mode to power up in")
    start.add_argument("--effect", metavar="NAME", help="show that effect, over and over")
    start.add_argument("--replay", metavar="STRING", help="play this match string on the board")
    input_from = sim.add_mutually_exclusive_group()
    input_from.add_argument("--demo", action="store_true", help="play by itself")
    input_from.add_argument(
        "--script",
        metavar="TEXT",
        help="work the button by the words in TEXT, or in @FILE, with no screen. "
        "The words are: tap hold r p s down:MS up:MS z x c v gp26:70%%",
    )
    sim.add_argument("--speed", metavar="X", type=_speed, default=1.0, help="run X times as fast")
    sim.add_argument("--rounds", metavar="N", type=_count(99), help="the rounds in a match")
    sim.add_argument(
        "--first-to", metavar="N", type=_count(99), help="end a match at a side's Nth win"
    )
    sim.add_argument("--flash", metavar="DIR", help="the folder that stands for the Pico's files")


def _add_text_games(commands: _Commands) -> None:
    """Add the arguments of the text games, and of duel, league and habits."""
    from rps.opponents import NAMES  # here, where a slip in edited firmware gets its one line

    players = f"{', '.join(NAMES)}, FILE.py or FILE.py:FUNCTION"
    any_count = _count(_MOST_ROUNDS)

    def opponent(text: str) -> str:
        if text not in NAMES and ":" not in text and not text.lower().endswith(".py"):
            raise argparse.ArgumentTypeError(f"invalid choice: '{text}' (choose from {players})")
        return text

    for name in ("tournament", "menu", "habits"):
        add = commands[name].add_argument
        add("sources", metavar="SOURCE", nargs="*", help="a match string, a file, or - for stdin")
    for name in ("menu", "live", "battle"):
        add = commands[name].add_argument
        add(
            "--opponent",
            metavar="NAME",
            type=opponent,
            default="random",
            help=f"{players}; {_DEFAULT}",
        )
    for name, rounds in (("battle", 5), ("duel", 100)):
        add = commands[name].add_argument
        add("--rounds", metavar="N", type=any_count, default=rounds, help=_ROUNDS)

    add = commands["tournament"].add_argument
    add("--standings", action="store_true", help="print a league table")

    add = commands["duel"].add_argument
    add("--player1", metavar="PLAYER", default="random", help=f"{players}; {_DEFAULT}")
    add("--player2", metavar="PLAYER", default="copycat", help=f"{players}; {_DEFAULT}")
    add("-o", dest="output", metavar="FILE", default="result.json", help=_OUTPUT)

    add = commands["league"].add_argument
    add("players", metavar="PLAYER", nargs="+", help=f"a folder, a zip, {players}")
    add("--csv", metavar="FILE", help="write the marks to this file, for a spreadsheet")
    add("-o", dest="output", metavar="FILE", help="write the matches to this file")
    add("--rounds", metavar="N", type=_count(100_000), default=100, help=_ROUNDS)
    summary = "give no row to files or folders of that name, such as '*_old.py'; may be repeated"
    add("--skip", metavar="NAME", action="append", default=[], help=summary)

    add = commands["habits"].add_argument
    summary = "a player's name, or a part of it; default: Player if there is one, else everyone"
    add("--player", metavar="NAME", help=summary)
    add("--last", metavar="N", type=any_count, help="read only the last N matches")
    add("--json", action="store_true", help="print the habits as JSON")


def _add_boards(commands: _Commands) -> None:
    """Add the arguments of the commands that deal with a board or with add-ons."""
    for name in ("sim", "flash", "uf2", "wiring"):
        add = commands[name].add_argument
        default = _FLASH_BOARD if name == "flash" else "pico"
        add("--board", metavar="B", help=f"a board's name or file; default: {default}")
    for name in ("sim", "flash", "watch", "uf2"):
        add = commands[name].add_argument
        summary = "an add-on's file, or a folder of them; may be repeated"
        add("--addons", metavar="PATH", action="append", default=[], help=summary)
    for name in ("flash", "uf2"):
        add = commands[name].add_argument
        add("--source", action="store_true", help="send .py files, not bytecode")
    for name in ("flash", "watch", "pull"):
        add = commands[name].add_argument
        add("--port", metavar="P", help="the Pico's serial port; default: search")

    add = commands["check"].add_argument
    add(
        "paths",
        metavar="PATH",
        nargs="+",
        help="an add-on's file, a folder of them, or a class's zip",
    )
    add("--board", metavar="B", help="also check that they leave this board's pins alone")

    add = commands["flash"].add_argument
    summary = "take that add-on off the Pico; may be repeated"
    add("--remove", metavar="NAME", action="append", default=[], help=summary)

    add = commands["watch"].add_argument
    add("--mode", metavar="NAME", help="the mode to start in, for this run only")

    add = commands["pull"].add_argument
    add("-o", dest="output", metavar="FILE", help="write the log to this file")

    add = commands["uf2"].add_argument
    add("micropython", metavar="MICROPYTHON.uf2", help="MicroPython, from micropython.org")
    add("-o", dest="output", metavar="FILE", default="pico-rps.uf2", help=_OUTPUT)

    add = commands["wiring"].add_argument
    add("-o", dest="output", metavar="FILE.svg", help="draw the schematic")
    add("--breadboard", metavar="FILE.svg", help="draw the breadboard, hole by hole")
    add("--wokwi", metavar="DIR", help="write a project for Wokwi")


def _speed(text: str) -> float:
    """Parse the value of --speed, which must be a number above 0."""
    try:
        speed = float(text)
    except ValueError:
        speed = math.nan
    if not 0 < speed < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number above 0, not '{text}'")
    return speed


def _count(most: int) -> Callable[[str], int]:
    """Return a parser for a whole number from 1 to `most`."""

    def read(text: str) -> int:
        if not text.isdecimal() or len(text) > 99 or not 1 <= int(text) <= most:
            wanted = f"a whole number from 1 to {most:,}"
            raise argparse.ArgumentTypeError(f"expected {wanted}, not '{text[:40]}'")
        return int(text)

    return read
