"""What the screen says, with no terminal."""

import dataclasses
import random
import re

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from wcwidth import wcswidth

from host_sim.screen import draw, words
from host_sim.screen.view import Size
from host_sim.sim.button_keys import ButtonKeys
from host_sim.sim.snapshot import view_of
from rps import matchstring, modes
from rps.modes import ladder
from tests.firmware.modes.climber import climb
from tests.rig import FIVE_MODES, MODES, ROCK, Rig, add_on, lines_of, screen_of
from tests.screen.views import VIEWS

ADDED = len(MODES) + 1  # the first add-on's number
WHY = {
    "r": "Both played rock: the round is a draw.",
    "p": "Paper beats rock: you win the round.",
    "s": "Rock beats scissors: Ada wins the round.",
}


def hint_of(rig):
    return words.hint(view_of(rig))


def side(rig):
    return side_of(screen_of(rig))


def side_of(drawn):
    """Return the lines of the panel, which stands beside the board's frame."""
    return [line[47:] for line in drawn if line.startswith(("╭", "│", "╰")) and line[47:]]


def test_the_side_panel_scores_each_round_from_the_players_side(tmp_path):
    add_on(tmp_path, "Ada", ROCK)
    rig = Rig(tmp_path, mode="Ada")
    rig.tap()
    for move in ("paper", "paper", "scissors", "rock"):
        rig.play(move)
    assert side(rig) == [
        *(f"Mode   {ADDED} Ada", "Round  4 of 20", "  2    You", "  1    Ada", "  1    Draws"),
        *("You    P P S R", "Ada    R R R R", "       + + - ="),
        "r  1 tap   rock beats scissors",
        "p  2 taps  paper beats rock",
        "s  3 taps  scissors beats paper",
    ]


@pytest.mark.parametrize("mode", FIVE_MODES)
def test_a_hint_is_never_false(tmp_path, mode):
    """Tap at random. The board must answer a tap unless the hint said that taps are ignored."""
    (tmp_path / "matches.txt").write_text("A,B,RP,SP,PP")
    rig, luck = Rig(tmp_path, mode=mode, rounds=3), random.Random(1)
    for _ in range(250):
        rig.run(luck.choice([30, 300, 700, 1500]))
        hint, phase, noise = hint_of(rig), rig.game.phase, rig.game.loop.noise
        assert len(hint) < draw.WIDTH
        rig.press(20, 30)
        heard = rig.game.loop.noise != noise  # which each event that a scene hears stirs
        if not heard and rig.game.phase == phase:
            assert re.search("ignored|No taps", hint) and re.search("until|hold to", hint), hint
        elif heard and re.search("ignored|No taps", hint):  # its time must have been nearly up
            assert phase in ("reveal", "score", "start") or rig.game.phase != phase, hint


def test_the_reveal_asks_for_a_move_only_when_it_would_take_one(rig):
    rig.start()
    rig.play("rock")
    assert "ignored for a moment" in hint_of(rig)
    rig.run(500)
    assert hint_of(rig).endswith("Tap your next move.")
    rig.tap(4)
    rig.until(rig.revealing)
    rig.run(600)
    assert "ignored until the dash" in hint_of(rig)


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("ppr", "You win the match, 2-0, with 1 drawn."),
        ("ssp", "Ada wins the match, 2-1, with 0 drawn."),
        ("spr", "The match is a draw, 1-1, with 1 drawn."),
    ],
)
def test_a_match_ends_in_words(tmp_path, moves, told):
    add_on(tmp_path, "Ada", ROCK)
    rig = Rig(tmp_path, mode="Ada", rounds=3)
    rig.tap()
    for move in moves:
        rig.play("rps".index(move))
        assert " " + WHY[move] in screen_of(rig)
    assert told in " ".join(side(rig))
    rig.until(rig.attracting)
    assert " " + told in screen_of(rig)


