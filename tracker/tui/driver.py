"""Textual's terminal driver, with every work-around that a poor link needs.

Textual's own reads keys on a thread and posts them one by one, ends the app at an invalid UTF-8
byte, spins on a terminal that has hung up, and leaves the terminal as it is on SIGTERM.
"""

import os
import re
import signal
import sys
from asyncio import TimerHandle
from codecs import getincrementaldecoder
from collections.abc import Iterable
from typing import Protocol, cast

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tracker.tui.mode import Pasted

# Esc and then a key, typed quickly or held up together on the link, is not Alt with that key.
_ESCAPE_THEN_KEY = re.compile(r"\x1b(?=[^\[O])")
_SECONDS_TO_LEAVE = 1


class Listener(Protocol):
    def terminal_ready(self) -> None: ...

    def keys_arrived(self, keys: list[str]) -> None: ...

    def exit(self, *, return_code: int) -> None: ...


class SteadyDriver(LinuxDriver):
    """Hands the app each packet of keys whole, on the event loop."""

    def start_application_mode(self) -> None:
        self._listener = cast(Listener, self._app)
        self._parser = XTermParser()
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._pending: TimerHandle | None = None
        self._file = sys.__stdout__
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.write("\x1b[?1004l")  # no focus reports: after a dropped link they litter the shell
        self._loop.add_reader(self.fileno, self._read)
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
            signal.signal(number, self._leave)
        self._listener.terminal_ready()

    def stop_application_mode(self) -> None:
        self._loop.remove_reader(self.fileno)
        self.write("\x1b[0m")
        super().stop_application_mode()

    def run_input_thread(self) -> None:
        """There is nothing for Textual's thread to do."""

    def _query_in_band_window_resize(self) -> None:
        """SIGWINCH tells the size. This mode, too, would outlive a dropped link."""

    def _request_terminal_sync_mode_support(self) -> None:
        """A frame is one small write, and the answer could arrive after we had left."""

    def _read(self) -> None:
        try:
            data = os.read(self.fileno, 1 << 16)
        except OSError:
            data = b""
        if not data:  # it has hung up: there is no terminal to restore, and nothing is unsaved
            os._exit(128 + signal.SIGHUP)
        messages: list[Message] = []
        for place, text in enumerate(_ESCAPE_THEN_KEY.split(self._decode(data))):
            messages += [events.Key("escape", None)] * bool(place)
            messages += self._parser.feed(text) if text else ()
        self._deliver(messages)
        if self._pending:
            self._pending.cancel()
        if b"\x1b" in data:  # it may be a lone Esc, which is known only by what does not follow
            self._pending = self._loop.call_later(constants.ESCAPE_DELAY + 0.002, self._time_out)

    def _time_out(self) -> None:
        self._deliver(self._parser.tick())

    def _deliver(self, messages: Iterable[Message]) -> None:
        keys: list[str] = []
        for message in messages:
            if isinstance(message, events.Paste):
                keys.append(Pasted(message.text))
            elif isinstance(message, events.Key):
                keys.append(
                    message.character if message.is_printable and message.character else message.key
                )
        if keys:
            self._listener.keys_arrived(keys)

    def _leave(self, number: int, _frame: object) -> None:
        """Restore the terminal and go; if it is not reading, go anyway."""
        signal.signal(signal.SIGALRM, lambda *_: os._exit(128 + number))
        signal.alarm(_SECONDS_TO_LEAVE)
        self._loop.call_soon_threadsafe(lambda: self._listener.exit(return_code=128 + number))
