"""The facts that change an encounter.

Applying an event only assigns what it carries, so a saved fight replays the same under any later
rules. It returns the change that puts back what it replaced, and that is all there is to undo.
"""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

from tracker.engine.model.encounter import Encounter, Rulebook
from tracker.engine.model.fighter import (
    Ammo,
    Condition,
    Fighter,
    Figures,
    Nerve,
    Presence,
    Status,
)
from tracker.engine.model.saved import AnyHouseRules, AnySheet, AnyTables
from tracker.engine.model.tables import Count, Positive, Signed


class Change(Protocol):
    def apply(self, encounter: Encounter) -> "Change": ...


def revert(encounter: Encounter, inverses: Iterable[Change]) -> None:
    """Take back a run of events, given what applying each of them returned."""
    for inverse in reversed(list(inverses)):
        inverse.apply(encounter)


class _Event(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="event"):
    pass


class FighterAdded(_Event, frozen=True, tag="fighter-added"):
    who: str
    sheet: AnySheet
    figures: Figures
    place: Signed = 0

    def apply(self, encounter: Encounter) -> Change:
        if self.who in encounter.everyone:
            raise LookupError(f"{self.who} is added twice")
        fighter = encounter.everyone[self.who] = Fighter(
            self.who,
            len(encounter.everyone),
            self.sheet,
            self.figures,
            life=self.figures.life,
            blows_left=self.figures.blows,
            power=self.sheet.power,
            place=self.place,
        )
        encounter.count(fighter, +1)
        encounter.renew_lineup()
        return _AdditionUndone(self)


class SheetChanged(_Event, frozen=True, tag="sheet"):
    who: str
    sheet: AnySheet
    figures: Figures

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before = SheetChanged(self.who, fighter.sheet, fighter.figures)
        encounter.count(fighter, -1)
        fighter.sheet, fighter.figures = self.sheet, self.figures
        encounter.count(fighter, +1)
        encounter.renew_lineup()
        return before


class PresenceChanged(_Event, frozen=True, tag="presence"):
    who: str
    presence: Presence

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before = PresenceChanged(self.who, fighter.presence)
        encounter.count(fighter, -1)
        fighter.presence = self.presence
        encounter.count(fighter, +1)
        if "removed" in (self.presence, before.presence):
            encounter.renew_lineup()
        elif self.presence == "in":
            encounter.restart_turn_search()
        return before


class HealthChanged(_Event, frozen=True, tag="health"):
    """Its life and wounds, after damage or after healing."""

    who: str
    life: Signed  # below 0 only at death's door
    wounds: dict[str, Positive]
    stopped: tuple[str, ...]
    status: Status
    overdrawn: Count | None = None

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before = HealthChanged(
            self.who,
            fighter.life,
            fighter.wounds,
            fighter.stopped,
            fighter.status,
            fighter.life_overdrawn,
        )
        encounter.set_health(
            fighter, self.life, self.wounds, self.stopped, self.status, self.overdrawn
        )
        return before


class EnduranceChanged(_Event, frozen=True, tag="endurance"):
    """Its blows and the rest that it owes, after a blow or after resting."""

    who: str
    blows_left: Count
    rest_left: Count
    overdrawn: Count = 0

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before = EnduranceChanged(
            self.who, fighter.blows_left, fighter.rest_left, fighter.blows_overdrawn
        )
        encounter.set_endurance(fighter, self.blows_left, self.rest_left, self.overdrawn)
        return before


class PowerChanged(_Event, frozen=True, tag="power"):
    who: str
    power: Count
    overdrawn: Count = 0

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before = PowerChanged(self.who, fighter.power, fighter.power_overdrawn)
        fighter.power, fighter.power_overdrawn = self.power, self.overdrawn
        return before


class AmmoIssued(_Event, frozen=True, tag="ammo-issued"):
    """How many missiles it has when none is spent."""

    who: str
    ammo: Ammo

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before, fighter.full_ammo = AmmoIssued(self.who, fighter.full_ammo), self.ammo
        return before


class AmmoChanged(_Event, frozen=True, tag="ammo"):
    who: str
    ammo: Ammo

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before, fighter.ammo = AmmoChanged(self.who, fighter.ammo), self.ammo
        return before


class ItemsChanged(_Event, frozen=True, tag="items"):
    who: str
    items: dict[str, Count]

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before, fighter.items = ItemsChanged(self.who, fighter.items), self.items
        return before


class GripChanged(_Event, frozen=True, tag="grip"):
    """The weapon that it has chosen to hold, those that it has dropped, and the last one used."""

    who: str
    wielded: str | None
    dropped: tuple[str, ...] = ()
    used: str | None = None

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before = GripChanged(self.who, fighter.wielded, fighter.dropped, fighter.used)
        fighter.wielded, fighter.dropped, fighter.used = self.wielded, self.dropped, self.used
        return before


class FoeChanged(_Event, frozen=True, tag="foe"):
    """Whom it last attacked."""

    who: str
    foe: str | None

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before, fighter.foe = FoeChanged(self.who, fighter.foe), self.foe
        return before


