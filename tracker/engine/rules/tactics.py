"""How fighters act when the GM leaves it to them, in `auto` and in a forecast."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from operator import attrgetter
from typing import TypeVar

from tracker.engine.errors import Forbidden
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fighter import Fighter
from tracker.engine.model.reports import Told
from tracker.engine.rules import attack, endurance, shot, turns
from tracker.engine.rules.arms import usual
from tracker.engine.rules.attack import Attempt, Choices
from tracker.engine.rules.dice import Threat
from tracker.engine.rules.referee import Referee

T = TypeVar("T")
A = TypeVar("A", bound=Attempt)

_GLANCE = 8  # how many enemies a fighter weighs up, so that a choice costs the same in any crowd
_CROWD = 50  # in a melee of more, it does not find the weakest of all
_PLAIN = Choices()
_AVOIDED = Choices(avoid=True)
_weakness = attrgetter("life", "serial")


class Tactics:
    """A fighter keeps its foe, shoots if no friend is at risk, or joins the thinnest fight."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.encounter = referee.encounter
        self._enemies: dict[str, deque[Fighter]] = {}

    def take_turn(self, fighter: Fighter) -> None:
        """Play the active fighter's turn and pass it on. With nobody to strike, it rests."""
        encounter = self.encounter
        self.strike(fighter)
        if len(encounter.standing) < 2:
            return
        if not encounter.struck and fighter.blows_left < fighter.figures.blows and _able(fighter):
            turns.rest(self.referee)
        else:
            turns.pass_on(self.referee)

    def strike(self, fighter: Fighter) -> None:
        """Use every blow that the active fighter has left this turn."""
        referee = self.referee
        while not endurance.cannot_strike(self.encounter, fighter):
            if not fighter.melee and (mark := self._mark(fighter)):
                shot.loose(referee, self._declared(shot.plan, [mark]))
            elif foe := self._foe(fighter):
                attack.strike(referee, self._declared(attack.plan, foe))
            else:
                return

    def _declared(self, plan: Callable[[Referee, T, Choices], A], target: T) -> A:
        """The blow or shot, once its target has chosen whether to avoid it."""
        plain = plan(self.referee, target, _PLAIN)
        needs = plain.first
        sheet = needs.target.sheet
        habit = sheet.avoids or ("ask" if sheet.pc else "never")
        if habit == "never" or endurance.unable(needs.target):
            return plain
        avoided = plan(self.referee, target, _AVOIDED)
        threat = Threat(needs.by, needs.target, plain.arms.name, needs.needed, avoided.first.needed)
        helps = avoided.first.hits_from > needs.hits_from
        return (
            avoided if habit == "always" or (helps and self.referee.dice.avoids(threat)) else plain
        )

    def _in_turn(self, fighter: Fighter) -> Iterator[Fighter]:
        """The standing enemies that it can see, going on from the last that its side looked at."""
        side = fighter.sheet.side
        if side not in self._enemies:
            self._enemies[side] = deque(
                each
                for each in self.encounter.order
                if _hostile(fighter, each) and not each.sheet.hidden
            )
        enemies = self._enemies[side]
        for _ in range(len(enemies)):
            if (enemy := enemies.popleft()).standing:
                enemies.append(enemy)
                yield enemy

    def _mark(self, fighter: Fighter) -> Fighter | None:
        """Whom to shoot at. A spear is kept for the melee, and no shot goes into one."""
        arms = usual(self.encounter, fighter, shot=True)
        if not arms or arms.use == "hand" or shot.cannot_shoot(fighter, arms, fighter.range):
            return None
        foe = self.encounter.everyone.get(fighter.foe or "")
        if foe and not foe.melee and _hostile(fighter, foe) and not foe.sheet.hidden:
            return foe
        if self.encounter.standing_in[0].keys() == {fighter.sheet.side}:
            return None
        return next((enemy for enemy in self._in_turn(fighter) if not enemy.melee), None)

    def _foe(self, fighter: Fighter) -> Fighter | None:
        """Its last foe; or the weakest in its melee; or an enemy whom few are fighting."""
        foe = self.encounter.everyone.get(fighter.foe or "")
        if foe and _hostile(fighter, foe):
            within_reach = foe.melee == fighter.melee if fighter.melee else not foe.sheet.hidden
            if within_reach:
                return foe
        return self._weakest_near(fighter) if fighter.melee else self._least_beset(fighter)

    def _weakest_near(self, fighter: Fighter) -> Fighter:
        near: Collection[Fighter] = self.encounter.melees[fighter.melee].values()
        if len(near) > _CROWD:
            seen = (each for each in self._in_turn(fighter) if each.melee == fighter.melee)
            near = list(islice(seen, _GLANCE)) or near
        return min((each for each in near if _hostile(fighter, each)), key=_weakness)

    def _least_beset(self, fighter: Fighter) -> Fighter | None:
        melees, best = self.encounter.melees, None
        for enemy in islice(self._in_turn(fighter), _GLANCE):
            if not enemy.melee:
                return enemy
            if best is None or len(melees[enemy.melee]) < len(melees[best.melee]):
                best = enemy
        return best


def _able(fighter: Fighter) -> bool:
    return fighter.standing and not fighter.helpless


def _hostile(fighter: Fighter, other: Fighter) -> bool:
    return other.standing and other.sheet.side != fighter.sheet.side


def auto(referee: Referee, one: bool = False) -> None:
    """Play non-player turns up to the next player's; with none able to act, to the round's end."""
    encounter, tactics = referee.encounter, Tactics(referee)
    if len(encounter.standing) < 2:
        raise Forbidden("There is nobody to fight: fewer than two sides are standing.")
    if encounter.active is None or (encounter.active.sheet.pc and not one):
        turns.pass_on(referee)
    players = [fighter for fighter in encounter.order if fighter.sheet.pc]
    waiting = [fighter for fighter in players if fighter.waiting]
    first_round = encounter.round
    while (fighter := encounter.active) and len(encounter.standing) > 1:
        if not one and fighter.sheet.pc:
            break
        if encounter.round > first_round and not any(map(_able, players)):
            break
        if not one and _would_lose_a_held_turn(encounter, waiting):
            tactics.strike(fighter)
            if encounter.struck:
                break
        tactics.take_turn(fighter)
        if one:
            break
    referee.tell(Told("auto"))


def _would_lose_a_held_turn(encounter: Encounter, players: list[Fighter]) -> bool:
    """Whether this is the round's last turn, still to be played, and a player is waiting."""
    if encounter.struck or not any(each.waiting and _able(each) for each in players):
        return False
    _, round_ = next(turns.turns_to_come(encounter), (None, 0))
    return round_ != encounter.round
