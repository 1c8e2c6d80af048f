import json
import os
import random
from collections import Counter

import pytest

from rps import addons, effects, frames, glyphs, guard, modes, opponents, sequencer
from rps.button import RELEASE_MS
from rps.modes.match import BLINK_MS, PROMPT_MS
from tests.faults import BAD_EFFECTS, FAULTS
from tests.rig import ERROR, LETTERS, MODES, NUMERALS, READER, ROCK, HastyRig, add_on, screen_of

ENDLESS = (
    "def mode(game):\n    while True:\n        game.show({}, 0)\n        yield game.wait(50)\n"
)


def test_play_gets_what_a_duel_gives_and_is_logged_under_its_name(tmp_path, capsys):
    source = "import json\ndef play(h, me):\n    print(json.dumps([h, me]))\n    return ' Paper'\n"
    add_on(tmp_path, "Ada L", source)
    rig = HastyRig(tmp_path, rounds=2)
    rig.pick_mode(len(MODES))
    for _ in range(2):
        rig.tap()
        assert [rig.play("scissors"), rig.play("rock")] == ["SP", "RP"]
        rig.until(rig.attracting)
    first = {"Round": 1, "Winner": "Player1", "Inputs": {"Player1": "scissors", "Player2": "paper"}}
    calls = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert calls == [[[], "Player2"], [[first], "Player2"]] * 2
    assert rig.logged() == ["Player,Ada L,SP,RP"] * 2


def test_mode_takes_the_place_of_play_and_a_hold_ends_it_whatever_it_catches(tmp_path):
    stubborn = "def mode(game):\n  while True:\n    try:\n      game.show(5, 0)\n"
    add_on(
        tmp_path, "both", ROCK + stubborn + "      yield game.wait(9)\n    except Exception: pass"
    )
    rig = HastyRig(tmp_path, mode="both")
    rig.tap()
    rig.until(lambda: rig.leds == 5, 1000)
    rig.hold()
    rig.until(rig.attracting, 1000)
    assert not rig.failures()


def test_no_file_is_run_until_the_first_tap_and_some_never(tmp_path, capsys):
    for name in ("random", "._Ada", "test_ada"):
        add_on(tmp_path, name, f"\ufeffimport random\nprint({name!r}, random.choice([1]))\n{ROCK}")
    rig = HastyRig(tmp_path)
    rig.run(3000)
    assert capsys.readouterr().out == ""
    rig.start()
    assert capsys.readouterr().out == "random 1\n"


def test_ten_added_modes_follow_in_order_of_name_and_fit_the_screen(tmp_path):
    names = ["ada", "Bo", "c" * 60, "d", "E", "f", "G", "h", "I", "j", "K", "李"]
    for number, name in enumerate(names, 1):
        add_on(tmp_path, name, ENDLESS.format(number))
    add_on(tmp_path, "an effect takes no place", "EFFECT = (100, (1, 2))")
    rig = HastyRig(tmp_path)
    rig.hold()
    rows = screen_of(rig)
    assert len(rows) <= 24 and max(map(len, rows)) < 80
    assert ["F", names[14 - len(MODES)], "add-on"] in [row.split()[-3:] for row in rows]
    assert "4 learner it finds your habits" in "".join(rows)
    digits = []
    for _ in range(15):
        rig.press(80, RELEASE_MS + 5)
        digits.append(rig.digit)
    assert digits == [*glyphs.DIGITS[2:], NUMERALS[1]]
    assert list(rig.game.addons.left_out) == names[15 - len(MODES) :]
    rig.tap(len(MODES) + 2)
    rig.hold()
    rig.press(80, 1000)
    assert rig.leds == 3


