"""A UF2 file that passes for MicroPython's."""

import struct

FLASH, TOP, RP2040 = 0x10000000, 0x200000, 0xE48BFF56
RP2350 = 0xE48BFF59


def firmware(board="pico", disk=0xA0000, program="MicroPython", version="v1.25.0", family=RP2040):
    """Return a UF2 of five pages that hold only binary info: a header, pointers, facts and their
    strings."""
    flash = bytearray(5 * 256)
    top = 2 * TOP if family == RP2350 else TOP
    struct.pack_into("<3I", flash, 0x1D4, 0x7188EBF2, FLASH + 0x200, FLASH + 0x210)
    facts = [(0x02031C86, program), (0x11A9BC3A, version), (0xB63CFFBB, board), (0, "MicroPython")]
    for index, (key, text) in enumerate(facts):
        fact_at, text_at = 0x300 + 16 * index, 0x400 + 32 * index
        struct.pack_into("<I", flash, 0x200 + 4 * index, FLASH + fact_at)
        words = (
            (6, key, FLASH + text_at, 0) if key else (7, FLASH + text_at, FLASH + disk, top - disk)
        )
        struct.pack_into("<4I", flash, fact_at, *words)
        struct.pack_into("32s", flash, text_at, text.encode())
    return b"".join(
        b"UF2\nWQ]\x9e"
        + struct.pack("<6I476s", 0x2000, FLASH + 256 * n, 256, n, 5, family, flash[256 * n :][:256])
        + b"0o\xb1\n"
        for n in range(5)
    )
