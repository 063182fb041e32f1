"""The state of a fight, with the indexes that keep each action's cost independent of its size."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from operator import attrgetter
from typing import NoReturn, cast

from msgspec import Struct

from tracker.engine.model.body import Body
from tracker.engine.model.fighter import Fighter
from tracker.engine.model.house import HouseRules
from tracker.engine.model.tables import Tables
from tracker.engine.words import slug

_serial = attrgetter("serial")


def as_added(fighters: Iterable[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=_serial)


class _NoTables:
    def __getattr__(self, name: str) -> NoReturn:
        raise LookupError("no tables have been copied into the fight")


class Rulebook(Struct, frozen=True, eq=False):
    """The house rules and table entries that a fight uses.

    A change makes a new one, so whatever is worked out from a rulebook can be cached under it.
    """

    house: HouseRules
    copied: Tables | None = None  # the first fighter brings them

    @property
    def tables(self) -> Tables:
        return cast(Tables, _NoTables()) if self.copied is None else self.copied


class Lineup:
    """Who is in a fight, sorted and indexed on demand.

    The encounter takes a new one whenever somebody is added or removed, or has a new sheet.
    """

    def __init__(self, everyone: Iterable[Fighter]) -> None:
        self._everyone = everyone

    @cached_property
    def fighters(self) -> list[Fighter]:
        return [fighter for fighter in self._everyone if fighter.presence != "removed"]

    @cached_property
    def order(self) -> list[Fighter]:
        return sorted(self.fighters, key=attrgetter("initiative", "figures.rank"))

    @cached_property
    def named(self) -> dict[str, list[Fighter]]:
        """By name, as words are compared. Only in a fight from 1.0.0 may two share one."""
        named: dict[str, list[Fighter]] = {}
        for fighter in self.fighters:
            named.setdefault(slug(fighter.name), []).append(fighter)
        return named

    @cached_property
    def sides(self) -> dict[str, list[Fighter]]:
        sides: dict[str, list[Fighter]] = {}
        for fighter in self.fighters:
            sides.setdefault(fighter.sheet.side, []).append(fighter)
        return sides

    @cached_property
    def squads(self) -> dict[str, dict[str, list[Fighter]]]:
        """By the squad's name, as words are compared, and then by side."""
        squads: dict[str, dict[str, list[Fighter]]] = {}
        for fighter in self.fighters:
            if squad := fighter.sheet.plain_squad:
                by_side = squads.setdefault(slug(squad), {})
                by_side.setdefault(fighter.sheet.side, []).append(fighter)
        return squads

    @cached_property
    def members(self) -> dict[str, list[Fighter]]:
        """By their squad, exactly as their sheets give it."""
        members: dict[str, list[Fighter]] = {}
        for fighter in self.fighters:
            members.setdefault(fighter.sheet.squad or "", []).append(fighter)
        return members

    @cached_property
    def sorted_words(self) -> list[str]:
        """Every name, side and squad, for finding those that begin alike."""
        return sorted({*self.named, *self.sides, *self.squads})