def test_with_28_effects_each_plays_equally_often_whatever_the_move(tmp_path, monkeypatch):
    monkeypatch.setattr(sequencer, "CODES", b"RPS")
    for number in range(28 - len(effects.TABLE)):
        add_on(tmp_path, f"e{number}", f"EFFECT = (300, [{100 + number}])")
    rig = HastyRig(tmp_path, mode="classic")
    seen = []
    rig.on_phase = lambda phase: seen.append(rig.leds if phase == "shake" else rig.digit)
    rig.press(80, 300)
    seen.clear()
    while len(seen) < 2 * 8400:
        rig.skim(100_000, 500)
    pairs = Counter(zip(seen[0:16_800:2], seen[1:16_800:2], strict=True))
    assert len(pairs) == 28 * 3 and {letter for _, letter in pairs} == set(LETTERS)
    assert sum((count - 100) ** 2 / 100 for count in pairs.values()) < 130  # chi-square, p = .001


def meet(rig, fault):
    """Play the add-on until it fails, and return the rounds played."""
    rig.tap()
    cells = [rig.play("paper") for _ in range(fault.rounds)]
    rig.until(lambda: rig.digit == ERROR)
    rig.until(rig.attracting)
    return cells


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_fault_logs_the_rounds_shows_e_and_spoils_nothing_else(tmp_path, fault):
    path = add_on(tmp_path, "Ada", fault.source)
    rig = HastyRig(tmp_path, mode="Ada", rounds=5)
    cells = meet(rig, fault)
    assert rig.logged() == [",".join(["Player", "Ada", *cells])] * bool(cells)
    [told] = rig.failures()
    assert f"Ada.py, line {fault.line}: " in told and fault.cause in told
    traceback = (tmp_path / "error.txt").read_text()
    assert path.name in traceback and fault.cause in traceback
    assert f"Ada.py, line {fault.line}: " in "".join(screen_of(rig))

    os.utime(tmp_path / "error.txt", (0, 0))
    meet(rig, fault)
    meet(HastyRig(tmp_path, mode="Ada"), fault)
    assert (tmp_path / "error.txt").stat().st_mtime == 0  # a repeat doesn't wear the flash

    rig.pick_mode(1)
    rig.tap()
    assert rig.play("rock")[0] == "R"


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        *[
            ("wave", f"\nEFFECT = {effect}", "line 2: EFFECT must be like")
            for effect in BAD_EFFECTS
        ],
        ("empty", "def Play(history, me): pass", "defines none of play, EFFECT and mode"),
        ("Classic", ROCK, "classic is the name of a built-in mode"),
        ("=1+1", ROCK, "a spreadsheet would run"),
    ],
)
def test_a_file_that_adds_nothing_shows_e_once_and_the_game_goes_on(tmp_path, name, source, cause):
    add_on(tmp_path, name, source)
    rig = HastyRig(tmp_path, rounds=1)
    for shows_e in (True, False):
        rig.tap()
        assert (rig.digit == ERROR) == shows_e
        rig.play("rock")
        rig.until(rig.attracting)
    assert cause in rig.failures()[0]
    assert f"{name}.py" in (tmp_path / "error.txt").read_text()
    assert (len(rig.game.modes), len(rig.game.effects)) == (len(MODES), len(effects.TABLE))


def test_of_two_names_that_differ_in_case_the_exact_one_is_picked():
    table = [("ADA", None), ("Ada", None), ("ada", None)]
    assert [modes.number_of(name, table) for name in ("Ada", "aDa", "Bo")] == [2, 1, 0]


def test_several_broken_files_are_written_down_once(tmp_path):
    for name in "ab":
        add_on(tmp_path, name, FAULTS["syntax"].source)
    meet(HastyRig(tmp_path, mode="a"), FAULTS["syntax"])
    os.utime(tmp_path / "error.txt", (0, 0))
    meet(HastyRig(tmp_path, mode="b"), FAULTS["syntax"])
    assert (tmp_path / "error.txt").stat().st_mtime == 0


def test_the_kit_repeats_an_add_ons_luck_and_says_why_a_wait_failed(tmp_path):
    add_on(tmp_path, "Ada", FAULTS["import"].source)
    rig = HastyRig(tmp_path, mode="Ada")
    first = random.random()
    HastyRig(tmp_path)
    assert random.random() == first
    rig.tap()
    with pytest.raises(AssertionError, match="Ada.py, line 1: ModuleNotFoundError"):
        rig.until(rig.prompting, 5000)


