"""The one place where keys arrive. Each is handled to the end before the next is looked at."""

import time
from collections.abc import Iterator, Sequence

from rich.color import ColorSystem

from tracker.fight import Fight
from tracker.model.errors import Refusal
from tracker.model.words import counted
from tracker.tui import opening
from tracker.tui.fighting import Fighting, Watching
from tracker.tui.layout import LEAST_HEIGHT, LEAST_WIDTH
from tracker.tui.mode import Pasted
from tracker.tui.session import Session
from tracker.views.lines import BLANK, Line, fit, line, wrap

_SLICE = 0.002  # seconds of work before keys are looked for again
_ALIASES = {"ctrl+j": "enter", "ctrl+h": "backspace"}


class Router:
    def __init__(
        self, fight: Fight | None, players: bool = False, colours: ColorSystem | None = None
    ) -> None:
        self.session = session = Session(players, colours, opening.OPENERS)
        self._chores: Iterator[bool | None] | None = None if players else opening.get_ready(session)
        if fight:
            session.take_up(fight)
            session.modes.append(Watching(session) if players else Fighting(session))
        else:
            opening.OPENERS["open"](session)

    @property
    def finished(self) -> bool:
        return not self.session.modes

    def press(self, keys: Sequence[str]) -> None:
        """Handle one packet. After a refusal the rest was typed for a state that never came."""
        session = self.session
        for place, key in enumerate(keys):
            if self.finished:
                return
            session.said = []
            try:
                self._press(key, keys[place - 1] if place else "")
            except Refusal as refusal:
                session.warn(str(refusal))
                if dropped := sum(each != "ctrl+j" for each in keys[place + 1 :]):
                    session.said.append(
                        line(f"{counted(dropped, 'key')} typed after it: dropped.", "warn")
                    )
                return

    def _press(self, key: str, previous: str) -> None:
        mode = self.session.modes[-1]
        if isinstance(key, Pasted):
            if not mode.takes_text:
                raise Refusal("Pasted text was ignored. Open the prompt first.")
            mode.press(key)
        elif key == "ctrl+q":
            opening.OPENERS["quit"](self.session)
        elif key != "ctrl+l" and (previous, key) != ("enter", "ctrl+j"):
            mode.press(_ALIASES.get(key, key))

    def work(self, idle: bool = False) -> bool:
        """Do a slice of the top mode's work, or when idle of the chores. True: redraw."""
        if self.finished:
            return False
        mode = self.session.modes[-1]
        steps = mode.work() or (self._chores if idle else None)
        deadline, redraw = time.perf_counter() + _SLICE, False
        try:
            for step in steps or ():
                redraw |= bool(step)
                if mode.pause or time.perf_counter() > deadline:
                    return redraw
        except Refusal as refusal:
            self.session.warn(str(refusal))
            redraw = True
        if steps is self._chores:
            self._chores = None
        return redraw

    def work_due(self) -> float | None:
        """In how many seconds there is more work; None if there is none."""
        if self.finished:
            return None
        mode = self.session.modes[-1]
        return mode.pause if mode.work() or self._chores else None

    def frame(self, width: int, height: int) -> list[Line]:
        if width >= LEAST_WIDTH and height >= LEAST_HEIGHT:
            return self.session.modes[-1].draw(width, height)
        text = f"The window is too small: {width}x{height}. It needs {LEAST_WIDTH}x{LEAST_HEIGHT}."
        rows = [*wrap(line(text, "warn"), max(width, 4), 0), *[BLANK] * height]
        return [fit(row, width) for row in rows[:height]]
