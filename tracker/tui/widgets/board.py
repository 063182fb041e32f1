"""The fight as it is shown: the top line, the order and sheet, and the melees and log."""

from tracker.tui.inputs import Clicked, Wheeled
from tracker.tui.widgets.aim import Aim
from tracker.tui.widgets.order import OrderPane
from tracker.tui.widgets.order_rows import OrderRows, Row
from tracker.tui.widgets.pane import Group
from tracker.tui.widgets.panels import FieldStrip, LogPane, MeleePane, SheetPane, TopBar
from tracker.views.seats.view import View

_TALL = 34  # lines of the window, from which the body is drawn large
_WIDE = 105  # columns of the window, from which the order has headings
_CROWD = 17  # fighters, beyond whom the order takes more of a tall window
_LEAST_TALL_UPPER = 20  # lines
_BORDER = 2  # lines
_NO_AIM = Aim()


class Board(Group):
    rows: OrderRows
    _turn: object = None
    _shares: object = None

    def __init__(self) -> None:
        self._top_bar = TopBar()
        self._field = FieldStrip()
        self._order = OrderPane(id="order", classes="framed")
        self._sheet = SheetPane(id="sheet", classes="framed")
        self._story = LogPane(id="log", classes="framed")
        # The melees go under a short order, or else beside the log; for players, beside the order.
        self._melees = {
            place: MeleePane(id=f"{place}-melees", classes="framed")
            for place in ("wide", "narrow", "seen")
        }
        self._upper = Group(self._order, self._melees["wide"], self._melees["seen"], self._sheet)
        self._lower = Group(self._melees["narrow"], self._story, id="lower")
        super().__init__(self._top_bar, self._field, self._upper, self._lower)

    def open(self, view: View) -> None:
        """Start afresh, with another fight."""
        self.rows, self._turn = OrderRows(view), None
        self.follow(view)

    def follow(self, view: View) -> None:
        """Take in a change to the fight. When the turn has passed, the cursor goes with it."""
        self.rows.view, active = view, view.encounter.active
        if self._turn != (turn := (view.encounter.round, active and active.handle)):
            self._turn = turn
            if active:
                self.rows.go_to(active)

    @property
    def foot(self) -> tuple[int, int]:
        """The least and the greatest height of the foot under it."""
        height = self.app.size.height
        return 4 if height >= _TALL else 3, height // 2

    def show(self, height: int, saving: bool, aim: Aim = _NO_AIM) -> None:
        """Bring every pane up to date. Only the lower ones give way to a tall foot."""
        rows, view, headed = self.rows, self.rows.view, self.app.size.width >= _WIDE
        melees = self._share_out(height, headed)
        self._top_bar.update(view, saving)
        self._field.update(view)
        self._order.update(rows, aim, headed)
        melees.update(view, aim)
        self._story.update(view)
        if view.for_gm:
            self._sheet.update(view, aim.targets[0] if len(aim.targets) == 1 else rows.selected)

    def _share_out(self, height: int, headed: bool) -> MeleePane:
        """Set the heights that depend on the order's length, and say where the melees then are."""
        strip = FieldStrip.LINES * self.rows.view.spread
        upper, frame = self._upper_height(strip), _BORDER + headed
        spare = upper - frame - self.rows.fit(upper - frame)
        place = "seen" if not self.rows.view.for_gm else "wide" if spare > _BORDER else "narrow"
        order = upper - spare if place == "wide" else upper
        self.rows.height = order - frame
        lower = height - 1 - strip - upper > _BORDER
        if self._shares != (shares := (upper, order, lower, place, strip)):
            self._shares, self._field.display = shares, bool(strip)
            self._upper.styles.height, self._order.styles.height = upper, order
            self._lower.display, self._sheet.display = lower, place != "seen"
            for name, pane in self._melees.items():
                pane.display = name == place
        return self._melees[place]

    def _upper_height(self, strip: int) -> int:
        height = self.app.size.height
        room = height - 1 - strip - self.foot[0]
        if height < _TALL:
            return room * 65 // 100
        crowded = self.rows.view.for_gm and len(self.rows.view.encounter.order) > _CROWD
        return max(room * (70 if crowded else 50) // 100, _LEAST_TALL_UPPER)

    def row_clicked(self, clicked: Clicked) -> Row | None:
        """The fighter or squad, if it is one, and if it is still in the fight."""
        if clicked.kind == "squad":
            return self.rows.squads.get(clicked.name)
        everyone = self.rows.view.encounter.everyone
        return everyone.get(clicked.name) if clicked.kind == "fighter" else None

    def wheel(self, wheeled: Wheeled) -> None:
        if wheeled.pane == self._story.id:
            self._story.scroll_back(-wheeled.rows)
        else:
            self.rows.scroll(wheeled.rows)
