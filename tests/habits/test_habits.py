import json
import random

import pytest

from host_sim.habits import findings, rules, search
from rps import matchstring
from rps.rules import WORDS
from tests.habits.players import after_losses, counts_of, game, random_log, told_of_logs, told_share
from tests.rig import ROOT


def test_at_most_5_in_100_random_players_are_told_of_a_habit():
    assert told_share(lambda luck, last: luck.randrange(3), lambda habit: True, 1000) <= 0.05


def test_a_rule_followed_after_70_in_100_losses_is_found():
    wanted = ("after a loss", "what beats your last move")
    assert told_share(after_losses, lambda habit: habit.rule[:2] == wanted, 300) >= 0.9


@pytest.mark.parametrize("rule", rules.RULES, ids=lambda rule: f"{rule.when}: {rule.plays}")
def test_each_habit_is_told_once_and_its_advice_beats_it(rule):
    def player(luck, last):
        return rule.moves[last] if last in rule.moves and luck.random() < 0.8 else luck.randrange(3)

    [habit] = search.habits(counts_of(game(random.Random(1), player, 600)))
    assert habit.rule == rule

    def meant(words, last):
        if words in WORDS:
            return WORDS.index(words)
        step = 1 if words.startswith("what beats") else 2 if words.endswith("beats") else 0
        return (last["their" in words] + step) % 3

    for last, move in rule.moves.items():
        assert (meant(rule.plays, last), meant(rule.counter, last)) == (move, (move + 1) % 3)


def test_two_habits_are_both_told_the_stronger_first():
    def player(luck, last):
        won = last and (last[0] - last[1]) % 3 == 1
        return last[0] if won else after_losses(luck, last)

    found = search.habits(counts_of(game(random.Random(1), player, 300)))
    assert [habit.rule.when for habit in found] == ["after a win", "after a loss"]


CYCLE = "Player,Learner" + ",RS,PS,SR,RP,PP,SR" * 3 + ",RP,PS\n"


def test_a_strict_cycle_is_one_habit_and_never_spans_two_matches(rps):
    habit = {"when": "after any round", "plays": "what beats your last move", "count": 95, "of": 95}
    told = json.loads(rps("habits", "-", "--json", stdin=CYCLE * 5).stdout)
    assert told == [{"player": "Player", "rounds": 100, "habits": [habit]}]
    assert rps("habits", "-", stdin=CYCLE * 5).stdout.splitlines()[-1].split() == [
        "Learner",
        "15",
        "70",
        "15",
        *["-11"] * 5,
    ]


def test_searching_each_opponent_and_match_too_tells_no_more_random_players():
    assert told_of_logs(150, 8) <= 0.05


def test_a_habit_of_one_opponent_or_one_match_is_told(rps):
    log = random_log(random.Random(2), 30, 2)
    log[25:25] = ["Player,B0" + ",RP,RS,RR" * 3 + ",RP,RS"]
    log[5:5] = ["Player,Bo" + ",SP,SR,SS" * 2] * 3
    log.append("Player,B1" + ",RS,PS,SR,RP,PP,SR" * 2)
    habits = json.loads(rps("habits", "--json", *log).stdout)[0]["habits"]
    assert [(one["where"], one["plays"]) for one in habits] == [
        ("against Bo", "scissors"),
        ("in the latest match", "what beats your last move"),
        ("7 matches ago", "rock"),
    ]
    told = rps("habits", "--last", 1, *log).stdout
    assert told.startswith("Player: 12 rounds\n\n1. After any round")
    assert "For example, after your rock you play paper, so they would play scissors." in told


def test_whom_it_reports_on(rps, refused):
    def players(*args):
        return [one["player"] for one in json.loads(rps("habits", "--json", *args).stdout)]

    assert players("Ada,Bo,RP", "Bo,Player,RP") == ["Player"]
    assert players("Ada,Bo,RP") == ["Ada", "Bo"]
    assert players("Ada,Player,RP", "--player", "ada") == ["Ada"]
    assert players(ROOT / "tests/released/0.1.0/result.json") == ["Player1", "Player2"]
    assert "nobody is called 'Cy' here: try Ada, Bo" in refused(
        "habits", "Ada,Bo", "--player", "Cy"
    )


