"""Adds a file system to stock MicroPython, to make a one-file image."""

import re

from host_sim.common.console import UserError
from host_sim.pico import uf2, versions
from host_sim.pico.uf2 import PAGE_BYTES, SECTOR_BYTES, Uf2Error

BOARDS = {"pico": "Pico", "pico_w": "Pico W", "pico2": "Pico 2", "pico2_w": "Pico 2 W"}


def stock_micropython(pages: uf2.Pages, flash_bytes: int) -> uf2.Info:
    """Return a UF2's metadata. Raises Uf2Error unless it is a stock MicroPython that we support."""
    info = uf2.describe(pages)
    if info.program != "MicroPython":
        raise Uf2Error("this is not MicroPython: get it from https://micropython.org/download/")
    if info.board not in BOARDS:
        raise Uf2Error(
            f"this is for the board '{info.board}', not a Pico, Pico W, Pico 2 or Pico 2 W"
        )
    if version_numbers(info.version) < versions.OLDEST:
        raise Uf2Error(f"this is MicroPython {info.version}: {versions.NEEDS_NEWER}")
    if info.disk.stop != flash_bytes or info.disk.start not in range(0, 0x1C0000, SECTOR_BYTES):
        raise Uf2Error("this MicroPython's file system is not where a stock one's is")
    if max(pages) >= info.disk.start:
        raise Uf2Error("this holds files already: start from MicroPython's own UF2")
    return info


def version_numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))


def add_files(pages: uf2.Pages, info: uf2.Info, files: dict[str, bytes]) -> None:
    """Add the pages of a file system that holds those files.

    Its blank parts go in too, since what an older one has left could be mistaken for part of it.
    """
    disk = _file_system(files, len(info.disk))
    for at in range(0, len(disk), PAGE_BYTES):
        pages[info.disk.start + at] = disk[at : at + PAGE_BYTES]


def _file_system(files: dict[str, bytes], size: int) -> bytes:
    """Return the bytes of a littlefs file system of that size, with those files in it."""
    try:
        from littlefs import LittleFS, LittleFSError, UserContext
    except ImportError:  # it is not installed where it has no wheel
        raise UserError(
            "this needs the package littlefs-python: run 'pip install littlefs-python', which "
            "may need a C compiler on this PC; or use 'rps flash', which does not"
        ) from None
    context = UserContext(size)
    disk = LittleFS(
        context,
        block_size=SECTOR_BYTES,
        block_count=size // SECTOR_BYTES,
        prog_size=PAGE_BYTES,
        disk_version=0x0002_0000,  # 2.0, which every MicroPython mounts
        inline_max=1,  # small files kept inside their folder's own block would slow each import
    )
    for path, data in files.items():
        try:
            if "/" in path:
                disk.makedirs(path.rpartition("/")[0], exist_ok=True)
            with disk.open(path, "wb") as file:
                file.write(data)
        except (LittleFSError, OSError):
            raise UserError(f"{path} does not fit in the Pico's {size // 1024} KB") from None
    return bytes(context.buffer)
