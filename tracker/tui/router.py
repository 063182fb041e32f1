"""The one place where keys arrive. Each is handled to the end before the next is looked at."""

import time
from collections.abc import Iterator, Sequence

from rich.color import ColorSystem

from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.words import counted
from tracker.storage.fight import Fight
from tracker.tui import opening
from tracker.tui.fighting import Fighting, Watching
from tracker.tui.layout import LEAST_HEIGHT, LEAST_WIDTH
from tracker.tui.mode import QUIT, REPAINT, Key, Pasted
from tracker.tui.session import Session
from tracker.views.lines import BLANK, Line, fit, line, wrap

_SLICE = 0.002  # seconds of work before keys are looked for again
_LINE_FEED = "ctrl+j"


class Router:
    def __init__(
        self, fight: Fight | None, players: bool = False, colours: ColorSystem | None = None
    ) -> None:
        self.session = session = Session(players, colours, opening.OPENERS)
        self._last_key: Key = ""
        self._chores: Iterator[bool | None] | None = None if players else opening.get_ready(session)
        if fight:
            session.take_up(fight)
            session.modes.append(Watching(session) if players else Fighting(session))
        else:
            opening.OPENERS["open"](session)

    @property
    def finished(self) -> bool:
        return not self.session.modes

    def press(self, packet: Sequence[Key]) -> None:
        """After a refusal, the rest of the packet was typed for a state that never came."""
        session, keys = self.session, list(self._meant(packet))
        for count, key in enumerate(keys, start=1):
            if self.finished:
                return
            session.said = []
            try:
                self._press(key)
            except Refusal as refusal:
                session.warn(str(refusal))
                if dropped := len(keys) - count:
                    session.say(f"{counted(dropped, 'key')} typed after it: dropped.", "warn")
                return

    def _meant(self, packet: Sequence[Key]) -> Iterator[Key]:
        """A line may end in CR, in LF or in both: each is one Enter."""
        for key in packet:
            previous, self._last_key = self._last_key, key
            if key != REPAINT and (previous, key) != ("enter", _LINE_FEED):
                yield "enter" if key == _LINE_FEED else key

    def _press(self, key: Key) -> None:
        if isinstance(key, Pasted):
            self._paste(key.text)
        elif key == QUIT:
            opening.OPENERS["quit"](self.session)
        else:
            self.session.modes[-1].press(key)

    def _paste(self, text: str) -> None:
        """Pasted text is only ever typed, never run."""
        mode = self.session.modes[-1]
        if not mode.takes_text:
            raise Unreadable("Pasted text was ignored: nothing is being typed here.")
        first, *rest = text.strip("\r\n").splitlines() or [""]
        for character in first:
            mode.press(character)
        if rest:
            raise Unreadable("Only the first pasted line was taken. 'firststrike do' runs many.")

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
