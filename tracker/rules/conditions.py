"""Conditions, whose timers follow their bearer's turns and not the rounds."""

from msgspec.structs import replace

from tracker.model.errors import Forbidden
from tracker.model.events import Afflicted
from tracker.model.fighter import Condition, Fighter
from tracker.model.reports import Damaged, Terms, Told
from tracker.model.words import listing, pick
from tracker.rules.play import Play
from tracker.rules.wounds import inflict, living


def afflict(play: Play, who: list[Fighter], condition: Condition) -> None:
    """It takes the place of any that has the same name."""
    bearers = living(play, who)
    for fighter in bearers:
        play.emit(Afflicted(fighter.handle, (*_without(fighter, condition.name), condition)))
    handles = tuple(fighter.handle for fighter in bearers)
    play.tell(Told("condition", handles, condition.name, condition.turns or 0))


def cure(play: Play, who: list[Fighter], name: str) -> None:
    borne = {condition.name for fighter in who for condition in fighter.conditions}
    if not borne:
        raise Forbidden(f"There is no condition on {listing(fighter.name for fighter in who)}.")
    name = pick(name, sorted(borne), "condition of theirs")
    cured = [fighter for fighter in who if _without(fighter, name) != fighter.conditions]
    for fighter in cured:
        play.emit(Afflicted(fighter.handle, _without(fighter, name)))
    play.tell(Told("cured", tuple(fighter.handle for fighter in cured), name))


def _without(fighter: Fighter, name: str) -> tuple[Condition, ...]:
    return tuple(condition for condition in fighter.conditions if condition.name != name)


def hindrances(fighter: Fighter) -> Terms:
    """What its conditions add to the numbers that it needs."""
    return tuple((each.name, each.thn) for each in fighter.conditions if each.thn)


def skipping(fighter: Fighter) -> str | None:
    """The condition that makes it lose its turns, if any does."""
    return next((each.name for each in fighter.conditions if each.skip), None)


def begin_turn(play: Play, fighter: Fighter) -> None:
    """Deal each condition's damage. Only those that it bears now count this turn."""
    borne = fighter.conditions
    if any(each.turns for each in borne):
        play.emit(Afflicted(fighter.handle, tuple(replace(each, counting=True) for each in borne)))
    for each in borne:
        if each.damage and fighter.life:
            play.tell(Damaged(inflict(play, fighter, None, each.damage), each.name))


def end_turn(play: Play, fighter: Fighter) -> None:
    if not any(each.counting for each in fighter.conditions):
        return
    left = []
    for each in fighter.conditions:
        if not each.counting or each.turns is None:
            left.append(replace(each, counting=False))
        elif each.turns > 1:
            left.append(replace(each, turns=each.turns - 1, counting=False))
        else:
            play.tell(Told("wore-off", (fighter.handle,), each.name))
    play.emit(Afflicted(fighter.handle, tuple(left)))
