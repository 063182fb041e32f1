"""The whole story, to scroll and search, and to go back to a point in."""

from collections.abc import Iterator

from tracker.tui.editor import Editor
from tracker.tui.layout import footer, framed, hint_line
from tracker.tui.mode import CANCEL, FAR, Mode, movement
from tracker.tui.session import Session
from tracker.views.lines import BLANK, Line, dim, fit, heading, plain, restyled, wrap
from tracker.views.story import Narrator

_SEARCHED_A_STEP = 2000  # lines
_AHEAD = 200  # matches past the cursor, which is more than a screen holds


class Logbook(Mode):
    """Lines are made and searched from the newest back, between keys, so length costs nothing."""

    takes_text = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.query = Editor()
        self._detail = False
        self._height = 1
        self._start()

    def _start(self) -> None:
        self._version = self.session.workspace.fight.version
        self._lines: list[tuple[int, Line]] = []  # each with its step's number, the newest first
        self._texts: list[str] = []
        self._untold = len(self.session.workspace.fight.done)
        self._search()

    def _search(self) -> None:
        self._found: list[int] = []
        self._searched = self._cursor = self._bottom = 0

    def press(self, key: str) -> None:
        if key in CANCEL:
            self.close()
        elif key == "tab":
            self._detail = not self._detail
            self._start()
        elif key == "enter":
            self._go_back()
        elif by := movement(key, self._height // 2, letters=key in ("home", "end")):
            self._cursor = min(max(self._cursor - by, 0), FAR)
        else:
            self.query.press(key)
            self._search()

    def _go_back(self) -> None:
        """The prompt is opened, so that Enter after a search does not rewind by accident."""
        for _ in self.work() or ():
            if len(self._found) > self._cursor:
                break
        if self._found:
            step, _ = self._lines[self._found[min(self._cursor, len(self._found) - 1)]]
            self.close()
            self.session.prompt(f"rewind {step}")

    @property
    def _wanting(self) -> bool:
        more = self._untold or self._searched < len(self._texts)
        return bool(more) and len(self._found) < self._cursor + _AHEAD

    def work(self) -> Iterator[bool] | None:
        if self._version != self.session.workspace.fight.version:
            self._start()
        return self._read_on() if self._wanting or self._untold else None

    def _read_on(self) -> Iterator[bool]:
        story, sought = self.session.workspace.view.story, self.query.text.casefold().strip()
        while (wanting := self._wanting) or self._untold:
            if self._untold and not (wanting and self._searched < len(self._texts)):
                lines = Narrator(story[self._untold - 1], self._detail).lines()[::-1]
                self._lines += ((self._untold, each) for each in lines)
                self._texts += (plain(each).casefold() for each in lines)
                self._untold -= 1
            if wanting:
                first = self._searched
                texts = self._texts[first : first + _SEARCHED_A_STEP]
                self._found += [at for at, text in enumerate(texts, first) if sought in text]
                self._searched += len(texts)
            yield wanting and not self._wanting

    def _rows(self, at: int, width: int) -> list[Line]:
        step, spans = self._lines[self._found[at]]
        rows = wrap(spans, width - 8)
        numbered = (
            fit(((f"{step if not y else '':>6} ", "dim"), *row), width)
            for y, row in enumerate(rows)
        )
        return [restyled(row, "selected") if at == self._cursor else row for row in numbered]

    def _view(self, width: int, height: int) -> list[Line]:
        """From the bottom line upward. If the cursor is not among them, it moves to the middle."""
        for bottom in self._bottom, max(self._cursor - height // 4, 0), self._cursor:
            rows: list[Line] = []
            at = self._bottom = bottom
            while at < len(self._found) and len(rows) < height:
                rows[:0] = self._rows(at, width)
                at += 1
            if bottom <= self._cursor < at - (len(rows) > height):
                break
        return rows[-height:]

    def draw(self, width: int, height: int) -> list[Line]:
        hints = [
            ("↑ ↓", "move"),
            ("Tab", "less detail" if self._detail else "more detail"),
            ("Enter", "go back to here"),
        ]
        ending = [self.query.line(" search › ", width), hint_line(hints, width, [("Esc", "close")])]
        foot = footer(self.session.said, ending, width, least=2, most=5)
        self._height = inside = height - len(foot) - 2
        if not self._wanting:
            self._cursor = max(min(self._cursor, len(self._found) - 1), 0)
        nothing = dim(" Searching…" if self._wanting else " Nothing matches.")
        rows = self._view(width - 2, inside) or [fit(nothing, width - 2)]
        blanks = [fit(BLANK, width - 2)] * (inside - len(rows))
        return framed(heading("Log"), blanks + rows, width) + foot
