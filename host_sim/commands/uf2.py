"""`rps uf2` joins MicroPython and the game into one file to drop on the BOOTSEL drive."""

import argparse

from host_sim.addons import finder
from host_sim.check import firmware, runner, tables
from host_sim.common import bundle, output
from host_sim.common.console import UserError, note, printable
from host_sim.pico import bytecode, image, receipt, uf2, versions
from host_sim.pico.uf2 import FLASH_BYTES, Uf2Error
from rps.board import Board

_LARGEST_UF2_BYTES = 5 * FLASH_BYTES


def main(args: argparse.Namespace) -> int:
    added = finder.find(args.addons, strict=True)
    add_on_files = finder.files_for_a_pico(added)
    files = bundle.pico_files(args.board, add_on_files)
    tables.check()
    finder.note_left_out(finder.beyond_the_menu(finder.add_ons_among(files)))
    board = Board(files["board.json"])
    finder.check_boards_mode(board, files)
    output.check(
        args.output, args.micropython, bundle.board_path(args.board), *add_on_files.values()
    )
    with open(args.micropython, "rb") as file:
        data = file.read(_LARGEST_UF2_BYTES)
    try:
        pages = uf2.read(data)
        info = image.stock_micropython(pages, uf2.flash_bytes(data))
    except Uf2Error as error:
        raise UserError(f"{args.micropython}: {error}") from None

    versions.check_bootsel(board, image.version_numbers(info.version), "preview" in info.version)
    is_known = image.version_numbers(info.version)[:2] <= bytecode.NEWEST_MICROPYTHON
    mpy = bytecode.RP2350_ARM if info.board.startswith("pico2") else bytecode.RP2040
    if is_known and (faults := bytecode.faults_among(files, mpy)):
        raise UserError("; ".join(faults.values()))
    reports = runner.try_and_warn(added.values())
    runner.note_unfinished(reports)
    runner.check_pins(reports, board)
    if fault := firmware.fault_in(files):
        raise UserError(fault)
    if not is_known:
        note(f"MicroPython {info.version} may take other bytecode, so the image holds source")
    elif not args.source:
        files = bytecode.compiled_if_possible(files)
    files[receipt.PATH] = receipt.write(receipt.of(files))

    image.add_files(pages, info, files)
    output.write_with_backup(args.output, uf2.write(pages, data), uf2.is_uf2)
    made = f"MicroPython {info.version} and the game, for a {image.BOARDS[info.board]}"
    made += f" wired as the board {args.board or 'pico'}"
    if added:
        made += f", with the add-on{'s' if len(added) > 1 else ''} {', '.join(added)}"
    print(printable(f"{args.output}: {made}. Drop it on the BOOTSEL drive."))
    note(
        "this image replaces all files on the Pico, the log, add-ons and board file included: "
        "run 'rps pull' first to keep the log, or use 'rps flash', which keeps them all"
    )
    return 0
