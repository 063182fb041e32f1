"""The First Strike order on the screen: the cursor, folded squads, and what must stay in view."""

from collections.abc import Sequence
from itertools import chain

from tracker.commands.workspace import Workspace
from tracker.engine.model.fighter import Fighter
from tracker.tui.layout import framed, window
from tracker.views import order
from tracker.views.lines import BLANK, Line, Span, fit, heading
from tracker.views.order import Squad

Entry = Fighter | Squad

_HEADED = 66  # columns, from which the columns have headings
_LEAST_ROWS = 8
_PINS = 4  # members of folded squads that may be shown: active, next, target and cursor


class OrderPane:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.players = workspace, not workspace.view.for_gm
        self.cursor: Fighter | None = None
        self.on_squad = False  # the cursor is on the row of its fighter's folded squad
        self.height = 10
        self._chosen: dict[str, bool] = {}  # the squads that the GM has folded or opened
        self._top = 0
        self._anchor: Fighter | None = None  # the list scrolls to keep this one in view
        self._order: list[Fighter] | None = None
        self._width, self._room = 0, self.height
        self._squad_rows: dict[Squad, tuple[int, order.Row]] = {}

    def lay_out(self, width: int, height: int) -> int:
        """Fold squads for a pane of at most this size, and say how tall it then needs to be."""
        frame = _frame_lines(width)
        if (shape := (width - 2, height - frame)) != (self._width, self._room):
            (self._width, self._room), self._order = shape, None
        self._arrange()
        pins = _PINS if self._folded else 0
        return max(len(self._entries) + pins, _LEAST_ROWS) + frame

    def _arrange(self) -> None:
        """Make the rows again if the order or the pane has changed, which is seldom."""
        if self._order is self.workspace.encounter.order:
            return
        self._order = self.workspace.encounter.order
        fighters, everyone = self._order, self.workspace.encounter.everyone
        # Each of the players' views has fighters of its own.
        self.cursor = self.cursor and everyone.get(self.cursor.handle)
        self._anchor = self._anchor and everyone.get(self._anchor.handle)
        self._columns = order.columns(fighters, self._width)
        self._squads: dict[str, Squad] = {}
        for fighter in fighters:
            if name := fighter.sheet.squad:
                self._squads.setdefault(name, Squad(name, [])).members.append(fighter)
        self._folded = self._which_to_fold(len(fighters))
        places: dict[Entry, int] = {}
        for fighter in fighters:
            places.setdefault(self._entry(fighter), len(places))
        self._entries = list(places)
        self._place = places | {each: places[self._entry(each)] for each in fighters}
        self._squad_rows.clear()
        if self.cursor not in self._place:
            self.cursor = fighters[0] if fighters else None

    def _which_to_fold(self, rows: int) -> set[str]:
        """Until the list fits, the largest fold by themselves; but not one that is most of it."""
        folded, everyone = set(), rows
        for squad in sorted(self._squads.values(), key=lambda each: -len(each.members)):
            size = len(squad.members)
            crowded = rows > self._room and 2 < size <= everyone * 2 // 3 and not self.players
            if crowded:
                rows -= size - 1
            if self._chosen.get(squad.name, crowded):
                folded.add(squad.name)
        return folded

    def _entry(self, fighter: Fighter) -> Entry:
        squad = fighter.sheet.squad
        return self._squads[squad] if squad and squad in self._folded else fighter

    @property
    def selected(self) -> Entry | None:
        self._arrange()
        return self._entry(self.cursor) if self.cursor and self.on_squad else self.cursor

    def go_to(self, fighter: Fighter) -> None:
        """The list stays with the active fighter, however far off this one is."""
        self._arrange()
        if fighter in self._place:
            self.cursor, self.on_squad = fighter, False
            active = self.workspace.encounter.active
            self._anchor = active if active in self._place else fighter

    def move(self, by: int) -> None:
        """From a row that was only pinned, the cursor goes on among the rows around the anchor."""
        self._arrange()
        if self.cursor:
            place, count = self._place[self.cursor], len(self._entries)
            if self._anchor and not self._top <= place < self._top + self.height:
                place = self._place.get(self._anchor, place)
            place += by
            entry = self._entries[place % count if abs(by) == 1 else min(max(place, 0), count - 1)]
            self.cursor = entry.members[0] if isinstance(entry, Squad) else entry
            self._anchor, self.on_squad = self.cursor, True

    def fold(self, every: bool) -> bool:
        """Fold or open the cursor's squad, or every squad. False if there is none."""
        self._arrange()
        own = self.cursor.sheet.squad if self.cursor else None
        names = list(self._squads) if every else [own] if own else []
        self._chosen |= dict.fromkeys(names, not self._folded.issuperset(names))
        self._order, self.on_squad = None, True
        return bool(names)

    def draw(
        self,
        width: int,
        height: int,
        upcoming: Fighter | None,
        targets: Sequence[Fighter],
        at_risk: Sequence[Fighter],
    ) -> list[Line]:
        self.height = height - _frame_lines(width)
        active, selected = self.workspace.encounter.active, self.selected
        target = [self._entry(targets[0])] if len(targets) > 1 else targets
        wanted = active, upcoming, *target, selected, *at_risk[: self.height // 2]
        shown = self._in_view([each for each in wanted if each and each in self._place])
        aimed, risked = set(targets), set(at_risk)
        rows = []
        if width >= _HEADED:
            rows.append(fit(order.heads(self.workspace.view, self._columns), width - 2))
        for entry in shown:
            marks = _turn_mark(entry, active, upcoming), _aim_mark(entry, aimed, risked)
            at_cursor = entry is selected and not self.players
            rows.append(order.drawn(self._row(entry), self._columns, marks, at_cursor))
        rows += [fit(BLANK, width - 2)] * (height - 2 - len(rows))
        return framed(heading("First Strike"), rows, width, self._out_of_view(shown))

    def _out_of_view(self, shown: Sequence[Entry]) -> str:
        """How many rows are above and below those that are shown."""
        places = [self._place[each] for each in shown if self._entries[self._place[each]] is each]
        first = next((place for place in places if place >= self._top), self._top)
        above = first - sum(place < first for place in places)
        counts = {"↑": above, "↓": len(self._entries) - len(places) - above}
        return " ".join(f"{arrow} {count}" for arrow, count in counts.items() if count)

    def _in_view(self, pinned: Sequence[Entry]) -> list[Entry]:
        """The rows around the anchor, and the pinned fighters in their places, even if folded.

        One from outside the window takes the row at that end, so that the other rows stay put.
        """
        at = self._place.get(self._anchor, 0) if self._anchor else 0
        self._top = top = window(self._top, at, len(self._entries), self.height)
        kept: dict[Entry, int] = {each: self._place[each] for each in pinned}
        above = sum(place < top for place in kept.values())
        for place in chain([at], range(top + above, top + self.height), range(top, top + above)):
            if len(kept) < self.height and place < len(self._entries):
                kept[self._entries[place]] = place
        return sorted(kept, key=_rank)[: self.height]

    def _row(self, entry: Entry) -> order.Row:
        if isinstance(entry, Fighter):
            return order.fighter_row(self.workspace.view, entry)
        if (
            entry not in self._squad_rows
            or self._squad_rows[entry][0] != self.workspace.fight.version
        ):
            self._squad_rows[entry] = self.workspace.fight.version, order.squad_row(entry)
        return self._squad_rows[entry][1]


def _frame_lines(width: int) -> int:
    """The border's two, and one for the headings if there are any."""
    return 3 if width >= _HEADED else 2


def _rank(entry: Entry) -> tuple[tuple[int, int, int], bool]:
    """A squad stands just ahead of its quickest member."""
    if isinstance(entry, Squad):
        return entry.members[0].figures.rank, False
    return entry.figures.rank, True


def _turn_mark(entry: Entry, active: Fighter | None, upcoming: Fighter | None) -> Span:
    if entry is active:
        return "▶", "bold accent"
    return "›" if entry is upcoming else " ", "dim"


def _aim_mark(entry: Entry, aimed: set[Fighter], risked: set[Fighter]) -> Span:
    members = entry.members if isinstance(entry, Squad) else (entry,)
    if aimed and not aimed.isdisjoint(members):
        return "◎", "bold bad"
    return ("!", "bold warn") if risked and not risked.isdisjoint(members) else (" ", "")
