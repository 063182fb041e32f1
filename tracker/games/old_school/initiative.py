"""Initiative, rolled for each side or for each fighter."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import cast

from tracker.engine.model.encounter import Encounter
from tracker.engine.model.events import InitiativeChanged
from tracker.engine.model.fighter import NOT_ROLLED, Fighter
from tracker.engine.model.reports import Told
from tracker.engine.rules.arms import usual
from tracker.engine.rules.dice import Ask
from tracker.engine.rules.referee import Referee
from tracker.engine.words import listing
from tracker.games.old_school.arms import DiceArms
from tracker.games.old_school.figures import house_of, tables_of

_Team = list[Fighter]  # those who share a roll
_NAMED = 12


def roll(referee: Referee) -> None:
    """The teams roll in the order in which they were added, and any who tie roll again."""
    encounter, house = referee.encounter, house_of(referee.encounter)
    by_side, table = house.initiative == "side", tables_of(encounter).initiative
    everybody: Iterable[_Team] = (
        encounter.lineup.sides.values() if by_side else ([each] for each in encounter.fighters)
    )
    teams = [team for team in everybody if any(each.takes_turns for each in team)]
    if not house.reroll_initiative and any(
        each.initiative != NOT_ROLLED for each in encounter.fighters
    ):
        _keep_together(referee, teams)
        return

    asked: list[_Team] = []

    def total(team: _Team) -> int:
        asked.append(team)
        roller = next((each for each in team if each.sheet.pc), team[0])
        ask = Ask("initiative", table.die, range(1, table.die + 1), roller, (), len(team))
        return referee.dice.roll(ask) + (0 if by_side else _speed(encounter, roller))

    def tie_break(team: _Team) -> int:
        return total(team) - (0 if by_side else _speed(encounter, team[0]))

    if by_side and len(teams) < 2:
        return
    ranked = _ranked(teams, total, tie_break, table.low_first, shows_last=by_side)
    rolls = {
        each.handle: (place, shown) for place, (team, shown) in enumerate(ranked) for each in team
    }
    referee.emit(InitiativeChanged(rolls))
    if not referee.telling:
        return
    said = (f"{team[0].sheet.side if by_side else team[0].name} {shown}" for team, shown in ranked)
    tied = ", after a tie" if by_side and len(asked) > len(teams) else ""
    referee.tell(Told("initiative", text=listing(said, _NAMED) + tied))


def _ranked(
    teams: list[_Team],
    total: Callable[[_Team], int],
    tie_break: Callable[[_Team], int],
    low_first: bool,
    shows_last: bool,
) -> list[tuple[_Team, int]]:
    """In order, each with the roll to show for it: its first, or the one that broke its tie."""
    rolled = [(team, total(team)) for team in teams]
    rolled.sort(key=lambda each: each[1] if low_first else -each[1])
    ranked: list[tuple[_Team, int]] = []
    for figure, same in groupby(rolled, key=lambda each: each[1]):
        tied = [team for team, _ in same]
        again = (
            _ranked(tied, tie_break, tie_break, low_first, True)
            if tied[1:]
            else [(tied[0], figure)]
        )
        ranked += ((team, last if shows_last else figure) for team, last in again)
    return ranked


def _speed(encounter: Encounter, fighter: Fighter) -> int:
    """Of the weapon that it is likely to use: its bow, unless it is in a melee."""
    missile = None if fighter.melee else usual(encounter, fighter, shot=True)
    arms = (
        missile if missile and missile.use == "launched" else usual(encounter, fighter, shot=False)
    )
    return cast(DiceArms, arms).speed


def _keep_together(referee: Referee, teams: list[_Team]) -> None:
    """Where the first round's order stands, a newcomer takes its side's place in it."""
    places = (
        (each, min(other.initiative for other in team))
        for team in teams
        for each in team
        if each.initiative == NOT_ROLLED
    )
    if rolls := {each.handle: place for each, place in places if place != NOT_ROLLED}:
        referee.emit(InitiativeChanged(rolls))
