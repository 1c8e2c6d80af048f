"""Reads and writes the receipt, which lists what we have put on a Pico. Any other file is the
user's.

A line has a file's SHA-256 and its path. A path may come twice while a flash is under way.
"""

import hashlib
from collections.abc import Mapping

PATH = "rps/receipt.txt"

Receipt = set[tuple[str, str]]  # (path, digest)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def of(files: Mapping[str, bytes]) -> Receipt:
    """Return the receipt for those files."""
    return {(path, digest(data)) for path, data in files.items()}


def write(receipt: Receipt) -> bytes:
    """Return a receipt as the contents of its file."""
    return "".join(f"{digest} {path}\n" for path, digest in sorted(receipt)).encode()


def parse(data: bytes) -> Receipt:
    lines = (line.split(maxsplit=1) for line in data.decode(errors="replace").splitlines())
    return {(words[1], words[0]) for words in lines if len(words) == 2}
