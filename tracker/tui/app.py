"""The Textual app: it wires the terminal, the router and the painter together, and no more."""

import asyncio
import os
from typing import Any

from textual.app import App

from tracker.tui.driver import SteadyDriver
from tracker.tui.painter import Painter
from tracker.tui.router import Router

_FOLLOW_EVERY = 0.2  # seconds


class FirstStrike(App[None]):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, router: Router, painter: Painter) -> None:
        super().__init__(driver_class=SteadyDriver)
        self.router, self.painter = router, painter
        self.failure: BaseException | None = None
        self._window = os.get_terminal_size()
        self._working: asyncio.Handle | None = None

    def play(self) -> None:
        with self.batch_update():  # Textual paints nothing of its own for as long as this lasts
            self.run(mouse=False)

    def terminal_ready(self) -> None:
        asyncio.get_running_loop().set_exception_handler(self._fail)
        self.painter.forget()
        self._paint()

    def on_mount(self) -> None:
        self._follow()
        self._work_soon()

    def on_resize(self) -> None:
        asyncio.get_running_loop().call_soon(self._resized)

    def _resized(self) -> None:
        if (window := os.get_terminal_size()) != self._window:
            self._window = window
            self.terminal_ready()

    def keys_arrived(self, keys: list[str]) -> None:
        if "ctrl+l" in keys:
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
            if update := self.painter.paint(frame, self.router.session.palette):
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
        if self.router.session.follow():
            self._refresh()
        asyncio.get_running_loop().call_later(_FOLLOW_EVERY, self._follow)

    def _fail(self, _loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """An error of ours ends the app, which restores the terminal before it is reported."""
        self.failure = self.failure or context.get("exception") or RuntimeError(context["message"])
        self.exit(return_code=1)
