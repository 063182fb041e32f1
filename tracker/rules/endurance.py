"""The pool of blows, the free blows of a turn, and rest."""

from tracker.model.encounter import Encounter
from tracker.model.events import Tired, Turned
from tracker.model.fighter import Fighter
from tracker.model.reports import Told
from tracker.model.words import counted
from tracker.rules.play import Play


def unable(fighter: Fighter) -> str | None:
    """Why it can neither strike nor avoid, if it cannot."""
    if not fighter.standing:
        return f"{fighter.name} is {fighter.state}"
    if fighter.rest_left:
        return f"{fighter.name} must rest for {counted(fighter.rest_left, 'more turn')}"
    return None


def cannot_strike(encounter: Encounter, fighter: Fighter) -> str | None:
    """Why it may not strike now, if it may not. Free blows are allowed on an empty pool."""
    if fighter is encounter.active and encounter.struck and fighter.standing:
        if encounter.struck < fighter.figures.blows_a_turn:
            return None
        return f"{fighter.name} has no blows left this turn"
    return unable(fighter)


def pay_for_blow(play: Play, fighter: Fighter) -> None:
    encounter = play.encounter
    if fighter is encounter.active:
        struck = encounter.struck
        play.emit(Turned(encounter.round, fighter.handle, struck + 1))
        if 0 < struck < fighter.figures.blows_a_turn:
            return
    spend(play, fighter)


def spend(play: Play, fighter: Fighter) -> None:
    """Take one from the pool."""
    if fighter.blows_left > 1:
        play.emit(Tired(fighter.handle, fighter.blows_left - 1, fighter.rest_left))
    elif fighter.blows_left:
        turns = play.encounter.tables.basics.rest_turns
        play.emit(Tired(fighter.handle, 0, fighter.rest_left or turns))
        if fighter.standing:
            play.tell(Told("must-rest", (fighter.handle,), number=fighter.rest_left))


def rest_a_turn(play: Play, fighter: Fighter, owed: int) -> None:
    """Pass one of the turns of rest that are owed. As the last passes, the pool is full again."""
    if owed > 1:
        play.emit(Tired(fighter.handle, fighter.blows_left, owed - 1))
        play.tell(Told("rests", (fighter.handle,), number=owed - 1))
    else:
        play.emit(Tired(fighter.handle, fighter.figures.blows, 0))
        play.tell(Told("rested", (fighter.handle,)))
