"""The state of a fight, with the indexes that keep each action's cost independent of its size."""

from collections.abc import Iterable
from copy import copy
from operator import attrgetter
from typing import Self

from tracker.engine.model.fighter import Fighter
from tracker.engine.model.house import HouseRules
from tracker.engine.model.tables import Body, Tables


def as_added(fighters: Iterable[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=attrgetter("serial"))


def _count(sides: dict[str, int], side: str, change: int) -> None:
    if count := sides.get(side, 0) + change:
        sides[side] = count
    else:
        del sides[side]


class Encounter:
    """Events change it in place: a copy for each action would cost fighters times actions."""

    def __init__(self) -> None:
        self.everyone: dict[str, Fighter] = {}  # the removed too, so no handle is used twice
        self.round = 0
        self.active: Fighter | None = None
        self.struck = 0  # blows that the active fighter has struck this turn
        self.house = HouseRules()
        self.copied: Tables | None = None
        self.melees: dict[int, dict[str, Fighter]] = {}
        self.standing: dict[str, int] = {}  # how many, for each side that has any
        self.standing_in: dict[int, dict[str, int]] = {}  # the same for each melee; 0 is for none
        self.namesakes: dict[str, list[Fighter]] = {}  # by the squad or name they were added under
        self._order: list[Fighter] | None = None
        self._settled = 0  # this many at the head of the order are known not to be due a turn

    @property
    def tables(self) -> Tables:
        """The entries that this fight uses. The first fighter brings them."""
        if self.copied is None:
            raise LookupError("no tables have been copied into the fight")
        return self.copied

    @property
    def fighters(self) -> list[Fighter]:
        """All who have not been removed, as they were added."""
        return [fighter for fighter in self.everyone.values() if fighter.presence != "removed"]

    @property
    def order(self) -> list[Fighter]:
        """All who have not been removed, by rank. The same list, until a place or sheet changes."""
        if self._order is None:
            self._order = sorted(self.fighters, key=attrgetter("figures.rank"))
        return self._order

    def body(self, fighter: Fighter) -> Body:
        return self.tables.bodies[fighter.sheet.body]

    def melee_of(self, fighter: Fighter) -> list[Fighter]:
        return as_added(self.melees[fighter.melee].values()) if fighter.melee else []

    def first_due(self) -> Fighter | None:
        """The first in the order who has not had a turn this round."""
        order = self.order
        while self._settled < len(order):
            fighter = order[self._settled]
            if fighter.turned < self.round and (fighter.standing or fighter.takes_turns):
                return fighter
            self._settled += 1
        return None

    def unsettle(self) -> None:
        """Somebody who was not due a turn may now be, so `first_due` must look from the top."""
        self._settled = 0

    def reorder(self) -> None:
        self._order = None
        self._settled = 0

    def count_standing(self, fighter: Fighter, change: int) -> None:
        """Take a fighter out of the count (-1) before it changes, and put it back (+1) after."""
        fighter.standing = fighter.status == "standing" and fighter.presence == "in"
        if fighter.standing:
            _count(self.standing, fighter.sheet.side, change)
            self.count_in_melee(fighter, change)

    def count_in_melee(self, fighter: Fighter, change: int) -> None:
        """The same, where only its melee changes."""
        if fighter.standing:
            _count(self.standing_in.setdefault(fighter.melee, {}), fighter.sheet.side, change)

    def forget_memos(self) -> None:
        for fighter in self.everyone.values():
            fighter.memo = {}

    def twin(self) -> Self:
        """A copy in which the same fighters can fight on, leaving this one as it is."""
        twin = copy(self)
        twins = twin.everyone = {handle: copy(each) for handle, each in self.everyone.items()}
        twin.active = twins[self.active.handle] if self.active else None
        twin.melees = {
            number: {handle: twins[handle] for handle in members}
            for number, members in self.melees.items()
        }
        twin.standing = dict(self.standing)
        twin.standing_in = {number: dict(sides) for number, sides in self.standing_in.items()}
        twin.namesakes = {}
        twin.reorder()
        return twin
