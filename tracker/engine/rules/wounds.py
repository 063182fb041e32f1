"""Where a blow lands, what it does, and what stops working."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import lru_cache
from itertools import filterfalse

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.amounts import Amount
from tracker.engine.model.encounter import Encounter, Rulebook
from tracker.engine.model.events import HealthChanged, ScheduleChanged
from tracker.engine.model.fighter import Fighter, Status
from tracker.engine.model.reports import Damaged, Terms, Told, Wound
from tracker.engine.model.tables import Body
from tracker.engine.rules import melees
from tracker.engine.rules.arms import Arms
from tracker.engine.rules.dice import Ask, Dice
from tracker.engine.rules.measures import measured
from tracker.engine.rules.referee import Referee
from tracker.engine.rules.to_hit import total
from tracker.engine.words import pick


def part_struck(body: Body, stopped: tuple[str, ...], location: str) -> str:
    """Where digits go unnumbered, the first that still works."""
    if digits := body.digits.get(location):
        return next(filterfalse(stopped.__contains__, digits), digits[0])
    return location


def named_part(encounter: Encounter, fighter: Fighter, word: str) -> str:
    """The location that the GM typed. A digit's number is needed only to single it out."""
    body = encounter.body(fighter)
    choices = body.parts if word[-1:].isdigit() else body.locations
    return pick(word, choices, f"location of {fighter.name}")


def part_named(encounter: Encounter, fighter: Fighter, word: str | None) -> str | None:
    """The very part that damage at a typed location falls on."""
    body = encounter.body(fighter)
    return word and part_struck(body, fighter.stopped, named_part(encounter, fighter, word))


def roll_location(
    body: Body,
    stopped: tuple[str, ...],
    dice: Dice,
    by: Fighter | None = None,
    about: tuple[Fighter, ...] = (),
) -> str:
    starts, names = body.by_roll
    face = dice.roll(Ask("location", 100, starts, by, about))
    return part_struck(body, stopped, names[bisect_right(starts, face) - 1])


@lru_cache(maxsize=1024)
def protection(
    rulebook: Rulebook, body: str, worn: tuple[str, ...]
) -> Mapping[str, tuple[str, int]]:
    """The term that each part adds to a blow's damage: its best armour, or the lack of any."""
    tables = rulebook.tables
    exposed = not worn or rulebook.house.bare_location
    bare = "unarmoured", tables.basics.unarmoured_damage if exposed else 0
    terms = dict.fromkeys(tables.bodies[body].parts, bare)
    for name in sorted(worn, key=lambda name: tables.armour[name].takes_off):
        piece = tables.armour[name]
        for part, location in tables.bodies[body].parts.items():
            if location in piece.covers or "all" in piece.covers:
                terms[part] = name, -piece.takes_off
    return terms


class Harm(Struct, frozen=True):
    """What a weapon does to one part, given the margin by which it hits."""

    terms: Terms
    bonus: int
    most: int

    def damage(self, margin: int) -> int:
        damage = margin + self.bonus
        return 0 if damage < 0 else damage if damage < self.most else self.most


def harm(encounter: Encounter, arms: Arms, target: Fighter, part: str) -> Harm:
    armour = protection(encounter.rulebook, target.sheet.body, target.sheet.armour)[part]
    terms = (*arms.damage, armour) if armour[1] else arms.damage
    most = limits.NUMBER
    if encounter.house.location_cap and (limit := encounter.body(target).limits[part]):
        most = max(limit - target.wounds.get(part, 0), 0)
    return Harm(terms, total(terms), most)


def status_with(
    encounter: Encounter, fighter: Fighter, life: int, stopped: tuple[str, ...]
) -> Status:
    if not life:
        return "dead"
    if life <= encounter.tables.basics.unconscious_at < fighter.figures.life:
        return "unconscious"
    if stopped and not encounter.body(fighter).wits.isdisjoint(stopped):
        return "unconscious"
    return "standing"


def _stops(body: Body, part: str, wound: int) -> bool:
    return 0 < body.limits[part] <= wound


