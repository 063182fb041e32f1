"""The end of the story, for a pane."""

from collections.abc import Iterator, Sequence

from tracker.engine.model.reports import Told
from tracker.storage.fight import Fight, Step
from tracker.storage.records import Did
from tracker.views.lines import Line, wrap_all
from tracker.views.players import narrator
from tracker.views.story import Narrator


class RecentStory:
    """After an action, only that action is put into words."""

    def __init__(self, fight: Fight, players: bool) -> None:
        self.fight = fight
        self._teller = narrator(fight.encounter, players)
        self._rows: list[Line] = []
        self._told: list[Step] = []  # the last step that is in the rows
        self._count = 0
        self._made_for: tuple[object, ...] = ()

    def rows(self, width: int, height: int) -> list[Line]:
        done, order = self.fight.done, self.fight.encounter.order
        made_for = width, height, order  # a new order may mean new names, or somebody hidden
        same = self._made_for[:2] == made_for[:2] and self._made_for[2] is order
        if not same or done[self._count - 1 : self._count] != self._told:
            self._rows, self._count = [], 0
        new: list[Line] = []
        for lines in _backwards(done, self._count, self._teller):
            new[:0] = wrap_all(lines[-height:], width)
            if len(new) >= height:
                break
        self._rows = (self._rows + new)[-height:]
        self._told, self._count, self._made_for = done[-1:], len(done), made_for
        return self._rows


def _backwards(steps: Sequence[Step], first: int, teller: Narrator) -> Iterator[list[Line]]:
    """Whose turn it is shows elsewhere, so that is left out."""
    for at in reversed(range(first, len(steps))):
        record = steps[at].record
        if not isinstance(record, Did):
            yield list(teller.step(steps[at]))
            continue
        for report in reversed(record.story):
            if not (isinstance(report, Told) and report.what == "turn"):
                yield teller.report(report, record)
