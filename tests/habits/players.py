"""Made-up players, and how often they are told of a habit."""

import contextlib
import io
import json
import random

from host_sim import cli
from host_sim.habits import search


def counts_of(rounds):
    return search.tally([bytes([search.START, *[3 * own + other for own, other in rounds]])])


def game(luck, player, length=100):
    rounds = []
    for _ in range(length):
        rounds.append((player(luck, rounds[-1] if rounds else None), luck.randrange(3)))
    return rounds


def told_share(player, is_it, players):
    luck = random.Random(players)
    found = (search.habits(counts_of(game(luck, player))) for _ in range(players))
    return sum(any(map(is_it, habits)) for habits in found) / players


def after_losses(luck, last):
    """Return the move of a player who goes up a move after 70% of losses, and otherwise plays at
    random."""
    lost = last and (last[0] - last[1]) % 3 == 2
    return (last[0] + 1) % 3 if lost and luck.random() < 0.7 else luck.randrange(3)


def random_log(luck, matches, rivals=3):
    return [
        ",".join(["Player", f"B{luck.randrange(rivals)}"])
        + "".join(f",{luck.choice('RPS')}{luck.choice('RPS')}" for _ in range(20))
        for _ in range(matches)
    ]


def told_of_logs(players, matches):
    """Return the share of random players, each with a log of several matches, in whom a habit is
    found."""
    luck, told = random.Random(1), 0
    for _ in range(players):
        with contextlib.redirect_stdout(io.StringIO()) as out:
            log = random_log(luck, matches)
            cli.main(["habits", "--json", *log])
        told += bool(json.loads(out.getvalue())[0]["habits"])
    return told / players
