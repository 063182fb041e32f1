"""The fight as it is drawn behind the prompt: a header, and the order, sheet, melees and log."""

from collections.abc import Sequence

from tracker.commands.workspace import Workspace
from tracker.engine.model.fighter import Fighter
from tracker.tui.layout import beside, box
from tracker.tui.order_pane import OrderPane
from tracker.views.lines import (
    BLANK,
    Line,
    bold,
    dim,
    fit,
    heading,
    line,
    padded,
    width_of,
    wrap_all,
)
from tracker.views.melees import melee_lines
from tracker.views.order import Squad
from tracker.views.phrases import side_style, turn_progress
from tracker.views.recent import RecentStory
from tracker.views.seats.view import View
from tracker.views.sheet import sheet_lines, squad_lines

_ROOMY = 34  # lines, from which the body is drawn large
_CROWD = 17  # fighters, beyond whom the order takes more of a roomy screen
_LEAST_ROOMY_UPPER = 20  # lines
_LEAST_BOX = 3  # lines: a border, and one inside it
_WIDE = 130  # columns, from which the sheet grows no wider
_LEAST_SHEET, _WIDE_SHEET = 29, 48
_LEAST_MELEES = 18
_FOR_SAVED = 15  # columns of the header that the fight's name leaves free
_Drawn = tuple[object, list[Line]]  # all that a pane was drawn from, and the pane


def footer_lines(height: int) -> int:
    return 4 if height >= _ROOMY else 3


def _upper_height(height: int, room: int, crowded: bool) -> int:
    """How much of the room between header and footer goes to the order and the sheet."""
    if height < _ROOMY:
        return room * 65 // 100
    return max(room * (70 if crowded else 50) // 100, _LEAST_ROOMY_UPPER)


class Board:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.fight = workspace, workspace.fight
        self.players = not workspace.view.for_gm
        self.order = OrderPane(workspace)
        self.trouble = ""  # why the fight cannot be saved, while it cannot
        self._story = RecentStory()
        self._turn: object = None
        self._melees_drawn: _Drawn = None, []
        self._log_drawn: _Drawn = None, []

    @property
    def view(self) -> View:
        return self.workspace.view

    def follow_the_turn(self) -> None:
        """When the turn has passed, the cursor goes with it."""
        encounter = self.view.encounter
        if self._turn != (turn := (encounter.round, encounter.active and encounter.active.handle)):
            self._turn = turn
            if encounter.active:
                self.order.go_to(encounter.active)

    def draw(
        self,
        width: int,
        height: int,
        foot: list[Line],
        targets: Sequence[Fighter] = (),
        at_risk: Sequence[Fighter] = (),
    ) -> list[Line]:
        """The whole screen, ending in `foot`. Only the lower panes give way to a tall one."""
        encounter = self.view.encounter
        upcoming = self.view.upcoming
        room = height - 1 - footer_lines(height)
        crowded = len(encounter.order) > _CROWD and not self.players
        upper = _upper_height(height, room, crowded)
        side = max(width * 3 // 8, _LEAST_SHEET) if width < _WIDE else _WIDE_SHEET
        first = [each for each in (encounter.active, *targets[:1]) if each]
        # Under a short order there is room for the melees, and then the log has the whole width.
        spare = upper - self.order.lay_out(width - side, upper)
        tucked = spare if spare >= _LEAST_BOX and not self.players else 0
        left = self.order.draw(width - side, upper - tucked, upcoming, targets, at_risk)
        if tucked:
            left += self._melees(width - side, tucked, first)
        if self.players:
            right = self._melees(side, upper, ())
        else:
            right = self._sheet(
                targets[0] if len(targets) == 1 else self.order.selected, side, upper
            )
        rows = [self._header(width, upcoming), *beside(left, right)]
        if (lower := height - len(rows) - len(foot)) >= _LEAST_BOX:
            narrow = 0 if tucked or self.players else max(width // 5, _LEAST_MELEES)
            log = self._log(width - narrow, lower, room - upper)
            rows += beside(self._melees(narrow, lower, first), log) if narrow else log
        else:
            rows += [fit(BLANK, width)] * lower
        return rows[: height - len(foot)] + foot

    def _header(self, width: int, upcoming: Fighter | None) -> Line:
        encounter = self.view.encounter
        spans = line(f" Round {encounter.round} ", "bold accent reverse")
        if active := encounter.active:
            spans += line(f"  {_short(active.name, width // 4)}", "bold bar")
            if doing := turn_progress(encounter):
                spans += line(f": {doing}", "bar")
        if upcoming:
            spans += ("   next ", "dim bar"), (_short(upcoming.name, width // 5), "bar")
        name = _short(self.view.title, max(width - width_of(spans) - _FOR_SAVED, 0))
        ending = line(f"{name}  ", "dim bar")
        if self.trouble:
            ending += line("NOT SAVING ", "bold bad bar")
        else:
            ending += line("live " if self.players else "saved ", "good bar")
        return fit(spans, width - width_of(ending), (" ", "bar")) + fit(ending, width_of(ending))

    def _sheet(self, entry: Fighter | Squad | None, width: int, height: int) -> list[Line]:
        inside = width - 4, height - 2
        if isinstance(entry, Squad):
            title, rows = heading(entry.name), squad_lines(entry.members, *inside)
        elif entry is None:
            title, rows = heading("Sheet"), wrap_all([dim("Nobody is here yet.")], width - 4)
        else:
            title = bold(f"{entry.handle} ") + line(entry.name, f"bold {side_style(entry)}")
            rows = sheet_lines(self.view.encounter, entry, *inside)
        return box(title, rows, width, height)

    def _melees(self, width: int, height: int, first: Sequence[Fighter]) -> list[Line]:
        key = self.fight.version, width, height, first
        if self._melees_drawn[0] != key:
            rows = melee_lines(self.view, width - 3, height - 2, first)
            self._melees_drawn = key, box(heading("Melees"), rows, width, height)
        return self._melees_drawn[1]

    def _log(self, width: int, height: int, most: int) -> list[Line]:
        rows = self._story.rows(self.view.story, width - 4, max(most, height) - 2)[2 - height :]
        if self._log_drawn[0] != (key := (rows, width, height)):
            self._log_drawn = key, box(heading("Log"), rows, width, height)
        return self._log_drawn[1]


def _short(text: str, width: int) -> str:
    return padded(text, width).rstrip()
