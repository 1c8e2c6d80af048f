"""`rps league`: who plays, under which names, and in which order."""

import argparse
import contextlib
import hashlib
import itertools
import os
import random
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from host_sim import output
from host_sim.console import UserError, note, printable
from host_sim.league import _handins, referee, report
from host_sim.league._archive import Scratch
from host_sim.league._handins import HandIn
from host_sim.text import strategies
from rps import addons, matchstring, opponents
from rps.strategy import NonsenseError


def main(args: argparse.Namespace) -> int:
    sheet = getattr(args, "csv", None)
    ours = [name for name in (args.output, sheet) if name is not None]
    if len(set(map(os.path.realpath, ours))) < len(ours):
        raise UserError("-o and --csv each need a file of their own")
    for name in ours:
        output.check(name, *args.players, *strategies.files(args.players))
    with tempfile.TemporaryDirectory(prefix="pico-rps-", ignore_cleanup_errors=True) as folder:
        scratch = Scratch(folder)
        entrants = [one for argument in args.players for one in _entrants(argument, scratch, ours)]
        if len(entrants) < 2:
            raise UserError(f"a league needs two players or more, and this has {len(entrants)}")
        names = _names(entrants)
        texts = [_text(one.player) for one in entrants]
        seed = random.getrandbits(48) if args.seed is None else args.seed
        results = _play(entrants, names, texts, args.rounds, seed)

    faults = {one: why for result in reversed(results) for one, why in result.faults.items()}
    for player, why in sorted(faults.items()):
        note(f"{names[player]} ({entrants[player].shown}) forfeits: {why}")
    copies = [texts.count(text) for text in texts]
    # The files first, since a closed pipe may cut the table short.
    if args.output is not None:
        _keep_matches(args.output, names, results)
    if sheet is not None:
        output.write(sheet, report.marks(names, results, copies, [one.shown for one in entrants]))
    print(*report.lines(names, results, copies), sep="\n")
    return int(bool(faults))


def _keep_matches(file: str, names: list[str], results: list[referee.Result]) -> None:
    if lines := [matchstring.write(match) + "\n" for match in report.matches(names, results)]:
        output.write(file, "".join(lines).encode())
    else:
        note(f"no match was finished, so {file} was not written")


def _entrants(argument: str, scratch: Scratch, ours: list[str]) -> list[HandIn]:
    if argument in opponents.NAMES:
        return [HandIn(argument, argument, argument)]
    if os.path.isdir(argument) or (argument.lower().endswith(".zip") and os.path.isfile(argument)):
        if not (found := _handins.find(Path(argument), scratch, ours)):
            note(f"{argument} holds no hand-in")
        return found
    if os.path.isfile(argument) and not argument.lower().endswith(".py"):
        return [HandIn(Path(argument).name, "", argument, "it is no .py file")]
    try:
        file, _ = strategies.split(argument)
    except UserError as error:
        raise UserError(f"'{argument}': {error}, a folder or a zip") from None
    if not os.path.isfile(file):
        raise UserError(f"there is no file {file}")
    return [HandIn(_handins.student_of(Path(file)), argument, argument)]


def _names(entrants: list[HandIn]) -> list[str]:
    """No two alike."""
    plain = [unicodedata.normalize("NFC", printable(one.name)) for one in entrants]
    names: list[str] = []
    for one, name in zip(entrants, plain, strict=True):
        function = strategies.split(one.player)[1] if strategies.files([one.player]) else "play"
        choices = [f"{name} ({one.id})" if one.id and plain.count(name) > 1 else name]
        if function != "play":
            choices.append(f"{name}:{function}")
        numbered = (f"{name} ({number})" for number in itertools.count(2))
        taken = [name.casefold() for name in names]
        free = (one for one in itertools.chain(choices, numbered) if one.casefold() not in taken)
        names.append(next(free))
        if names[-1] != name:
            note(f"two players are called {name}, so {one.shown} plays as {names[-1]}")
    return names


def _text(player: str) -> str:
    """What tells players apart, whatever their names."""
    if not strategies.files([player]):
        return player
    file, function = strategies.split(player)
    lines = Path(file).read_bytes().splitlines() if os.access(file, os.R_OK) else []
    return function + hashlib.sha256(b"\n".join(lines)).hexdigest()


def _play(
    entrants: list[HandIn], names: list[str], texts: list[str], rounds: int, seed: int
) -> list[referee.Result]:
    out = {player: one.fault for player, one in enumerate(entrants) if one.fault}
    for player, name in enumerate(names):
        try:
            addons.check_name(name)
        except NonsenseError as error:
            out[player] = str(error)

    def dice(one: int, other: int) -> int:
        """They follow from the two files' texts, so that no name or order has a say."""
        copy = texts[:one].count(texts[one])
        return random.Random(f"{seed} {texts[one]} {copy} {texts[other]}").getrandbits(48)

    players, everyone = [one.player for one in entrants], range(len(entrants))
    jobs: list[referee.Job] = [
        ((one, other), (dice(one, other), dice(other, one)))
        for one, other in itertools.combinations(everyone, 2)
    ]
    # Load each alone first. Those that won't load are out before they can spoil a match.
    for result in list(referee.play(players, [((one,), 0) for one in everyone], 0, out)):
        out |= result.faults
    results = []
    with (
        _progress(len(jobs)) as show,
        contextlib.closing(referee.play(players, jobs, rounds, out)) as played,
    ):
        for result in played:
            results.append(result)
            show(len(results))
    return results


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    def draw(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:<40}\r", end="", file=sys.stderr, flush=True)

    def show(done: int) -> None:
        draw(f"Played {done} of {total} matches")

    try:
        show(0)
        yield show
    finally:
        draw("")
