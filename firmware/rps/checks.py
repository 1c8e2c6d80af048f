"""The checks that a board file's keys and values must pass, whether the board's or a part's."""

from rps import jsonfile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Allowed, Value


class BoardError(ValueError):
    """The board file can't be used. The message says why."""


def check_keys(values: "dict[str, object]", keys: "list[str]", needed: int, where: str) -> None:
    """Refuse `values` if it lacks one of the first `needed` of `keys`, or has a key that is not
    there."""
    for key in sorted(values):
        if key not in keys:
            raise BoardError(where + 'unknown key "' + key + '": the keys are ' + ", ".join(keys))
    for key in keys[:needed]:
        if key not in values:
            raise BoardError(where + 'the key "' + key + '" is missing')


def pick(
    values: "dict[str, object]", key: str, default: "Value", allowed: "Allowed | None"
) -> "Value":
    """Return an optional key's value, or `default`. The value must be of the default's type, and
    among `allowed`, if that is given."""
    if key not in values:
        return default
    value = values[key]
    if type(value) is not type(default) or (allowed and value not in allowed):
        raise refusal(key, allowed or "a name", value)
    return value


def refusal(key: str, wanted: "Allowed | str", value: object) -> BoardError:
    return BoardError(jsonfile.mismatch(key, wanted, value))