def after_damage(
    encounter: Encounter, fighter: Fighter, part: str | None, damage: int
) -> HealthChanged:
    """How it would stand after that much damage."""
    life = (
        0 if damage >= fighter.life or (damage and fighter.sheet.minion) else fighter.life - damage
    )
    wounds, stopped = fighter.wounds, fighter.stopped
    if part and damage:
        wound = wounds.get(part, 0) + damage
        wounds = {**wounds, part: wound if wound < limits.NUMBER else limits.NUMBER}
        if part not in stopped and _stops(encounter.body(fighter), part, wound):
            stopped += (part,)
    status = status_with(encounter, fighter, life, stopped)
    return HealthChanged(fighter.handle, life, wounds, stopped, status)


def set_health(
    referee: Referee,
    fighter: Fighter,
    life: int,
    wounds: dict[str, int],
    overdrawn: int | None = None,
) -> None:
    """Give it this life and those of these wounds that its body has, with all that follows."""
    body = referee.encounter.body(fighter)
    wounds = {part: wound for part, wound in wounds.items() if wound and part in body.parts}
    stopped = tuple(part for part, wound in wounds.items() if _stops(body, part, wound))
    status = status_with(referee.encounter, fighter, life, stopped)
    had = fighter.life, fighter.wounds, set(fighter.stopped), fighter.status, fighter.life_overdrawn
    if (life, wounds, set(stopped), status, overdrawn) != had:
        _become(
            referee,
            fighter,
            HealthChanged(fighter.handle, life, wounds, stopped, status, overdrawn),
        )


def _become(referee: Referee, fighter: Fighter, hurt: HealthChanged) -> None:
    was = fighter.status
    referee.emit(hurt)
    if not fighter.standing:
        melees.drop_out(referee, fighter)
    if was == "dead" and hurt.status != "dead":
        take_place(referee, fighter)


def take_place(referee: Referee, fighter: Fighter) -> None:
    """One who comes into the order ahead of the active fighter first acts next round."""
    encounter = referee.encounter
    active = encounter.active
    if active and fighter.turned < encounter.round and fighter.figures.rank < active.figures.rank:
        referee.emit(ScheduleChanged(fighter.handle, encounter.round, False))


def inflict(
    referee: Referee, fighter: Fighter, part: str | None, damage: int, terms: Terms = ()
) -> Wound:
    hurt = after_damage(referee.encounter, fighter, part, damage)
    stops = hurt.stopped != fighter.stopped
    falls = hurt.status if hurt.status != fighter.status else None
    if damage:
        _become(referee, fighter, hurt)
    return Wound(fighter.handle, part, terms, damage, hurt.life, stops, falls)


def wound(referee: Referee, arms: Arms, target: Fighter, part: str, margin: int) -> Wound:
    """Deal a hit."""
    dealt = harm(referee.encounter, arms, target, part)
    return inflict(referee, target, part, dealt.damage(margin), (("margin", margin), *dealt.terms))


def slay(referee: Referee, fighter: Fighter) -> Wound:
    return inflict(referee, fighter, None, fighter.life)


def living(referee: Referee, who: list[Fighter]) -> list[Fighter]:
    """Those of a set who are not dead, nor yet to arrive. If all are dead, it has to be forced."""
    who = [fighter for fighter in who if fighter.presence != "coming"] or who
    alive = [fighter for fighter in who if fighter.status != "dead"]
    if not alive:
        referee.forbid(f"{who[0].name} is dead" if len(who) == 1 else "They are all dead")
    return alive or who


def damage(referee: Referee, who: list[Fighter], amount: Amount, at: str | None = None) -> None:
    """The GM's own damage is taken as typed: armour plays no part."""
    encounter = referee.encounter
    parts = {each: part_named(encounter, each, at) for each in living(referee, who)}
    measure = measured(referee, amount, "damage", about=list(parts))
    for fighter, part in parts.items():
        referee.tell(Damaged(inflict(referee, fighter, part, measure.of(fighter)), None))


def kill(referee: Referee, who: list[Fighter]) -> None:
    doomed = living(referee, who)
    for fighter in doomed:
        slay(referee, fighter)
    referee.tell(Told("killed", tuple(fighter.handle for fighter in doomed)))
