"""Text to read, on one tab or several."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from tracker.engine.errors import Refusal
from tracker.tui.layout import box, footer, hint_line
from tracker.tui.mode import CANCEL, Mode, movement
from tracker.views.lines import Line, joined, line, width_of, wrap_all

if TYPE_CHECKING:
    from tracker.tui.session import Session

Tabs = Mapping[str, Callable[[], Iterable[Line]]]
_GAP = "  ", ""
_SIDEWAYS = {"right": 1, "tab": 1, "l": 1, "left": -1, "shift+tab": -1, "h": -1}


class Page(Mode):
    def __init__(self, session: "Session", tabs: Tabs) -> None:
        super().__init__(session)
        self.tabs, self._tab, self._top, self._height = tabs, 0, 0, 1
        self.wrapped: dict[tuple[str, int], list[Line]] = {}

    def press(self, key: str) -> None:
        if key in (*CANCEL, "q", "enter", self.session.keys["help"]):
            self.close()
        elif key in _SIDEWAYS:
            self._tab, self._top = (self._tab + _SIDEWAYS[key]) % len(self.tabs), 0
        else:
            by = movement("pagedown" if key == " " else key, self._height - 1, letters=True)
            self._top = max(self._top + by, 0)

    def _title(self, width: int) -> Line:
        """The tabs, less any that would push the chosen one out of view."""
        chosen = "bold accent reverse" if len(self.tabs) > 1 else "bold accent"
        tabs = [line(tab, chosen if at == self._tab else "dim") for at, tab in enumerate(self.tabs)]
        first = 0
        while first < self._tab and width_of(joined(tabs[first : self._tab + 1], _GAP)) > width - 5:
            first += 1
        return joined(tabs[first:], _GAP)

    def draw(self, width: int, height: int) -> list[Line]:
        name = list(self.tabs)[self._tab]
        if (name, width) not in self.wrapped:
            try:
                self.wrapped[name, width] = wrap_all(self.tabs[name](), width - 4, 4)
            except Refusal as refusal:
                self.wrapped[name, width] = wrap_all([line(str(refusal), "bold bad")], width - 4)
        rows = self.wrapped[name, width]
        hints = [("↑ ↓", "scroll"), ("space", "a page")] if len(rows) > height - 3 else []
        if len(self.tabs) > 1:
            hints.append(("← →", "other tabs"))
        ending = [hint_line(hints, width, [("Esc", "close")])]
        foot = footer(self.session.said, ending, width, least=1, most=5)
        self._height = inside = height - len(foot) - 2
        self._top = top = max(min(self._top, len(rows) - inside), 0)
        corner = f"{top + 1}-{top + inside} of {len(rows)}" if len(rows) > inside else ""
        return box(self._title(width), rows[top : top + inside], width, inside + 2, corner) + foot
