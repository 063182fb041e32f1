"""What must hold after any action, whatever the rules were. The rules rely on it without looking,
so a file that breaks it is stopped as it is opened, rather than in the middle of a later blow."""

import re
from collections.abc import Iterable

from tracker.model import limits
from tracker.model.encounter import Encounter
from tracker.model.events import Added, Copied, Event, Ruled, Turned
from tracker.model.fighter import Fighter
from tracker.model.tables import Tables

_HANDLE = re.compile(r"(?!\d)\w{1,30}")


class Unsound(LookupError):
    pass


def check(encounter: Encounter, events: Iterable[Event], began: int) -> None:
    """Look at all that an action's events, already applied, have touched since round `began`."""
    if encounter.round < began:
        raise Unsound("the rounds run backwards")
    last = None
    for event in events:
        if isinstance(event, Copied):
            _check_tables(encounter.tables)
            for fighter in encounter.fighters:
                _check_fighter(encounter, fighter)
        elif not isinstance(event, (Turned, Ruled)) and event.who != last:
            last = event.who
            if isinstance(event, Added):
                _check_newcomer(encounter, event.who)
            _check_fighter(encounter, encounter.everyone[event.who])


def _check_tables(tables: Tables) -> None:
    if not tables.sizes:
        raise Unsound("the tables have no sizes")
    for name, weapon in tables.weapons.items():
        if weapon.type not in tables.types:
            raise Unsound(f"the tables lack the type of {name}")


def _check_newcomer(encounter: Encounter, handle: str) -> None:
    if not _HANDLE.fullmatch(handle):
        raise Unsound(f"{handle!r} is not a handle")
    if len(encounter.everyone) > limits.FIGHTERS:
        raise Unsound(f"it is over the limit of {limits.FIGHTERS} fighters")


def _check_fighter(encounter: Encounter, fighter: Fighter) -> None:
    if fighter.turned > encounter.round:
        raise Unsound(f"{fighter.handle} has had a turn in a round that is yet to come")
    if fighter.rest_left > limits.TURNS:
        raise Unsound(f"{fighter.handle} rests for over {limits.TURNS} turns")
    if fighter.foe is not None and fighter.foe not in encounter.everyone:
        raise Unsound(f"{fighter.handle} has a foe who is not in the fight")
    if fighter.wounds or fighter.stopped:
        parts = encounter.body(fighter).parts.keys()
        if not parts >= {*fighter.wounds, *fighter.stopped}:
            raise Unsound(f"{fighter.handle} is wounded in a location that its body lacks")
