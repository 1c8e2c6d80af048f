"""Finds the f-strings that MicroPython 1.25 to 1.27 get wrong, though our newer compiler takes
them."""

import ast
import re
from collections.abc import Iterator

# A comment, or else a string's prefix, its quotes and its text.
_LITERAL = re.compile(r"""#[^\n]*|(\w*)("{3}|'{3}|"|')((?:\\.|.)*?)\2""", re.DOTALL)


def faults(tree: ast.Module, source: str) -> Iterator[tuple[int, str]]:
    """Yield the line and the cause of each such f-string in a file."""
    specs = {node.format_spec for node in ast.walk(tree) if isinstance(node, ast.FormattedValue)}
    for node in ast.walk(tree):
        if not isinstance(node, ast.JoinedStr) or node in specs:
            continue
        if why := _fault(node, ast.get_source_segment(source, node) or ""):
            yield node.lineno, f"won't run on a Pico, whose MicroPython 1.27 misreads {why}"


def _fault(node: ast.JoinedStr, written: str) -> str:
    """Return what MicroPython would misread in one f-string, and how to mend it; or else ""."""
    fields = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
    if any(isinstance(one, ast.FormattedValue) for field in fields for one in ast.walk(field)):
        return "an f-string inside another: put the inner one in a variable first"
    for prefix, _, text in _LITERAL.findall(written):
        if "f" in prefix.lower() and text.endswith("{{"):
            return 'an f-string that ends with {{: add the brace with + "{"'
        if "f" not in prefix.lower() and re.search("[{}]", text):
            return "a brace in a string that is joined to an f-string: join them with +"
    return ""
