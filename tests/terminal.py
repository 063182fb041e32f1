"""A program on a pseudo-terminal of its own, for tests, benchmarks and screenshots."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

ROOT = Path(__file__).parent.parent
FIRSTSTRIKE = [str(Path(sys.executable).with_name("firststrike"))]
UP, DOWN, RIGHT, LEFT, ESC = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"

_USUAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
_INHERITED = "PATH", "HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"


def _take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in signal.SIGHUP, signal.SIGINT:
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    """`env` adds to a plain environment; None takes a variable out of it."""

    def __init__(self, *args, program=FIRSTSTRIKE, size=(80, 24), env=None):
        env = {name: os.environ.get(name) for name in _INHERITED} | _USUAL | (env or {})
        self.screen = pyte.Screen(*size)
        self.raw = bytearray()
        self._stream, self._fed = pyte.ByteStream(self.screen), 0
        self.master, slave = os.openpty()
        self.resize(*size)
        self.modes_before = termios.tcgetattr(slave)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [*program, *map(str, args)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={name: value for name, value in env.items() if value is not None},
            start_new_session=True,
            preexec_fn=_take_the_terminal,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        """Close our end, as an SSH server does when its connection is lost."""
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, keys):
        """In one packet."""
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            data = data[os.write(self.master, data) :]

    def read(self, seconds):
        """What arrives first within so long; nothing if the program is quiet or has gone."""
        if not select.select([self.master], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self.master, 1 << 16)
        except OSError:
            time.sleep(min(seconds, 0.01))
            return b""
        self.raw += data
        return data

    def settle(self, quiet=0.15):
        while self.read(quiet):
            pass
        return self.text

    @property
    def text(self):
        """The screen. Output is interpreted only here, so that reading it can be timed."""
        self._stream.feed(bytes(self.raw[self._fed :]))
        self._fed = len(self.raw)
        columns, rows = range(self.screen.columns), range(self.screen.lines)
        return "\n".join("".join(self.screen.buffer[y][x].data for x in columns) for y in rows)

    def expect(self, text, gone=False, seconds=30):
        """Wait until the text is on the screen, or until it has `gone`."""
        deadline = time.monotonic() + seconds
        while (text in self.text) == gone:
            assert time.monotonic() < deadline, f"{text!r}, {gone=}:\n{self.text}"
            self.read(0.05)
        return self.text

    def type(self, keys, expecting):
        self.send(keys)
        return self.expect(expecting)

    def exit_code(self, seconds=30):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "it is still running"
            self.read(0.02) if self.master is not None else time.sleep(0.02)
        if self.master is not None:
            self.settle(0.01)
        return self.process.returncode
