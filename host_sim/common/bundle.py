"""Finds the boards and the firmware, in a checkout or an installed wheel, and the user's data."""

import itertools
import os
from collections.abc import Mapping
from pathlib import Path

import platformdirs

import rps
from host_sim.common.console import UserError
from rps import board

_LITTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")
_PACKAGE = Path(__file__).parent.parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def shipped_boards() -> dict[str, Path]:
    """Return the path of each board file that comes with the project, by its board's name."""
    paths = sorted(_ROOT.glob("boards/*/board.json"), key=lambda path: path.parent.name)
    return {path.parent.name: path for path in paths}


def board_path(name: str | None) -> Path:
    """Return the board file that a `--board` value means. That is a name, a path, or None for
    pico."""
    boards = shipped_boards()
    if name is None:
        return boards["pico"]
    path = boards.get(name, Path(name))
    if not name or not path.exists():
        raise UserError(f"'{name}' is neither a file nor a board ({', '.join(boards)})")
    return path / "board.json" if path.is_dir() else path


def load_board(name: str | None) -> board.Board:
    return board.load(str(board_path(name)))


def board_for(folder: str | os.PathLike[str], name: str | None) -> str | None:
    """Return the board that was asked for; or if none was, the path of the folder's own, if any."""
    own = os.path.join(folder, "board.json")
    return own if name is None and os.path.exists(own) else name


def user_data_folder() -> Path:
    """Return the folder in which the simulator keeps its board's files."""
    return platformdirs.user_data_path("pico-rps", appauthor=False)


def files_under(folder: Path) -> list[Path]:
    """Return all the files under a folder, less those that editors and systems leave about."""
    found = []
    for parent, folders, files in os.walk(folder, followlinks=True):
        folders[:] = itertools.filterfalse(is_litter, folders)
        found += [Path(parent, name) for name in files if not is_litter(name)]
    return sorted(found)


def is_litter(name: str) -> bool:
    """Return whether a name is that of a hidden file, an editor's backup or a system's file."""
    return name.startswith((".", "~$")) or name[-1] in "~#" or name.lower() in _LITTER


def firmware() -> dict[str, bytes]:
    """Return the source of each file of the firmware, by its path on a Pico."""
    package = Path(rps.__path__[0])
    code = [path for path in files_under(package) if path.suffix == ".py"]
    paths = {path.relative_to(package.parent).as_posix(): path for path in code}
    sources = dict(sorted(paths.items())) | {"main.py": _ROOT / "firmware/main.py"}
    return {name: path.read_bytes() for name, path in sources.items()}


def pico_files(board_name: str | None, added: Mapping[str, Path]) -> dict[str, bytes]:
    """Return the contents of all that goes onto a Pico, by its path there.

    main.py comes last, since it starts the rest.
    """
    load_board(board_name)  # refuse a bad one here, where the message can be read
    files = firmware()
    main = files.pop("main.py")
    files |= {name: path.read_bytes() for name, path in added.items()}
    return files | {"board.json": board_path(board_name).read_bytes(), "main.py": main}
