"""Each table and drawing is read back as a person would read it, and judged on the bench."""

import contextlib
import io
import itertools
import json
import math
import re
import tomllib
from xml.etree import ElementTree

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from host_sim import cli
from tests.circuit.judge import DIGIT, PICO, REGISTER, Bench
from tests.rig import ATTRACT, LETTERS, ROOT, Rig, board_file

SHIPPED = sorted(path.parent.name for path in ROOT.glob("boards/*/wiring.svg"))
TWO_REGISTERS = {
    "leds": {"part": "74hc595", "data": 5, "latch": 0, "clock": 2},
    "segments": {"part": "74hc595", "data": 19, "latch": 17, "clock": 18},
    "button": 16,
}


@st.composite
def board_files(draw):
    pins = iter(draw(st.permutations([*range(23), 26, 27, 28])))

    def lights(kinds, fewest):
        count, kind = draw(st.integers(fewest, 8)), draw(st.sampled_from(kinds))
        if kind == "pins":
            return [next(pins) for _ in range(count)]
        names = ["data", "latch", "clock"] if kind == "74hc595" else ["data"]
        outputs = draw(st.permutations(range(8)))[:count]
        return kind and {"part": kind, "outputs": outputs} | {name: next(pins) for name in names}

    keys = {
        "leds": lights(["pins", "74hc595", "ws2812", None], 8),
        "segments": lights(["pins", "74hc595", None], 7),
        "button": next(pins),
        "buzzer": draw(st.sampled_from([None, next(pins)])),
        "common": draw(st.sampled_from(["anode", "cathode"])),
        "pressed": draw(st.sampled_from(["low", "high"])),
    }
    bootsel = {"button": "BOOTSEL", "pressed": "low"}
    return keys | (bootsel if keys["leds"] and draw(st.integers(0, 4)) == 4 else {})


def for_any_board(test):
    for name in SHIPPED:
        test = example(keys=json.loads(board_file(name)))(test)
    test = example(keys=json.loads(board_file("pico", pressed="high")))(test)
    return settings(max_examples=60)(given(keys=board_files())(example(keys=TWO_REGISTERS)(test)))


def wiring(folder, keys, *flags):
    """Run `rps wiring`, and return its output, or None if the parts won't fit."""
    (folder / "board.json").write_text(json.dumps(keys))
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()) as err,
    ):
        status = cli.main(["wiring", "--board", str(folder), *map(str, flags)])
    assert not status or "won't fit" in err.getvalue()
    return None if status else out.getvalue()


def short(name):
    """Return a part's name for the bench: led1 for `LED 1`, and digit74hc595 for `the digit's
    74HC595`."""
    return re.sub(r"^the |'s?|\W|_", "", name.lower())


@for_any_board
def test_the_table_makes_the_circuit(tmp_path_factory, keys):
    folder = tmp_path_factory.mktemp("board")
    text = wiring(folder, keys)
    bench, owner = Bench(), "pico"
    for line in filter(None, text.partition("With the chip facing you")[0].splitlines()):
        if line.startswith("From one leg of the button"):
            owner = "button"
        elif heading := re.match(r"From (.*):|Rail|Pico", line):
            owner = short(heading[1] or "pico")
        elif row := re.fullmatch(
            r"(\w+) +(\d*)  (?!Pin)(.*)", ("1   " if owner == "button" else "") + line
        ):
            name, pin, goal = row.groups()
            assert not pin or (PICO if owner == "pico" else REGISTER).split()[int(pin) - 1] == name
            at = f"{owner}:{name}"
            while part := re.match(
                r"(\d+) ohms, then |(long|\+|one) leg of (.*?); .*? leg to ", goal
            ):
                if part[1]:
                    bench.ohms[name := f"r{len(bench.ohms)}"] = int(part[1])
                else:
                    name = short(part[3])
                legs = "+-" if part[2] in ("long", "+") else "12"
                bench.join(at, f"{name}:{legs[0]}")
                at, goal = f"{name}:{legs[1]}", goal[part.end() :]
            if rail := re.fullmatch(r"the (\w+) rail", goal):
                bench.join(at, f"pico:{rail[1]}")
                continue
            leg, part, pin = re.fullmatch(r"(\w+) of (.*?)(?: \(pin (\d+)\))?", goal).groups()
            assert not pin or (REGISTER if "595" in part else DIGIT).split()[int(pin) - 1] == leg
            bench.join(at, f"{short(part)}:{leg}")
    bench.check(folder)
    listed = re.findall(r"(\d+)  resistor of (\d+) ohms", text)
    assert sorted(bench.ohms.values()) == sorted(int(o) for n, o in listed for _ in range(int(n)))


