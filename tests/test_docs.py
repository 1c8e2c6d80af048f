"""Checks that the docs agree with the code."""

import os
import re

import pytest

from host_sim.screen import words
from host_sim.sim.snapshot import view_of
from rps import opponents, phases
from rps.opponents.weights import START
from tests import pages
from tests.rig import ROOT

PAGES = {page.name: page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


def read(name):
    return PAGES[name].read_text(encoding="utf-8")


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(
    "name",
    [
        "README.md",
        "addons.md",
        "check.md",
        "modes.md",
        "classroom.md",
        "playing.md",
        "text-games.md",
    ],
)
def test_examples_print_what_they_show(name, tmp_path):
    assert pages.mismatches(read(name), tmp_path) == []


def test_the_reference_shows_a_real_board_file():
    assert (ROOT / "boards/pico-stick/board.json").read_text() in read("reference.md")


def test_the_learners_page_names_every_predictor_and_its_example_adds_up():
    page = read("learner.md")
    assert [name for name in START if f"\n| {name} |" not in page] == []
    learner = opponents.create("learner", seed=1)
    for theirs in (0, 1, 2, 0):
        learner.observe(learner.choose(), theirs)
    trusts = re.findall(r"^\| ([a-z ]+) \| \d+ \d+ \d+ \|.*\| (\d+) \|$", page, re.M)
    assert trusts and all(learner.predictors[name].trust == int(trust) for name, trust in trusts)
    assert learner.choose() == 2


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links_lead_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(name)):
        target = PAGES[name].parent / (path or name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target.name), re.M)
            assert anchor in [
                re.sub("[.,']", "", one).lower().replace(" ", "-") for one in headings
            ]


@pytest.mark.parametrize("phase", [name for name in vars(phases) if name.isupper()])
def test_every_phase_has_a_hint(rig, phase):
    rig.game.phase = getattr(phases, phase)
    assert words.hint(view_of(rig))


@pytest.mark.usefixtures("untried")
def test_the_script_for_two_returns_the_ball_twice(rps):
    [words] = re.findall(r'--mode pong --script "(.*?)"', read("playing.md"))
    done = rps("sim", "--addons", ROOT / "examples", "--mode", "pong", "--script", words)
    assert "after 2 hits" in done.stdout
