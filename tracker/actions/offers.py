"""What completion offers for each kind of word, given the words that have been read so far."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from tracker.actions.action import Desk
from tracker.config import locations
from tracker.model.fighter import Fighter
from tracker.model.house import HOUSE_RULES
from tracker.model.tables import UNARMED

Arguments = dict[str, Any]  # what has been read so far, by Param.argument


def _actor(desk: Desk, values: Arguments) -> Fighter | None:
    by = values.get("by")
    return by if isinstance(by, Fighter) else desk.fight.encounter.active


def subjects(values: Arguments) -> list[Fighter]:
    who = values.get("who") or values.get("target") or values.get("targets") or []
    return [who] if isinstance(who, Fighter) else who


def anyone(desk: Desk, _: Arguments) -> Iterable[str]:
    return chain((fighter.handle for fighter in desk.names.order), desk.names.groups)


def foes(desk: Desk, values: Arguments) -> Iterable[str]:
    """Those in the attacker's melee first."""
    encounter, by = desk.fight.encounter, _actor(desk, values)
    side = by.sheet.side if by else None
    near = encounter.melee_of(by) if by else []
    return (
        each.handle
        for each in chain(near, encounter.order)
        if each.standing and each.sheet.side != side
    )


def masses(desk: Desk, values: Arguments) -> Iterable[str]:
    by = _actor(desk, values)
    for group in desk.names.groups:
        if all(not by or each.sheet.side != by.sheet.side for each in desk.names.many(group)):
            yield group
    yield from foes(desk, values)


def parts(desk: Desk, values: Arguments) -> Iterable[str]:
    encounter, by = desk.fight.encounter, _actor(desk, values)
    last_foe = [encounter.everyone.get(by.foe or "", by)] if by else []
    return next((encounter.body(each).locations for each in subjects(values) + last_foe), ())


def weapons(desk: Desk, values: Arguments) -> Iterable[str]:
    by = _actor(desk, values)
    return (*by.sheet.weapons, UNARMED) if by else ()


def fights(_desk: Desk, _: Arguments) -> Iterable[str]:
    return (
        path.stem for path in locations.saved_fights() if path.parent == locations.data_folder()
    )


def themes(_desk: Desk, _: Arguments) -> Iterable[str]:
    from tracker.config.themes import theme_paths  # only the screen has a theme

    return theme_paths()


def waiting(desk: Desk, _: Arguments) -> Iterable[str]:
    return (each.handle for each in desk.names.order if each.waiting)


def conditions_borne(_: Desk, values: Arguments) -> Iterable[str]:
    return (each.name for fighter in subjects(values) for each in fighter.conditions)


def rule_choices(_: Desk, values: Arguments) -> Iterable[str]:
    return HOUSE_RULES[values["name"]].values if "name" in values else ()
