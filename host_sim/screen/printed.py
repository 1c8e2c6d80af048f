"""Catches what add-ons print, which would otherwise scribble on the screen."""

import io

from host_sim.screen import draw


class LastLine(io.StringIO):
    """A stream that keeps only its last line."""

    line = ""
    _ended = False

    def write(self, text: str) -> int:
        if text:
            lines = (text if self._ended else self.line + text).splitlines()
            self.line = lines[-1][: draw.WIDTH]
            self._ended = text.endswith("\n")
        return len(text)
