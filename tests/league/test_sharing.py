"""A student's own code runs as it would alone. What the class shares only fills in the rest."""

import os

from hypothesis import example, given, settings
from hypothesis import strategies as st

from host_sim.league import schedule
from tests.league.classes import DICE, PAPER, PLAY, ROCK, USES, marks
from tests.rig import lay_out

ADDS = "import os, sys\nsys.path.{}\n"
# Where a student may keep her module kit.moves or kit: her player's path, its first lines, and the
# module's path. Each of hers plays paper.
OWN_PLACES = {
    "beside": ("bot.py", "", "kit.py"),
    "in her lib": ("bot.py", "", "lib/kit.py"),
    "a package": ("bot.py", "", "kit/__init__.py"),
    "a folder with no __init__": ("bot.py", "", "kit/moves.py"),
    "a folder that she appends": ("bot.py", ADDS.format("append('more')"), "more/kit.py"),
    "a folder that she inserts": ("bot.py", ADDS.format("insert(0, 'more')"), "more/kit.py"),
    "a folder next door": ("src/bot.py", ADDS.format("append('../more')"), "more/kit.py"),
    "above her player": ("src/bot.py", "", "kit.py"),
    "in a lib above her player": ("src/bot.py", "", "lib/kit.py"),
}
SHARED = ["lib/kit.py", "lib/kit/__init__.py", "lib/kit/moves.py", "kit.py", "kit/moves.py"]


@settings(max_examples=4)
@example(SHARED, list(OWN_PLACES))
@example(["lib/kit/moves.py"], list(OWN_PLACES))
@given(
    st.lists(st.sampled_from(SHARED), min_size=1, unique=True),
    st.lists(st.sampled_from(list(OWN_PLACES)), min_size=2, max_size=4),
)
def test_a_students_own_module_comes_before_the_classs(tmp_path_factory, shared, places):
    files = dict.fromkeys(shared, ROCK)
    for number, (player, top, module) in enumerate(map(OWN_PLACES.get, places)):
        name = "kit.moves" if module.endswith("moves.py") else "kit"
        files |= {f"s{number}/{player}": top + USES.format(name), f"s{number}/{module}": PAPER}
    rows = marks(lay_out(tmp_path_factory.mktemp("desk") / "class", files), "--rounds=1")
    assert [row["paper"] for row in rows if row["player"][0] == "s"] == ["1.0000"] * len(places)


def test_the_class_fills_in_what_a_student_lacks(tmp_path):
    files = {
        "lib/kit.py": PAPER,
        "kit.py": ROCK,
        "lib/statistics.py": PAPER,
        "lib/move.txt": "paper",
        "tools.py": PAPER,
        "ann/bot.py": USES.format("kit"),
        "bob/bot.py": USES.format("statistics"),
        "cy/bot.py": PLAY.format("return open('lib/move.txt').read()"),
        "di/bot.py": USES.format("tools"),
        "di/tools/notes.txt": "",
        "eve/bot.py": PLAY.format("return open('lib/move.txt').read()"),
        "eve/lib/move.txt": "rock",
    }
    rows = marks(lay_out(tmp_path / "class", files), "--rounds=1")
    papers = {row["player"]: float(row["paper"]) for row in rows if row["player"] != "kit"}
    assert papers == {"ann": 1, "bob": 1, "cy": 1, "di": 1, "eve": 0}


def test_the_classs_lib_is_not_copied_for_each_student(tmp_path, monkeypatch):
    def play(entrants, rounds, seed, copies, real=schedule.play):
        found.extend(name for _, _, names in os.walk(copies.folder) for name in names)
        return real(entrants, rounds, seed, copies)

    found = []
    monkeypatch.setattr(schedule, "play", play)
    marks(lay_out(tmp_path / "class", {"a/a.py": DICE, "b/b.py": DICE, "lib/large.bin": ""}))
    assert found.count("large.bin") == 1
