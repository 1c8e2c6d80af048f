import itertools
import re
from xml.etree import ElementTree

import pytest

from host_sim import cli
from host_sim.testing import Rig
from tests.rig import ROOT, board_file


@pytest.mark.parametrize("folder", sorted(ROOT.glob("boards/*/")), ids=lambda path: path.name)
def test_each_boards_drawing_is_in_step_with_its_file(rps, tmp_path, folder):
    assert rps("wiring", "--board", folder.name, "-o", "w.svg").returncode == 0
    remake = f"rps wiring --board {folder.name} -o boards/{folder.name}/wiring.svg"
    assert (tmp_path / "w.svg").read_bytes().splitlines() == (
        folder / "wiring.svg"
    ).read_bytes().splitlines(), remake


def test_the_table_and_drawing_follow_any_board_file(rps, tmp_path):
    leds, segments = [28, 27, 26, 22, 21, 18, 17, 16], [15, 14, 13, 10, 9, 6, 5]
    (tmp_path / "b.json").write_bytes(
        board_file("pico-anode", leds=leds, segments=segments, button=2)
    )
    text = rps("wiring", "--board", "b.json", "-o", "w.svg").stdout
    rows = re.findall(r"(?m)^(GP\d+|3V3|GND) +(\d+)  (.*)", text)
    pins = [34, 32, 31, 29, 27, 24, 22, 21, 20, 19, 17, 14, 12, 9, 7, 4, 36, 38]
    signals = [f"GP{number}" for number in [*leds, *segments, 2]] + ["3V3", "GND"]
    assert [(signal, int(pin)) for signal, pin, _ in rows] == list(zip(signals, pins, strict=True))
    assert "common pin" in rows[-2][2]
    assert "15  resistors of 680 ohms" in text
    assert "8 lights draw 18 mA from the Pico's pins" in text
    assert "7 lights draw 15 mA into the Pico's pins" in text

    labels = {label.strip() for label in ElementTree.parse(tmp_path / "w.svg").getroot().itertext()}
    assert {f"{signal} (pin {pin})" for signal, pin, _ in rows} <= labels
    assert "dp (pin 5)" not in labels


def test_only_an_svg_is_written(refused, tmp_path):
    assert "must end in .svg" in refused("wiring", "-o", "w.png")
    assert not any(tmp_path.iterdir())
    (tmp_path / "b.svg").write_bytes(board_file())
    assert "this command reads" in refused("wiring", "--board", "b.svg", "-o", "b.svg")


LEDS = [
    {},
    {"leds": {"part": "ws2812", "data": 3}},
    {
        "leds": {
            "part": "74hc595",
            "data": 5,
            "latch": 0,
            "clock": 2,
            "outputs": [7, 6, 5, 4, 3, 2, 1, 0],
        }
    },
]
SEGMENTS = [{}, {"segments": {"part": "74hc595", "data": 19, "latch": 17, "clock": 18}}]
EXTRAS = [{}, {"buzzer": 28, "pressed": "high", "common": "anode"}]


@pytest.mark.parametrize("mix", list(itertools.product(LEDS, SEGMENTS, EXTRAS)), ids=range(12))
def test_wired_as_the_table_says_every_light_shows_what_the_firmware_means(tmp_path, capsys, mix):
    keys = mix[0] | mix[1] | mix[2]
    (tmp_path / "board.json").write_bytes(board_file(**keys))
    assert cli.main(["wiring", "--board", str(tmp_path), "-o", str(tmp_path / "w.svg")]) == 0
    pico, *registers = capsys.readouterr().out.split("\nFrom ")
    goals = {goal: int(number) for number, goal in re.findall(r"(?m)^GP(\d+) +\d+  (.*)", pico)}
    rig = Rig(tmp_path)
    assert sorted(goals.values()) == sorted(rig.gpio.pins)
    labels = "".join(ElementTree.parse(tmp_path / "w.svg").getroot().itertext())
    assert all(f"GP{number} (pin" in labels for number in rig.gpio.pins)

    def pin(start, owner=""):
        return next(
            number for goal, number in goals.items() if goal.startswith(start) and owner in goal
        )

    rig.game.show(0b01001101, 0b11010010)
    levels = {goal: rig.gpio.pins[number]() for goal, number in goals.items()}
    for text in registers:  # shift in what went down the wires that the table names
        data, clock = (pin(name, text[:10]) for name in ("DS", "SHCP"))
        now, shifted = {}, []
        for _, number, level in rig.gpio.history:
            shifted += [now.get(data)] * (number == clock and level)
            now[number] = level
        assert rig.gpio.pins[pin("STCP", text[:10])]() == 1
        levels |= {
            goal: shifted[-1 - int(q)] for q, goal in re.findall(r"(?m)^Q(\d) +\d+  (.*)", text)
        }

    def seen(names):
        return [level for name in names for goal, level in levels.items() if name in goal]

    dark = "common" in keys
    assert seen(f"segment {name} " for name in [*"abcdefg", "dp"]) == [
        bit ^ dark for bit in (0, 1, 0, 0, 1, 0, 1, 1)
    ]
    if rig.colours:
        assert list(rig.gpio.sticks) == [pin("DIN")]
    else:
        assert seen(f"LED {n}" for n in range(1, 9)) == [1, 0, 1, 1, 0, 0, 1, 0]


@pytest.mark.parametrize(
    ("board", "smallest", "advice"),
    [
        ("pico", 480, ["3 in series", "2 in series", "fine"]),
        ("pico-anode", 240, ["2 in series", "fine", "fine"]),
        ("pico-595", 240, ["2 in series", "fine", "fine"]),
        ("pico-stick", 254, ["2 in series", "fine", "fine"]),
    ],
)
def test_the_smallest_safe_resistor_and_what_to_do_with_a_kits(rps, board, smallest, advice):
    text = rps("wiring", "--board", board).stdout
    assert f"The smallest safe resistor is {smallest} ohms" in text
    assert re.findall(r"(?:220|330|1000) ohms: .*?(fine|\d in series)", text) == advice
    assert ("VSYS" in text and "from 3V3" in text) == (board == "pico-stick")
