"""Copies and unpacks all that was handed in, within limits, so that no original is touched."""

import contextlib
import itertools
import lzma
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from host_sim.addons import drivers
from host_sim.common.console import UserError, note

DEEPEST = 40
_TOO_DEEP = f"its folders are nested over {DEEPEST} deep"

MOST_FILES, MOST_BYTES = 20_000, 500_000_000
_OF_A_VENV = ("bin", "scripts", "include", "lib", "lib64", "share", "etc", "cachedir.tag")
_LOCKED, _NAMES_IN_UTF8 = 0x1, 0x800  # bits of a zip entry's flags


class TooLargeError(UserError):
    pass


class Copies:
    def __init__(self, scratch: Path) -> None:
        self.folder = scratch / "handed in"
        self.folder.mkdir()
        self._made: dict[Path, Path] = {}  # keyed by the original
        self._libs: dict[Path, Path] = {}
        self._unpacked: dict[Path, Path] = {}  # keyed by the zip
        self._files = self._bytes = 0  # the totals so far, zips' contents included

    def of(self, path: Path) -> Path:
        """Copy a file or a folder, or unpack a zip, once, and return the copy. Raises UserError."""
        original = Path(os.path.abspath(path))
        if original not in self._made:
            copy = self.folder / str(len(self._made)) / (original.name or "top")
            if original.is_file() and original.suffix.lower() == ".zip":
                self._unpack(original, copy)
            else:
                self._copy(original, copy)
            self._made[original] = copy
            for lib in drivers.lib_folders(original / "any.py"):
                if lib.parent != original and lib.is_dir():  # it lies beside a folder addons/
                    self._copy(lib, copy.with_name("lib"))
                    self._libs[lib] = copy.with_name("lib")
        return self._made[original]

    def with_its_folder(self, path: Path) -> Path:
        """Copy the folder that holds `path`, if it fits, and return the copy of `path` in it."""
        path_in_full = Path(os.path.abspath(path))
        try:
            return self.of(path_in_full.parent) / path_in_full.name
        except TooLargeError as error:  # a home folder, say
            note(f"{path} may not find or change the files in its folder, since {error}")
            return self.of(path)

    def unpacked(self, file: Path) -> Path:
        """Return a folder beside a copied zip, with its contents. Raises UserError."""
        if file not in self._unpacked:
            folder = free_name(file.with_name(".files"), Path.exists)  # hidden, so it is no hand-in
            self._unpack(file, folder)
            self._unpacked[file] = folder
        return self._unpacked[file]

    def original_of(self, path: Path) -> Path:
        for original, copy in [*self._made.items(), *self._libs.items()]:
            if path.is_relative_to(copy):
                return original / path.relative_to(copy)
        return path

    def _copy(self, original: Path, copy: Path) -> None:
        listed, size = [], 0
        for path in self._walk(original, ()):
            listed.append(path)
            size += path.stat().st_size if path.is_file() else 0
            self._check_room(len(listed), size)
        self._files, self._bytes = self._files + len(listed), self._bytes + size
        copy.parent.mkdir(exist_ok=True)
        for path in listed:
            target = copy / path.relative_to(original)
            if path.is_dir():
                target.mkdir()
            elif os.access(path, os.R_OK):
                shutil.copyfile(path, target)
            else:
                note(f"{path} can't be read, so it is left out")

    def _walk(self, path: Path, above: tuple[Path, ...]) -> Iterator[Path]:
        """Yield a path and all that lies under it, but for the folders of git, caches and venvs."""
        if len(above) > DEEPEST:
            raise TooLargeError(_TOO_DEEP)
        if os.path.isfile(path):
            yield path
        # A link may lead round in a circle, and the scratch folder may lie in the user's own.
        elif os.path.isdir(path) and path.resolve() not in (*above, self.folder.parent):
            yield path
            for name in os.listdir(path) if os.access(path, os.R_OK) else []:
                if name not in (".git", "__pycache__") and not is_in_a_venv(path / name):
                    yield from self._walk(path / name, (*above, path.resolve()))

    def _check_room(self, files: int, size: int) -> None:
        if self._files + files > MOST_FILES or self._bytes + size > MOST_BYTES:
            raise TooLargeError(f"it holds over {_limits()}")

    def _unpack(self, path: Path, folder: Path) -> None:
        try:
            with zipfile.ZipFile(path) as archive:
                self._check_limits(archive.infolist())
                folder.mkdir(parents=True)
                taken: set[str] = set()
                for entry in archive.infolist():
                    entry.filename = _name_of(entry)
                    if not entry.is_dir():  # a zip may hold one name twice
                        name = free_name(Path(entry.filename), lambda one: _key(one) in taken)
                        entry.filename = name.as_posix()
                        taken.add(_key(name))
                    archive.extract(entry, folder)  # which keeps every name inside the folder
        except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError):
            raise UserError("it is damaged or no zip file: download it again") from None
        except (NotImplementedError, OSError) as error:
            why = getattr(error, "strerror", None) or error
            raise UserError(f"it can't be unpacked here ({why}): unpack it yourself") from None

    def _check_limits(self, entries: list[zipfile.ZipInfo]) -> None:
        size = sum(entry.file_size for entry in entries)
        if len(entries) > MOST_FILES or size > MOST_BYTES:
            raise UserError(f"it unpacks to over {_limits()}")
        self._check_room(len(entries), size)
        if any(_name_of(entry).count("/") > DEEPEST for entry in entries):
            raise UserError(_TOO_DEEP)
        if any(entry.flag_bits & _LOCKED for entry in entries):
            raise UserError("it is locked with a password: unpack it yourself")
        self._files, self._bytes = self._files + len(entries), self._bytes + size


def _limits() -> str:
    return f"{MOST_FILES:,} files or {MOST_BYTES // 10**6} MB"


def is_in_a_venv(path: Path) -> bool:
    """Return whether it is a virtual environment's own entry, in what may be a student's folder."""
    return path.name.lower() in _OF_A_VENV and (path.parent / "pyvenv.cfg").exists()


def free_name(path: Path, is_taken: Callable[[Path], bool]) -> Path:
    """Return that path, or if it is taken, the first free one such as `bot (2).py`."""
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in itertools.count(2))
    return next(one for one in itertools.chain([path], numbered) if not is_taken(one))


def _key(name: Path) -> str:
    """Return a key that is equal for two names in a zip that could unpack to the same file."""
    return "/".join(part for part in name.parts if part not in ("..", name.anchor)).casefold()


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Return the name of a zip's entry, with a Mac's accents and Windows' slashes mended."""
    name = entry.filename.replace("\\", "/")  # as some Windows programs write them
    if not entry.flag_bits & _NAMES_IN_UTF8:
        with contextlib.suppress(UnicodeError):  # a Mac writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return name