def test_the_ladder_keeps_its_secret_and_ends_with_how_far_you_climbed(tmp_path):
    rig, climber = climb(tmp_path, 1)
    assert "You climb this rung! That was Cycle." in " ".join(side(rig))
    assert f"{words.LADDER_GOAL}, by round {ladder.MOST_ROUNDS}" in " ".join(side(rig))
    seen = []
    rig.on_phase = lambda phase: seen.append("\n".join(screen_of(rig)))
    climber.play(2, -1)
    assert "You fall from this rung." in side(rig) and "Rung 2 of 5" in seen[-1]
    rig.until(rig.attracting)
    assert " The ladder is over: you climbed 1 of its 5 rungs." in screen_of(rig)
    rig.pick_mode(len(MODES) - 2)  # round to replay
    rig.press(80, 9000)
    assert "replay" in side(rig)[0] and "Opponent" in seen[-1]
    assert "Cycle" in seen[0] and "copycat" not in "".join(seen).lower()


@pytest.mark.parametrize("size", [draw.FULL, Size(60, 16), draw.SMALLEST])
def test_the_ladders_goal_stays_on_the_screen(tmp_path, size):
    rig = Rig(tmp_path, mode="ladder")
    rig.start()
    for phase in (rig.prompting, rig.revealing):
        rig.tap(phase == rig.revealing)
        rig.until(phase)
        screen = "\n".join(lines_of(draw.rows_of(view_of(rig), size)))
        assert words.LADDER_GOAL in screen and f"of {ladder.MOST_ROUNDS}" not in screen


def test_the_table_is_called_board_wherever_it_shows(rig):
    rig.start()
    while rig.play("rock") != "RP":
        pass
    assert "\n".join(screen_of(rig)).count("Board") == 4 and "Table" not in "".join(screen_of(rig))
    assert " Paper beats rock: Board wins the round." in screen_of(rig)


def marked(rig):
    return [line[47:] for line in screen_of(rig) if "►" in line]


def test_the_mark_follows_the_taps_and_goes_back_if_nothing_is_picked(tmp_path):
    add_on(tmp_path, "Ada", ROCK)
    rig = Rig(tmp_path)
    assert marked(rig) == ["1 match"] and "it finds your habits" in "".join(side(rig))
    assert f" Your add-on Ada is mode {ADDED}." in screen_of(rig)
    rig.hold()
    rig.tap(ADDED - 1)
    rig.run(300)  # the digit has blinked off
    assert marked(rig) == [f"{ADDED} Ada"]
    rig.until(rig.attracting)
    assert marked(rig) == ["1 match"]


def test_a_replay_that_is_cut_short_names_no_winner(tmp_path):
    (tmp_path / "matches.txt").write_text("Player,Table,RS,RR,RP,RP")
    rig = Rig(tmp_path, mode="replay")
    rig.tap()
    rig.until(lambda: rig.game.bout and len(rig.game.bout.match.rounds) == 2)
    rig.hold()
    assert " After 2 rounds: You 1, Board 0, draws 1." in screen_of(rig)


def test_a_match_that_an_add_on_has_broken_had_no_last_round(tmp_path):
    add_on(tmp_path, "Ada", "def play(history, me):\n    return history or 'rock'")
    rig = Rig(tmp_path, mode="Ada")
    rig.tap()
    rig.play("paper")
    assert "The match can't go on" in "".join(screen_of(rig))
    rig.until(rig.attracting)
    assert "win the match" not in "".join(screen_of(rig))


FINGERS = st.lists(
    st.tuples(
        st.sampled_from([30, 30, 30, 700, 1200]), st.sampled_from([40, 150, 700, 2300, 4500])
    ),
    min_size=12,
    max_size=25,
)


