import pytest
from hypothesis import given
from hypothesis import strategies as st

from rps import board
from tests.rig import board_file


def test_common_and_rounds_have_defaults():
    wiring = board.Board(b'{"leds":[0,1,2,3,4,5,6,7],"segments":[8,9,10,11,12,13,28],"button":16}')
    assert (wiring.common_anode, wiring.rounds, wiring.segments[-1]) == (False, 20, 28)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_on_windows_just_works(encoding):
    text = board_file("pico-anode", rounds=7).decode().replace(",", ",\r\n")
    assert vars(board.Board(text.encode(encoding))) == vars(board.Board(text.encode()))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (board_file(button=3), "GP3 is used twice: in leds and in button"),
        (board_file(button=25), "button: GP25 is outside GP0-22 and GP26-28"),
        *[(board_file(button=pin), f"GP{pin} is outside") for pin in (23, 24, 29, 30)],
        (board_file(button=-1), "GP-1 is outside"),
        (board_file(button=True), "button: true is not a pin number"),
        (board_file(button="16"), 'button: "16" is not a pin number'),
        (board_file(leds=[0, 1]), "leds must be a list of 8 pins"),
        (board_file(segments=8), "segments must be a list of 7 or 8 pins"),
        (board_file(buton=1), 'unknown key "buton"'),
        (board_file(common="plus"), 'common must be "cathode" or "anode", not "plus"'),
        (board_file(rounds=0), "rounds must be a number from 1 to 99, not 0"),
        (board_file(rounds=100), "not 100"),
        (board_file(rounds=2.5), "not 2.5"),
        (board_file()[:-1] + b', "rounds": 3}', 'the key "rounds" comes twice'),
        (b'{"leds": []}', 'the key "segments" is missing'),
        (b"[]", "expected {"),
        (b"", "not valid JSON"),
        (b"[" * 8000, "not valid JSON"),
        (b" " * 9000, "too large"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, data, cause):
    (tmp_path / "b.json").write_bytes(data)
    with pytest.raises(board.BoardError, match="b.json: ") as refusal:
        board.load(str(tmp_path / "b.json"))
    assert cause in str(refusal.value)


@given(st.binary())
def test_no_bytes_raise_anything_else(data):
    with pytest.raises(board.BoardError):
        board.Board(data)
