"""Runs an add-on's code, so that a mistake in it ends that game and nothing else."""

import sys

from rps import crash, phases
from rps.button import Held
from rps.modes import match
from rps.stage import Stage
from rps.strategy import NonsenseError, Player2, nonsense

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.game import Game
    from rps.protocols import Function, Scene

_GENERATOR: "type[Scene[None]]" = type(_ for _ in ())  # type: ignore[assignment, unused-ignore]


def run(path: str, names: "dict[str, object]") -> None:
    """Run a file, and leave what it defines in `names`. Unlike import, this takes any file
    name, and hides no module: `random.py` can import random."""
    with open(path, "rb") as file:
        source = file.read()
    if source.startswith(b"\xef\xbb\xbf"):  # Notepad's byte-order mark, which the Pico refuses
        source = source[3:]
    for name, module in list(sys.modules.items()):  # its drivers start afresh, as it does
        if str(getattr(module, "__file__", "")).startswith("/lib/"):
            del sys.modules[name]
    names["__name__"] = "addon"
    names["__file__"] = path
    exec(compile(source, path, "exec"), names)


def add_on(game: "Game", name: str, path: str, load_fault: str) -> "Scene[None]":
    """Play the add-on's `mode`, or else a match against its `play`.

    `load_fault` is its traceback, if it would not even run at first. It may have been mended.
    """
    names: dict[str, object] = {}
    try:
        game.addons.run(path, names)
        load_fault = ""
        if callable(names.get("mode")) or "play" not in names:
            yield from game.loop.settle()
            game.phase = phases.ADDON
            game.stage = Stage(game, name)
            yield from _checked(game, _scene(game.stage, names))
        else:
            yield from match.play(game, name, Player2(_function(names, "play")))
        game.addons.mended.add(path)
    except Held:
        game.addons.mended.add(path)
        raise
    except (KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # even sys.exit()
        traceback = describe(game, path, error, names)
        record(game, load_fault or traceback)  # error.txt has the first, and needs no new write
    finally:
        game.stage = None
    if game.addons.untold and game.phase == phases.REVEAL:  # an opponent thinks as a reveal begins
        yield game.loop.wait(match.NOTICE_MS)


def no_such_mode(game: "Game") -> None:
    names = ", ".join([name for name, _ in game.modes])
    error = NonsenseError(f'mode "{game.board.mode}" is none of {names}')
    game.addons.failed("board.json", error)
    record(game, f"board.json: {error}\n")


def _function(names: "dict[str, object]", name: str) -> "Function":
    function = names.get(name)
    if not callable(function):
        raise nonsense(name, f"{name} must be a function")
    return function


def _scene(stage: Stage, names: "dict[str, object]") -> "Scene[None]":
    """Call the add-on's `mode`, and return its scene. Refuse one that never waits.

    If the file has a `play` too, such a `mode` is probably a helper with an unlucky name.
    """
    scene = None
    try:
        scene = _function(names, "mode")(stage)
    except (AttributeError, TypeError):
        if "play" not in names:
            raise
    if isinstance(scene, _GENERATOR):
        return scene
    why = "mode must wait at least once, as in: yield game.wait(1000)"
    if "play" in names:
        why = "mode is played in place of play, so give a helper another name. A " + why
    raise nonsense("mode", why)


def _checked(game: "Game", scene: "Scene[None]") -> "Scene[None]":
    """Pass a scene's waits on to the loop, and refuse anything else that it yields."""
    try:
        game.loop.waiting = False
        wanted = next(scene)
        while True:
            if game.loop.waiting and type(wanted) is int:
                event = yield wanted
                game.loop.waiting = False
                wanted = scene.send(event)
            else:  # raised inside the scene, so that the traceback shows its line
                advice = "use 'yield game.wait(ms)', or 'yield from' for game.play"
                what = "a scene" if isinstance(wanted, _GENERATOR) else repr(wanted)[:40]
                scene.throw(nonsense("mode", f"mode yielded {what}: {advice}"))
                return
    except StopIteration:
        pass
    except Held:
        scene.close()  # a hold ends it, whatever it catches
        raise


def describe(game: "Game", path: str, error: BaseException, names: "dict[str, object]") -> str:
    """Record an add-on's failure, free its variables, and return its traceback."""
    names.clear()  # first, since its variables may be what has filled the memory
    game.collect()
    game.addons.failed(path, error)
    return path + " failed:\n" + crash.traceback(error)


def record(game: "Game", traceback: str) -> None:
    """Log the rounds played, and write a traceback to error.txt."""
    game.save()
    crash.write(game.folder, traceback)
