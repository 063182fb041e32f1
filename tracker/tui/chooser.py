"""A list to choose from, narrowed by typing, with a pane about the entry at the cursor."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from tracker.tui.editor import Editor
from tracker.tui.layout import beside, box, footer, framed, hint_line, window
from tracker.tui.mode import CANCEL, Mode, movement
from tracker.tui.session import Session
from tracker.views.lines import BLANK, Line, dim, fit, heading, line, plain, restyled

T = TypeVar("T")


class Chooser(Mode, Generic[T]):
    takes_text = True
    title: ClassVar[str]
    hints: ClassVar[Sequence[tuple[str, str]]]
    about_width: ClassVar[int] = 0  # in hundredths of the screen

    def __init__(self, session: Session, entries: Sequence[T]) -> None:
        super().__init__(session)
        self.entries, self.query = entries, Editor()
        self.cursor = self._top = 0
        self._height = 1

    def row(self, entry: T) -> Line:
        raise NotImplementedError

    def choose(self, entry: T) -> None:
        raise NotImplementedError

    def about(self, entry: T, width: int, height: int) -> list[Line]:
        return []

    def words(self, entry: T) -> str:
        """What a search looks in; it begins with the entry's name."""
        return plain(self.row(entry))

    def found(self) -> list[T]:
        """Those that have every word typed, and first those that begin with it."""
        sought = self.query.text.casefold().split() or [""]
        texts = ((self.words(entry).casefold().strip(), entry) for entry in self.entries)
        having = [(text, entry) for text, entry in texts if all(word in text for word in sought)]
        return [
            entry for _, entry in sorted(having, key=lambda each: not each[0].startswith(sought[0]))
        ]

    @property
    def selected(self) -> T | None:
        return next(iter(self.found()[self.cursor :]), None)

    def press(self, key: str) -> None:
        if key in CANCEL:
            self.close()
        elif key == "enter":
            if (entry := self.selected) is not None:
                self.choose(entry)
        elif by := movement(key, self._height, letters=not self.takes_text):
            self.cursor = max(min(self.cursor + by, len(self.found()) - 1), 0)
        elif self.takes_text:
            self.query.press(key)
            self.cursor = 0

    def foot(self, width: int) -> list[Line]:
        hints = hint_line(self.hints, width, [("Esc", "close")])
        return [self.query.line(" search › ", width), hints] if self.takes_text else [hints]

    def draw(self, width: int, height: int) -> list[Line]:
        foot = footer(self.session.said, self.foot(width), width, least=1, most=6)
        self._height = inside = height - len(foot) - 2
        found, right = self.found(), width * self.about_width // 100
        self._top = top = window(self._top, self.cursor, len(found), inside)
        shown = [self.row(entry) for entry in found[top : top + inside]]
        shown = shown or [dim("Nothing matches.")]
        shown += [BLANK] * (inside - len(shown))
        rows = [fit(line(" ") + row, width - right - 2) for row in shown]
        if found:
            rows[self.cursor - top] = restyled(rows[self.cursor - top], "selected")
        corner = f"{self.cursor + 1} of {len(found)}" if len(found) > inside else ""
        panes = framed(heading(self.title), rows, width - right, corner)
        if right:
            about = self.about(found[self.cursor], right - 4, inside) if found else []
            panes = beside(panes, box(heading("About"), about, right, inside + 2))
        return panes + foot