def test_the_second_player_is_seen_from_their_own_side(rps):
    told = rps("habits", "Ada,Bo" + ",RP" * 50, "--player", "Bo").stdout
    assert "In any round, you play paper: 50 times in 50." in told
    assert told.splitlines()[-1].split() == ["Ada", "50", "0", "0", "+25", "+25"]


@pytest.mark.parametrize(("rounds", "told"), [(0, "too few"), (5, "too few"), (90, "No habit")])
def test_it_says_when_there_is_nothing_to_tell(rps, rounds, told):
    cells = [
        "RPS"[a] + "RPS"[b]
        for a, b in game(random.Random(1), lambda luck, _: luck.randrange(3), rounds)
    ]
    assert told in rps("habits", ",".join(["Player", "Bo", *cells])).stdout


def test_with_no_source_it_reads_the_simulators_logs(rps, refused, tmp_path):
    env = dict.fromkeys(["XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(tmp_path))
    assert "has logged no match yet" in refused("habits", env=env)
    (tmp_path / "pico-rps").mkdir()
    (tmp_path / "pico-rps/matches.old.txt").write_text("Player,Table" + ",RS" * 20)
    (tmp_path / "pico-rps/matches.txt").write_text("Player,Table" + ",RP" * 20)
    assert rps("habits", env=env).stdout.split()[-2:] == ["+20", "-20"]


def test_a_whole_report_on_two_players(rps):
    told = rps(
        "habits", "Ada,Bo" + ",RP,RR" * 3 + ",SP" + ",RP,RR" * 3 + ",PR" + ",RP,RR" * 3
    ).stdout
    assert told.startswith(
        "Ada: 20 rounds\n\n"
        "1. In any round, you play rock: 18 times in 20.\n"
        "   [##################..] 90%, where luck would give 33%\n"
        "   To beat you, they would then play paper.\n\n"
        "Against  Won  Lost  Drawn  Wins less losses, early to late\n"
        "Bo         2     9      9                               -7\n\n"
        "Bo: 20 rounds\n"
    )
    assert rps("habits", "Player,Bo,RP").stdout.startswith("Player: 1 round\n")


def test_a_habit_against_one_opponent_is_not_told_again_for_each_match(rps):
    log = random_log(random.Random(2), 60, 1) + ["Player,Bo" + ",SP,SR,SS" * 4] * 2
    habits = json.loads(rps("habits", "--json", *log).stdout)[0]["habits"]
    assert [one.get("where") for one in habits] == ["against Bo"]


def test_a_round_with_an_invalid_move_is_left_out_with_a_note(rps):
    done = rps("habits", "Player,Bo" + ",xP" * 12 + ",SR,Sx" * 9, "--json")
    habit = {"when": "in any round", "plays": "scissors", "count": 9, "of": 9}
    assert json.loads(done.stdout) == [{"player": "Player", "rounds": 9, "habits": [habit]}]
    assert done.stderr == "rps: rounds with an invalid move are left out: 21\n"


def test_a_player_who_nearly_always_plays_rock_is_told_just_that():
    def rocky(luck, last):
        return 0 if luck.random() < 0.9 else luck.choice([1, 2])

    luck = random.Random(1)
    firsts = [search.habits(counts_of(game(luck, rocky, 40)))[0].rule for _ in range(200)]
    assert {(rule.when, rule.plays) for rule in firsts} == {("in any round", "rock")}


def test_a_name_that_is_missing_may_have_forfeited(refused):
    assert "forfeits a league has no matches" in refused("habits", "Ann,Cy,RP", "--player", "ben")


@pytest.mark.parametrize("matches", [1, 2])
def test_the_strongest_habit_says_when_it_counts_earlier_matches(matches):
    told = findings.strongest([matchstring.parse("Player,Learner" + ",RP" * 16)] * matches)
    assert f"times in {16 * matches}." in told
    assert ("counts earlier matches too" in told) == (matches > 1)
