"""What is sent to a Pico loads there, or else the command says which file will not."""

import subprocess
import sys
import tempfile

import mpy_cross
import pytest

from host_sim import cli
from host_sim.pico import bytecode, link
from tests.pico.made_up import RP2350, firmware
from tests.pico.memory import MemoryPico
from tests.pico.samples import BYTECODE, HIDING, NEW, OLD, PLAIN, USES_X, VIPER
from tests.rig import lay_out

pytestmark = pytest.mark.usefixtures("untried")
CHIPS = {"rp2040": bytecode.RP2040, "rp2350": bytecode.RP2350_ARM}


@pytest.fixture
def flash(monkeypatch, capsys, tmp_path):
    """Flash Ada.py with those drivers. Return whether that was done, and the complaints."""

    def flash(pico, drivers):
        monkeypatch.chdir(lay_out(tmp_path, drivers | {"Ada.py": USES_X}))
        monkeypatch.setattr(link, "SerialTransport", lambda *_, **__: pico)
        status = cli.main(["flash", "--port", "memory", "--addons", "Ada.py"])
        output, complaints = capsys.readouterr()
        assert status == ("Done" not in output)
        return not status, complaints

    return flash


@pytest.mark.parametrize(("code", "chips"), BYTECODE.values(), ids=BYTECODE)
def test_a_header_is_judged_as_the_chips_judge_it(code, chips):
    assert {chip for chip, mpy in CHIPS.items() if not bytecode.why_unloadable(code, mpy)} == chips


@pytest.mark.usefixtures("compiled_once")
def test_bytecode_that_will_not_load_is_named_and_displaces_nothing(flash):
    pico = MemoryPico({"lib/x.py": OLD})
    done, told = flash(pico, {"lib/x.mpy": BYTECODE["of 1.18"][0]})
    assert (done, "lib/x.mpy is the bytecode of another version" in told) == (False, True)
    assert {path: data for path, data in pico.files.items() if "lib/" in path} == {"lib/x.py": OLD}


@pytest.mark.usefixtures("compiled_once")
@pytest.mark.parametrize("others", [{}, {"lib/y.py": "", "lib/y.mpy": "old", "lib/main.py": ""}])
def test_bytecode_that_loads_is_sent_as_it_is(flash, others):
    pico = MemoryPico({})
    assert flash(pico, others | {"lib/x.mpy": PLAIN}) == (True, "")
    assert pico.files["lib/x.mpy"] == PLAIN


@pytest.mark.usefixtures("compiled_once")
@pytest.mark.parametrize(("path", "named"), HIDING.items())
def test_a_file_of_the_owners_that_hides_a_driver_is_named_and_left(flash, path, named):
    pico = MemoryPico({path: OLD})
    done, told = flash(pico, {"lib/x.py": NEW})
    assert (done, f"Pico's {named} hides your driver lib/x.py" in told) == (False, True)
    pico.files[path.replace("x", "old")] = pico.files.pop(path)  # as it advises
    assert flash(pico, {}) == (True, "")


@pytest.mark.usefixtures("compiled_once")
def test_on_risc_v_only_a_driver_with_machine_code_goes_as_source(flash):
    pico = MemoryPico({})
    pico.modules["sys"].implementation._mpy = bytecode.RP2350_RISCV
    assert flash(pico, {"lib/x.py": VIPER, "lib/y.py": NEW})[0]
    assert {path for path in pico.files if "lib/" in path} == {"lib/x.py", "lib/y.mpy"}


@pytest.mark.usefixtures("compiled_once")
@pytest.mark.parametrize("is_a_pico_2", [False, True])
def test_an_image_is_refused_unless_its_chip_loads_the_bytecode(rps, tmp_path, is_a_pico_2):
    pytest.importorskip("littlefs")
    stock = firmware("pico2", 0x100000, family=RP2350) if is_a_pico_2 else firmware()
    driver = BYTECODE["machine code for a Pico 2"][0]
    lay_out(tmp_path, {"mp.uf2": stock, "Ada.py": USES_X, "lib/x.mpy": driver})
    done = rps("uf2", "mp.uf2", "--addons", "Ada.py")
    assert (not done.returncode, (tmp_path / "pico-rps.uf2").exists()) == (is_a_pico_2,) * 2
    assert ("get x.py" in done.stderr) != is_a_pico_2


def test_a_compiler_that_fails_once_gets_no_file_blamed(flash, monkeypatch):
    def run(*args, real=mpy_cross.run, **options):
        calls.append(args)
        if len(calls) == 3:
            return subprocess.Popen([sys.executable, "-c", "exit(3)"], **options)
        return real(*args, **options)

    calls, pico = [], MemoryPico({})
    monkeypatch.setattr(mpy_cross, "run", run)
    done, told = flash(pico, {"lib/x.py": NEW})
    assert (done, "gets source" in told, ".py" in told) == (True, True, False)
    assert pico.files["lib/x.py"] == NEW


@pytest.mark.parametrize("held", ["os.unlink", "pathlib.Path.read_bytes"])
def test_a_scratch_file_that_is_held_stops_nothing(tmp_path, monkeypatch, held):
    def refuse(path, *_, **__):
        raise OSError(16, "another program has it", path)

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(held, refuse)
        sent = bytecode.compiled_if_possible({"lib/x.py": NEW})
    assert sent == ({"lib/x.mpy": PLAIN} if held == "os.unlink" else {"lib/x.py": NEW})
