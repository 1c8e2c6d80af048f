"""`open` and `os` for users' code. On a Pico, its files are in the board's folder."""

import functools
import os
from collections.abc import Callable
from typing import IO, Any

_Name = str | bytes | os.PathLike[str]


class Files:
    def __init__(self, board_folder: str | None, here: str) -> None:
        self._board_folder = board_folder
        self._here = here  # the current folder, which no other player's chdir moves

    def _place(self, name: _Name, new: bool = False) -> _Name:
        """In the board's folder if it is there, or may be made there. Else where the PC has it."""
        if isinstance(name, int | bytes):  # a file that is open already, or a PC's own name
            return name
        if self._board_folder:
            on_board = os.path.join(self._board_folder, os.fspath(name).lstrip("/"))
            if os.path.exists(os.path.dirname(on_board) if new else on_board):
                return on_board
        return os.path.join(self._here, name) if name else name

    def open(self, file: _Name, mode: str = "r", *rest: Any, **options: Any) -> IO[Any]:
        if "b" not in mode and len(rest) < 2:
            options.setdefault("encoding", "utf-8")
        try:
            return open(self._place(file, new="r" not in mode), mode, *rest, **options)
        except OSError as error:
            error.filename = file
            raise

    def os_names(self) -> dict[str, object]:
        return self._placed(os, "listdir stat remove unlink rmdir") | {
            "mkdir": lambda name, *rest: os.mkdir(self._place(name, True), *rest),
            "rename": self._rename,
            "replace": self._rename,
            "chdir": self._chdir,
        }

    def path_names(self) -> dict[str, object]:
        return self._placed(os.path, "exists isfile isdir getsize")

    def _placed(self, module: object, functions: str) -> dict[str, object]:
        def call(function: Callable[..., object], path: _Name = ".", **options: object) -> object:
            return function(self._place(path), **options)

        return {name: functools.partial(call, getattr(module, name)) for name in functions.split()}

    def _rename(self, old: _Name, new: _Name) -> None:
        os.replace(self._place(old), self._place(new, True))

    def _chdir(self, folder: str) -> None:
        os.chdir(self._place(folder))
        self._here = os.getcwd()
