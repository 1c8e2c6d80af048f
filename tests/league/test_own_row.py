"""Nothing in a student's folder changes that student's name, or anything about a classmate."""

import contextlib
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from host_sim.league import lineup
from host_sim.league.copies import Copies
from host_sim.league.handins import Finder
from host_sim.league.skips import Skips
from tests.league.classes import CLASSES, DICE, EXTRAS, WAYS, class_of, marks_for
from tests.rig import lay_out

# Zoe's folder, or her zip. The last has a namesake in the class.
HOMES = ["zoe", "zoe.zip", "zoe_9_assignsubmission_file_", "kim_9_assignsubmission_file_"]


def rows_of(desk, ways, home, files):
    """Return each row's name, file and fault, as they stand before any match."""
    class_of(desk / "class", ways)
    lay_out(desk / "class", {"kim_8_assignsubmission_file_/bot.py": DICE})
    lay_out(desk / "class" / home, files)
    rows = Finder(Copies(desk), Skips()).rows_in(desk / "class", is_a_class=True)
    lineup.give_names(rows, [])
    return [(row.name, Path(row.shown).relative_to(desk / "class"), row.fault) for row in rows]


@settings(max_examples=80)
@example(["a file", "a folder"], "zoe", {"sweep_100_500_results.py": ""})
@example(["a file", "a folder"], HOMES[-1], {"Rocky.py": DICE})
@given(CLASSES, st.sampled_from(HOMES), EXTRAS)
def test_extra_files_change_no_name_and_no_classmates_row(tmp_path_factory, ways, home, extras):
    before = rows_of(tmp_path_factory.mktemp("before"), ways, home, {"main.py": DICE})
    after = rows_of(tmp_path_factory.mktemp("after"), ways, home, extras | {"main.py": DICE})
    [name] = [name for name, file, _ in before if file.parts[0] == home]
    hers = [row for row in after if row[1].parts[0] == home]
    assert all(row[0] == name or row[0].startswith(f"{name} (") for row in hers) and hers
    assert [row for row in after if row not in hers] == [row for row in before if row[0] != name]


@settings(max_examples=2)
@example(list(WAYS), {"kit.py": "", "lib/tools.py": "", "bob_100_500_x.py": "import bob"})
@given(CLASSES, EXTRAS)
def test_extra_files_that_do_not_play_change_no_mark(tmp_path_factory, ways, extras):
    desk = tmp_path_factory.mktemp("league") / "desk"
    class_of(desk / "class", ways)
    with contextlib.chdir(lay_out(desk, {"class/zoe/main.py": DICE})):
        before = marks_for("class")
        idle = {name: text for name, text in extras.items() if "def play" not in str(text)}
        lay_out(
            desk / "class/zoe", {name: idle[name] for name in idle if not name.endswith(".zip")}
        )
        assert marks_for("class") == before
