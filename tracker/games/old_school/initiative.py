"""Initiative, rolled for each side or for each fighter."""

from collections.abc import Iterable
from operator import attrgetter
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
_handle, _takes_turns, _is_pc = (
    attrgetter("handle"),
    attrgetter("takes_turns"),
    attrgetter("sheet.pc"),
)


def roll(referee: Referee) -> None:
    """The teams roll in the order in which they were added, and any who tie roll again."""
    encounter, house = referee.encounter, house_of(referee.encounter)
    by_side = house.initiative == "side"
    everybody: Iterable[_Team] = (
        encounter.lineup.sides.values() if by_side else ([each] for each in encounter.fighters)
    )
    teams = [team for team in everybody if any(map(_takes_turns, team))]
    if not house.reroll_initiative and any(
        each.initiative != NOT_ROLLED for each in encounter.fighters
    ):
        _keep_together(referee, teams)
        return
    if by_side and len(teams) < 2:
        return
    dice = _Rolls(referee)
    ranked = dice.ranked(teams, with_speed=not by_side)
    rolls: dict[str, tuple[int, int]] = {}
    for place, (team, shown) in enumerate(ranked):
        rolls |= dict.fromkeys(map(_handle, team), (place, shown))
    referee.emit(InitiativeChanged(rolls))
    if referee.telling:
        said = (f"{it[0].sheet.side if by_side else it[0].name} {shown}" for it, shown in ranked)
        tied = ", after a tie" if by_side and dice.tied else ""
        referee.tell(Told("initiative", text=listing(said, _NAMED) + tied))


class _Rolls:
    """One round's rolls."""

    def __init__(self, referee: Referee) -> None:
        self._referee, self._table = referee, tables_of(referee.encounter).initiative
        self.tied = False

    def ranked(self, teams: list[_Team], with_speed: bool) -> list[tuple[_Team, int]]:
        """In order, each with the figure to show: its total, or else the roll that broke a tie."""
        by_figure: dict[int, list[_Team]] = {}
        for team in teams:
            speed = _speed(self._referee.encounter, team[0]) if with_speed else 0
            by_figure.setdefault(self._roll(team) + speed, []).append(team)
        ranked: list[tuple[_Team, int]] = []
        for figure in sorted(by_figure, reverse=not self._table.low_first):
            if len(same := by_figure[figure]) == 1:
                ranked.append((same[0], figure))
                continue
            self.tied = True
            for team, last in self.ranked(same, with_speed=False):
                ranked.append((team, figure if with_speed else last))
        return ranked

    def _roll(self, team: _Team) -> int:
        die, roller = self._table.die, next(filter(_is_pc, team), team[0])
        ask = Ask("initiative", die, range(1, die + 1), roller, (), len(team))
        return self._referee.dice.roll(ask)


def _speed(encounter: Encounter, fighter: Fighter) -> int:
    """Of the weapon that it is likely to use: its bow, unless it is in a melee."""
    missile = None if fighter.melee else usual(encounter, fighter, shot=True)
    arms = (
        missile if missile and missile.use == "launched" else usual(encounter, fighter, shot=False)
    )
    return cast(DiceArms, arms).speed


def _keep_together(referee: Referee, teams: list[_Team]) -> None:
    """Where the first round's order stands, a newcomer takes its side's place in it."""
    rolls: dict[str, tuple[int, int]] = {}
    for team in teams:
        if (place := min(each.initiative for each in team)) != NOT_ROLLED:
            rolls |= {each.handle: place for each in team if each.initiative == NOT_ROLLED}
    if rolls:
        referee.emit(InitiativeChanged(rolls))
