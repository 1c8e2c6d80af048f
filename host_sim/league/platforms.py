"""Recognises the names that Canvas and Moodle give to the files that a teacher downloads."""

import re
from pathlib import PurePath

# `own` is the name that the student gave it.
_FORMS = (
    re.compile(  # Moodle
        r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<own>.*)"
    ),
    re.compile(r"(?:LATE_)?(?P<name>anon_(?P<id>[^_]+))_(?:\d+_)?(?P<own>.+)"),  # Canvas, unnamed
    re.compile(  # Canvas
        r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html$))(?P<own>.+)"
    ),
)
# Canvas ends a later try's name with a count, and after the seventh with a UUID.
LATER_TRY = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")


def parts_of(entry: PurePath) -> re.Match[str] | None:
    """Split a name that Canvas or Moodle may have made, or return None.

    The groups are the student's `name` and `id`, and `own`: the name that the student gave the
    file.
    """
    return next(filter(None, (form.fullmatch(entry.name) for form in _FORMS)), None)


def given_name(file: PurePath) -> str:
    """Return the name that its student gave to a file which a platform has renamed."""
    name = (parts_of(file) or {"own": file.name})["own"].rstrip(".")
    return "file" + name if name[:1] in ("", ".") else name  # the platform's part may be all of it


def is_certain(entry: PurePath) -> bool:
    """Return whether a platform must have made this name. Moodle has words of its own. Canvas has
    long numbers, but so has a date with a time, as in a camera's IMG_20260301_101500_1.jpg."""
    named = parts_of(entry)
    long_numbers = r"\D.*_(?!20\d{6}_\d{4,6}_)[1-9]\d\d+_([1-9]\d\d+_|(text|link)\.html$)"
    return bool(named and (named.re != _FORMS[-1] or re.match(long_numbers, entry.name)))
