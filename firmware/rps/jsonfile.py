"""Reads a board file as people type it: with `//` comments, a comma before `]` or `}`, words in
any case, and pins such as "GP16".

The Pico's own `json` lets other slips through that a PC's refuses, and doesn't say where they
are. With this reader, both give one verdict on every file.
"""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Allowed

_MARKS = b'{}[]:,"/'
_NOT_PINS = ("rounds", "first_to", "gap_ms", "brightness", "outputs")
_DEEPEST = 3  # lists within lists; a Pico has little stack
_WORDS = {b"true": True, b"false": False, b"null": None}


def parse(data: bytes) -> "dict[str, object]":
    """Return a board file's keys and values. Raises ValueError, with the line."""
    # Notepad may start a file with a byte-order mark, or save it as UTF-16, which puts a zero
    # beside each letter. Take both away, and plain text is left.
    data = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    reader = _Reader(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    value = reader.value(0)
    reader.take(b"", "the end")
    if not isinstance(value, dict):
        raise ValueError('expected {"leds": [...], "segments": [...], "button": ...}')
    return value


def mismatch(key: str, wanted: "Allowed | str", value: object) -> str:
    """Return a message that `value` is not what was `wanted`: a range, some words, or a
    description."""
    if isinstance(wanted, range):
        wanted = f"a number from {wanted[0]} to {wanted[-1]}"
    elif not isinstance(wanted, str):
        wanted = " or ".join([json.dumps(word) for word in wanted])
    return f"{key} must be {wanted}, not {json.dumps(value)}"


def _tidy(key: str, value: object) -> object:
    """Return a value with its text in lower case and without spaces, or as a number if it spells
    one."""
    if isinstance(value, list):
        return [_tidy(key, one) for one in value]
    if not isinstance(value, str) or key == "mode":
        return value
    text = value.encode().strip().lower()  # as bytes, whose case a Pico and a PC agree on
    digits = text[2:] if text.startswith(b"gp") and key not in _NOT_PINS else text
    return int(digits) if key and digits.isdigit() else text.decode()


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data + b"\n"
        self._end = 0
        self._token = b""
        self._next()

    def _next(self) -> None:
        """Move on to the next mark, text in quotes or bare word. At the end, that is b""."""
        data = self._data
        start = self._end
        while start < len(data) and (data[start] <= 32 or data.startswith(b"//", start)):
            start = start + 1 if data[start] <= 32 else data.find(b"\n", start)
        end = start + 1
        if data.startswith(b'"', start):
            while end < len(data) and data[end] not in b'"\n':
                end += 2 if data[end] == ord("\\") else 1
            end += 1
        elif start < len(data) and data[start] not in _MARKS:
            while data[end] > 32 and data[end] not in _MARKS:
                end += 1
        self._token = data[start:end]
        self._end = end

    def take(self, token: bytes | None, wanted: str) -> None:
        if self._token != token:
            line = self._data[: self._end].rstrip().count(b"\n") + 1
            found = repr(self._token[:20].strip())[1:] if self._token else "the end"
            raise ValueError(f"not valid JSON: line {line} has {found} in place of {wanted}")
        self._next()

    def value(self, depth: int) -> object:
        if self._token == b"[" and depth <= _DEEPEST:
            return self._list(depth)
        if self._token == b"{" and depth <= _DEEPEST:
            return self._dictionary(depth)
        return self._simple()

    def _list(self, depth: int) -> "list[object]":
        items = []
        self._next()
        while self._token != b"]":
            items.append(self.value(depth + 1))
            if self._token != b"]":
                self.take(b",", "a comma or ]")
        self._next()
        return items

    def _dictionary(self, depth: int) -> "dict[str, object]":
        items: dict[str, object] = {}
        self._next()
        while self._token != b"}":
            if not self._token.startswith(b'"'):
                self.take(None, "a key in straight double quotes")
            key = str(_tidy("", self._simple()))
            if key in items:
                raise ValueError(f'the key "{key}" comes twice')
            self.take(b":", "a colon")
            items[key] = _tidy(key, self.value(depth + 1))
            if self._token != b"}":
                self.take(b",", "a comma or }")
        self._next()
        return items

    def _simple(self) -> object:
        token = self._token
        value: object = _WORDS.get(token)
        try:
            if token.startswith(b'"') and token.endswith(b'"'):
                for escape in token.replace(b"\\\\", b"").split(b"\\")[1:]:
                    if escape[0] not in b'"/bfnrtu':  # which the Pico's `json` would let pass
                        raise ValueError
                value = json.loads(token.decode().replace("\t", " "))
            elif token not in _WORDS:
                value = int(token) if token.lstrip(b"-").isdigit() else float(token.decode())
        except ValueError:
            self.take(None, "a number, a list, or UTF-8 text in straight double quotes")
        self._next()
        return value
