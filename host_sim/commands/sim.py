"""`rps sim` plays the board in a terminal, or from a script."""

import argparse
import itertools
import random
import warnings
from collections.abc import Iterator
from pathlib import Path

from host_sim.addons import child, dummies, finder
from host_sim.addons.world import World
from host_sim.check import runner, tables
from host_sim.check.report import Kind, Report
from host_sim.common import blame, bundle, checkout, force_quit
from host_sim.common.console import UserError, has_terminal, note, printable
from host_sim.screen import closing
from host_sim.screen.view import mode_info
from host_sim.sim import flash, hangs, narrator, preview, script
from host_sim.sim.mock import TICKS_PERIOD
from host_sim.sim.simulator import Simulator
from host_sim.sim.snapshot import view_of
from rps import addons, crash, log, matchstring, modes

_ROUNDS_FOR_HABITS = 20


def main(args: argparse.Namespace) -> int:
    rng = random.Random(args.seed)
    warnings.filterwarnings("ignore", "coroutine .* was never awaited")  # no board here runs one
    with child.scratch_folder() as scratch, force_quit.kill_if_unresponsive(_is_interactive(args)):
        folder = Path(args.flash or _log_folder(args) or scratch).absolute()
        if args.script is not None:  # now, before an add-on can change the current folder
            args.script = script.text_of(args.script)
        added = finder.find(args.addons)
        files = finder.in_board_folder(folder) | added
        reports = runner.try_and_warn(files.values(), for_a_pico=False)
        warned = [
            runner.format_remark(path, remark)
            for path, report in reports.items()
            for remark in report.remarks
            if remark.fatal
        ]
        try:
            sim = _power_up(args, folder, added, rng)
        except UserError as error:
            if str(error) in warned:
                return 1
            raise
        own_modes = [name for name, path in files.items() if reports[path].has_mode]
        remarks = _ineffective_flags(args, sim, own_modes) + [
            f"what {Path(file).name} does with {module} is left out: only a Pico shows that"
            for file, module in dummies.MODULE_BY_FILE.items()
        ]
        for remark in remarks:
            note(remark)
        if checkout.other_checkout():  # the screen hides cli.py's warning of that
            remarks.append("This rps does not run this folder's code: use make run")
        remarks += [_warning(path, report) for path, report in reports.items() if report.fatal]
        try:
            stuck = _play(sim, args, rng, "; ".join(remarks))
        except Exception as error:
            if blame.explain_in_firmware(error) and not isinstance(error, OSError):
                crash.write(sim.game.folder, crash.traceback(error))
            raise
        finally:
            if not sim.game.save():
                narrator.note_unsaved(sim)
            failures = dict(sim.game.addons.failures)
            for path, failure in failures.items():
                if (message := blame.explain(failure, path)) not in warned:
                    note(message)
            sim.switch_off()
        if stuck:
            note(stuck)
        if _is_interactive(args):
            _print_summary(sim, args, kept=folder != scratch)
    return int(bool(failures or stuck))


def _warning(path: Path, report: Report) -> str:
    """Return the screen's short warning about an add-on that has failed its trial."""
    trouble = "won't run on a Pico" if report.has(Kind.PICO_LACKS) else "has a fault"
    return f"{path.name} {trouble}: see {closing.shell_command('check')}"


def _ineffective_flags(args: argparse.Namespace, sim: Simulator, own_modes: list[str]) -> list[str]:
    """Return a warning for each flag that was given, but has no effect on this run."""
    mode = sim.game.modes[sim.game.mode_number - 1][0]
    lengths = {"--rounds": args.rounds, "--first-to": args.first_to}
    idle = {}
    if args.effect is not None:
        given = lengths | {"--script": args.script is not None, "--demo": args.demo}
        idle = {flag: "with --effect" for flag in given if given[flag]}
    elif mode in own_modes or not mode_info(mode).takes_a_length:
        idle = {flag: f"in {mode} mode" for flag in lengths if lengths[flag]}
        if mode == "classic" and (args.demo or not _is_interactive(args)):
            idle.pop("--rounds", None)  # it is how many throws the demo stays for
    elif sim.board.first_to > sim.board.rounds:
        idle[f"first to {sim.board.first_to}"] = f"in {sim.board.rounds} rounds: add --rounds"
    if args.speed != 1 and not _is_interactive(args):
        idle["--speed"] = "with a script, or with no terminal"
    return [f"{flag} has no effect {when}" for flag, when in idle.items()]


