"""Textual's terminal driver, with every work-around that a poor link needs.

Textual's own reads keys on a thread and posts them one by one, ends the app at an invalid UTF-8
byte, spins on a terminal that has hung up, and leaves the terminal as it is on SIGTERM.
"""

import os
import signal
import termios
from asyncio import TimerHandle
from contextlib import suppress
from functools import partial
from select import select
from typing import NoReturn, Protocol, cast

from textual.drivers.linux_driver import LinuxDriver

from tracker.tui.keyboard import Keyboard
from tracker.tui.mode import Key

_SECONDS_TO_LEAVE = 2
_STDOUT = 1
_PACKET = 1 << 16


class Listener(Protocol):
    def terminal_ready(self) -> None: ...

    def repaint(self) -> None: ...

    def keys_arrived(self, keys: list[Key]) -> None: ...

    def exit(self, *, return_code: int) -> None: ...


class SteadyDriver(LinuxDriver):
    """Hands the app each packet of keys whole, on the event loop."""

    def start_application_mode(self) -> None:
        self._listener = cast(Listener, self._app)
        self._keyboard = Keyboard()
        self._waiting: TimerHandle | None = None
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
            signal.signal(number, self._leave)
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.write("\x1b[?1004l")  # no focus reports: after a dropped link they litter the shell
        signal.signal(signal.SIGWINCH, self._resized)
        self._loop.add_reader(self.fileno, self._read)
        self._listener.terminal_ready()

    def stop_application_mode(self) -> None:
        self._loop.remove_reader(self.fileno)
        self.write("\x1b[0m")
        super().stop_application_mode()

    def write(self, data: str) -> None:
        """At once: Textual's writing thread would have to wait while odds are worked out."""
        unwritten = data.encode()
        try:
            while unwritten:
                select([], [_STDOUT], [])  # another program may have left it non-blocking
                unwritten = unwritten[os.write(_STDOUT, unwritten) :]
        except OSError:
            self._leave_at_once(signal.SIGHUP)

    def run_input_thread(self) -> None:
        """There is nothing for Textual's thread to do."""

    def _query_in_band_window_resize(self) -> None:
        """SIGWINCH tells the size. This mode, too, would outlive a dropped link."""

    def _request_terminal_sync_mode_support(self) -> None:
        """A frame is one small write, and the answer could arrive after we had left."""

    def _sigcont_application(self, *_: object) -> None:
        """Resume only if suspended; or our own modes would be taken for the ones to restore."""
        if self._must_signal_resume:
            super()._sigcont_application()

    def _resized(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._listener.repaint)

    def _read(self) -> None:
        self._deliver(self._keyboard.read(self._packet()))

    def _packet(self) -> bytes:
        """All that has arrived: a terminal hands over only 4 kB at a time."""
        packet = b""
        while len(packet) < _PACKET and select([self.fileno], [], [], 0)[0]:
            try:
                data = os.read(self.fileno, _PACKET)
            except OSError:
                data = b""
            if not data:
                self._leave_at_once(signal.SIGHUP)
            packet += data
        return packet

    def _deliver(self, keys: list[Key]) -> None:
        if self._waiting:
            self._waiting.cancel()
        if keys:
            self._listener.keys_arrived(keys)
        if patience := self._keyboard.patience:
            self._waiting = self._loop.call_later(patience, self._waited)

    def _waited(self) -> None:
        self._deliver(self._keyboard.give_up())

    def _leave(self, number: int, _frame: object) -> None:
        """Restore the terminal and go; if it is not reading, go anyway."""
        signal.signal(signal.SIGALRM, lambda *_: self._leave_at_once(number))
        signal.alarm(_SECONDS_TO_LEAVE)
        with suppress(RuntimeError):  # the loop has closed, so we are leaving already
            self._loop.call_soon_threadsafe(partial(self._listener.exit, return_code=128 + number))

    def _leave_at_once(self, number: int) -> NoReturn:
        """For a terminal that takes no more output. Nothing is unsaved."""
        with suppress(termios.error):
            if self.attrs_before:
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)
        os._exit(128 + number)
