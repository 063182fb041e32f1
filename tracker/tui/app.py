"""The Textual app: it wires the terminal, the router and the painter together, and no more."""

import asyncio
import os
import sys
from contextlib import suppress
from select import select
from typing import Any

from textual.app import App

from tracker.tui.driver import SteadyDriver
from tracker.tui.mode import REPAINT, Key
from tracker.tui.painter import Painter
from tracker.tui.router import Router

_FOLLOW_EVERY = 0.2  # seconds
_USUAL_WINDOW = 80, 24  # for a terminal that does not tell its size


class FirstStrike(App[None]):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, router: Router, painter: Painter) -> None:
        super().__init__(driver_class=SteadyDriver)
        self.router, self.painter = router, painter
        self.failure: BaseException | None = None
        self._window = _USUAL_WINDOW
        self._working: asyncio.Handle | None = None

    def play(self) -> None:
        with self.batch_update():  # Textual paints nothing of its own for as long as this lasts
            self.run(mouse=False)

    def terminal_ready(self) -> None:
        """The first frame goes out before Textual has finished starting.

        From here on it is the loop that calls us, so that every error comes to `_fail`.
        """
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._fail)
        try:
            self.repaint()
        except Exception as error:  # noqa: BLE001 (Textual would leave the terminal raw)
            self._fail(loop, {"exception": error})

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()
        loop.call_soon(self._follow)
        loop.call_soon(self._work_soon)

    def repaint(self) -> None:
        """The terminal is new to us or has been resized, so what it shows is not known."""
        with suppress(OSError):  # it has hung up, which the driver is about to find
            columns, rows = os.get_terminal_size()
            self._window = (columns, rows) if columns and rows else _USUAL_WINDOW
        self.painter.forget()
        self._paint()

    def keys_arrived(self, keys: list[Key]) -> None:
        if self.return_code is not None:
            return
        if REPAINT in keys:
            self.painter.forget()
        self.router.press(keys)
        if self.router.finished:
            self.exit()
        else:
            self._refresh()

    def _refresh(self) -> None:
        self.router.work()  # what is quick, such as most odds, goes out with the same frame
        self._paint()
        self._work_soon()

    def _paint(self) -> None:
        if self._driver and self.return_code is None:
            frame = self.router.frame(*self._window)
            if update := self.painter.paint(frame, self.router.session.looks):
                self._driver.write(update)

    def _work_soon(self) -> None:
        if self._working:
            self._working.cancel()
        if (delay := self.router.work_due()) is not None:
            self._working = asyncio.get_running_loop().call_later(delay, self._work)

    def _work(self) -> None:
        if self.router.work(idle=True):
            self._paint()
        self._work_soon()

    def _follow(self) -> None:
        """Keys that are waiting were typed at the screen as it is, so they are judged first."""
        keys_waiting = select([sys.stdin], [], [], 0)[0]
        if not keys_waiting and self.router.session.follow():
            self._refresh()
        asyncio.get_running_loop().call_later(_FOLLOW_EVERY, self._follow)

    def _fail(self, _loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """An error of ours ends the app, which restores the terminal before it is reported."""
        self.failure = self.failure or context.get("exception") or RuntimeError(context["message"])
        self.exit(return_code=1)
