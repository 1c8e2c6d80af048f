"""The names that are kept only for an earlier release still do their jobs."""

import itertools

import pytest

from host_sim.deploy.pinout import Wires
from host_sim.sim.mock import Clock, Gpio
from host_sim.testing import Rig
from host_sim.text import readonly
from rps import attract, board, effects, frames, game, guard, hardware, match, modes, scenes, tunes
from rps.matchstring import Match
from rps.sequencer import Sequencer
from rps.stage import Stage
from tests.rig import ERROR, LETTERS, NUMERALS, SPLIT, WON, board_file


@pytest.mark.parametrize("number", range(3))
def test_an_effect_by_its_number(number):
    shown = list(frames.effect(number, 5))
    effect = (effects.RUN, effects.FLASH, effects.TOGGLE)[number]
    assert [leds for leds, _ in itertools.groupby(leds for leds, *_ in shown)] == list(effect[1])
    assert shown[0][1] == 5
    assert sum(ms for _, digit, ms in shown if not digit) == 200
    assert effects.BEFORE_REVEAL[number] == effect


def test_the_table_picks_an_effect(monkeypatch):
    monkeypatch.setattr("rps.sequencer._CODES", b"RPS")
    assert {Sequencer(seed).effect() for seed in range(243)} == {0, 1, 2}


def test_reveal_shows_and_counts_a_round(rig):
    played = Match("A", "B", [])
    match.reveal(rig.game, played, player=1, board=0)
    assert (rig.leds, rig.digit, played.rounds) == (WON, LETTERS[0], ["PR"])


@pytest.mark.parametrize(
    ("scene", "then"),
    [
        (attract.first, lambda rig: [frame.leds for frame in rig.watch(960)] == SPLIT),
        (attract.attract, lambda rig: rig.game.phase == attract.ATTRACT == "attract"),
        (lambda game: scenes.power_up(game, False), lambda rig: rig.start() is None),
        (lambda game: scenes.power_up(game, True), lambda rig: rig.watch(600)[1].leds == 2),
        (lambda game: scenes.power_up(game, False, True), lambda rig: rig.play(0)[0] == "R"),
        (lambda game: scenes.power_up(game, False, False), lambda rig: rig.digit == NUMERALS[1]),
        (dict(modes.TABLE)["ladder"], lambda rig: rig.game.phase == "rung"),
    ],
)
def test_each_old_way_in_starts_its_scene(rig, scene, then):
    rig.game.start(scene(rig.game))
    assert then(rig)


def test_noise_is_the_games_luck(tmp_path):
    def first_letter(noise):
        rig = Rig(tmp_path)
        rig.game.noise = noise
        rig.game.start(modes.start(rig.game, "classic"))
        rig.until(lambda: rig.digit in LETTERS)
        assert rig.game.noise == noise
        return LETTERS.index(rig.digit)

    assert [first_letter(n) for n in range(5)] == [Sequencer(n).choose() for n in range(5)]


def test_failed_shows_e_once(rig):
    rig.game.failed = True
    assert rig.game.failed
    rig.tap()
    assert (rig.digit, rig.game.failed) == (ERROR, False)


def test_a_broken_mode_writes_its_traceback_down(rig, tmp_path):
    assert list(guard.broken(rig.game, "why")) == []
    assert ((tmp_path / "error.txt").read_text(), rig.game.failed) == ("why", True)


def test_a_read_only_list_refuses_changes():
    with pytest.raises(TypeError, match="read-only"):
        readonly.List([1]).append(2)


def test_a_stage_can_be_built_on_a_panel_alone(tmp_path):
    clock = Clock()
    stage = Stage(hardware.Panel(board.Board(board_file()), Gpio(clock)), clock, 700)
    stage.folder, stage.unsaved = str(tmp_path), Match("A", "B", ["RP"])
    assert stage.save() and (tmp_path / "matches.txt").read_text() == "A,B,RP\n"


def test_the_board_files_checks_are_where_they_were():
    assert board.pick({"a": 3}, "a", 1, range(5)) == 3
    assert str(board.refusal("a", range(5), 7)) == "a must be a number from 0 to 4, not 7"
    with pytest.raises(ValueError, match='unknown key "b"'):
        board.check_keys({"b": 1}, ["a"], 0, "")


def test_moved_constants_keep_their_values():
    assert (game.WARN_MS, game.CATCH_UP_MS, modes.REPLAY_LETTER_MS) == (500, 5, 1000)
    assert attract.START == "start"
    assert (tunes.C5, tunes.E5, tunes.G5, tunes.C6) == (523, 659, 784, 1047)


def test_a_matchs_whole_ending():
    assert list(frames.score([2, 1, 0])) == [*frames.winner([2, 1, 0]), *frames.numbers([2, 1, 0])]


def test_a_released_main_py_says_that_bootsel_needs_a_newer_one():
    with pytest.raises(board.BoardError, match="BOOTSEL as the button needs a newer main.py"):
        hardware.Panel(board.Board(board_file("pico-bare")), Gpio(Clock()))


def test_a_boards_wires_are_what_they_were():
    def told(*wires):
        return [wire and f"{wire} to {wire.part}" for wire in wires]

    keys = {"common": "anode", "pressed": "high", "buzzer": 28}
    wires = Wires(board.Board(board_file("pico-595", **keys)))
    assert told(wires.leds[0], wires.segments[1], wires.buzzer, wires.ground) == [
        "GP8 (pin 11) to LED 1",
        "Q1 (pin 1) to b",
        "GP28 (pin 34) to buzzer",
        "GND (pin 38) to ground",
    ]
    assert told(wires.supply, wires.button_supply, *wires.feeds["segments"][3::3]) == [
        "3V3 (pin 36) to digit's com",
        "3V3 (pin 36) to button",
        "3V3 (pin 36) to VCC (pin 16)",
        "GND (pin 38) to OE (pin 13)",
    ]
    bare = Wires(board.Board(board_file("pico-bare")))
    assert told(bare.button, bare.button_supply, bare.buzzer, bare.supply) == [None] * 4