class Encounter:
    """Events change it in place: a copy for each action would cost fighters times actions."""

    def __init__(
        self,
        fighters: Iterable[Fighter],
        rulebook: Rulebook,
        round: int = 0,
        active: str | None = None,
        struck: int = 0,
        moved: int = 0,
        allowed: int = 0,
        reminders: Mapping[int, tuple[str, ...]] = {},
    ) -> None:
        # The removed are kept too, so that no handle is used twice.
        self.everyone = {fighter.handle: fighter for fighter in fighters}
        self.take_rulebook(rulebook)
        self.round = round
        self.active = self.everyone[active] if active else None
        self.struck = struck  # blows that the active fighter has struck this turn
        self.moved = moved  # and the feet that it has moved
        self.allowed = allowed  # the blows of this turn, where its first one settled how many
        self.reminders = dict(reminders)  # by round
        self.melees: dict[int, dict[str, Fighter]] = {}
        self.standing: dict[str, int] = {}  # how many, for each side that has any
        self.standing_in: dict[int, dict[str, int]] = {}  # the same for each melee; 0 is for none
        self.contending: dict[str, int] = {}  # the same, less the fleeing, and with those to come
        self.places: dict[tuple[int, str], list[Fighter]] = {}  # who stands, by place and side
        self.leaders_down: dict[str, int] = {}  # by side
        self._squad_sizes: dict[str, int] = {}
        self._squad_losses: dict[str, int] = {}
        for handle, fighter in self.everyone.items():
            self.count(fighter, +1)
            if fighter.melee:
                self.melees.setdefault(fighter.melee, {})[handle] = fighter
        self._searched = 0
        self.renew_lineup()

    def __reduce__(self) -> tuple[type["Encounter"], tuple[object, ...]]:
        """A copy or a pickle has fighters of its own, and builds its indexes afresh."""
        return Encounter, (list(map(copy, self.everyone.values())), *self._setting())

    def with_fighters(self, fighters: Iterable[Fighter]) -> "Encounter":
        """The same, with others who stand in for its fighters."""
        return Encounter(fighters, *self._setting())

    def _setting(
        self,
    ) -> tuple[Rulebook, int, str | None, int, int, int, Mapping[int, tuple[str, ...]]]:
        active = self.active.handle if self.active else None
        return (
            self.rulebook,
            self.round,
            active,
            self.struck,
            self.moved,
            self.allowed,
            self.reminders,
        )

    def take_rulebook(self, rulebook: Rulebook) -> None:
        self.tables = rulebook.tables
        self.rulebook, self.house, self.game = rulebook, rulebook.house, rulebook.house.chosen_game

    @property
    def fighters(self) -> list[Fighter]:
        """All who have not been removed, as they were added."""
        return self.lineup.fighters

    @property
    def order(self) -> list[Fighter]:
        """All who have not been removed, by rank."""
        return self.lineup.order

    def body(self, fighter: Fighter) -> Body:
        return self.game.body(self.tables, fighter.sheet)

    def melee_of(self, fighter: Fighter) -> list[Fighter]:
        return as_added(self.melees[fighter.melee].values()) if fighter.melee else []

    def squad_losses(self, squad: str) -> tuple[int, int]:
        """How many of it are down, out or fleeing, and out of how many."""
        return self._squad_losses.get(squad, 0), self._squad_sizes.get(squad, 0)

    def first_due(self) -> Fighter | None:
        """The first in the order who has not had a turn this round."""
        order, now = self.lineup.order, self.round
        for place in range(self._searched, len(order)):
            fighter = order[place]
            if fighter.turned < now and fighter.status != "dead" and fighter.presence == "in":
                self._searched = place
                return fighter
        self._searched = len(order)
        return None

    def restart_turn_search(self) -> None:
        """Make `first_due` look from the top of the order, not from where it last stopped."""
        self._searched = 0

    def renew_lineup(self) -> None:
        self.lineup = Lineup(self.everyone.values())
        self._searched = 0

    def count(self, fighter: Fighter, change: int) -> None:
        """Take a fighter out of the indexes (-1) before it changes, and put it back (+1) after."""
        sheet, up, presence = fighter.sheet, fighter.status == "standing", fighter.presence
        fighter.standing = up and presence == "in"
        if fighter.standing:
            _count(self.standing, sheet.side, change)
            self.count_in_melee(fighter, change)
            self.count_in_place(fighter, change)
        fights = fighter.standing and not fighter.fleeing
        if fights or (up and presence == "coming"):
            _count(self.contending, sheet.side, change)
        if presence in ("in", "out"):
            if sheet.leader and not up:
                _count(self.leaders_down, sheet.side, change)
            if sheet.squad:
                _count(self._squad_sizes, sheet.squad, change)
                if not fights:
                    _count(self._squad_losses, sheet.squad, change)

    def count_in_place(self, fighter: Fighter, change: int) -> None:
        """The same, where only its place changes. Each list stays as added, whatever is undone."""
        if fighter.standing:
            key = fighter.place, fighter.sheet.side
            if (there := self.places.get(key)) is None:
                self.places[key] = [fighter]
            elif change > 0:
                insort(there, fighter, key=_serial)
            elif len(there) == 1:
                del self.places[key]
            else:
                del there[bisect_left(there, fighter.serial, key=_serial)]

    def count_in_melee(self, fighter: Fighter, change: int) -> None:
        """The same, where only its melee changes."""
        if fighter.standing:
            _count(self.standing_in.setdefault(fighter.melee, {}), fighter.sheet.side, change)


def _count(sides: dict[str, int], side: str, change: int) -> None:
    if count := sides.get(side, 0) + change:
        sides[side] = count
    else:
        del sides[side]
