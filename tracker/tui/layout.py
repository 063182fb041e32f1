"""Boxes, and the lines at the foot of every screen."""

from collections.abc import Iterable, Sequence

from tracker.views.lines import BLANK, Line, cells, fit, width_of, wrap_all

LEAST_WIDTH, LEAST_HEIGHT = 60, 16
Hints = Iterable[tuple[str, str]]  # a key and what it does

_EDGE = "│", "border"
_RULE = "─", "border"


def box(
    title: Line, lines: Sequence[Line], width: int, height: int, corner: str = ""
) -> list[Line]:
    """A border and a margin of one cell around as many of the lines as fit."""
    rows = [*lines[: height - 2], *[BLANK] * (height - 2 - len(lines))]
    return framed(title, [((" ", ""), *fit(row, width - 3)) for row in rows], width, corner)


def framed(title: Line, rows: Sequence[Line], width: int, corner: str = "") -> list[Line]:
    """A border around rows that are already exactly as wide as its inside."""
    foot = (f" {corner} " if corner else "", "dim"), ("╯", "border")
    return [
        (("╭ ", "border"), *fit((*title, (" ", "")), width - 3, _RULE), ("╮", "border")),
        *((_EDGE, *row, _EDGE) for row in rows),
        (*fit((("╰", "border"),), width - width_of(foot), _RULE), *foot),
    ]


def beside(left: Sequence[Line], right: Sequence[Line]) -> list[Line]:
    return [one + other for one, other in zip(left, right, strict=True)]


def hint_line(hints: Hints, width: int, last: Hints) -> Line:
    """As many as fit, keeping room for the `last`."""

    def spans(key: str, does: str) -> Line:
        return ((f" {key}", "bold accent bar"), (f" {does} ", "bar")) if key else BLANK

    ending = sum((spans(*hint) for hint in last), BLANK)
    room, shown = width - width_of(ending), BLANK
    for key, does in hints:
        if width_of(shown) + cells(key + does) + 3 <= room:
            shown += spans(key, does)
    return fit(shown, room, (" ", "bar")) + ending


def footer(
    said: Iterable[Line], ending: Sequence[Line], width: int, least: int, most: int
) -> list[Line]:
    """What is said, wrapped, above some last lines that are each to stay on one line."""
    rows = [((" ", ""), *row) for row in wrap_all(said, width - 2)][: most - len(ending)]
    blanks = [BLANK] * (least - len(rows) - len(ending))
    return [fit(row, width) for row in (*blanks, *rows, *ending)]


def window(top: int, cursor: int, count: int, height: int) -> int:
    """The first row to show. It jumps by half a pane, since a scroll repaints every row."""
    if not top <= cursor < top + height:
        top = cursor - height // 2
    return max(min(top, count - height), 0)
