"""Students' files, classes of many layouts, and the marks that a class gets."""

import csv
import io
import zipfile
from pathlib import Path

from hypothesis import strategies as st

from host_sim import cli
from tests.rig import lay_out

PLAY = "import random\ndef play(history, me):\n    {}\n"
DICE = PLAY.format("return random.choice('rps')")
USES = "import {0}\n" + PLAY.format("return {0}.MOVE")
PAPER, ROCK = "MOVE = 'p'", "MOVE = 'r'"


def marks(path, *flags, seed=1):
    sheet = path.parent / "marks.csv"
    cli.main(["league", str(path), "--seed", str(seed), "--csv", str(sheet), *flags])
    with open(sheet, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


# How a student may hand in: her files, and the rows that she gets. @ stands for her name.
WAYS = {
    "a file": ({"@.py": DICE}, ["@"]),
    "a file and its test": ({"@.py": DICE, "test_@.py": "import @"}, ["@"]),
    "a folder": ({"@/bot.py": DICE, "@/IMG_20260301_101500_1.jpg": ""}, ["@"]),
    "a folder in a folder": ({"@/work/bot.py": DICE}, ["@"]),
    "a helper": ({"@/bot.py": USES.format("mine"), "@/mine.py": PAPER}, ["@"]),
    "the class's helper": ({"@/bot.py": USES.format("kit"), "kit.py": PAPER}, ["@"]),
    "the class's lib": ({"@/bot.py": USES.format("tools"), "lib/tools.py": PAPER}, ["@"]),
    "two tries": ({"@/a.py": DICE, "@/b.py": DICE + "# b"}, ["@ (a)", "@ (b)"]),
    "a zip": ({"@.zip": zipped({"work/bot.py": DICE})}, ["@"]),
    "Canvas": ({"@_101_501_bot.py": USES.format("mine"), "@_101_502_mine.py": PAPER}, ["@"]),
    "Moodle": ({"@_7_assignsubmission_file_/bot.py": DICE}, ["@"]),
    "an essay": ({"@/essay.pdf": ""}, ["@"]),
}
NAMES = ["ann", "bob", "cy", "di", "eve", "flo", "gus", "hal", "ivy", "jo", "kim", "lu"]


def class_of(folder, ways):
    """Write a class with a student for each of the `ways`, and return the rows that are due."""
    due = []
    for name, way in zip(NAMES, ways, strict=False):
        files, rows = WAYS[way]
        lay_out(folder, {path.replace("@", name): text for path, text in files.items()})
        due += [row.replace("@", name) for row in rows]
    return due


def marks_for(*arguments):
    """Play a short league, and return each row of its CSV by its player."""
    sheet = Path("../marks.csv")
    cli.main(["league", *map(str, arguments), "--rounds=5", "--seed=1", "--csv", str(sheet)])
    with open(sheet, encoding="utf-8-sig", newline="") as file:
        return {row["player"]: row for row in csv.DictReader(file)}


def faults_for(*arguments):
    return {name: row["fault"] for name, row in marks_for(*arguments).items()}


CLASSES = st.lists(st.sampled_from(list(WAYS)), min_size=2, max_size=6).filter(
    lambda ways: len(ways) - ways.count("an essay") > 1
)


# Names for the extra files that a student may leave in her folder, and what they may hold.
_WORDS = ["bot", "bob", "kit", "lib", "test", "IMG", "random", "100", "2026", "20261201", "101500"]
_NAMES = st.builds(
    lambda words, ending: "_".join(words) + ending,
    st.lists(st.sampled_from(_WORDS), min_size=1, max_size=4),
    st.sampled_from(["", "", "-1", "_100_500_x", "_7_assignsubmission_file_"]),
)
_KINDS = [
    (".py", DICE),
    (".py", "from bot import play"),
    (".py", "import bob, kit"),
    (".py", "mode = EFFECT = 1"),
    (".py", "def play(:"),
    (".jpg", ""),
    (".csv", "place,player,won,drawn,lost,net,luck"),
    (".zip", "damaged"),
    (".zip", zipped({"bob_101_501_bot.py": DICE, "cy_102_502_bot.py": DICE})),
]
EXTRAS = st.lists(
    st.builds(
        lambda parts, kind: ("/".join(parts) + kind[0], kind[1]),
        st.lists(_NAMES, min_size=1, max_size=3),
        st.sampled_from(_KINDS),
    ),
    min_size=1,
    max_size=5,
).map(dict)
