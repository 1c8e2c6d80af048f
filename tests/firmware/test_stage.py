"""What a mode is handed as `game`."""

import re

import pytest

from rps import effects, glyphs, opponents
from rps.modes.match import PROMPT_MS
from tests.rig import POINT, ROOT, TUNES, Rig, add_on, pitches, screen_of

WORDS = ("rock", "paper", "scissors", "lizard", "Spock", "fire", "water", "air")


def playing(folder, *lines, **keys):
    """Return a board that has just begun a mode of those lines, the first of which is line 5."""
    top = "import time\ndef rocky(history, me):\n    return 'rock'\ndef mode(game):\n"
    add_on(folder, "Ada", top + "".join(f"    {line}\n" for line in lines))
    rig = Rig(folder, mode="Ada", **keys)
    rig.tap()
    return rig


def test_it_has_just_the_methods_that_its_page_lists(tmp_path):
    rig = playing(tmp_path, "game.say(' '.join(dir(game)))", "yield game.wait(9)")
    rig.until(lambda: rig.said)
    table = (ROOT / "docs/modes.md").read_text(encoding="utf-8").partition("| In a mode |")[2]
    listed = set(re.findall(r"game\.(\w+)\(", table.partition("\n\n")[0]))
    assert {name for name in rig.said.split() if name[0] != "_"} == listed


def test_what_a_mode_sets_on_it_is_gone_by_the_next_play(tmp_path):
    sets = "game.mode = game.board = game.loop = game.show = game.phase = 'easy'"
    rig = playing(tmp_path, "game.show(hasattr(game, 'mode') + 1, 0)", sets, "yield game.wait(99)")
    for _ in range(2):
        rig.until(lambda: rig.leds == 1 and not rig.attracting(), 3000)
        rig.until(rig.attracting)
        rig.tap()
    assert rig.failures() == []


@pytest.mark.parametrize("slept_ms", [3, 1000])
@pytest.mark.parametrize("wait", ["yield game.wait(500)", "yield from game.play([(0, 0, 500)])"])
def test_a_wait_has_its_full_length_after_a_sleep(tmp_path, wait, slept_ms):
    before = ["game.show(0, 0)", f"time.sleep_ms({slept_ms})", "began = time.ticks_ms()"]
    rig = playing(tmp_path, *before, wait, "game.say(time.ticks_diff(time.ticks_ms(), began))")
    rig.until(lambda: rig.said)
    assert rig.said == "500"


def test_a_match_has_the_games_tunes_and_log_and_gives_the_counts(tmp_path):
    line = "game.say((yield from game.match(rocky, rounds=9, first_to=2)))"
    rig = playing(tmp_path, line, board="pico-stick")
    for move in ("scissors", "rock", "rock", "rock", "paper", "paper"):
        rig.play(move)
        assert rig.note == pitches(TUNES[rig.leds])[0]
    assert "First to 2" in "".join(screen_of(rig))
    rig.until(rig.attracting)
    assert (rig.said, rig.logged()) == ("(2, 1, 3)", ["Player,Ada,SR,RR,RR,RR,PR,PR"])
    assert {"You win the match, 2-1, with 3 drawn.", "(2, 1, 3)"} < set(
        map(str.strip, screen_of(rig))
    )


@pytest.mark.parametrize("name", opponents.NAMES)
def test_a_built_in_opponent_is_logged_under_its_name(tmp_path, name):
    rig = playing(tmp_path, f"yield from game.match({name!r}, 1)")
    cell = rig.play("rock")
    assert rig.logged() == [f"Player,{name.title()},{cell}"]
    assert "Opponent" not in "".join(screen_of(rig))


@pytest.mark.parametrize("leave", [Rig.hold, lambda rig: rig.skim(PROMPT_MS + 20_000, 50)])
def test_a_player_who_leaves_ends_the_mode_with_no_result(tmp_path, leave):
    rig = playing(tmp_path, "yield from game.match(rocky)", "game.say('on')")
    rig.play("paper")
    leave(rig)
    rig.until(rig.attracting, 5000)
    assert (rig.said, rig.logged(), rig.failures()) == ("", ["Player,Ada,PR"], [])


@pytest.mark.parametrize("taps", [1, 4, 8])
def test_each_word_takes_one_more_tap(tmp_path, taps):
    rig = playing(tmp_path, f"game.say((yield from game.read_move({WORDS})))")
    rig.until(rig.prompting)
    assert "8 taps  air" in "".join(screen_of(rig))
    rig.tap(taps - 1)
    rig.press(80)
    assert (rig.leds, rig.digit) == (effects.bar(taps), glyphs.of(WORDS[taps - 1][0]) | POINT)
    rig.until(lambda: rig.said)
    assert rig.said == WORDS[taps - 1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("yield from game.match('Ada')", "opponent must be a function like play, or one of table"),
        ("yield from game.match(rocky, 0)", "rounds must be a whole number from 1 to 99, not 0"),
        ("yield from game.match(rocky, first_to='3')", "first_to must be a whole number"),
        ("yield from game.match(lambda history, me: 5)", "play returned 5"),
        ("won, lost, drawn = game.match(rocky); yield", "does nothing without 'yield from'"),
        ("yield from game.read_move('rock')", "words must be a list of 1 to 8 words, not 'rock'"),
        ("yield from game.read_move(list('abcdefghi'))", "a list of 1 to 8 words"),
        ("yield from game.read_move(['a', 2])", "words must be text in quotes, not 2"),
    ],
)
def test_a_wrong_argument_is_told_at_its_line(tmp_path, line, cause):
    rig = playing(tmp_path, line)
    rig.until(rig.failures, 3000)
    assert "Ada.py, line 5: " in rig.failures()[0]
    assert cause in rig.failures()[0]


def test_a_mode_that_has_ended_has_no_say(tmp_path):
    late = "lambda _: (game.show(255, 255), game.sound(((440, 900),)), game.say('late'))"
    lines = ["import machine", f"machine.Timer(period=50, callback={late})", "yield game.wait(9)"]
    rig = playing(tmp_path, *lines, board="pico-stick")
    rig.until(rig.attracting)
    assert {frame.digit for frame in rig.watch(500)} == {0}
    assert (rig.note, rig.said, rig.failures()) == (0, "", [])
