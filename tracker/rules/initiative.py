"""Whose turn it is.

Each fighter remembers the last round in which it had a turn, and the next turn goes to the first in
the order who has had none. So no change to the order can repeat a turn or lose one.
"""

from itertools import chain

from msgspec.structs import replace

from tracker.model.encounter import Encounter
from tracker.model.errors import Forbidden
from tracker.model.events import Edited, Scheduled, Turned
from tracker.model.fighter import Fighter
from tracker.model.reports import Told
from tracker.rules import conditions, endurance
from tracker.rules.figures import derive
from tracker.rules.play import Play


def active(encounter: Encounter) -> Fighter:
    if encounter.active is None:
        raise Forbidden("It is nobody's turn yet. Begin with 'next', or name who acts with by=.")
    return encounter.active


def up_next(encounter: Encounter) -> Fighter | None:
    """Who would act after the active fighter, as things stand."""
    order = encounter.order
    first = encounter.first_due()
    this_round = (
        each
        for each in (order[order.index(first) :] if first else ())
        if each.turned < encounter.round
    )
    # Each comes with the turns of rest that it will have passed by then.
    candidates = chain(
        ((each, 0) for each in this_round),
        ((each, int(each.turned < encounter.round)) for each in order),
    )
    for fighter, rested in candidates:
        if fighter.standing and fighter.rest_left <= rested and not conditions.skipping(fighter):
            return fighter
    return None


def next_turn(play: Play) -> None:
    if not play.encounter.standing:
        raise Forbidden("Nobody is standing, so nobody can take a turn.")
    pass_on(play)


def pass_on(play: Play) -> None:
    """End the active fighter's turn, and go on to the first who can use one."""
    encounter = play.encounter
    _end_turn(play)
    while encounter.standing:
        fighter = encounter.first_due()
        if fighter is None:
            _next_round(play)
        elif _begin_turn(play, fighter):
            play.emit(Turned(encounter.round, fighter.handle, 0))
            play.tell(Told("turn", (fighter.handle,)))
            return
    play.emit(Turned(encounter.round, None, 0))


def _end_turn(play: Play) -> None:
    fighter = play.encounter.active
    if fighter and fighter.conditions and not fighter.waiting:
        conditions.end_turn(play, fighter)


def _begin_turn(play: Play, fighter: Fighter) -> bool:
    """Whether it can act. If not, its turn passes here, timers and all."""
    play.emit(Scheduled(fighter.handle, play.encounter.round, False))
    lost_to = None
    if fighter.conditions:
        conditions.begin_turn(play, fighter)
        lost_to = conditions.skipping(fighter)
    if not fighter.standing:
        lost_to = fighter.status
    if not lost_to and not fighter.rest_left:
        return True
    if lost_to:
        play.tell(Told("passed", (fighter.handle,), lost_to))
    if fighter.rest_left:
        endurance.rest_a_turn(play, fighter, fighter.rest_left)
    if fighter.conditions:
        conditions.end_turn(play, fighter)
    return False


def _next_round(play: Play) -> None:
    encounter = play.encounter
    for fighter in encounter.order:
        if fighter.waiting:
            play.tell(Told("turn-lost", (fighter.handle,)))
            use_up_turn(play, fighter)
    play.emit(Turned(encounter.round + 1, None, 0))
    play.tell(Told("round", number=encounter.round))


def has_turn_unused(encounter: Encounter, fighter: Fighter) -> bool:
    if fighter is encounter.active:
        return not encounter.struck
    return not encounter.round or fighter.waiting or fighter.turned < encounter.round


def use_up_turn(play: Play, fighter: Fighter) -> None:
    """Spend this round's turn on something else, wherever in the order it stands."""
    encounter = play.encounter
    if fighter is encounter.active and not fighter.waiting:
        play.emit(Turned(encounter.round, fighter.handle, fighter.figures.blows_a_turn))
    elif encounter.round:
        if not fighter.waiting:
            conditions.begin_turn(play, fighter)
        play.emit(Scheduled(fighter.handle, encounter.round, False))
        conditions.end_turn(play, fighter)


def _with_turn_unused(play: Play, verb: str) -> Fighter:
    if (fighter := play.encounter.active) is None:
        raise Forbidden(f"It is nobody's turn, so nobody can {verb}. Begin with 'next'.")
    if not fighter.standing:
        raise Forbidden(f"{fighter.name} is {fighter.state}, and cannot {verb}.")
    if play.encounter.struck:
        play.forbid(f"{fighter.name} has struck this turn, and cannot {verb}")
    return fighter


def rest(play: Play) -> None:
    """The active fighter's turn ends, as the first of its rest."""
    fighter = _with_turn_unused(play, "rest")
    endurance.rest_a_turn(play, fighter, play.encounter.tables.basics.rest_turns)
    pass_on(play)


def wait(play: Play) -> None:
    fighter = _with_turn_unused(play, "wait")
    play.emit(Scheduled(fighter.handle, fighter.turned, True))
    play.tell(Told("waits", (fighter.handle,)))
    pass_on(play)


def resume(play: Play, who: Fighter | None = None) -> None:
    """The active fighter's turn ends, and one who was waiting comes in."""
    encounter = play.encounter
    waiting = [who] if who else [each for each in encounter.order if each.waiting and each.standing]
    if len(waiting) != 1:
        raise Forbidden("Several are waiting: say who." if waiting else "Nobody is waiting.")
    (fighter,) = waiting
    if not fighter.waiting or not fighter.standing:
        raise Forbidden(
            f"{fighter.name} is {'not waiting' if fighter.standing else fighter.state}."
        )
    _end_turn(play)
    play.emit(Scheduled(fighter.handle, fighter.turned, False))
    play.emit(Turned(encounter.round, fighter.handle, 0))
    play.tell(Told("resumes", (fighter.handle,)))


def swap(play: Play, who: Fighter, other: Fighter) -> None:
    if who is other:
        raise Forbidden(f"{who.name} cannot swap with itself.")
    for fighter, rank in (who, other.figures.rank), (other, who.figures.rank):
        if rank[2] == fighter.serial:  # its own place again, by today's figures
            rank = derive(fighter.sheet, play.encounter.tables, fighter.serial).rank
        play.emit(Edited(fighter.handle, fighter.sheet, replace(fighter.figures, rank=rank)))
    play.tell(Told("swapped", (who.handle, other.handle)))