@pytest.mark.parametrize("mode", [*MODES, "Ada", "Bo"])
@settings(max_examples=4, phases=[Phase.generate])
@given(FINGERS, st.integers(0, 999))
def test_no_sentence_is_false(tmp_path_factory, mode, presses, start_ticks):
    folder = tmp_path_factory.mktemp("board")
    (folder / "matches.txt").write_text("Player,Table,RS,RS,RP\n")
    add_on(folder, "Ada", "def play(history, me):\n    return 'scissors'")
    add_on(folder, "Bo", "def play(history, me):\n    return history or 'scissors'")
    rig = Rig(folder, start_ticks=start_ticks, mode=mode, rounds=2)

    def look(phase=""):
        drawn = screen_of(rig)
        text = " ".join([*side_of(drawn), *drawn])
        if "ou win the match" in text:
            last = matchstring.parse(rig.logged()[-1])
            assert (len(last.rounds), last.lead() > 0) == (2, True)
            assert last.rounds == rig.game.bout.match.rounds
        assert not re.search(r"Player\b|Table|Copycat", text)
        assert len(drawn) == draw.HEIGHT and max(map(len, drawn)) <= draw.WIDTH
        return text

    rig.on_phase = look
    for down_ms, up_ms in presses:
        invited = re.search(r"Tap (to|once|again|your)|A tap skips|Press space", look())
        phase, noise = rig.game.phase, rig.game.loop.noise
        rig.press(down_ms, 30)
        if invited and down_ms == 30 and rig.game.phase == phase:
            assert rig.game.loop.noise != noise  # which each event that a scene hears stirs
        rig.run(up_ms)


@pytest.mark.parametrize("slip", ["def play(:", "def play(history, me): 1 / 0"])
def test_an_error_leaves_once_its_file_has_played_without_it(tmp_path, slip):
    add_on(tmp_path, "Ada", slip)
    rig = Rig(tmp_path, mode="Ada", rounds=1)
    rig.press(80, 3000)
    add_on(tmp_path, "Ada", ROCK)
    rig.tap()
    assert "Ada.py, line 1" in "".join(screen_of(rig))
    rig.play("paper")
    rig.until(rig.attracting)
    assert "Ada.py" not in "".join(screen_of(rig))


@pytest.mark.parametrize("name", draw.COLOURS)
def test_each_colour_can_be_read_on_white_and_on_black(name):
    shares = zip((0.2126, 0.7152, 0.0722), draw.COLOURS[name], strict=True)
    light = sum(share * ((level / 255 + 0.055) / 1.055) ** 2.4 for share, level in shares if level)
    assert min(1.05 / (light + 0.05), (light + 0.05) / 0.05) >= 4.4  # contrast, as WCAG counts it


@pytest.mark.parametrize("size", [(80, 24), (60, 24), (150, 12), (50, 10)], ids=str)
def test_a_click_counts_just_where_the_button_is_drawn(size):
    size = Size(*size)
    places = [(x, y) for y in range(23) for x in range(79) if draw.is_on_the_button(x, y, size)]
    (left, top), (right, bottom) = places[0], places[-1]
    lines = lines_of(draw.rows_of(VIEWS["attract"], size))
    drawn = [line[left : right + 1].replace("─", "") for line in lines[top : bottom + 1]]
    assert (drawn[0], drawn[-1]) == ("╭╮", "╰╯")


@given(st.sampled_from(sorted(VIEWS)), st.integers(50, 90), st.integers(10, 26))
@example("a reveal", 50, 10)
def test_any_pane_holds_the_lights_the_round_and_the_way_out(name, columns, rows):
    view = VIEWS[name]
    drawn = draw.rows_of(view, Size(columns, rows))
    lines = lines_of(drawn)
    assert len(lines) <= rows and max(map(wcswidth, lines)) < columns
    assert "q quit" in lines[-1]
    assert view.fault or words.news(view) in " ".join(" ".join(lines).split())
    for change in ({"leds": view.leds ^ 128}, {"digit": view.digit ^ 128}):
        assert draw.rows_of(dataclasses.replace(view, **change), Size(columns, rows)) != drawn


