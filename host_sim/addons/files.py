"""Replaces `open` and `os` for users' code, so that it writes in one folder, and reads from
several."""

import contextlib
import os
import posixpath
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any

from host_sim.addons.confine import WRITE_FLAGS

_Name = str | bytes | int | os.PathLike[str]  # an int is a file descriptor

_READERS = ("listdir", "stat", "lstat", "access")
_PATH_READERS = ("exists", "lexists", "isfile", "isdir", "islink", "getsize", "getmtime")
_CHANGERS = ("remove", "unlink", "mkdir", "makedirs", "rmdir", "truncate", "chmod", "utime")
_CHANGERS_OF_TWO = ("rename", "replace", "link", "symlink")
_KEYWORDS = ("path", "name", "filename", "s", "src", "dst")  # their keywords for a path


class Files:
    """Maps the paths that a user's code gives to real ones, and makes functions that do so."""

    def __init__(self, own: str, others: Sequence[str], confined: bool) -> None:
        """Use `own` as the Pico's flash, so that /best.txt is in it.

        A file that is not there is read from the first of the `others` that has it. If `confined`,
        no .. leads out of `own`.
        """
        self._own = Path(own)
        self._others = others
        self._confined = confined
        self.shared: Sequence[Path] = ()  # a class's folders, whose lib/ is read last of all
        self.here = own  # the current folder, which no other player's chdir moves
        self._changed: set[str] = set()  # once changed, a path is read only from `own`

    def _resolve(self, name: str) -> str:
        """Return the real path that a name stands for, without looking in the other folders."""
        path = os.path.normpath(os.path.join(self.here, name))
        if Path(path).is_relative_to(self._own) or self._is_a_pc_path(name):
            return path
        # As on a Pico, both / and too many .. lead to the top of the flash.
        here = "" if Path(name).root else Path(self.here).relative_to(self._own).as_posix()
        inside = posixpath.normpath(posixpath.join("/", here, Path(name).as_posix()))
        return str(self._own / inside.lstrip("/"))

    def _is_a_pc_path(self, name: str) -> bool:
        """Return whether a name means a path of the PC's, as /home/ada/best.txt does, and not one
        on the board, as /best.txt does."""
        path = Path(name)
        if path.drive:
            return True
        if not path.root:  # it may come after a chdir to such a path
            return not (self._confined and Path(self.here).is_relative_to(self._own))
        if len(path.parts) < (3 if self._confined else 2):  # a board may make a /tmp of its own
            return False
        top = path.parts[1]
        is_on_the_board = any(
            Path(folder, top).exists() for folder in (str(self._own), *self._others)
        )
        return Path(path.root, top).is_dir() and not is_on_the_board

    def _path_to_read(self, name: _Name) -> _Name:
        """Return the real path to read for a name: in our own folder, or else in another that has
        it."""
        if not name or isinstance(name, int):
            return name
        name = os.fsdecode(name)
        path = self._resolve(name)
        if os.path.lexists(path) or path in self._changed:
            return path
        if not Path(path).is_relative_to(self._own):
            return path
        # A name such as ../moves.txt is looked for above the other folders.
        relative = os.path.relpath(path if Path(name).anchor else Path(self.here, name), self._own)
        folders = list(self._others)
        if Path(relative).is_relative_to("lib"):
            folders += map(str, self.shared)
        elsewhere = (os.path.normpath(os.path.join(folder, relative)) for folder in folders)
        return next(filter(os.path.lexists, elsewhere), path)

    def _path_to_change(self, name: _Name) -> _Name:
        """Return the real path to write for a name. If only another folder has the file, copy it
        first."""
        if not name or isinstance(name, int):
            return name
        path, seen = self._resolve(os.fsdecode(name)), str(self._path_to_read(name))
        folder = os.path.dirname(path)
        if not os.path.exists(folder) and os.path.isdir(self._path_to_read(folder)):
            os.makedirs(folder)
        if seen != path and os.path.isfile(seen):
            shutil.copyfile(seen, path)
        if os.path.isfile(path):
            self._changed.add(path)
        return path

    def open(self, file: _Name, mode: str = "r", *rest: Any, **options: Any) -> IO[Any]:
        if "b" not in mode and len(rest) < 2:
            options.setdefault("encoding", "utf-8")
        map_path = self._path_to_change if set(mode) & set("wax+") else self._path_to_read
        try:
            return open(map_path(file), mode, *rest, **options)
        except OSError as error:
            error.filename = file
            raise

    def os_functions(self) -> dict[str, object]:
        """Return the replacements for the functions of `os` that take paths, by name."""
        names: dict[str, object] = {"getcwd": lambda: self.here, "chdir": self._chdir}
        names["open"] = self._open_by_flags
        for name in _READERS:
            names[name] = _with_paths_mapped(getattr(os, name), self._path_to_read, 1)
        for name in _CHANGERS:
            names[name] = _with_paths_mapped(getattr(os, name), self._path_to_change, 1)
        for name in _CHANGERS_OF_TWO:
            names[name] = _with_paths_mapped(getattr(os, name), self._path_to_change, 2)
        names["rename"] = names["replace"]  # as on a Pico, and unlike Windows' own
        if self._confined:
            # The PC's own would go on to remove each empty folder above, even past our own.
            names["removedirs"], names["renames"] = names["rmdir"], names["replace"]
        return names

    def path_functions(self) -> dict[str, object]:
        """Return the replacements for the functions of `os.path`, by name."""
        names: dict[str, object] = {}
        for name in _PATH_READERS:
            names[name] = _with_paths_mapped(getattr(os.path, name), self._path_to_read, 1)
        for name in ("abspath", "realpath"):
            names[name] = _with_paths_mapped(
                getattr(os.path, name), lambda path: self._resolve(os.fsdecode(path)), 1
            )
        return names

    def _open_by_flags(self, path: _Name, flags: int, *rest: Any, **options: Any) -> int:
        """Do what os.open does, with the path mapped."""
        map_path = self._path_to_change if flags & WRITE_FLAGS else self._path_to_read
        descriptor: int = _with_paths_mapped(os.open, map_path, 1)(path, flags, *rest, **options)
        return descriptor

    def _chdir(self, path: _Name) -> None:
        folder = self._resolve(os.fsdecode(path))  # type: ignore[arg-type]
        if os.path.isdir(self._path_to_read(path)):
            os.makedirs(folder, exist_ok=True)
        os.chdir(folder)
        self.here = folder


