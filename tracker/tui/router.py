"""The one place where input arrives. Each key is handled to the end before the next is begun."""

import time
from collections.abc import Iterator, Sequence

from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.words import counted
from tracker.tui.inputs import QUIT, REPAINT, Clicked, Incoming, Pasted, Wheeled
from tracker.tui.screens.mode import Session

_SLICE = 0.002  # seconds of work before keys are looked for again
_LINE_FEED = "ctrl+j"


class Router:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.chores: Iterator[bool | None] | None = None  # steps for when the mode has no work
        self._last: Incoming = ""

    @property
    def finished(self) -> bool:
        return not self.session.modes

    def press(self, packet: Sequence[Incoming]) -> None:
        """Handle keys that arrived together. A refusal drops those after it, and says so."""
        messages, keys = self.session.messages, list(self._meant(packet))
        for count, key in enumerate(keys, start=1):
            if self.finished:
                return
            messages.clear()
            try:
                self._route(key)
            except Refusal as refusal:
                messages.warn(str(refusal))
                if dropped := len(keys) - count:
                    messages.say(f"{counted(dropped, 'key')} typed after it: dropped.", "warn")
                return

    def _meant(self, packet: Sequence[Incoming]) -> Iterator[Incoming]:
        """A line may end in CR, in LF or in both: each is one Enter."""
        for key in packet:
            previous, self._last = self._last, key
            if key != REPAINT and (previous, key) != ("enter", _LINE_FEED):
                yield "enter" if key == _LINE_FEED else key

    def _route(self, key: Incoming) -> None:
        session = self.session
        mode = session.modes[-1]
        if key == QUIT:
            session.actions.quit()
        elif session.window.too_small:
            # What a key did could not be seen. Under another mode, q may be part of a word.
            if key == session.settings.keys["quit"] and len(session.modes) == 1:
                session.actions.quit()
        elif isinstance(key, Pasted):
            self._paste(key.text)
        elif isinstance(key, Clicked):
            mode.click(key)
        elif isinstance(key, Wheeled):
            mode.wheel(key)
        else:
            mode.press(key)

    def _paste(self, text: str) -> None:
        """Pasted text is only ever typed, never run."""
        mode = self.session.modes[-1]
        if not mode.takes_text:
            raise Unreadable("Pasted text was ignored: nothing is being typed here.")
        first, *rest = mode.as_lines(text.strip("\r\n")) or [""]
        mode.write(first)
        if rest:
            raise Unreadable("Only the first pasted line was taken. 'firststrike do' runs many.")

    def show(self) -> None:
        if self.session.window.too_small:
            self.session.window.show_too_small()
        elif not self.finished:
            self.session.modes[-1].show()

    def work(self, idle: bool = False) -> bool:
        """Do a slice of the top mode's work, or when idle of the chores. True: show it again."""
        if self.finished:
            return False
        mode = self.session.modes[-1]
        steps = mode.work() or (self.chores if idle else None)
        deadline, changed = time.perf_counter() + _SLICE, False
        try:
            for step in steps or ():
                changed |= bool(step)
                if mode.pause or time.perf_counter() > deadline:
                    return changed
        except Refusal as refusal:
            self.session.messages.warn(str(refusal))
            changed = True
        if steps is self.chores:
            self.chores = None
        return changed

    def work_due(self) -> float | None:
        """In how many seconds there is more work; None if there is none."""
        if self.finished:
            return None
        mode = self.session.modes[-1]
        return mode.pause if mode.work() or self.chores else None
