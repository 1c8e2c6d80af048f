"""Compares the table of calls with both chips. A quick test compares the stand-ins with that
table."""

from tests.addons import calls
from tests.chip.cable import Cable
from tests.chip.emulator import PICO, Chip, make_disk

# Its faster clock rounds a pulse's nanoseconds another way, and its third PIO moves two numbers.
OTHERWISE_ON_A_PICO_2 = {
    "wave.duty_ns(200000), wave.duty_ns(), wave.duty_u16()",
    "wave.duty_u16(13107), wave.duty_u16(), wave.duty_ns()",
    "Pin.ALT_PIO0, Pin.ALT_PIO1, Pin.ALT_GPCK, Pin.ALT_USB",
}


def test_the_chip_gives_what_the_table_says(model, stock):
    # On the emulated Pico 2, a timer's freq comes out as a period of 1 us, which locks it up.
    by_freq = calls.CALLS["Timer by freq"] if model != PICO else []
    made = [call for call in calls.EXPECTED if call not in dict(by_freq)]
    disk = make_disk({"calls.py": calls.program(made).encode()}, model=model)
    chip = Chip(disk, uf2=stock, model=model)
    cable = Cable(chip)
    chip.run(900)
    cable.ask("")  # past the greeting
    answers = calls.answers(cable.ask("import calls"))
    others = {call for call in made if answers[call] != calls.EXPECTED[call]}
    assert others == (set() if model == PICO else OTHERWISE_ON_A_PICO_2)