class Overlay(Files):
    """Maps a trial's paths, so that it can change files and leave the originals alone.

    Any change to the first of the other folders goes to `own` instead, even one that is made by a
    full path.
    """

    def __init__(
        self, own: str, others: Sequence[str], on_read: Callable[[str, str], None]
    ) -> None:
        """Make an overlay that passes each file that is read from outside `own` to `on_read`, with
        its name and its real path."""
        super().__init__(own, others, confined=True)
        self._below = Path(others[0])
        self._on_read = on_read

    def open(self, file: _Name, mode: str = "r", *rest: Any, **options: Any) -> IO[Any]:
        found = self._path_to_read(file)
        outside = isinstance(found, str) and not Path(found).is_relative_to(self._own)
        if "r" in mode and outside and os.path.isfile(found):
            self._on_read(str(file), str(found))
        return super().open(file, mode, *rest, **options)

    def _resolve(self, name: str) -> str:
        path = Path(super()._resolve(name))
        if path.is_relative_to(self._below) and not path.is_relative_to(self._own):
            path = self._own / path.relative_to(self._below)
        return str(path)

    def os_functions(self) -> dict[str, object]:
        return super().os_functions() | {"listdir": self._listdir}

    def _listdir(self, path: str = ".") -> list[str]:
        """List a folder as the trial sees it: the original's files, with the trial's changes."""
        names = set(_with_paths_mapped(os.listdir, self._path_to_read, 1)(path))
        own = Path(self._resolve(path))
        if own.is_relative_to(self._own):
            with contextlib.suppress(OSError):
                below = os.listdir(self._below / own.relative_to(self._own))
                names |= {name for name in below if str(own / name) not in self._changed}
        return sorted(names)


def _with_paths_mapped(
    function: Callable[..., Any], map_path: Callable[[Any], _Name], paths: int
) -> Any:
    """Return a wrapper of `function` that passes its first `paths` arguments through `map_path`."""

    def call(*args: Any, **keywords: Any) -> Any:
        if any(key.endswith("dir_fd") for key in keywords):  # its paths start from an open folder
            return function(*args, **keywords)
        if function is os.listdir and not args and not keywords:
            args = (".",)
        mapped = [map_path(arg) for arg in args[:paths]]
        keywords |= {key: map_path(keywords[key]) for key in _KEYWORDS if key in keywords}
        try:
            return function(*mapped, *args[paths:], **keywords)
        except OSError as error:  # give the names that the user's code knows
            if args:
                error.filename = args[0]
            if paths == 2 and len(args) > 1:
                error.filename2 = args[1]
            raise

    return call
