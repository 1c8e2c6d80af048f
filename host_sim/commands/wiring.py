"""`rps wiring` prints the pin table and the parts for a board file, and draws it."""

import argparse
import functools
import os
import re
from pathlib import Path

from host_sim.circuit import breadboard, parts, tables, wokwi
from host_sim.circuit.model import Circuit
from host_sim.common import bundle, output
from host_sim.common.console import UserError, printable


def main(args: argparse.Namespace) -> int:
    board = bundle.load_board(args.board)
    circuit = parts.circuit_of(board)
    drawings = {"schematic": args.output, "breadboard": args.breadboard}
    drawings = {what: name for what, name in drawings.items() if name is not None}
    for what, name in drawings.items():
        if not name.lower().endswith(".svg"):
            raise UserError(f"can't write '{name}': the {what}'s name must end in .svg")
        output.check(name, bundle.board_path(args.board))
    if len({os.path.realpath(name) for name in drawings.values()}) < len(drawings):
        raise UserError("the schematic and the breadboard each need a file of their own")

    files = {}
    if args.output is not None:
        from host_sim.circuit import schematic  # schemdraw is slow to import

        files[args.output] = schematic.draw(circuit)
    if args.breadboard is not None:
        files[args.breadboard] = breadboard.draw(board, _name_of(args.board))
    if args.wokwi is not None:
        files |= _wokwi_project(args.wokwi, circuit)
    for name, data in files.items():
        output.write_with_backup(name, data, functools.partial(_is_a_drawing_like, data))

    print(*tables.wires(circuit), tables.free_pins(board), "", *tables.shopping(circuit), sep="\n")
    print("", *tables.currents(circuit), sep="\n")
    for what, name in drawings.items():
        print(f"\nThe {what} is in {printable(name)}.")
    if args.wokwi is not None:
        print(f"\nWokwi's files are in {printable(args.wokwi)}. Put pico-rps.uf2 beside them.")
    return 0


def _wokwi_project(folder: str, circuit: Circuit) -> dict[str, bytes]:
    """Make the folder for a Wokwi project, and return the contents of its files by their paths."""
    os.makedirs(folder, exist_ok=True)
    files = {str(Path(folder, name)): data for name, data in wokwi.files(circuit).items()}
    for name in files:
        output.check(name)
    return files


def _is_a_drawing_like(drawing: bytes, other: bytes) -> bool:
    """Return whether the `other` file is one of our drawings too, and has not been edited.

    If so, it opens with the same svg tag apart from sizes. An editor writes a tag of its own.
    """
    tags = [re.sub(rb"[-.\d]", b"", data.partition(b">")[0]) for data in (drawing, other)]
    return drawing.startswith(b"<svg") and tags[0] == tags[1]


def _name_of(board: str | None) -> str:
    """Return the name to show for a --board value: its folder's, or its file's."""
    path = bundle.board_path(board).resolve()
    return printable(path.parent.name if path.name == "board.json" else path.stem)
