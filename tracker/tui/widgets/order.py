"""The pane of the First Strike order."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Offset

from tracker.engine.model.fighter import Fighter
from tracker.tui.inputs import Clicked, Incoming
from tracker.tui.widgets.aim import Aim
from tracker.tui.widgets.order_rows import OrderRows, Row
from tracker.tui.widgets.pane import Pane
from tracker.views import order
from tracker.views.lines import Line, Span, heading
from tracker.views.order import Squad
from tracker.views.seats.view import View


class OrderPane(Pane):
    _rows: Sequence[Row | None] = ()  # by line; None is the line of headings
    _columns: tuple[object, order.Columns] | None = None  # with what they were made for
    _figures_of: View | None = None

    def update(self, rows: OrderRows, aim: Aim, headed: bool) -> None:
        view, selected = rows.view, rows.selected
        aimed_at = [rows.row_of(aim.targets[0])] if len(aim.targets) > 1 else aim.targets
        at_risk = aim.at_risk[: rows.height // 2]
        shown = rows.in_view([view.encounter.active, view.upcoming, *aimed_at, selected, *at_risk])
        self._rows = [None, *shown] if headed else shown
        counts = zip("↑↓", rows.out_of_view(shown), strict=True)
        self.label(heading("First Strike"), " ".join(f"{way} {n}" for way, n in counts if n))
        self.show(partial(self._lines, view, aim, selected if view.for_gm else None))

    def _lines(self, view: View, aim: Aim, selected: Row | None, width: int, _: int) -> list[Line]:
        made_for = view.encounter.lineup, width, view.spread
        if not self._columns or self._columns[0] != made_for:
            self._columns = made_for, order.columns(view.encounter.order, width, view.spread)
        columns, aimed, risked = self._columns[1], set(aim.targets), set(aim.at_risk)
        lines = []
        for row in self._rows:
            if row is None:
                lines.append(order.heads(view, columns))
            else:
                marks = _turn_mark(row, view), _aim_mark(row, aimed, risked)
                lines.append(order.drawn(self._figures(row, view), columns, marks, row is selected))
        return lines

    def _figures(self, row: Row, view: View) -> order.Row:
        if self._figures_of is not view:
            self._figures_of = view
            self._known: dict[Row, order.Row] = {}
        if row not in self._known:
            self._known[row] = (
                order.squad_row(view, row)
                if isinstance(row, Squad)
                else order.fighter_row(view, row)
            )
        return self._known[row]

    def clicked(self, at: Offset) -> Incoming | None:
        row = self._rows[at.y] if 0 <= at.y < len(self._rows) else None
        if isinstance(row, Squad):
            return Clicked("squad", row.name)
        return Clicked("fighter", row.handle) if row else None


def _turn_mark(row: Row, view: View) -> Span:
    if row is view.encounter.active:
        return "▶", "bold accent"
    return "›" if row is view.upcoming else " ", "dim"


def _aim_mark(row: Row, aimed: set[Fighter], risked: set[Fighter]) -> Span:
    members = row.members if isinstance(row, Squad) else (row,)
    if aimed and not aimed.isdisjoint(members):
        return "◎", "bold bad"
    return ("!", "bold warn") if risked and not risked.isdisjoint(members) else (" ", "")