class PlaceChanged(_Event, frozen=True, tag="place"):
    who: str
    place: Signed
    cover: Count = 0
    heading: Signed = 0
    moved_in: Count = 0

    def apply(self, encounter: Encounter) -> Change:
        it = encounter.everyone[self.who]
        before = PlaceChanged(self.who, it.place, it.cover, it.heading, it.moved_in)
        encounter.count_in_place(it, -1)
        it.place, it.cover = self.place, self.cover
        it.heading, it.moved_in = self.heading, self.moved_in
        encounter.count_in_place(it, +1)
        return before


class MoraleChanged(_Event, frozen=True, tag="morale"):
    who: str
    nerve: Nerve
    fleeing: Count = 0

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before = MoraleChanged(self.who, fighter.nerve, fighter.fleeing)
        fighter.nerve = self.nerve
        if self.fleeing != fighter.fleeing:
            encounter.count(fighter, -1)
            fighter.fleeing = self.fleeing
            encounter.count(fighter, +1)
        return before


class RemindersChanged(_Event, frozen=True, tag="reminders"):
    """All that the GM is to be told as one round begins."""

    round: Positive
    texts: tuple[str, ...]

    def apply(self, encounter: Encounter) -> Change:
        before = RemindersChanged(self.round, encounter.reminders.pop(self.round, ()))
        if self.texts:
            encounter.reminders[self.round] = self.texts
        return before


class ConditionsChanged(_Event, frozen=True, tag="conditions"):
    who: str
    conditions: tuple[Condition, ...]

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before = ConditionsChanged(self.who, fighter.conditions)
        fighter.conditions = self.conditions
        return before


class MeleeChanged(_Event, frozen=True, tag="melee"):
    who: str
    melee: Count

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before = MeleeChanged(self.who, fighter.melee)
        encounter.set_melee(fighter, self.melee)
        return before


class ScheduleChanged(_Event, frozen=True, tag="schedule"):
    """The last round in which its turn began, and whether it is holding that turn."""

    who: str
    turned: Count
    waiting: bool

    def apply(self, encounter: Encounter) -> Change:
        fighter = encounter.everyone[self.who]
        before = ScheduleChanged(self.who, fighter.turned, fighter.waiting)
        encounter.set_schedule(fighter, self.turned, self.waiting)
        return before


class InitiativeChanged(_Event, frozen=True, tag="initiative"):
    """By handle, each one's place in this round's order and the roll that gave it."""

    rolls: dict[str, tuple[Count, Signed]]

    def apply(self, encounter: Encounter) -> Change:
        before = InitiativeChanged({who: encounter.everyone[who].initiative for who in self.rolls})
        for who, initiative in self.rolls.items():
            encounter.everyone[who].initiative = initiative
        encounter.lineup = encounter.lineup.reordered()
        encounter.restart_turn_search()
        return before


class TurnChanged(_Event, frozen=True, tag="turn"):
    """The round, whose turn it is, and that fighter's blows and feet moved in it."""

    round: Count
    active: str | None
    struck: Count
    moved: Count = 0
    allowed: Count = 0

    def apply(self, encounter: Encounter) -> Change:
        active = encounter.active
        handle = active.handle if active else None
        before = TurnChanged(
            encounter.round, handle, encounter.struck, encounter.moved, encounter.allowed
        )
        active = None if self.active is None else encounter.everyone[self.active]
        encounter.set_turn(self.round, active, self.struck, self.moved, self.allowed)
        return before


class HouseRulesChanged(_Event, frozen=True, tag="house-rules"):
    house: AnyHouseRules

    def apply(self, encounter: Encounter) -> Change:
        same_game = self.house.chosen_game is encounter.game
        if encounter.everyone and not same_game:
            raise LookupError("the game changes after fighters have been added")
        tables = encounter.rulebook.copied if same_game else None
        return _RulebookSet(Rulebook(self.house, tables)).apply(encounter)


class TablesCopied(_Event, frozen=True, tag="tables"):
    """Entries of the tables that the fight uses from now on, beside those that it had."""

    tables: AnyTables

    def apply(self, encounter: Encounter) -> Change:
        had = encounter.rulebook.copied
        if type(self.tables) is not encounter.game.tables_type:
            raise LookupError("the tables are another game's")
        tables = had.overlaid(self.tables) if had else self.tables
        return _RulebookSet(Rulebook(encounter.house, tables)).apply(encounter)


Event = (
    FighterAdded
    | SheetChanged
    | PresenceChanged
    | HealthChanged
    | EnduranceChanged
    | PowerChanged
    | AmmoIssued
    | AmmoChanged
    | ItemsChanged
    | GripChanged
    | FoeChanged
    | PlaceChanged
    | MoraleChanged
    | RemindersChanged
    | ConditionsChanged
    | MeleeChanged
    | ScheduleChanged
    | InitiativeChanged
    | TurnChanged
    | HouseRulesChanged
    | TablesCopied
)


class _AdditionUndone(Struct, frozen=True):
    """Undoes an addition. Unlike a removal, it leaves no trace."""

    added: FighterAdded

    def apply(self, encounter: Encounter) -> Change:
        encounter.count(encounter.everyone.pop(self.added.who), -1)
        encounter.renew_lineup()
        return self.added


class _RulebookSet(Struct, frozen=True):
    rulebook: Rulebook

    def apply(self, encounter: Encounter) -> Change:
        before = _RulebookSet(encounter.rulebook)
        encounter.take_rulebook(self.rulebook)
        return before
