"""Writing the file that `-o` names."""

import os
import shutil
from pathlib import Path

from host_sim.console import UserError


def check(name: str, *inputs: str | os.PathLike[str]) -> None:
    """Refuse a hopeless path, or one of the command's `inputs`, before any work is done."""
    path = Path(name)
    if os.path.isdir(name) or os.path.basename(name) in ("", ".", ".."):
        raise UserError(f"can't write '{name}': it is a folder, and -o needs a file's name")
    if not os.path.isdir(path.parent):
        raise UserError(f"can't write '{name}': there is no folder {path.parent}")
    try:
        path.stat()
    except FileNotFoundError:
        return
    except OSError as error:  # a loop of links, say
        raise UserError(f"can't write '{name}': {error.strerror}") from None
    if any(os.path.exists(one) and path.samefile(one) for one in inputs):
        raise UserError(f"{name} is a file that this command reads: name another with -o")


def write(name: str, data: bytes) -> None:
    """All or nothing: if this fails, an earlier file stays as it was."""
    check(name)
    if os.path.exists(name) and not os.path.isfile(name):  # /dev/stdout, or a pipe
        Path(name).write_bytes(data)
        return
    path = Path(name).resolve()
    draft = path.with_name(f".rps-{os.getpid()}.tmp")
    try:
        try:
            draft.write_bytes(data)
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"can't write '{name}': {error.strerror}") from None
