"""`rps duel` plays two strategies, each on its own thread, with the main thread as referee."""

import argparse
import contextlib
import io
import json
import os
import random
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from host_sim.addons import strategies
from host_sim.common import output, source
from host_sim.common.console import note, printable
from host_sim.duel import readonly
from host_sim.duel.duellist import Duellist
from host_sim.matches import record
from rps import matchstring, strategy
from rps.rules import DRAW, FIRST, SECOND, judge
from rps.strategy import SEATS

OWN_ROUNDS = 100_000  # later ones are shared and read-only, or a million would fill the memory
_PAIRS = [(first, second) for first in range(3) for second in range(3)]
_INPUTS = {moves: readonly.Dict(strategy.entry(0, *moves)["Inputs"]) for moves in _PAIRS}


def main(args: argparse.Namespace) -> int:
    output.check(args.output, *_files_read([args.player1, args.player2]))
    path = os.path.abspath(args.output)  # now, in case a strategy changes the folder
    rng = random.Random(args.seed)
    played: list[tuple[int, int]] = []
    with contextlib.ExitStack() as threads:
        players = []
        for seat, name in zip(SEATS, (args.player1, args.player2), strict=True):
            player = Duellist(seat, name, rng.getrandbits(48))
            players.append(threads.enter_context(contextlib.closing(player)))
        for player in players:
            player.load()

        for number in range(1, args.rounds + 1):
            # One after the other, so that a seed repeats; neither sees a move until both have.
            first, second = players[0].move(number), players[1].move(number)
            moves = _PAIRS[3 * first + second]  # nine tuples serve a million rounds
            played.append(moves)
            shared = None
            if number > OWN_ROUNDS:
                shared = readonly.Dict(strategy.entry(number, *moves), Inputs=_INPUTS[moves])
            for player in players:
                player.record_round(shared or strategy.entry(number, *moves))

    if not _is_an_unedited_record(output.existing_bytes(path)):
        note(f"{args.output} was no duel's record, and is kept as {output.back_up(Path(path))}")
    output.write(path, _record(played))
    print(printable(path))
    note(_verdict([args.player1, args.player2], played))
    return 0


def _files_read(players: list[str]) -> list[Path]:
    """Return the players' own files, and any existing file that one of those names in quotes."""
    found = []
    for file in map(Path, strategies.files(players)):
        found.append(file)
        with contextlib.suppress(OSError):  # the duel will report that
            texts = source.strings_in(file)
            named = [folder / text for text in texts for folder in (Path(), file.parent)]
            found += filter(os.path.isfile, named)
    return found


def _record(played: Iterable[tuple[int, int]]) -> bytes:
    """Return the contents of result.json for those rounds."""
    text = io.BytesIO()
    for number, moves in enumerate(played, 1):
        before = ",\n  " if number > 1 else "[\n  "
        text.write((before + json.dumps(strategy.entry(number, *moves))).encode())
    text.write(b"\n]\n")
    return text.getvalue()


def _is_an_unedited_record(earlier: bytes) -> bool:
    """Return whether a file's contents are empty, or just as a duel wrote them."""
    text = earlier.decode(errors="replace")
    try:
        rounds = record.read([text]).rounds if record.OPENING.match(text) else []
    except matchstring.MatchError:
        return False
    return not earlier or earlier == _record(map(matchstring.moves, rounds))


def _verdict(players: list[str], played: list[tuple[int, int]]) -> str:
    """Return the line that says who won, and by how much."""
    score = Counter(judge(*moves) for moves in played)
    names = [f"{seat} ({player})" for seat, player in zip(SEATS, players, strict=True)]
    winner, loser = reversed(names) if score[SECOND] > score[FIRST] else names
    more, fewer = sorted((score[FIRST], score[SECOND]), reverse=True)
    outcome = "beat" if more > fewer else "drew with"
    return f"{winner} {outcome} {loser}, {more} rounds to {fewer}, with {score[DRAW]} drawn"
