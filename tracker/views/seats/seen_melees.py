"""The melees as the players saw them form, without the links that the hidden have made."""

from collections.abc import Iterable, Sequence

from tracker.engine.model.events import FighterAdded, MeleeChanged, SheetChanged
from tracker.engine.model.reports import Struck, Told
from tracker.storage.fight import Step
from tracker.views.seats.appearances import Appearances


class SeenMelees:
    """It follows the story step by step, and joins only those who were seen to close."""

    def __init__(self, appearances: Appearances) -> None:
        self.left: set[tuple[int, str]] = set()  # each step at which somebody was seen to leave one
        self._appearances = appearances
        self._step = -1
        self._sides: dict[str, str] = {}
        self._real: dict[str, int] = {}  # the melee that each is truly in
        self._groups: dict[str, set[str]] = {}  # each with all who are seen to be in its melee

    def follow(self, steps: Sequence[Step]) -> None:
        """Take in the steps after those that were taken in before."""
        for step in steps[self._step + 1 :]:
            self._step += 1
            self._take(step)

    def numbers(self, handles: Iterable[str]) -> dict[str, int]:
        """A number for the melee of each who is in one, counted from 1 in the order given."""
        numbers: dict[int, int] = {}
        return {
            handle: numbers.setdefault(id(self._groups[handle]), len(numbers) + 1)
            for handle in handles
            if handle in self._groups
        }

    def _take(self, step: Step) -> None:
        touched = []
        for event in step.events:
            if type(event) is MeleeChanged:
                self._real[event.who] = event.melee
                if not event.melee:
                    touched.append(self._drop(event.who))
            elif type(event) is SheetChanged or type(event) is FighterAdded:
                self._sides[event.who] = event.sheet.side
                touched.append(self._groups.get(event.who, set()))
        for group in {id(each): each for each in touched}.values():
            self._end_if_decided(group)
        for report in step.story:
            match report:
                case Struck(by, range=None, roll=roll):
                    self._join((by, roll.target), witnesses=2)
                case Told("engaged", who):
                    self._join(who)
                case Told("revealed", who):
                    theirs = {self._real.get(each) for each in who} - {0, None}
                    self._join([each for each, melee in self._real.items() if melee in theirs])

    def _drop(self, handle: str) -> set[str]:
        """Take it from its melee, and give those who are left there."""
        group = self._groups.pop(handle, set())
        if group:
            self.left.add((self._step, handle))
            group.remove(handle)
        return group

    def _contested(self, handles: Iterable[str]) -> bool:
        sides = map(self._sides.get, handles)
        first = next(sides, None)
        return any(side != first for side in sides)

    def _end_if_decided(self, group: set[str]) -> None:
        if not self._contested(group):
            for handle in group:
                del self._groups[handle]

    def _join(self, handles: Sequence[str], witnesses: int = 0) -> None:
        """Join those of them who are in view, if there are so many, and are truly in one melee."""
        seen = [each for each in handles if self._appearances.at(self._step, each)]
        by_melee: dict[int, list[str]] = {}
        for handle in seen if len(seen) >= witnesses else ():
            by_melee.setdefault(self._real.get(handle, 0), []).append(handle)
        by_melee.pop(0, None)
        for members in by_melee.values():
            largest, *others = sorted(
                (self._groups.get(each) or {each} for each in members), key=len, reverse=True
            )
            if len(largest) > 1 or self._contested(members):
                newcomers = [each for group in others if group is not largest for each in group]
                largest.update(newcomers)
                self._groups |= dict.fromkeys((*members, *newcomers), largest)
