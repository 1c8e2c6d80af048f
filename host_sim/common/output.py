"""Checks and writes a command's output files, without losing what they replace."""

import contextlib
import itertools
import os
import stat
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TextIO

from host_sim.common import bundle
from host_sim.common.console import UserError, note
from rps import log

_OWNER_ONLY = 0o600
_WRITE_BITS = 0o222  # root may write any file, but one that is marked read-only is to be kept


def check(name: str, *inputs: str | os.PathLike[str]) -> None:
    """Raise UserError if an output file must not be written. Call this before any work.

    That is so for a path that can't be written, the simulator's log, a Python file, and a file that
    is one of the command's `inputs` or lies in a folder among them.
    """
    path = Path(name)
    exists = _exists(name)
    if not is_a_stream(name):
        _check_writable(name, exists)
    if not exists:
        return
    if _is_among(path, [bundle.user_data_folder() / file for file in (log.CURRENT, log.OLD)]):
        raise UserError(f"{name} is the simulator's log: name another file")
    if _is_among(path, inputs):
        raise UserError(f"{name} is a file that this command reads: name another")
    if ".py" in (path.suffix.lower(), path.resolve().suffix.lower()):
        raise UserError(f"{name} is a Python file, and no output is written over one: name another")
    folders = [*Path(os.path.abspath(name)).parents, *path.resolve().parents]
    if not is_a_stream(name) and any(_is_among(folder, inputs) for folder in folders):
        raise UserError(f"{name} is among the files that this command reads: name another")


def _check_writable(name: str, exists: bool) -> None:
    path = Path(name).resolve()
    if exists and not (os.access(path, os.W_OK) and path.stat().st_mode & _WRITE_BITS):
        raise UserError(f"can't write '{name}': it is read-only")
    try:
        _temporary_path(path).touch()
        _temporary_path(path).unlink()
    except OSError as error:
        raise UserError(f"can't write '{name}' in its folder: {error.strerror}") from None


def _temporary_path(path: Path) -> Path:
    return path.with_name(f".rps-{os.getpid()}.tmp")


def _is_among(path: Path, others: Iterable[str | os.PathLike[str]]) -> bool:
    """Return whether a path is the same file or folder as one of the others."""
    return any(os.path.exists(other) and path.samefile(other) for other in others)


def existing_bytes(name: str) -> bytes:
    """Return the contents that writing that file would replace, which may be none."""
    return Path(name).read_bytes() if os.path.isfile(name) and not is_a_stream(name) else b""


def write_with_backup(
    name: str, data: bytes, needs_no_backup: Callable[[bytes], bool] | None = None
) -> None:
    """Write a file as `write` does, but first back up any other contents that it has, unless
    `needs_no_backup` accepts them."""
    old = existing_bytes(name)
    if old not in (b"", data) and not (needs_no_backup and needs_no_backup(old)):
        note(f"the earlier {name} is kept as {back_up(Path(name))}")
    write(name, data)


def back_up(path: Path) -> Path:
    """Copy a file that is about to be replaced, and return the copy's path.

    The copy lies beside the real file, since a link's folder may be open to more readers.
    """
    path = path.resolve() if path.is_symlink() else path
    names = (path.with_stem(f"{path.stem}_earlier{number}") for number in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    _replace(str(kept), path.read_bytes(), like=path)
    return kept


def _exists(name: str) -> bool:
    """Return whether that output file exists. Raises UserError if its path can't name a file."""
    path = Path(name)
    if os.path.exists(name) and not os.path.isdir(name):  # even \\.\nul, which has no base name
        return True
    if os.path.isdir(name) or os.path.basename(name) in ("", ".", ".."):
        raise UserError(f"can't write '{name}': it is a folder, so name a file")
    if not os.path.isdir(path.parent):
        raise UserError(f"can't write '{name}': there is no folder {path.parent}")
    try:
        path.stat()
    except FileNotFoundError:
        return False
    except OSError as error:  # a loop of links, say
        raise UserError(f"can't write '{name}': {error.strerror}") from None
    return True


def write(name: str, data: bytes) -> None:
    """Write a file atomically, so that a failure leaves an earlier one whole. Append to a
    stream."""
    _exists(name)
    if stream := _standard_stream(name):
        stream.flush()
        stream.buffer.write(data)
        stream.buffer.flush()
        return
    if is_a_stream(name):
        with open(name, "ab") as file:
            file.write(data)
        return
    _replace(name, data, like=Path(name))


def _replace(name: str, data: bytes, like: Path) -> None:
    """Replace a file through a temporary one, which gets the permissions of `like` if that
    exists."""
    path = Path(name).resolve()
    temporary = _temporary_path(path)
    try:
        try:
            if like.exists():
                temporary.touch(_OWNER_ONLY)
                _copy_permissions(like.stat(), temporary)
            temporary.write_bytes(data)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"can't write '{name}': {error.strerror}") from None


def _copy_permissions(original: os.stat_result, path: Path) -> None:
    mode = stat.S_IMODE(original.st_mode) | stat.S_IWUSR
    if sys.platform != "win32":
        try:
            os.chown(path, -1, original.st_gid)
        except OSError:  # it has another group, which must not gain access
            mode &= ~stat.S_IRWXG
    path.chmod(mode)


def is_a_stream(name: str) -> bool:
    """Return whether a path is a pipe, a device, or a file that the shell has opened for us."""
    if not os.path.isfile(name):
        return os.path.exists(name)
    return os.path.abspath(name).startswith(("/dev/fd/", "/proc/")) or bool(_standard_stream(name))


def _standard_stream(name: str) -> TextIO | None:
    """Return sys.stdout or sys.stderr if it is redirected into that file, and else None."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError):
            if os.path.isfile(name) and os.path.samestat(os.stat(name), os.fstat(stream.fileno())):
                return stream
    return None