def test_a_failed_add_ons_memory_is_freed(tmp_path, capsys):
    hoard = "class Hoard:\n    def __del__(self, say=print): say('freed')\nkept = Hoard()\n"
    add_on(tmp_path, "Ada", hoard + "def play(history, me): raise MemoryError")
    rig = HastyRig(tmp_path, mode="Ada")
    capsys.readouterr()
    rig.tap()
    assert (len(rig.failures()), capsys.readouterr().out) == (1, "freed\n")


def test_the_effect_is_no_clue_to_an_opponent_with_the_same_seed():
    picks, opponent = frames.at_random(effects.TABLE, 7), opponents.create("random", 7)
    assert len({(next(picks), opponent.choose()) for _ in range(200)}) == 3 * len(effects.TABLE)


@pytest.mark.parametrize("mode", ["match", "replay"])
def test_an_add_ons_effect_is_shown_in_a_match(tmp_path, mode, our_effect):
    add_on(tmp_path, "odd", "EFFECT = (300, [0b10110001])")
    (tmp_path / "matches.txt").write_text("A,B" + ",RP" * 20)
    rig = HastyRig(tmp_path, mode=mode)
    for _ in range(50):
        rig.tap()
        if 0b10110001 in {frame.leds for frame in rig.watch(2600)}:
            return
    pytest.fail("it never showed")


@pytest.mark.parametrize(("taps", "word"), [(1, "rock"), (2, "paper"), (3, "scissors")])
def test_a_mode_reads_a_move_with_the_lights_of_a_match(tmp_path, taps, word):
    add_on(tmp_path, "Ada", READER)
    seen = []
    for mode in ("match", "Ada"):
        rig = HastyRig(tmp_path, mode=mode)
        rig.start()
        seen.append(rig.watch(1000))
        for _ in range(taps):
            rig.press(80)
            seen[-1] += rig.watch(RELEASE_MS - 1)
            rig.run(100)
    rig.run(600)
    assert (seen[0], rig.said, rig.game.phase, rig.logged()) == (seen[1], word, "add-on", [])
    assert f" {word}" in screen_of(rig)


def test_in_the_end_there_is_no_move_and_the_next_game_starts_with_nothing_said(tmp_path):
    add_on(tmp_path, "Ada", READER)
    rig = HastyRig(tmp_path, mode="Ada")
    rig.start()
    assert (rig.until(lambda: rig.said), rig.said) == (PROMPT_MS // BLINK_MS * BLINK_MS, "None")
    rig.hold()
    rig.tap()
    assert rig.said == ""


def test_a_move_that_never_came_is_told_with_its_round(tmp_path):
    add_on(tmp_path, "Ada", "def play(history, me):\n    if not history:\n        return 'r'")
    rig = HastyRig(tmp_path, mode="Ada")
    rig.tap()
    rig.play("rock")
    assert "line 1: in round 2, play returned None" in rig.failures()[0]


def test_a_name_with_a_control_character_is_refused():
    with pytest.raises(ValueError, match="control character"):
        addons.check_name("A\x1fda")
    addons.check_name("A da")


def test_ctrl_c_while_a_file_loads_is_no_fault_of_its_own(tmp_path):
    add_on(tmp_path, "Ada", "raise KeyboardInterrupt")
    with pytest.raises(KeyboardInterrupt):
        HastyRig(tmp_path).tap()


def test_on_a_pico_a_file_knows_its_name_and_its_path(tmp_path):
    path, names = str(add_on(tmp_path, "Ada", "\ufeffme = __name__, __file__")), {}
    guard.run(path, names)
    assert names["me"] == ("addon", path)


def test_a_hold_lets_a_mode_tidy_up_even_if_something_still_has_it(tmp_path):
    source = (
        "def scene(game):\n    try:\n        yield game.wait(9000)\n"
        "    finally:\n        game.say('tidied')\n"
        "def mode(game):\n    game.kept = scene(game)\n    return game.kept"
    )
    add_on(tmp_path, "Ada", source)
    rig = HastyRig(tmp_path, mode="Ada")
    rig.press(80, 900)
    rig.hold()
    assert rig.said == "tidied"
