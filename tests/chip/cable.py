"""A USB cable from the emulated Pico to a serial port on this PC."""

import contextlib
import os
import subprocess
import sys
import tempfile
import tty


class Cable:
    """Plug it in before the chip first runs. `heard` is all that the Pico has sent."""

    def __init__(self, chip):
        self.chip = chip
        self.heard = chip.serial
        chip.order("plug_in")

    def send(self, data):
        self.chip.order("type", list(data))

    def ask(self, code):
        """Type a line at the REPL, and return what it prints."""
        self.heard.clear()
        self.send(code.encode() + b"\r")
        self.chip.until(lambda: self.heard.endswith(b">>> "))
        return "\n".join(self.heard.decode().splitlines()[1:-1])

    def rps(self, *args, unplug_when=lambda: False):
        """Run the real command against the chip. Returns its status, output and complaints."""
        return self.python("-m", "host_sim", *args, unplug_when=unplug_when)

    def python(self, *args, unplug_when=lambda: False):
        near, far = os.openpty()
        tty.setraw(far)
        os.set_blocking(near, False)
        self._carried = len(self.heard)
        command = [sys.executable, *map(str, args), "--port", os.ttyname(far)]
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            process = subprocess.Popen(command, stdout=out, stderr=err)
            while process.poll() is None and not unplug_when():
                self._carry(near)
                self.chip.run(1)
            self._carry(near)
            os.close(near)
            os.close(far)
            status = process.wait(60)
            out.seek(0)
            err.seek(0)
            return status, out.read(), err.read()

    def _carry(self, near):
        with contextlib.suppress(BlockingIOError):
            self.send(os.read(near, 4096))
        with contextlib.suppress(BlockingIOError):
            self._carried += os.write(near, self.heard[self._carried :])