@pytest.mark.parametrize(
    ("board", "ms", "told"),
    [
        ("pico", 1100, "LED 3 should be on. GP2 (pin 4) drives it."),
        ("pico", 7600, "Segment dp should be on. GP15 (pin 20) drives it."),
        (
            "freenove",
            100,
            "LED 1 should be on. GP17 (pin 22), through the WS2812s' DIN, drives it.",
        ),
        ("freenove", 4100, "Segment a should be on. Q7 of its 74HC595 (pin 7) drives it."),
        ("pico", 8600, "The digit should show P."),
        ("pico-bare", 100, "LED 1 shows only here, since this board has none."),
    ],
)
def test_the_self_test_names_each_light_and_what_drives_it(tmp_path, board, ms, told):
    rig = Rig(tmp_path, board)
    finger = ButtonKeys(rig, iter([]), 1)
    finger.feed("t", 0)
    rig.run(ms)
    assert " " + told in screen_of(rig)


@pytest.mark.parametrize(
    ("board", "button"), [("pico", "the board's button"), ("pico-bare", "BOOTSEL")]
)
def test_a_real_board_is_told_which_button_to_press(tmp_path, board, button):
    view = dataclasses.replace(view_of(Rig(tmp_path, board)), real=True)
    assert f" Press {button} to start" in "".join(lines_of(draw.rows_of(view)))


def test_the_picture_comes_from_the_pins_through_the_polarity(tmp_path):
    rig = Rig(tmp_path, "pico-anode")
    segment_a = "█" * 10
    assert segment_a not in "".join(screen_of(rig))
    rig.gpio.pins[8](0)
    assert segment_a in "".join(screen_of(rig))


def test_every_moment_of_a_long_replay_fits_the_screen(rig):
    rig.game.recording = matchstring.parse("A" * 200 + ",B" + ",RP" * 120)
    rig.pick_mode(2)
    rig.press(80, 600)
    for _ in range(245):
        rows = screen_of(rig)
        assert len(rows) <= 24
        assert max(map(len, rows)) < 80
        rig.tap()


@pytest.mark.parametrize("mode", range(len(FIVE_MODES)), ids=FIVE_MODES)
def test_every_phase_of_every_mode_fits_the_screen(tmp_path, mode):
    rig = Rig(tmp_path, rounds=1)
    widths = {}
    rig.on_phase = lambda phase: widths.update({phase: max(map(len, screen_of(rig)))})
    rig.pick_mode(mode)
    rig.press(80, 1000)
    rig.press(80, 30_000)
    assert len(widths) >= 4
    assert max(widths.values()) < 80, widths


def test_each_score_stands_beside_its_name(rig):
    rig.game.recording = matchstring.parse("Ada,Bo,RS,RS,RS,RP,RP,RR")
    rig.pick_mode(2)
    rig.tap()
    rig.until(lambda: rig.game.phase == "score")
    assert re.findall(r"(\d) {4}(\w+)", "\n".join(screen_of(rig))) == [
        ("3", "Ada"),
        ("2", "Bo"),
        ("1", "Draws"),
    ]


@pytest.mark.parametrize(
    ("mode", "rounds", "told"), [("learner", 30, 1), ("learner", 0, 0), ("match", 30, 0)]
)
def test_the_learners_payoff_is_the_first_habit_of_rps_habits(tmp_path, rps, mode, rounds, told):
    (tmp_path / "matches.txt").write_text("Player,Learner" + ",SR,SP,SS" * rounds + "\n")
    rig = Rig(tmp_path, mode=mode, rounds=1)
    rig.tap()
    rig.play("scissors")
    rig.until(rig.attracting)
    habits = [line.partition(".")[0].strip() for line in screen_of(rig) if ", you play " in line]
    assert len(habits) == told
    assert all(f"1. {habit}" in rps("habits", "matches.txt").stdout for habit in habits)


def test_a_new_built_in_mode_is_no_add_on_and_gets_no_stale_hint(monkeypatch):
    monkeypatch.setattr(modes, "NAMES", (*FIVE_MODES, "die"))
    one = dataclasses.replace(VIEWS["attract"], modes=modes.NAMES, mode=6)
    assert "add-on" not in "".join(lines_of(draw.rows_of(one)))
    assert words.hint(dataclasses.replace(one, phase="start")) == "Hold to stop."
