"""One fighter's turn, played by its orders."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.model.encounter import Encounter
from tracker.engine.model.events import SheetChanged
from tracker.engine.model.fighter import Fighter, Orders
from tracker.engine.model.reports import Told
from tracker.engine.model.tables import UNARMED
from tracker.engine.rules import attack, endurance, field, morale, movement, shot, turns, volley
from tracker.engine.rules.arms import Arms, usual
from tracker.engine.rules.attack import Attempt, Choices
from tracker.engine.rules.dice import Threat
from tracker.engine.rules.endurance import may_strike
from tracker.engine.rules.referee import Referee
from tracker.engine.tactics.targets import Targets
from tracker.engine.tactics.volleys import better_volley

T = TypeVar("T")
A = TypeVar("A", bound=Attempt)

_PLAIN = Choices()
_FEW_BLOWS = 2  # with no more than these, it is worth resting before the enemy is met
_FAR = 3  # turns away
_A_LONG_CHANCE = 0.1


def missile(encounter: Encounter, fighter: Fighter) -> Arms | None:
    """What it would shoot or throw. A spear is kept for the melee."""
    arms = usual(encounter, fighter, shot=True)
    return arms if arms and arms.use != "hand" and fighter.missiles(arms.name) != 0 else None


def orders_of(encounter: Encounter, fighter: Fighter) -> Orders:
    """Those that it was given; or else to hold if it has a bow or the like, or to advance."""
    if fighter.sheet.orders:
        return fighter.sheet.orders
    arms = usual(encounter, fighter, shot=True)
    return "hold" if arms and arms.use == "launched" else "advance"


def _is_tiring(fighter: Fighter) -> bool:
    return fighter.blows_left <= _FEW_BLOWS and bool(fighter.figures.blows)


def is_able(fighter: Fighter) -> bool:
    return fighter.standing and not (fighter.conditions and fighter.helpless)


class Plans(Struct):
    """What has been worked out, each under all that it depends on and that play can change."""

    attempts: dict[Hashable, Attempt] = {}
    kits: dict[Hashable, tuple[Arms | None, Arms | None, Orders]] = {}


class Tactics:
    """Plays turns through a referee, for as long as one action or one forecast fight lasts."""

    def __init__(self, referee: Referee, plans: Plans | None = None) -> None:
        self.referee, self.encounter = referee, referee.encounter
        self.targets = Targets(self.encounter)
        self.plans = plans or Plans()
        self._players_habit = "ask" if "avoiding" in self.encounter.game.features else "never"
        self._volleys_weighed: set[tuple[int, int, str]] = set()  # by round, place and side

    def take_turn(self, fighter: Fighter) -> None:
        """Play the active fighter's turn and pass it on."""
        encounter = self.encounter
        self.act(fighter)
        if len(encounter.contending) < 2 and not fighter.fleeing and fighter.presence == "in":
            return
        if encounter.struck or encounter.moved or not self._would_rest(fighter):
            turns.pass_on(self.referee)
        else:
            turns.rest(self.referee)

    def _would_rest(self, idle: Fighter) -> bool:
        return is_able(idle) and idle.blows_left < idle.figures.blows and self._charge_in(idle) != 1

    def act(self, fighter: Fighter) -> None:
        """Do all that the active fighter has left to do this turn."""
        referee, encounter = self.referee, self.encounter
        if not (encounter.struck or encounter.moved) and is_able(fighter):
            orders = fighter.sheet.orders
            if orders == "flee" and not fighter.fleeing:
                morale.retreat(referee, fighter)
            elif morale.is_due(encounter, fighter):
                morale.check_with_squad(referee, fighter)
            if fighter.fleeing:
                morale.flee(referee, fighter)
                return
            if orders == "skirmish" and fighter.standing:
                self._fall_back(fighter)
            if fighter.sheet.pc and may_strike(encounter, fighter) and self.uses_its_sheet(fighter):
                return
        while may_strike(encounter, fighter) and self.act_once(fighter):
            pass

    def uses_its_sheet(self, player: Fighter) -> bool:
        """Spend a player character's turn on something other than fighting, if that is better."""
        return False

    def act_once(self, fighter: Fighter) -> bool:
        """Strike, shoot or move once. False if it would rather do no more."""
        if not fighter.melee:
            return self._act_in_the_open(fighter)
        attack.carry_out(self.referee, self._blow(fighter, self.targets.in_melee(fighter)), None)
        return True

    def _blow(self, by: Fighter, foe: Fighter) -> Attempt:
        key = (
            by,
            foe,
            by.place - foe.place,
            self.encounter.struck,
            by.power,
            by.stopped,
            by.conditions,
            foe.conditions,
        )
        return self.plans.attempts.get(key) or self._kept(
            key, self.declared(attack.plan, foe, _PLAIN)
        )

    def _shot(self, by: Fighter, mark: Fighter, arms: Arms) -> shot.Shot:
        """At one who is in no melee."""
        key = (
            by,
            mark,
            by.place - mark.place,
            arms.name,
            by.power,
            mark.cover,
            by.conditions,
            mark.conditions,
        )
        known = self.plans.attempts.get(key)
        return (
            known
            if type(known) is shot.Shot
            else self._kept(key, self.declared(shot.plan, [mark], _PLAIN))
        )

    def _kept(self, key: Hashable, attempt: A) -> A:
        """Remember it, unless its target has a say."""
        if self._habit(attempt.first.target) == "never":
            self.plans.attempts[key] = attempt
        return attempt

    def _habit(self, fighter: Fighter) -> str:
        return fighter.sheet.avoids or (self._players_habit if fighter.sheet.pc else "never")

    def _act_in_the_open(self, fighter: Fighter) -> bool:
        encounter = self.encounter
        if (enemy := field.nearest_enemy(encounter, fighter)) is None:
            return False
        gap, close = field.distance(fighter, enemy), encounter.tables.field.close
        if gap > close and self._saves_its_strength(fighter, enemy, gap):
            return False
        arms, held, orders = self._kit(fighter)
        armed = bool(held and held.name != UNARMED)
        # One who advances throws when it is close or has moved, and uses a bow only if it must.
        shoots = orders != "advance" or (
            (gap <= close or encounter.moved) and arms and (arms.use == "thrown" or not armed)
        )
        if arms and arms.reloads and shot.is_reloading(fighter):
            if gap > close and orders != "advance":
                return False
        elif arms and shoots and self._shoot(fighter, arms, enemy, max(gap, close)):
            return True
        if gap <= close:
            in_time = bool(held and endurance.has_blow_with(encounter, fighter, held))
            return (
                in_time
                and (armed or not arms or arms.use == "thrown")
                and self._strike(fighter, close)
            )
        in_vain = not arms or gap <= arms.range  # no missiles, or none but unsafe shots
        if orders == "skirmish" and arms:
            return self._come_within_range(fighter, enemy, gap, arms)
        if orders == "advance" or (armed and in_vain and fighter.sheet.orders != "hold"):
            return self._advance(fighter, enemy, gap, arms)
        return False

    def _kit(self, fighter: Fighter) -> tuple[Arms | None, Arms | None, Orders]:
        """Its missile, its weapon for a blow, and its orders."""
        encounter, ammo = self.encounter, fighter.ammo
        stocked = tuple(map(bool, ammo.values())) if isinstance(ammo, dict) else ammo != 0
        key = (
            fighter.sheet,
            fighter.stopped,
            fighter.wielded,
            fighter.dropped,
            stocked,
            encounter.struck,
        )
        if (kit := self.plans.kits.get(key)) is None:
            arms, held = missile(encounter, fighter), usual(encounter, fighter, shot=False)
            kit = self.plans.kits[key] = arms, held, orders_of(encounter, fighter)
        return kit

    def _strike(self, fighter: Fighter, within: int) -> bool:
        if foe := self.targets.to_strike(fighter, within):
            attack.strike(self.referee, self._blow(fighter, foe))
        return bool(foe)

    def _shoot(self, fighter: Fighter, arms: Arms, enemy: Fighter, gap: int) -> bool:
        """At one of the nearest if it can, and never into a melee."""
        encounter, longest = self.encounter, arms.range
        if gap > longest or not endurance.has_blow_with(encounter, fighter, arms):
            return False
        mark = self.targets.to_shoot(fighter, longest, enemy)
        if mark is None or (arms.use == "thrown" and not self._worth_throwing(fighter, arms, mark)):
            return False
        group = encounter.round, fighter.place, fighter.sheet.side
        if group not in self._volleys_weighed and not encounter.struck and arms.use == "launched":
            self._volleys_weighed.add(group)
            asks = (
                self._habit(mark) != "never"
            )  # and nobody is asked about a shot that may not come
            single = (
                shot.plan(self.referee, [mark], _PLAIN) if asks else self._shot(fighter, mark, arms)
            )
            if together := better_volley(self.referee, single, self._will_volley):
                volley.loose(self.referee, together)
                return True
        shot.loose(self.referee, self._shot(fighter, mark, arms))
        return True

    def _worth_throwing(self, by: Fighter, arms: Arms, mark: Fighter, closer_by: int = 0) -> bool:
        """Javelins are few, so none is wasted on a long chance. Close by, any chance will do."""
        close = self.encounter.tables.field.close
        if (feet := field.distance(by, mark) - closer_by) <= close:
            return True
        left = by.missiles(arms.name)
        if left and by.sheet.orders == "hold" and (self._charge_in(by) or 0) > left:
            return False  # the enemy is coming, and will be nearer for each that it has
        shooter = self.encounter.game.shooter(self.encounter, by, arms, feet)
        return shooter.needs(mark, False, (), shooter.distance()).chance() >= _A_LONG_CHANCE

    def _will_volley(self, fighter: Fighter) -> bool:
        """Players choose for themselves, and the rest join only if they would shoot anyway."""
        encounter = self.encounter
        if fighter.sheet.pc or fighter.fleeing or not endurance.has_turn_unused(encounter, fighter):
            return False
        arms, _, orders = self._kit(fighter)
        if not arms or orders in ("advance", "flee"):
            return False
        enemy = field.nearest_enemy(encounter, fighter) if _is_tiring(fighter) else None
        spared = enemy and self._saves_its_strength(fighter, enemy, field.distance(fighter, enemy))
        return not (spared or morale.is_due(encounter, fighter))

    def _advance(self, fighter: Fighter, enemy: Fighter, gap: int, arms: Arms | None) -> bool:
        """Charge if it can; else run, or go half as far if that leaves it something to throw at."""
        encounter = self.encounter
        if encounter.struck or encounter.moved:
            return False
        run = field.run(encounter, fighter)
        if gap <= (reach := field.charge_reach(encounter, fighter)):
            return self._strike(fighter, min(reach, gap + encounter.tables.field.close))
        throws = arms and arms.use == "thrown" and not _is_tiring(fighter)
        if throws and arms:
            short = field.short_move(encounter, fighter)
            mark = self.targets.to_shoot(fighter, arms.range + short)
            if mark and self._worth_throwing(fighter, arms, mark, closer_by=short):
                run = short
        if feet := min(run, gap - encounter.tables.field.close):
            movement.walk(self.referee, fighter, feet * field.direction(fighter, enemy), "advances")
        return bool(feet)

    def _come_within_range(self, fighter: Fighter, enemy: Fighter, gap: int, arms: Arms) -> bool:
        """A skirmisher with nothing to shoot at draws nearer, but not into the enemy's reach."""
        encounter = self.encounter
        room = gap - movement.reach(encounter, enemy) - 1
        if encounter.struck or encounter.moved or room <= 0 or enemy.melee:
            return False
        short = field.short_move(encounter, fighter)
        if feet := min(room, short if gap - short <= arms.range else field.run(encounter, fighter)):
            movement.walk(self.referee, fighter, feet * field.direction(fighter, enemy), "advances")
        return bool(feet)

    def _fall_back(self, fighter: Fighter) -> None:
        """A skirmisher who could be charged goes half a run and shoots, or all of it if it must."""
        encounter = self.encounter
        enemy = field.nearest_enemy(encounter, fighter)
        if not (enemy and missile(encounter, fighter)):
            return
        reach = movement.reach(encounter, enemy)
        short, run = reach + 1 - field.distance(fighter, enemy), field.run(encounter, fighter)
        with_a_shot = field.short_move(encounter, fighter)
        if short > 0 and (feet := run if with_a_shot < short <= run else with_a_shot):
            movement.walk(
                self.referee, fighter, -feet * field.direction(fighter, enemy), "falls-back"
            )

    def _charge_in(self, fighter: Fighter) -> int | None:
        """In how many turns the nearest enemy will charge it; None if that one is not coming."""
        encounter = self.encounter
        enemy = field.nearest_enemy(encounter, fighter)
        if not enemy or enemy.melee or orders_of(encounter, enemy) != "advance":
            return None
        gap = field.distance(fighter, enemy)
        return (
            movement.turns_away(encounter, enemy, gap)
            if gap > encounter.tables.field.close
            else None
        )

    def _saves_its_strength(self, fighter: Fighter, enemy: Fighter, gap: int) -> bool:
        """Whether to do nothing now, so as not to meet the enemy spent."""
        encounter, left = self.encounter, fighter.blows_left
        if left > _FEW_BLOWS or left == fighter.figures.blows or encounter.struck:
            return False
        charged_in = self._charge_in(fighter)
        if orders_of(encounter, fighter) != "advance":
            return charged_in is not None and left <= charged_in <= encounter.tables.rest_turns
        return (movement.turns_away(encounter, fighter, gap) or _FAR) >= _FAR and charged_in != 1

    def declared(self, plan: Callable[[Referee, T, Choices], A], target: T, choices: Choices) -> A:
        """The blow or shot, once its target has chosen whether to avoid it."""
        referee = self.referee
        plain = plan(referee, target, choices)
        needs, victim = plain.first, plain.first.target
        habit = self._habit(victim)
        if habit == "never" or endurance.unable(victim):
            return plain
        avoided = plan(referee, target, replace(choices, avoid=True))
        if habit == "always":
            return avoided
        if avoided.first.hits_from <= needs.hits_from:
            return plain
        answer = referee.dice.avoids(
            Threat(
                needs.by, victim, plain.arms.name, needs.needed, avoided.first.needed, referee.story
            )
        )
        if not isinstance(answer, bool):
            sheet = replace(victim.sheet, avoids=answer)
            referee.emit(SheetChanged(victim.handle, sheet, victim.figures))
            referee.tell(Told("edited", (victim.handle,), f"avoids={answer}"))
        return avoided if answer in (True, "always") else plain
