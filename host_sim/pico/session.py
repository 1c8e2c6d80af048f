"""Runs the game on a watched Pico, and starts it again whenever an add-on or a driver is saved."""

import contextlib
import io
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from host_sim.addons import finder
from host_sim.common.console import UserError
from host_sim.pico import install, startup
from host_sim.pico.link import Pico
from host_sim.pico.listener import Listener, News
from host_sim.screen.view import View
from rps import addons

_START = """
import machine, rp2, time
from rps import watch
watch.run(machine, time, rp2.bootsel_button, {mark!r}, {mode!r})
"""
POLL_S = 0.25  # between looks at the add-ons' files

# Returns the remarks on a file that was saved, or raises UserError if it must not be sent.
CheckFile = Callable[[Path], list[str]]


class Session:
    def __init__(
        self,
        pico: Pico,
        view: View,
        paths: dict[str, Path],
        sent: dict[str, bytes],
        check_file: CheckFile,
    ) -> None:
        """Set up a session. `paths` has the add-ons' files by name, and `sent` what the Pico has
        got, by path."""
        self.view = view
        self._pico = pico
        self._paths = paths
        self._check_file = check_file
        self._sent = dict(sent)
        self._seen = dict(sent)  # at the last look
        self._looked_s = 0.0
        self._saved: list[tuple[str, Path]] = []  # files that were saved, and have yet to be sent

    def start(self, mode: str) -> None:
        """Start the game on the Pico in that mode, and look for drivers that would not load."""
        self.driver_faults = startup.driver_faults(self._pico, self._sent)
        self.listener = Listener(self.view, self._paths)
        self._port = self._pico.start(_START.format(mark=self.listener.mark, mode=mode))

    def read(self) -> Iterator[News]:
        """Yield the Pico's news, and send any file that has been saved. That is news of the kind
        "note"."""
        if self._saved:  # found by the last call, so that the screen could say so first
            yield from self._send(*self._saved.pop(0))
        yield from self.listener.read(self._port)
        if time.monotonic() - self._looked_s >= POLL_S:
            self._looked_s = time.monotonic()
            for name, path in self._newly_saved():
                self._saved.append((name, path))
                yield "note", f"{path.name} was saved, so it is being sent again"

    def _newly_saved(self) -> Iterator[tuple[str, Path]]:
        """Yield each file that has changed since it was sent, by its path on the Pico and on this
        PC.

        It must be the same at two looks, since an editor may be half-way through saving it.
        """
        for name, path in finder.files_for_a_pico(self._paths).items():
            with contextlib.suppress(OSError):
                text = path.read_bytes()
                if text == self._seen.get(name) and text != self._sent.get(name):
                    self._sent[name] = text
                    yield name, path
                self._seen[name] = text

    def _send(self, name: str, path: Path) -> Iterator[News]:
        """Check a saved file, send it, and start the game again. Yield a note for each thing to
        report."""
        text, is_a_driver = self._sent[name], name.startswith("lib/")
        try:
            tried = self._paths.values() if is_a_driver else [path]
            remarks = [remark for add_on in tried for remark in self._check_file(add_on)]
        except UserError as error:
            yield "note", f"not sent: {error}"
            return

        self._pico.stop()
        with (
            contextlib.redirect_stdout(io.StringIO()) as output,
            contextlib.redirect_stderr(output),
        ):
            install.send_add_ons(self._pico, {name: text})
        self.view.fault = self.view.said = ""
        has_a_mode = not is_a_driver and finder.needs_a_menu_place(text)
        self.start(addons.name_of(path.name) if has_a_mode else self.view.mode_name)
        for line in [*output.getvalue().splitlines(), *remarks, *self.driver_faults]:
            yield "note", line.removeprefix("rps: ")
