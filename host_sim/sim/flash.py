"""Manages the folder that stands for a simulated Pico's flash."""

from pathlib import Path

from host_sim.common import bundle
from host_sim.common.console import UserError, note
from rps import log, matchstring


def log_folder() -> Path | None:
    """Return the user's folder for the log, or warn and return None if it can't be made."""
    try:
        (folder := bundle.user_data_folder()).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        note(f"this run's log won't be kept: {error.filename}: {error.strerror}")
        return None
    return folder


def prepare(folder: Path) -> None:
    """Make a board's folder, and warn of any edited firmware in it. Raises UserError if it is a
    file."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"--flash: {folder} is not a folder")
    folder.mkdir(parents=True, exist_ok=True)
    _note_edits(folder)


def logged_matches(folder: Path) -> list[matchstring.Match]:
    """Return the undamaged matches in a folder's log, oldest first."""
    files = [folder / name for name in (log.OLD, log.CURRENT) if (folder / name).is_file()]
    lines = [line for file in files for line in file.read_bytes().splitlines()]
    return list(filter(None, map(log.read_line, lines)))


def _note_edits(folder: Path) -> None:
    """Warn if a folder holds edited firmware, as a copy of a Pico's files may. That is not what
    runs."""
    edited = [
        name
        for name, shipped in bundle.firmware().items()
        if (folder / name).is_file() and (folder / name).read_bytes().split() != shipped.split()
    ]
    if "main.py" in edited:
        edited.remove("main.py")
        note(f"{folder / 'main.py'} is not run: the simulator starts the game itself")
    if edited:
        how = f"set the variable PYTHONPATH to {folder}"
        if any(folder.glob("rps/*.mpy")):  # which a PC can't load
            how = f"copy the other .py files of firmware/rps beside it, and {how}"
        note(f"the edited firmware in {folder} ({', '.join(edited)}) is not run: to run it, {how}")
