"""A beginner's mistake gets the same hint in the check, the simulator and the league."""

import os
import re

import pytest

from host_sim import cli
from host_sim.common import blame
from tests.rig import HastyRig, add_on

PLAY = "count = 0\ndef play(history, me):\n    {}\n"
FIRST = "if not history: return 'rock'\n    "
MISTAKES = {
    "prints": ("print('rock')", "it printed its move, and needs return"),
    "no draw": (
        "if len(history) == 0: return 'rock'\n    elif len(history) == 1: return 'paper'",
        "no return was reached",
    ),
    "round one": ("return history[-1]['Inputs'][me]", "history is empty in round 1"),
    "global": ("count += 1", "begin the function with 'global count'"),
    "key": (FIRST + "return history[-1]['inputs']", "the keys are 'Round', 'Winner', 'Inputs'"),
    "inner key": (FIRST + "return history[-1]['Inputs'][0]", "the keys are 'Player1', 'Player2'"),
    "curly": ("return “rock”", "type plain quotes"),
}


@pytest.mark.parametrize("name", MISTAKES)
@pytest.mark.usefixtures("tried_here")
def test_each_has_its_hint_everywhere(tmp_path, capsys, name):
    body, hint = MISTAKES[name]
    path = str(add_on(tmp_path, "Ada", PLAY.format(body)))
    for args in (["check", path], ["league", path, "cycle"]):
        assert cli.main(args) == 1
        told = "".join(capsys.readouterr())
        assert hint in " ".join(told.split()) and "won't run on a Pico" not in told
        assert name != "no draw" or "round 3" in told
    [failure] = failures(tmp_path)
    assert hint in failure
    assert name != "no draw" or "round 3" in failure


@pytest.mark.parametrize(
    ("top", "told"),
    [
        ("import os; os.chdir('addons')\ndef", "needs return in place of print"),
        pytest.param(
            "import os; os.makedirs('a', exist_ok=True); os.chdir('a'); os.rmdir(os.getcwd())\ndef",
            "needs return in place of print",
            marks=pytest.mark.skipif(os.name == "nt", reason="Windows keeps the current folder"),
        ),
        ("\nasync def", "leave out the word async"),
    ],
    ids=["changes folder", "removes its folder", "async"],
)
def test_the_line_and_the_hint_are_found_in_an_odd_file_too(rps, tmp_path, top, told):
    path = add_on(tmp_path, "Ada", top + " play(history, me):\n    print('rock')")
    path.rename(tmp_path / "Ada.py")
    for args in (
        ["check", "Ada.py"],
        ["duel", "--player1", "Ada.py"],
        ["sim", "--addons", "Ada.py", "--mode", "Ada", "--script", "tap"],
    ):
        done = rps(*args)
        assert re.search(f"line 2.*{told}", done.stdout + done.stderr), done


def failures(folder):
    rig = HastyRig(folder, mode="Ada")
    for _ in range(4):
        rig.press(80, 7000)
    return rig.failures()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return ['rock'][1]", "IndexError: list index out of range"),
        ("return {}.get(me)", "not 'rock', 'paper' or 'scissors'"),
        ("total += 1", "not associated with a value"),
        ("return dict(a=1)[me]", "KeyError: 'Player2'"),
    ],
)
def test_no_hint_is_given_that_may_not_fit(tmp_path, body, cause):
    add_on(tmp_path, "Ada", PLAY.format(body))
    assert failures(tmp_path)[0].endswith(cause)


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("\ndef mode(): yield", "line 2: TypeError"),
        ("\ndef play(history, me, *, level): pass", "line 2: TypeError"),
        ("def play(*given, more): pass", "write it as play(history, me)"),
        ("def play(history, me, memory): pass", "write it as play(history, me)"),
    ],
)
def test_a_function_that_the_game_cannot_call_is_the_one_that_is_named(tmp_path, source, hint):
    add_on(tmp_path, "Ada", source)
    [told] = failures(tmp_path)
    assert hint in told


@pytest.mark.parametrize("takes", ["history, me, *more", "*given", "history, me, *, level=1"])
def test_a_function_that_the_game_can_call_is_not_named(tmp_path, takes):
    path = add_on(tmp_path, "Ada", f"def play({takes}): pass")
    assert "write it as" not in blame.explain(TypeError("from elsewhere"), str(path))


def test_a_rig_that_waits_in_attract_says_to_tap_first(rig):
    with pytest.raises(AssertionError, match="tap first"):
        rig.until(rig.prompting, 100)


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("return dict.fromkeys(range(6))", "'scissors'"),
        ("keys = dict.fromkeys(range(6)); keys[me]", "; the keys are 0, 1, 2, 3, 4, 5"),
        ("keys = dict.fromkeys(range(7)); keys[me]", "; the keys are 0, 1, 2, 3, 4, 5, ..."),
        (
            "move = None\n    if me: return move",
            "; perhaps no return was reached, so give every case one",
        ),
        ("if me: return {}.get(me)\n    else: return 'r'", "'scissors'"),
        ("moves = []; moves[0]", "so begin with 'if not history: return \"rock\"'"),
        ("raise ValueError('word ' * 50)", "ValueError: " + "word " * 40 + "..."),
    ],
    ids=range(7),
)
def test_how_a_message_ends(tmp_path, body, ending):
    add_on(tmp_path, "Ada", PLAY.format(body))
    assert failures(tmp_path)[0].endswith(ending)


@pytest.mark.parametrize(
    ("body", "printed"),
    [
        ("print(me)", True),
        ("if me: print('Rock')\n    else: return 'r'", True),
        ("print(me)\n    if 0: return 'r'", False),
    ],
    ids=range(3),
)
def test_a_print_is_blamed_only_if_it_may_have_been_the_move(tmp_path, body, printed):
    add_on(tmp_path, "Ada", PLAY.format(body))
    assert ("it printed its move" in failures(tmp_path)[0]) == printed


def test_of_several_functions_the_last_is_taken_for_play(tmp_path):
    add_on(tmp_path, "Ada", "def one(): pass\ndef two(): pass\ndef go(): pass")
    rig = HastyRig(tmp_path)
    rig.tap()
    assert rig.failures()[0].endswith("should go be play(history, me)?")


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("if history: return 'rock'\n    return 'scisors'", "line 4: play returned 'scisors'"),
        ("return 'scis' + 'ors'", "line 2: in the function that begins here, play returned"),
    ],
)
@pytest.mark.usefixtures("tried_here")
def test_a_wrong_move_gets_its_own_line_or_else_the_functions(rps, tmp_path, body, told):
    path = add_on(tmp_path, "Ada", PLAY.format(body))
    assert told in failures(tmp_path)[0] and told in rps("check", path).stdout


def test_an_exit_leaves_the_simulators_keyboard_open(rps, tmp_path):
    path = add_on(tmp_path, "Ada", "def mode(game):\n    yield game.wait(1)\n    exit()")
    done = rps("sim", "--addons", path, "--mode", "Ada", "--script", "tap", env={})
    assert (done.returncode, "SystemExit; use return" in done.stderr) == (1, True)
