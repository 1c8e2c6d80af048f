"""A student's file, and the marks that a class gets."""

import csv

from host_sim import cli

PLAY = "import random\ndef play(history, me):\n    {}\n"
DICE = PLAY.format("return random.choice('rps')")
USES = "import {0}\n" + PLAY.format("return {0}.MOVE")
PAPER, ROCK = "MOVE = 'p'", "MOVE = 'r'"


def marks(path, *flags, seed=1):
    sheet = path.parent / "marks.csv"
    cli.main(["league", str(path), "--seed", str(seed), "--csv", str(sheet), *flags])
    with open(sheet, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
