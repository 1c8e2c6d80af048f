"""Finds the Pico's serial port, or says what to do about it."""

import errno
import os
import platform
import string
from pathlib import Path

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from host_sim.common.console import UserError

RASPBERRY_PI = 0x2E8A  # USB vendor
MICROPYTHON = 0x0005  # its product number for MicroPython, on every kind of Pico
_OTHER_MAKERS = range(0x1000, 0x2000)  # the numbers that it lends to other makers' boards
_ADAFRUIT = 0x239A  # the vendor that CircuitPython gives
INSTALL_MICROPYTHON = (
    "hold BOOTSEL while plugging it in, and drop its UF2 file from "
    "https://micropython.org/download/ on the drive that appears"
)
_WHICH_FILE = (
    "Each kind of Pico has its own file, and the drive comes back after one for the other chip: "
    "a drive called RPI-RP2 needs the Pico's or Pico W's, and RP2350 the Pico 2's or Pico 2 W's"
)
# Where a Pico in BOOTSEL mode shows up: on Linux, macOS and Windows.
BOOTSEL_PATHS = [
    *(
        f"{at}/{name}"
        for at in ("/dev/disk/by-label", "/Volumes")
        for name in ("RPI-RP2", "RP2350")
    ),
    *(f"{letter}:/INFO_UF2.TXT" for letter in string.ascii_uppercase if os.name == "nt"),
]


def find() -> str:
    """Return the port of the only Pico. Raises UserError, with advice, if there is none or
    several."""
    found = list_ports.comports()
    raspberry_pis = [port for port in found if port.vid == RASPBERRY_PI]
    picos = sorted(port.device for port in raspberry_pis if port.pid == MICROPYTHON)
    others = [port for port in raspberry_pis if port.pid in _OTHER_MAKERS]
    picos = picos or sorted(
        port.device for port in found if "micropython" in _description(port).lower()
    )
    if len(picos) == 1:
        return picos[0]
    if picos:
        raise UserError(f"found {len(picos)} Picos ({', '.join(picos)}): pick one with --port")
    if others:  # a game controller, say, which must not be typed at
        why = "found no Pico"
    elif any(port.vid == _ADAFRUIT for port in found):
        why = f"the board seems to run CircuitPython, not MicroPython: {INSTALL_MICROPYTHON}"
    elif raspberry_pis or any(map(os.path.exists, BOOTSEL_PATHS)):
        raise UserError(f"the Pico has no MicroPython yet: {INSTALL_MICROPYTHON}. {_WHICH_FILE}")
    elif "microsoft" in platform.release().lower():
        why = "found no Pico, since WSL sees no USB port by itself: "
        why += "run rps in PowerShell, or attach the Pico with usbipd"
    else:
        why = "found no Pico: plug it in with a cable that carries data, not only power "
        why += "(a new Pico needs MicroPython first)"
    # Windows hides what a device calls itself, so there another maker's board is among these.
    usb = [f"{port.device} ({_description(port) or 'nameless'})" for port in found if port.vid]
    if usb:
        raise UserError(f"{why}; if {' or '.join(usb)} runs MicroPython, give it as --port")
    raise UserError(f"{why}; or name its port with --port")


def _description(port: ListPortInfo) -> str:
    """Return the maker and the product that a USB device reports."""
    return " ".join(word for word in (port.manufacturer, port.product) if word)


def why_unopenable(port: str) -> str:
    """Return why `port` won't open, with advice. mpremote doesn't say, so this tries it again."""
    try:
        serial.Serial(port, exclusive=True).close()
        code = errno.EBUSY  # whoever had it has just let go
    except (OSError, ValueError) as error:
        # On Windows pyserial gives only text, and a port in use is "access denied".
        windows = {"PermissionError": errno.EBUSY, "FileNotFoundError": errno.ENOENT}
        codes = [code for name, code in windows.items() if name in str(error)]
        code = codes[0] if codes else getattr(error, "errno", 0)
    if code in (errno.EBUSY, errno.EAGAIN):
        return (
            f"{port} is busy: close Thonny or any other program that uses it "
            "(on Linux, ModemManager may hold a new port for a while)"
        )
    if code in (errno.EACCES, errno.EPERM):
        return (
            f"no permission to open {port}: join the port's group, "
            f"with 'sudo usermod -aG {_group_of(port)} $USER', then log out and in"
        )
    if code == errno.ENOENT:
        return f"there is no port {port}: leave --port out to search for the Pico"
    return f"{port} is not a serial port"


def _group_of(port: str) -> str:
    """Return the user group that gives access to a serial port."""
    try:
        group = Path(port).group()
    except (OSError, KeyError, NotImplementedError):
        return "dialout"
    return "dialout" if group == "root" else group  # nobody should join root for a port