HOLE = r"\b(?:[a-j]|top [+-]|bottom [+-])\d+"
Y = dict(zip("jihgfedcba", [3, 4, 5, 6, 7, 10, 11, 12, 13, 14], strict=True))
Y |= {"top +": 0, "top -": 1, "bottom +": 16, "bottom -": 17}
# Each part's pins, the tenths of an inch between its rows, and its body's length and width.
FOOTPRINTS = {
    "pico": (PICO, 7, 20.1, 8.3),
    "digit": (DIGIT, 6, 5, 7.5),
    "595": (REGISTER, 3, 7.6, 2.5),
}


class Breadboard(Bench):
    def __init__(self):
        super().__init__()
        self.used = {}  # each hole's place, and what is in it
        self.bodies = {}  # whether a place is under each part

    def plug(self, owner, leg, row, column):
        assert 1 <= column <= 63 and (column, Y[row]) not in self.used
        assert len(row) == 1 or (3 <= column <= 61 and column % 6 != 2)
        self.used[column, Y[row]] = owner
        self.join(leg, row if len(row) > 1 else f"{row < 'f'} {column}")

    def body(self, name, holes, length, width, round=False):
        xs, ys = [column for _, column in holes], [Y[row] for row, _ in holes]
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self.bodies[name] = lambda a, b: (
            math.dist((a, b), (x, y)) < length / 2
            if round
            else abs(a - x) < length / 2 + 0.2 and abs(b - y) < width / 2 + 0.2
        )

    def follow(self, step):
        name = short(re.match(r"[^,:]*", step)[0])
        holes = [
            (h.rstrip("0123456789"), int(re.sub(r"\D", "", h))) for h in re.findall(HOLE, step)
        ]
        if "resistor" in name:
            self.ohms[name] = int(re.search(r"(\d+) ohms", step)[1])
            legs = "12"
            self.body(name, holes, *((2.5, 0.9) if holes[0][0] == holes[1][0] else (0.9, 2.5)))
        elif name.endswith(("wire", "lead")):
            lead = re.search(r"to (\w+) of the (?:stick|ring)", step)
            for hole in holes:
                self.plug(step, f"stick:{lead[1]}" if lead else step.replace(":", ""), *hole)
            return
        elif name == "button":
            legs = ["1" if column == holes[0][1] else "2" for _, column in holes]
            assert sorted(holes) == [(row, min(holes)[1] + n) for row in "ef" for n in (0, 2)]
            self.body(name, holes, 2.4, 2.4)
        elif "pin 1 in" in step:
            pins, span, *size = FOOTPRINTS["595" if "595" in name else name]
            legs, ((low, first), (high, last)) = pins.split(), holes
            assert (first, Y[low] - Y[high]) == (last, span) and Y[high] < 8 < Y[low]
            columns = range(first, first + len(legs) // 2)
            holes = [(low, n) for n in columns] + [(high, n) for n in reversed(columns)]
            self.body(name, holes, *size)
        else:
            legs = "+-"
            assert re.search(r": (long|\+) leg in", step)
            self.body(name, holes, 4.7 if name == "buzzer" else 1.5, 0, round=True)
        for leg, hole in zip(legs, holes, strict=True):
            self.plug(name, f"{name}:{leg}", *hole)


@for_any_board
def test_the_breadboards_holes_make_the_circuit(tmp_path_factory, keys):
    folder = tmp_path_factory.mktemp("board")
    fits = wiring(folder, keys, "--breadboard", folder / "b.svg")
    assert fits or not (folder / "b.svg").exists()
    assert fits or (keys["leds"] and "ws2812" not in str(keys))
    assume(fits)
    board, built = Breadboard(), dict(NOTHING)
    stages = stages_of(folder / "b.svg")
    wanted = [title for title, key in STAGES.items() if not key or keys.get(key) != NOTHING[key]]
    assert [title for title, _, _ in stages] == wanted
    for title, steps, promise in stages:
        for step in steps:
            board.follow(step)
        # The board so far must be right for a board file that has only those parts.
        built.pop(STAGES[title], None)
        if "button" not in built:
            built.pop("pressed", None)
        (folder / "board.json").write_text(json.dumps(keys | built))
        board.check(folder)
        assert re.search("[Pp]lug it in", promise)
    for place, owner in board.used.items():
        assert {name for name, under in board.bodies.items() if under(*place)} <= {owner}


STAGES = {
    "power": "",
    "the LEDs": "leds",
    "the button": "button",
    "the digit": "segments",
    "the buzzer": "buzzer",
}
NOTHING = {"leds": None, "button": "BOOTSEL", "pressed": "low", "segments": None, "buzzer": None}


def stages_of(path):
    """Read each stage's title, steps and expected result from a guide."""
    stages = []
    for element in ElementTree.parse(path).iterfind(".//*[@class]"):
        kind, text = element.get("class"), "".join(element.itertext())
        if kind == "stage":
            stages.append([text.partition(": ")[2], [], ""])
        elif kind == "step":
            stages[-1][1].append(text)
        elif kind == "promise":
            stages[-1][2] += text + " "
    return stages


@pytest.mark.parametrize("name", SHIPPED)
def test_no_wire_passes_over_what_is_watched_or_pressed(name):
    path, board = ROOT / f"boards/{name}/breadboard.svg", Breadboard()
    for _, steps, _ in stages_of(path):
        for step in steps:
            board.follow(step)
    watched = r"led\d|digit|button|buzzer"
    seen = [under for part, under in board.bodies.items() if re.fullmatch(watched, part)]
    legs = [place for place, owner in board.used.items() if owner == "button"]
    button = [sum(axis) / 4 for axis in zip(*legs, strict=True)]
    wires = ElementTree.parse(path).findall(".//*[@class='wire']")
    assert len(wires) > 20 and len(seen) in (3, 10)
    for wire in wires:
        corners = [tuple(map(float, one.split())) for one in wire.get("d")[1:].split("L")]
        for (x1, y1), (x2, y2) in itertools.pairwise(corners):
            for step in range(101):
                place = x1 + (x2 - x1) * step / 100, y1 + (y2 - y1) * step / 100
                assert not any(under(*place) for under in seen), corners
                assert math.dist(place, button) > 4, "a finger needs 10 mm round the button"


@pytest.mark.parametrize("name", ["pico", "pico-anode", "pico-595"])
def test_the_leds_fit_side_by_side_in_two_halves_and_hide_no_number(name):
    drawing = ElementTree.parse(ROOT / f"boards/{name}/breadboard.svg")
    leds = drawing.findall(".//*[@class='led']")
    xs, ys = zip(
        *[map(float, led.get("d")[1:].removesuffix("h.01").split()) for led in leds], strict=True
    )
    assert [right - left for left, right in itertools.pairwise(xs)] == [2, 2, 2, 4, 2, 2, 2]
    assert max(ys) + float(leds[0].get("stroke-width")) / 2 < 2  # where the numbers begin
    assert "red LED, 3 mm" in "".join(drawing.getroot().itertext())


def test_a_guide_names_its_board_and_parts_and_what_each_wire_joins():
    path = ROOT / "boards/freenove/breadboard.svg"
    text = "\n".join(ElementTree.parse(path).getroot().itertext()).strip()
    assert text.startswith("The board freenove") and "11 × resistor of 220 ohms" in text
    assert "turn the ring" in text and re.search(r"wire: j17 to j\d+ \(GP18 to DS\)", text)
    wires = [step for _, steps, _ in stages_of(path) for step in steps if " wire: " in step]
    assert all(re.search(r"\(.+ to .+\)\.$", step) for step in wires)


def test_the_promises_are_what_the_firmware_does(tmp_path):
    promises = [promise for _, _, promise in stages_of(ROOT / "boards/sunfounder/breadboard.svg")]
    assert "part and close" in promises[1]
    assert [frame.leds for frame in Rig(tmp_path, "sunfounder").watch(1)] == ATTRACT[:1]
    rig = Rig(tmp_path, "sunfounder", pressed=True)
    assert "three rising notes" in promises[4] and rig.note
    assert "from LED 1 on" in promises[2] and "After 4 s each segment" in promises[3]
    assert [frame.leds for frame in rig.watch(4000)] == [1 << led for led in range(8)]
    assert [frame.digit for frame in rig.watch(5500)] == [*(1 << n for n in range(8)), *LETTERS]


WOKWI_LEGS = {"A": "+", "C": "-", "VDD": "5V", "VSS": "GND", "1.l": "1", "2.r": "2"}


@for_any_board
def test_wokwis_wires_make_the_circuit(tmp_path_factory, keys):
    folder = tmp_path_factory.mktemp("board")
    wiring(folder, keys, "--wokwi", folder / "w")
    project = tomllib.loads((folder / "w/wokwi.toml").read_text())
    assert project == {"wokwi": {"version": 1, "firmware": "pico-rps.uf2"}}
    diagram = json.loads((folder / "w/diagram.json").read_text())
    parts = {part["id"]: part for part in diagram["parts"]}
    assert len({(one["left"], one["top"]) for one in parts.values()}) == len(diagram["parts"])
    if keys["segments"]:
        assert parts["digit"]["attrs"]["common"] == keys.get("common", "cathode")

    def leg(text):
        part, name = text.split(":")
        if part == "digit":
            name = name.lower()
        elif part == "buzzer":
            name = {"1": "-", "2": "+"}[name]
        return f"{short(part)}:{WOKWI_LEGS.get(name, name.partition('.')[0])}"

    bench = Bench()
    for name, part in parts.items():
        if part["type"] == "wokwi-resistor":
            bench.ohms[short(name)] = int(part["attrs"]["value"])
    for one, other, *_ in diagram["connections"]:
        bench.join(leg(one), leg(other))
    bench.check(folder)


def test_a_diagram_that_was_edited_is_kept_aside(tmp_path, capsys):
    command, diagram = ["wiring", "--wokwi", str(tmp_path)], tmp_path / "diagram.json"
    cli.main(command)
    ours = diagram.read_bytes()
    diagram.write_text("mine")
    assert [cli.main(command), cli.main(command)] == [0, 0]
    assert capsys.readouterr().err.count("is kept as") == 1
    kept = tmp_path / "diagram_earlier1.json"
    assert (diagram.read_bytes(), kept.read_text()) == (ours, "mine")


def test_a_mix_that_will_not_fit_says_so_and_writes_nothing(refused, tmp_path):
    (tmp_path / "b.json").write_text(json.dumps(TWO_REGISTERS | {"buzzer": 28}))
    flags = ["-o", "s.svg", "--breadboard", "b.svg"]
    assert "won't fit on one full-size breadboard" in refused("wiring", "--board", "b.json", *flags)
    assert not list(tmp_path.glob("*.svg"))


@pytest.mark.parametrize("name", SHIPPED)
def test_each_boards_drawings_are_in_step_with_its_file(rps, tmp_path, name):
    flags = ["-o", "wiring.svg", "--breadboard", "breadboard.svg"]
    assert rps("wiring", "--board", name, *flags).returncode == 0
    for file in flags[1::2]:
        kept = (ROOT / "boards" / name / file).read_bytes().splitlines()
        assert (tmp_path / file).read_bytes().splitlines() == kept, "make drawings"


def test_both_drawings_tell_two_registers_apart_and_label_each_pin(tmp_path):
    wiring(tmp_path, TWO_REGISTERS, "-o", tmp_path / "s.svg", "--breadboard", tmp_path / "b.svg")
    labels = {
        file: {
            text.strip().lower() for text in ElementTree.parse(tmp_path / file).getroot().itertext()
        }
        for file in ("s.svg", "b.svg")
    }
    assert labels["s.svg"] & labels["b.svg"] >= {"the leds' 74hc595", "the digit's 74hc595"}
    assert labels["s.svg"] >= {"gp5 (pin 7)", "gp19 (pin 25)", "ds (pin 14)", "dp (pin 5)", "220 ω"}


def test_the_schematics_stick_starts_at_din():
    drawing = ElementTree.parse(ROOT / "boards/pico-stick/wiring.svg").iterfind(".//{*}text")
    xs = {"".join(text.itertext()).strip(): float(text.get("x")) for text in drawing}
    assert xs["DIN"] < xs["1"] < xs["2"] < xs["8"]


def test_the_free_pins_are_on_one_line(rps):
    lines = rps("wiring", "--board", "pico").stdout.splitlines()
    [free] = [line for line in lines if line.startswith("Free")]
    assert re.findall(r"GP(\d+)", free) == ["17", "18", "19", "20", "21", "22", "26", "27", "28"]


@pytest.mark.parametrize("name", SHIPPED)
def test_no_number_is_printed_over_a_resistor(name):
    guide = (ROOT / "boards" / name / "breadboard.svg").read_text()
    upright = re.findall(r'<g transform="translate\((\S+) (\S+)\) rotate\(0\)"', guide)
    numbers = re.findall(r"translate\((\S+) (\S+)\)[^>]*#333333[^>]*>\d+<", guide)
    assert upright and len(numbers) > 100
    for resistor, number in itertools.product(upright, numbers):
        assert resistor[0] != number[0] or abs(float(resistor[1]) - float(number[1])) > 1.2


@pytest.mark.parametrize("file", ["wiring.svg", "breadboard.svg"])
def test_the_drawings_name_a_font_that_every_renderer_knows(file):
    drawing = (ROOT / "boards/pico" / file).read_text()
    assert set(re.findall('font-family="(.*?)"', drawing)) == {"sans-serif"}


def test_a_bare_board_has_nothing_to_wire(rps):
    done = rps(
        "wiring", "--board", "pico-bare", "-o", "s.svg", "--breadboard", "b.svg", "--wokwi", "w"
    )
    assert (done.returncode, done.stdout[:24]) == (0, "There is nothing to wire")


def test_only_an_svg_is_written(refused, tmp_path):
    for flag in ("-o", "--breadboard"):
        assert "must end in .svg" in refused("wiring", flag, "w.png")
    assert "a file of their own" in refused("wiring", "-o", "w.svg", "--breadboard", "./w.svg")
    assert not any(tmp_path.iterdir())
    (tmp_path / "b.svg").write_bytes(board_file())
    assert "this command reads" in refused("wiring", "--board", "b.svg", "-o", "b.svg")
    assert "b.svg" in refused("wiring", "--wokwi", "b.svg")


BANDS = {
    220: "red, red, brown, gold; or red, red, black, black, brown",
    330: "orange, orange, brown, gold; or orange, orange, black, black, brown",
    1000: "brown, black, red, gold; or brown, black, black, brown, brown",
}


@pytest.mark.parametrize(
    ("board", "ohms", "smallest", "drawn", "advice"),
    [
        ("pico", 1000, 534, ["24"], ["3 in series", "2 in series", "fine"]),
        ("pico-anode", 330, 267, ["36", "36"], ["2 in series", "fine", "fine"]),
        ("pico-595", 330, 267, ["36", "36"], ["2 in series", "fine", "fine"]),
        ("pico-stick", 330, 318, ["44"], ["2 in series", "fine", "fine"]),
        ("freenove", 220, 172, ["55", "7"], ["fine"] * 3),
        ("sunfounder", 220, 172, ["55", "7"], ["fine"] * 3),
    ],
)
def test_the_commonest_safe_resistor(rps, board, ohms, smallest, drawn, advice):
    text = rps("wiring", "--board", board).stdout
    assert f"resistor of {ohms} ohms: {BANDS[ohms]}\n" in text
    assert f"The smallest safe resistor is {smallest} ohms" in text
    assert re.findall(r"(\d+) mA (?:from|into)", text) == drawn
    assert re.findall(r"(?m)^ +\d+ ohms: .*?(fine|\d in series)", text) == advice
    assert ("mA into" in text) == (board in ("pico-anode", "freenove"))
    assert "keeps 5 of the Pico's 50 mA" in text
    assert ("marginal" in text) == ("the stick" in text)


# How many resistors of each value a kit's box holds.
@pytest.mark.parametrize(("kit", "box"), [("freenove", {220: 20}), ("sunfounder", {220: 30})])
def test_a_kit_has_all_the_resistors_of_its_guide(rps, kit, box):
    listed = re.findall(r"(\d+)  resistor of (\d+) ohms", rps("wiring", "--board", kit).stdout)
    assert listed and all(int(count) <= box.get(int(ohms), 0) for count, ohms in listed)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_guides_page_counts_each_boards_resistors(rps, name):
    page = (ROOT / "docs/build.md").read_text(encoding="utf-8")
    [line] = [line for line in page.splitlines() if line.startswith(f"- [`{name}`]")]
    listed = re.findall(r"(\d+)  resistor of (\d+) ohms", rps("wiring", "--board", name).stdout)
    assert sorted(re.findall(r"(\d+) (?:resistors )?of (\d{3,})", line)) == sorted(listed)
