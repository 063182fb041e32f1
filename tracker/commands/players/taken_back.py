"""Telling a seat when the GM has taken back, or corrected, something that it had seen."""

from collections import Counter
from collections.abc import Sequence

from tracker.engine.model.reports import Told
from tracker.storage.fight import Fight, Step
from tracker.views.seats.view import View
from tracker.views.story import Narrator

_MOST_STEPS = 30  # that are compared


class TakenBack:
    """Notices what the GM has undone or corrected.

    It compares one seat's views, so what the seat never saw goes unremarked.
    """

    def __init__(self) -> None:
        self._view: View | None = None
        self._steps: list[Step] = []
        self._notice = ""

    def notice(self, fight: Fight, view: View) -> str:
        """What to say with this view. It stands until the seat sees something else happen."""
        before, old, new = self._view, self._steps, list(fight.done)
        self._view, self._steps = view, new
        if before and before is not view:
            had, has = _told_only_in(before, old, new), _told_only_in(view, new, old)
            if gone := list(had - has):
                instead = list(has - had)
                told, does = (instead, "corrected it to") if instead else (gone, "took back")
                self._notice = f"The GM {does}: {told[0]}{' …' * (len(told) > 1)}"
            elif has - had:
                self._notice = ""
        return self._notice


def _told_only_in(view: View, steps: Sequence[Step], others: Sequence[Step]) -> Counter[str]:
    """The lines of those steps that are not among the others, but for turns and dice."""
    shared = min(len(steps), len(others))
    places: Sequence[int] = range(shared, len(steps))
    if steps[:shared] != others[:shared]:  # seldom, and the general way is slower
        common = set(others)
        places = [place for place, step in enumerate(steps) if step not in common]
    narrators = (Narrator(view.story[place]) for place in places[-_MOST_STEPS:])
    return Counter(
        "".join(text for text, _ in told)
        for narrator in narrators
        for news in narrator.news
        if not (isinstance(news, Told) and news.what.endswith(("turn", "round", "-dice")))
        for told in narrator.tell(news)
    )
