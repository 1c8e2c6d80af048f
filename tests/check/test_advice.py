"""A user who does just what a hint says gets a file that passes."""

import os

import pytest

from host_sim.check import advice
from tests.check.mends import FILES, HANGS, LACKS, SLIPS
from tests.rig import lay_out, remarks_on

MENDS = LACKS + SLIPS + HANGS + FILES


@pytest.mark.parametrize("mend", MENDS, ids=[mend.hint for mend in MENDS])
@pytest.mark.usefixtures("compiled_once")
def test_a_hint_ends_its_fault(tmp_path, request, mend):
    request.getfixturevalue("impatient" if mend in HANGS else "tried_here")
    ada = lay_out(tmp_path, mend.others | {"Ada.py": mend.source}) / "Ada.py"
    told = [remark.cause for remark in remarks_on(ada, work_s=0.1)]
    assert any(mend.hint in cause for cause in told), told

    lay_out(tmp_path, {"Ada.py": mend.mended})
    for old, new in mend.renames.items():
        os.renames(tmp_path / old, tmp_path / new)
    assert remarks_on(ada, work_s=0.1) == []


def test_each_replacement_for_what_a_pico_lacks_has_a_mend():
    untried = [text for text in advice.INSTEAD if not any(one.hint in text for one in LACKS)]
    assert untried == []


@pytest.mark.parametrize("use", ["from dht import Kit", "import dht\ndht.Kit()"])
@pytest.mark.usefixtures("tried_here")
def test_a_kits_own_copy_of_a_picos_module_gets_only_one_piece_of_advice(tmp_path, use):
    lay_out(tmp_path, {"lib/dht.py": "class Kit: pass", "Ada.py": use + "\nEFFECT = 9, [1]"})
    told = " ".join(remark.cause for remark in remarks_on(tmp_path / "Ada.py"))
    assert "rename it" in told and "plain Python" not in told
