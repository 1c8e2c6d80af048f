import pytest

from host_sim.sim import script
from tests.faults import FAULTS
from tests.pico.made_up import firmware
from tests.rig import MODES, ROOT, add_on

EXAMPLES = ["--addons", ROOT / "examples"]
DICE = "import random\ndef play(h, me):\n    return random.choice(['rock', 'paper', 'scissors'])\n"


@pytest.mark.usefixtures("untried")
def test_a_seed_repeats_an_add_on_that_uses_random(rps, tmp_path):
    add_on(tmp_path, "random", DICE)
    flags = ["--flash", ".", "--mode", "random", "--script", "tap" + " r" * 4]
    one, again, other = (rps("sim", "--seed", seed, *flags).stdout for seed in (1, 1, 2))
    assert one == again != other
    assert "\nPlayer,random,R" in one


@pytest.mark.parametrize(("finger", "told"), [(["--script", "tap"], "add up:MS"), (["--demo"], "")])
@pytest.mark.usefixtures("untried")
def test_an_endless_mode_is_stopped(rps, monkeypatch, finger, told):
    monkeypatch.setattr(script, "TIMEOUT_MS", 5000)
    done = rps("sim", *EXAMPLES, "--mode", "reaction", *finger)
    assert (done.returncode, done.stderr.count("\n")) == (0, bool(told)) and told in done.stderr


@pytest.mark.parametrize("name", ["syntax", "raises"])
@pytest.mark.usefixtures("tried_here")
def test_a_script_names_the_file_the_line_and_the_cause(rps, tmp_path, name):
    fault = FAULTS[name]
    path = add_on(tmp_path, "Ada", fault.source)
    done = rps("sim", "--addons", path, "--mode", "ada", "--script", "tap p p p p")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith(f"rps: {path}, line {fault.line}: {fault.cause}")
    assert done.stdout.endswith("Player,Ada,PR,PR\n" if fault.rounds else "")


def test_an_add_on_saved_as_utf_16_gets_advice(refused, tmp_path):
    (tmp_path / "Ada.py").write_text(DICE, encoding="utf-16")
    assert "save it as UTF-8" in refused("sim", "--addons", "Ada.py", "--script", "tap")


def test_an_effect_is_printed_a_frame_a_line(rps):
    assert rps("--effect", "toggle").stdout == "●○●○●○●○\n○●○●○●○●\n" * 3
    assert rps(*EXAMPLES, "--effect", "ripple").stdout.split()[:2] == ["○○○●●○○○", "○○●○○●○○"]


@pytest.mark.usefixtures("untried", "compiled_once")
def test_modes_past_the_fifteenth_are_named(rps, tmp_path):
    for letter in "abcdefghijkl"[len(MODES) - 5 :]:
        add_on(tmp_path, letter, DICE)
    assert rps("--addons", "addons", "--script", "").stderr.endswith(" l\n")
    (tmp_path / "mp.uf2").write_bytes(firmware())
    assert "so it leaves out k, l\n" in rps("uf2", "mp.uf2", "--addons", "addons").stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--addons", "class.zip"], "is a zip, and --addons takes a file NAME.py, or a folder"),
        (["--addons", "gone"], "no file or folder 'gone'"),
        (["--addons", "addons/Learner.py"], "learner is the name of a built-in mode"),
        (["--addons", "addons/@home.py"], "a spreadsheet would run"),
        (["--addons", "addons/test_a.py"], "NAME starts with neither"),
        (["--addons", "addons/grudge.py", *EXAMPLES], "two add-ons are called grudge"),
        (["--effect", "wave"], "no effect is called 'wave': try run, "),
    ],
)
def test_a_bad_add_on_is_refused_by_name(refused, tmp_path, args, cause):
    for name in ("Learner", "@home", "test_a", "grudge"):
        add_on(tmp_path, name, DICE)
    (tmp_path / "class.zip").touch()
    assert cause in refused("sim", *args)


def test_a_folder_with_no_add_on_gets_no_image(rps, refused, tmp_path):
    (tmp_path / "mp.uf2").write_bytes(firmware())
    told = refused("uf2", "mp.uf2", "--addons", ".")
    assert "--addons takes a file NAME.py" in told and not (tmp_path / "pico-rps.uf2").exists()
    assert rps("sim", "--addons", ".", "--script", "").stderr == told


@pytest.mark.parametrize("player", ["addons/Ada.py", "addons/Ada.py:play"])
def test_every_text_game_takes_a_file(rps, refused, tmp_path, player):
    add_on(tmp_path, "Ada", FAULTS["raises"].source)
    assert "chose: r" in rps("live", "--opponent", player, stdin="Bo\nr\nn\n").stdout
    told = refused("battle", "--opponent", player, stdin="r\nr\nr\n")
    assert told == f"rps: {player}: raised ZeroDivisionError at line 3: division by zero\n"
    assert rps("duel", "--player2", player, "--rounds", 2).returncode == 0


@pytest.mark.parametrize("game", ["live", "battle"])
@pytest.mark.usefixtures("untried")
def test_a_seed_repeats_a_file_as_the_opponent(rps, tmp_path, game):
    path = add_on(tmp_path, "dice", DICE)
    one, again, other = (
        rps(game, "--opponent", path, "--seed", seed, stdin="r\n" + "r\ny\n" * 12).stdout
        for seed in (1, 1, 2)
    )
    assert one == again != other
