"""Reads and writes UF2 files, and reads the "binary info" in which a Pico program describes
itself."""

import struct
from dataclasses import dataclass

FLASH = 0x1000_0000  # where the chip maps its flash
FLASH_BYTES = 2 * 1024 * 1024
SECTOR_BYTES = 4096
PAGE_BYTES = 256

RP2040 = 0xE48BFF56
_ABSOLUTE, _RP2350_ARM = 0xE48BFF57, 0xE48BFF59  # two of the RP2350's families

# Two magic numbers, flags, address, size, block number, total, family, data, a last magic number.
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_FAMILY = slice(28, 32)  # its place in a block

_INFO_MARKER = struct.pack("<I", 0x7188EBF2)
_STRING, _BLOCK_DEVICE = 6, 7
_PROGRAM, _VERSION, _BOARD = 0x02031C86, 0x11A9BC3A, 0xB63CFFBB

Pages = dict[int, bytes]  # by offset into the flash


class Uf2Error(ValueError):
    """A file is not the UF2 that is needed. The message says what it is instead."""


@dataclass
class Info:
    """The metadata that a Pico program keeps in its binary info."""

    program: str
    version: str
    board: str
    disk: range  # the file system's offsets into the flash


def is_uf2(data: bytes) -> bool:
    return data.startswith(struct.pack("<2I", *_MAGIC[:2]))


def read(data: bytes) -> Pages:
    """Return a UF2 file's pages, by their offsets into the flash. Raises Uf2Error."""
    if not is_uf2(data):
        raise Uf2Error("not a UF2 file")
    data = data[len(_erratum_block(data)) :]
    blocks = list(_BLOCK.iter_unpack(data[: len(data) - len(data) % _BLOCK.size]))
    if not blocks:
        raise Uf2Error("the file is cut off: download it again")
    *_, first_family, _, _ = blocks[0]
    pages = {}
    for index, (*start, _, address, size, number, total, family, page, end) in enumerate(blocks):
        if (*start, end) == _MAGIC and family not in (RP2040, _RP2350_ARM):
            raise Uf2Error("this is for another chip than the RP2040, or the RP2350's Arm cores")
        whole = (*_MAGIC, PAGE_BYTES, index, len(blocks), first_family)
        if (*start, end, size, number, total, family) != whole:
            raise Uf2Error("the file is damaged or cut off: download it again")
        if address - FLASH not in range(0, flash_bytes(data), PAGE_BYTES):
            raise Uf2Error("this does not fit a Pico's flash")
        pages[address - FLASH] = page[:PAGE_BYTES]
    return pages


def _erratum_block(data: bytes) -> bytes:
    """Return the extra block that opens a Pico 2's file (for erratum RP2350-E10), or else b""."""
    first = data[: _BLOCK.size]
    return first if first[_FAMILY] == struct.pack("<I", _ABSOLUTE) else b""


def _family(data: bytes) -> int:
    """Return the number in a UF2 file that says which chip it is for."""
    first_block = data[len(_erratum_block(data)) :][: _BLOCK.size]
    return int.from_bytes(first_block[_FAMILY], "little") or RP2040


def flash_bytes(data: bytes) -> int:
    """Return the size of the flash on the kind of Pico that a UF2 file is for."""
    return FLASH_BYTES if _family(data[:1024]) == RP2040 else 2 * FLASH_BYTES


def write(pages: Pages, like: bytes) -> bytes:
    """Return a UF2 file with those pages, for the same chip as the file `like`."""
    family = _family(like)
    if family == RP2040:  # fill out each sector, or the boot ROM may skip it (RP2040-E14)
        sectors = sorted({offset - offset % SECTOR_BYTES for offset in pages})
        offsets = [sector + at for sector in sectors for at in range(0, SECTOR_BYTES, PAGE_BYTES)]
    else:  # one run with no gap, as in the images that are known to work on that chip
        offsets = list(range(0, max(pages) + 1, PAGE_BYTES))
    return _erratum_block(like) + b"".join(
        _BLOCK.pack(
            *(*_MAGIC[:2], _HAS_FAMILY, FLASH + offset, PAGE_BYTES, number, len(offsets), family),
            *(pages.get(offset, b"\xff" * PAGE_BYTES), _MAGIC[2]),
        )
        for number, offset in enumerate(offsets)
    )


def describe(pages: Pages) -> Info:
    """Return a program's name, version, board and file system, from its binary info.

    A marker near the start points to a list of pointers, each to one fact.
    """
    blank = bytes(PAGE_BYTES)
    flash = b"".join(pages.get(offset, blank) for offset in range(0, FLASH_BYTES, PAGE_BYTES))

    def words(address: int, count: int) -> tuple[int, ...]:
        inside = 0 <= address - FLASH <= FLASH_BYTES - 4 * count
        return struct.unpack_from(f"<{count}I", flash, address - FLASH) if inside else (0,) * count

    def text(address: int) -> str:
        return flash[address - FLASH :][:80].partition(b"\0")[0].decode(errors="replace")

    strings = {}
    disk = range(0)
    marker = flash.find(_INFO_MARKER, 0, 2 * PAGE_BYTES)
    start, end = words(FLASH + marker + 4, 2) if marker >= 0 else (0, 0)
    for pointer in range(start, end, 4)[:1000]:
        kind, first, second, third = words(words(pointer, 1)[0], 4)
        if kind & 0xFFFF == _STRING:
            strings[first] = text(second)
        elif kind & 0xFFFF == _BLOCK_DEVICE and text(first) == "MicroPython":
            disk = range(second - FLASH, second - FLASH + third)
    return Info(strings.get(_PROGRAM, ""), strings.get(_VERSION, ""), strings.get(_BOARD, ""), disk)
