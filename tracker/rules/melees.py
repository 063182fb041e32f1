"""Who is locked with whom. Melees form, merge and end by themselves."""

from collections.abc import Collection, Iterable
from itertools import count, filterfalse

from tracker.model.errors import Forbidden
from tracker.model.events import Grouped
from tracker.model.fighter import Fighter
from tracker.model.reports import Told
from tracker.model.words import listing
from tracker.rules.play import Play


def contested(fighters: Iterable[Fighter]) -> bool:
    """Whether they are of two sides or more."""
    return len({fighter.sheet.side for fighter in fighters}) > 1


def join(play: Play, fighters: Collection[Fighter]) -> None:
    """Put them, and all who are in a melee with any of them, in the largest of those melees."""
    melees = play.encounter.melees
    theirs = sorted({fighter.melee for fighter in fighters} - {0})
    if theirs:
        number = max(theirs, key=lambda each: len(melees[each]))
    elif contested(fighters):
        number = next(filterfalse(melees.__contains__, count(1)))
    else:
        return
    movers = [fighter.handle for fighter in fighters if not fighter.melee]
    for other in theirs:
        if other != number:
            movers += sorted(melees[other])
    for handle in movers:
        play.emit(Grouped(handle, number))


def drop_out(play: Play, fighter: Fighter) -> None:
    if number := fighter.melee:
        play.emit(Grouped(fighter.handle, 0))
        end_if_decided(play, number)


def end_if_decided(play: Play, number: int) -> None:
    encounter = play.encounter
    if number in encounter.melees and len(encounter.standing_in[number]) < 2:
        for handle in sorted(encounter.melees[number]):
            play.emit(Grouped(handle, 0))


def engage(play: Play, who: list[Fighter]) -> None:
    """Fighters of one side are engaged with the active fighter."""
    fighters = [fighter for fighter in who if fighter.standing]
    if not fighters:
        raise Forbidden(f"{who[0].name} is {who[0].state}, and cannot be in a melee.")
    active = play.encounter.active
    among_themselves = len(fighters) > 1 and any(fighter.melee for fighter in fighters)
    if not contested(fighters) and not among_themselves:
        if not (active and active.standing and contested([active, *fighters])):
            raise Forbidden("A melee needs two sides: name a foe too, as in 'engage m,o1'.")
        fighters.insert(0, active)
    join(play, fighters)
    play.tell(Told("engaged", tuple(fighter.handle for fighter in fighters)))


def leave(play: Play, who: list[Fighter]) -> None:
    engaged = [fighter for fighter in who if fighter.melee]
    if not engaged:
        raise Forbidden(f"Not in a melee: {listing(fighter.name for fighter in who)}.")
    for fighter in engaged:
        drop_out(play, fighter)
    play.tell(Told("left", tuple(fighter.handle for fighter in engaged)))
