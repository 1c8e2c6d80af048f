"""What a release offered keeps working: its names, its main.py, and the files that it wrote."""

import ast
import functools
import importlib
import inspect
import json
import shutil

import pytest

from rps import board, log, matchstring
from rps.scenes import MODES
from tests.released.surface import fields_of
from tests.rig import ROOT

RELEASED = ROOT / "tests/released"


def broken(entry):
    """Why a line of surface.txt no longer holds, or None."""
    module, _, name = entry.partition(":")
    path, call, arguments = name.partition("(")
    *owners, last = path.split(".")
    owner = functools.reduce(getattr, owners, importlib.import_module(module))
    if path and not hasattr(owner, last) and not (owners and last in fields_of(owner)):
        return "is gone"
    if call and not isinstance(found := getattr(owner, last), property):
        now = list(inspect.signature(found).parameters.values())
        then = ast.parse(f"def f({arguments}: pass").body[0].args
        names = [argument.arg for argument in then.posonlyargs + then.args]
        needed = len(names) - len(then.defaults)
        if [parameter.name for parameter in now[: len(names)]] != names:
            return "takes other arguments"
        later = [
            one for one in now[needed:] if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
        ]
        if any(one.default is one.empty for one in later):
            return "needs more arguments"
    return None


def test_every_released_name_is_there_and_takes_the_same_arguments():
    entries = (RELEASED / "surface.txt").read_text().splitlines()
    assert len(entries) > 400
    assert {entry: why for entry in entries if (why := broken(entry))} == {}


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        ("rps.rules:LIZARD", "is gone"),
        ("rps.game:Game.lizard", "is gone"),
        ("rps.rules:judge(one, two)", "takes other arguments"),
        ("rps.rules:judge(first, second=0)", "needs more arguments"),
    ],
)
def test_a_break_would_be_noticed(entry, why):
    assert broken(entry) == why


def test_modes_keep_their_numbers():
    assert MODES[:4] == ("match", "classic", "replay", "learner")


def test_a_released_board_file_keeps_its_meaning():
    wiring = board.load(str(RELEASED / "board.json"))
    assert (wiring.leds, wiring.segments) == ([*range(8)], [*range(8, 16)])
    assert (wiring.button, wiring.common_anode, wiring.rounds) == (16, True, 20)


def test_a_released_log_opens_whole_and_is_added_to(rps, tmp_path):
    shutil.copy(RELEASED / "matches.txt", tmp_path)
    before = (tmp_path / "matches.txt").read_text().splitlines()
    assert matchstring.write(log.last(str(tmp_path))) == before[-1]
    rounds = sum(line.count(",") - 1 for line in before)
    assert rps("tournament", "matches.txt").stdout.count(" -> ") == rounds
    assert rps("sim", "--flash", ".", "--script", "tap r").returncode == 0
    assert (tmp_path / "matches.txt").read_text().splitlines()[:-1] == before


def test_a_duel_writes_what_the_release_wrote(rps, tmp_path):
    released = (RELEASED / "result.json").read_text()
    rps("duel", "--seed", 1, "--rounds", len(json.loads(released)))
    assert (tmp_path / "result.json").read_text() == released