def _print_summary(sim: Simulator, args: argparse.Namespace, kept: bool) -> None:
    """Print how the last game went, and suggest `rps habits` if enough rounds are logged."""
    path = Path(sim.game.folder, log.CURRENT)
    logged = flash.logged_matches(path.parent)
    view = view_of(sim)
    closing.print_summary(view, logged)
    played = view.match and view.match.rounds
    if played and kept and sum(len(match.rounds) for match in logged) >= _ROUNDS_FOR_HABITS:
        command = closing.shell_command("habits", *([str(path)] if args.flash else []))
        print(printable(f"How could you be beaten? Run: {command}"))


def _log_folder(args: argparse.Namespace) -> Path | None:
    """Return the user's folder for the log if a person is playing, and else None."""
    staged = args.demo or any(flag is not None for flag in (args.seed, args.replay, args.effect))
    return flash.log_folder() if _is_interactive(args) and not staged else None


def _is_interactive(args: argparse.Namespace) -> bool:
    return has_terminal() and args.script is None


def _play(sim: Simulator, args: argparse.Namespace, rng: random.Random, message: str) -> str:
    """Play on the screen, or print a run if there is no screen. Return the file and the line at
    which the game was stuck when it was quit, or "".

    The screen covers all earlier output, so it repeats `message`.
    """
    opening = script.TAP if sim.game.recording else []
    if _is_interactive(args):
        from host_sim.sim import terminal  # blessed is slow to import

        if args.effect is not None:
            preview.repeat_effect(sim.game, args.effect)
        steps = script.endless_demo(sim.game, rng) if args.demo else iter(opening)
        return terminal.show(sim, steps, args.speed, message)
    if args.effect is not None:
        print(*preview.lines(sim, args.effect), sep="\n")
    elif args.script is not None:
        words = script.parse(args.script)
        _run_without_a_screen(sim, itertools.chain(opening, script.play(words, sim)))
    else:
        if not args.demo:
            note("it takes a terminal to play, so this only prints a game: try one, or --script")
        _run_without_a_screen(sim, script.demo(sim.game, rng))
    return ""


def _power_up(
    args: argparse.Namespace, folder: Path, added: dict[str, Path], rng: random.Random
) -> Simulator:
    """Return a simulator with the board, add-ons and mode that the flags ask for."""
    tables.check()
    recording = None if args.replay is None else _recording(args.replay)
    board = bundle.load_board(bundle.board_for(folder, args.board))
    board.rounds = args.rounds or board.rounds
    board.first_to = args.first_to or board.first_to
    if args.mode is not None:
        board.mode = modes.NAMES[0]  # the file's own choice no longer matters, even if it is wrong
    flash.prepare(folder)

    # The time of each press is the board's only source of luck, so a seed sets the clock.
    start_ticks = rng.randrange(TICKS_PERIOD)
    paths = {name: str(path) for name, path in added.items()}
    world = World(start_ticks)
    with hangs.stop_if_stuck(lambda: world.scheduler.clock.now_ms):
        sim = Simulator(board, str(folder), start_ticks, addons=paths, world=world)
        addons.load(sim.game)  # a Pico leaves this until the first tap, but flags may name one
    finder.note_left_out(sim.game.addons.left_out)
    sim.game.recording = recording
    if recording or args.mode is not None:
        sim.game.mode_number = _mode_number(sim, "replay" if recording else args.mode)
    return sim


def _mode_number(sim: Simulator, wanted: str) -> int:
    """Return the number of the mode of that name. Raises UserError if there is none."""
    game = sim.game
    faults = {
        Path(path).stem: blame.explain(error, path) for path, error in game.addons.failures.items()
    }
    finder.check_mode_flag(wanted, [name for name, _ in game.modes], faults)
    return modes.number_of(wanted, game.modes)


def _recording(text: str) -> matchstring.Match:
    """Parse the match string of --replay, and warn of any invalid moves."""
    try:
        match = matchstring.parse(text)
    except matchstring.MatchError as error:
        raise UserError(f"--replay: {error}") from None
    for number, cell in enumerate(match.rounds, 1):
        for typo in matchstring.typos(cell):
            note(f"--replay: round {number}: '{typo}' is no move, and plays as rock")
    return match


def _run_without_a_screen(sim: Simulator, steps: Iterator[script.Step]) -> None:
    """Work the button by those steps, print each round, and stop if the code hangs."""
    narrator.Narrator(sim)
    with hangs.stop_if_stuck(lambda: sim.clock.now_ms, sim.game.save):
        for down, ms in steps:
            sim.set_button(down)
            sim.run(ms)
