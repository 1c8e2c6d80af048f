"""What a folder holds, and which of its files could play. None of them is run."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePath

from host_sim.addons.outline import outline_of
from host_sim.common import bundle
from host_sim.league import platforms
from host_sim.league.copies import is_a_venvs


def entries(folder: Path) -> list[Path]:
    """Less what an editor, a system or a virtual environment has put there."""
    found = [
        one
        for one in folder.iterdir()
        if not (bundle.is_litter(one.name) or is_a_venvs(one) or one.name == "pyvenv.cfg")
    ]
    return sorted(found, key=lambda one: (one.name.lower(), one.name))


def under(entry: Path) -> Iterator[Path]:
    """The entry itself if it is a file, and else all the files under it."""
    if not entry.is_dir():
        yield entry
        return
    for one in entries(entry):
        yield from under(one)


def players_in(entry: Path) -> int:
    return sum(map(may_play, under(entry)))


def is_a_class(folder: Path) -> bool:
    return players_in(folder) > 1 or is_a_download(folder)


def is_a_download(entry: Path) -> bool:
    """Whether it is a folder or a zip with code in it that a platform has named. Other files
    don't count, since a camera names its pictures as Canvas does."""
    code = list(filter(is_code, under(entry)))
    paths: list[PurePath] = [file.relative_to(entry) for file in code]
    for file in filter(is_a_zip, code):
        paths += _zipped(file)
    return any(platforms.is_sure(PurePath(part)) for path in paths for part in path.parts)


def _zipped(file: Path) -> list[PurePath]:
    """The code in a zip. One that is damaged is told of when it is unpacked."""
    try:
        with zipfile.ZipFile(file) as archive:
            names = archive.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return []
    return [PurePath(name) for name in names if name.lower().endswith((".py", ".zip"))]


def may_play(file: Path) -> bool:
    return defines_play(file) or imports_play(file) if is_python(file) else is_a_zip(file)


def defines_play(file: Path) -> bool:
    text = file.read_bytes()
    if outline := outline_of(text):
        return "play" in outline.defines
    return b"def play" in text.replace(b"\0", b"")  # it won't compile, and its forfeit will say why


def imports_play(file: Path) -> bool:
    outline = outline_of(file.read_bytes())
    return bool(outline and "play" in outline.names and not is_a_test(file.stem))


def is_a_test(name: str) -> bool:
    return bool(re.fullmatch(r"test_.*|.*_tests?|tests?|conftest", name))


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def is_a_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def is_a_pack(path: Path) -> bool:
    """Whether it holds other files."""
    return path.is_dir() or is_a_zip(path)


def is_code(path: Path) -> bool:
    """Whether it is Python, or may hold some."""
    return is_python(path) or is_a_zip(path)
