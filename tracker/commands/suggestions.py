"""What completion offers for each kind of word, given the words that have been read so far."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from tracker.commands.action import Workspace
from tracker.config import locations
from tracker.engine.model.fighter import Fighter
from tracker.engine.model.house import HOUSE_RULES
from tracker.engine.model.tables import UNARMED

Arguments = dict[str, Any]  # what has been read so far, by Param.argument


def _actor(workspace: Workspace, values: Arguments) -> Fighter | None:
    by = values.get("by")
    return by if isinstance(by, Fighter) else workspace.fight.encounter.active


def subjects(values: Arguments) -> list[Fighter]:
    who = values.get("who") or values.get("target") or values.get("targets") or []
    return [who] if isinstance(who, Fighter) else who


def anyone(workspace: Workspace, _: Arguments) -> Iterable[str]:
    return chain((fighter.handle for fighter in workspace.names.order), workspace.names.groups)


def foes(workspace: Workspace, values: Arguments) -> Iterable[str]:
    """Those in the attacker's melee first."""
    encounter, by = workspace.fight.encounter, _actor(workspace, values)
    side = by.sheet.side if by else None
    near = encounter.melee_of(by) if by else []
    return (
        each.handle
        for each in chain(near, encounter.order)
        if each.standing and each.sheet.side != side
    )


def masses(workspace: Workspace, values: Arguments) -> Iterable[str]:
    by = _actor(workspace, values)
    for group in workspace.names.groups:
        if all(not by or each.sheet.side != by.sheet.side for each in workspace.names.many(group)):
            yield group
    yield from foes(workspace, values)


def parts(workspace: Workspace, values: Arguments) -> Iterable[str]:
    encounter, by = workspace.fight.encounter, _actor(workspace, values)
    last_foe = [encounter.everyone.get(by.foe or "", by)] if by else []
    return next((encounter.body(each).locations for each in subjects(values) + last_foe), ())


def weapons(workspace: Workspace, values: Arguments) -> Iterable[str]:
    by = _actor(workspace, values)
    return (*by.sheet.weapons, UNARMED) if by else ()


def fights(_workspace: Workspace, _: Arguments) -> Iterable[str]:
    return (
        path.stem for path in locations.saved_fights() if path.parent == locations.data_folder()
    )


def themes(_workspace: Workspace, _: Arguments) -> Iterable[str]:
    from tracker.config.themes import theme_paths  # only the screen has a theme

    return theme_paths()


def waiting(workspace: Workspace, _: Arguments) -> Iterable[str]:
    return (each.handle for each in workspace.names.order if each.waiting)


def conditions_borne(_: Workspace, values: Arguments) -> Iterable[str]:
    return (each.name for fighter in subjects(values) for each in fighter.conditions)


def rule_choices(_: Workspace, values: Arguments) -> Iterable[str]:
    return HOUSE_RULES[values["name"]].values if "name" in values else ()
