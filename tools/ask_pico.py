"""Asks a Pico's MicroPython what it has, for `rps check`. Run it on a Pico, and on a Pico W:

.venv/bin/python tools/ask_pico.py --port /dev/ttyACM0 > host_sim/addons/pico.json
.venv/bin/python tools/ask_pico.py --port /dev/ttyACM0 --names-only > host_sim/addons/pico_w.json
"""

import argparse
import json

from mpremote.transport import TransportExecError
from mpremote.transport_serial import SerialTransport

# A value of each type whose methods may differ from a PC's.
VALUES = (
    *("''", "b''", "bytearray()", "[]", "()", "{}", "set()", "frozenset()", "0", "0.0"),
    *("range(1)", "collections.deque((), 1)", "collections.OrderedDict()"),
)
# Calls that a PC takes, by their function and keyword.
CALLS = {
    "print flush": "print(end='', flush=True)",
    "zip strict": "zip((), (), strict=True)",
    "sum start": "sum((), start=0)",
    "round ndigits": "round(1.5, ndigits=1)",
    "int base": "int('1', base=2)",
    "enumerate start": "enumerate((), start=1)",
    "max default": "max((), default=1)",
    "split sep": "'a'.split(sep=' ')",
    "split maxsplit": "'a'.split(' ', maxsplit=1)",
    "encode encoding": "'a'.encode(encoding='utf-8')",
    "decode encoding": "b'a'.decode(encoding='utf-8')",
    "dumps indent": "json.dumps(1, indent=1)",
    "dumps sort_keys": "json.dumps(1, sort_keys=True)",
    "dump indent": "json.dump(1, io.StringIO(), indent=1)",
    "deque maxlen": "collections.deque((), maxlen=1)",
    "open newline": "open('x', newline='')",
    "open encoding": "open('x', encoding='utf-8')",
}


def raises(pico: SerialTransport, code: str, error: str) -> bool:
    """Return whether running that code on the Pico raises an exception with `error` in its text."""
    try:
        pico.exec(code)
    except TransportExecError as failure:
        return error in str(failure)
    except OSError:
        pass
    return False


def public_names(pico: SerialTransport, thing: str) -> list[str]:
    return sorted(name for name in pico.eval(f"dir({thing})") if name[0] != "_")


def facts(pico: SerialTransport, names_only: bool) -> dict[str, object]:
    """Return the Pico's version and modules; and unless `names_only`, its names, methods and
    limits."""
    listed = pico.exec("help('modules')").decode().partition("Plus any")[0].split()
    # Importing _boot would mount the file system again.
    modules = sorted(
        {name.partition("/")[0] for name in listed if not name.startswith(("_boot", "__"))}
    )
    pico.exec("import collections, io, json, sys")
    version = {"version": list(pico.eval("sys.implementation.version[:3]"))}
    if names_only:
        return version | {"modules": modules}
    return version | {
        "modules": {name: public_names(pico, f"__import__({name!r})") for name in modules},
        "aliases": [
            f"u{name}" for name in modules if not raises(pico, f"import u{name}", "Import")
        ],
        "types": {
            pico.eval(f"type({value}).__name__"): public_names(pico, value) for value in VALUES
        },
        "console": public_names(pico, "sys.stdout"),
        "refused keywords": [
            name for name, call in CALLS.items() if raises(pico, call, "TypeError")
        ],
        "heap bytes": pico.eval("(lambda gc: gc.mem_free() + gc.mem_alloc())(__import__('gc'))"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", required=True)
    parser.add_argument("--names-only", action="store_true", help="list only the modules")
    args = parser.parse_args()
    pico = SerialTransport(args.port)
    pico.enter_raw_repl()
    print(json.dumps(facts(pico, args.names_only), indent=1))
    pico.exit_raw_repl()


if __name__ == "__main__":
    main()
