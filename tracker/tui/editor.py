"""One line of text being typed, with the keys of a shell."""

import re

from tracker.engine import limits
from tracker.engine.errors import Unreadable
from tracker.engine.words import printable
from tracker.tui.mode import is_text
from tracker.views.lines import Line, cells


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str, cursor: int | None = None) -> None:
        self.text, self.cursor = text, len(text) if cursor is None else cursor

    def press(self, key: str) -> None:
        text, at = self.text, self.cursor
        if is_text(key):
            self._insert(key)
            return
        word_back = text[:at].rstrip().rfind(" ") + 1
        word_on = len(text) - len(re.sub(r"^\s*\S*", "", text[at:]))
        moves = {
            "left": max(at - 1, 0), "right": min(at + 1, len(text)),
            "home": 0, "ctrl+a": 0, "end": len(text), "ctrl+e": len(text),
            "ctrl+left": word_back, "ctrl+right": word_on,
        }  # fmt: skip
        deletes = {
            "backspace": "left", "delete": "right", "ctrl+d": "right",
            "ctrl+w": "ctrl+left", "ctrl+u": "home", "ctrl+k": "end",
        }  # fmt: skip
        if key in deletes:
            start, end = sorted((at, moves[deletes[key]]))
            self.set(text[:start] + text[end:], start)
        else:
            self.cursor = moves.get(key, at)

    def _insert(self, character: str) -> None:
        if len(self.text) >= limits.ACTION_LENGTH:
            raise Unreadable(f"The line is over the limit of {limits.ACTION_LENGTH} characters.")
        at = self.cursor
        self.set(self.text[:at] + printable(character) + self.text[at:], at + 1)

    def line(self, label: str, width: int) -> Line:
        """Scrolled so that the cursor shows. The cursor does not blink: that would cost bytes."""
        room = width - cells(label) - 2
        before = self.text[max(self.cursor - room, 0) : self.cursor]
        while cells(before) > room > 0:
            before = before[1:]
        under, after = self.text[self.cursor : self.cursor + 1], self.text[self.cursor + 1 :]
        return (label, "bold accent"), (before, ""), (under or " ", "reverse"), (after[:width], "")
