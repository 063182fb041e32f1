"""Which weapon a fighter uses, and what it is worth in that fighter's hands."""

from functools import lru_cache

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.errors import Forbidden
from tracker.engine.model.encounter import Encounter, Rulebook
from tracker.engine.model.fields import entry_named
from tracker.engine.model.fighter import AVERAGE, Fighter, Sheet
from tracker.engine.model.reports import Terms
from tracker.engine.model.tables import UNARMED, Body, Tables, Weapon, WeaponType
from tracker.engine.rules.figures import skill_bonus, tens
from tracker.engine.rules.referee import Referee
from tracker.engine.words import listing, matches

# The uses of weapon types that suit, best first: a swordsman with a javelin fences with the sword.
_FOR_BLOWS = (("hand", "natural"), ("thrown",))
_FOR_SHOTS = (("launched", "thrown"), ("hand", "natural"))
_Grip = tuple[str | None, tuple[str, ...], tuple[str, ...]]  # wielded, dropped, and out of missiles


class Arms(Struct, frozen=True):
    """A weapon in one fighter's hands."""

    name: str
    weapon: Weapon
    use: str
    thn: Terms
    damage: Terms


class NamedWeapon(Struct, frozen=True):
    """A weapon as the GM typed it, with the tables in which to find one that is not carried."""

    word: str
    tables: Tables


def arms(
    rulebook: Rulebook, sheet: Sheet, name: str, shot: bool, tables: Tables | None = None
) -> Arms:
    """A weapon with its THN and damage for this sheet. A thrown spear counts as a thrown weapon."""
    tables = tables or rulebook.tables
    weapon = tables.weapons[name]
    type_ = tables.types[weapon.type]
    counted_as = tables.types["thrown"] if shot and type_.use == "hand" else type_
    strength = tens(sheet.characteristic("strength")) if type_.strength else 0
    damage = (name, weapon.bonus), ("strength", strength)
    thn = _thn(rulebook, sheet, name, counted_as)
    return Arms(name, weapon, type_.use, thn, tuple(term for term in damage if term[1]))


def _thn(rulebook: Rulebook, sheet: Sheet, name: str, type_: WeaponType) -> Terms:
    tables = rulebook.tables
    if name in sheet.thn:
        return ((name, sheet.thn[name]),)
    allowed = tables.classes[sheet.fighter_class].weapons if sheet.fighter_class else ()
    if allowed and name not in allowed and type_.use != "natural":
        basics = tables.basics
        return (name, basics.thn), ("not allowed", basics.thn_not_allowed - basics.thn)
    terms = [(name, tables.basics.thn)]
    for counted in ("skill",) if rulebook.house.basic else type_.counts:
        value = sheet.characteristic(counted)
        if counted == "skill":
            bonus = skill_bonus(sheet, tables)
        elif value > AVERAGE and counted in type_.rates:
            bonus = (value - AVERAGE) // type_.rates[counted]
        else:
            bonus = tens(value)
        if bonus:
            terms.append((counted, -bonus))
    return tuple(terms)


def lost_uses(body: Body, stopped: tuple[str, ...]) -> set[str]:
    """What the stopped locations served for."""
    return {body.location_of(part).serves for part in stopped}


def _hands(body: Body, stopped: tuple[str, ...]) -> int:
    return len({"left-grip", "right-grip"} - lost_uses(body, stopped))


def suitable(rulebook: Rulebook, sheet: Sheet, shot: bool) -> list[Arms]:
    """The weapons that it carries for blows or for shots, the default first."""
    carried = [arms(rulebook, sheet, name, shot) for name in sheet.weapons]
    return [
        each
        for uses in (_FOR_SHOTS if shot else _FOR_BLOWS)
        for each in carried
        if each.use in uses and (each.weapon.range or not shot)
    ]


def usual(encounter: Encounter, fighter: Fighter, shot: bool) -> Arms | None:
    """What it has wielded, or else the first weapon that suits and that it can hold and use.

    For a blow, fists will do.
    """
    spent: tuple[str, ...] = ()
    if shot and isinstance(fighter.ammo, dict):
        spent = tuple(name for name, left in fighter.ammo.items() if not left)
    grip = fighter.wielded, fighter.dropped, spent
    return _first_held(encounter.rulebook, fighter.sheet, fighter.stopped, grip, shot)


@lru_cache(maxsize=4 * limits.FIGHTERS)
def _first_held(
    rulebook: Rulebook, sheet: Sheet, stopped: tuple[str, ...], grip: _Grip, shot: bool
) -> Arms | None:
    wielded, dropped, spent = grip
    hands = _hands(rulebook.tables.bodies[sheet.body], stopped)
    held = [
        each
        for each in suitable(rulebook, sheet, shot)
        if each.weapon.hands <= hands and each.name not in dropped
    ]
    if not shot:
        held.append(arms(rulebook, sheet, UNARMED, shot))

    def order(each: Arms) -> tuple[bool, bool]:
        # A spear in hand is for blows, and does not put the bow away.
        return each.name in spent, each.name != wielded or (shot and each.use == "hand")

    return min(held, key=order, default=None)


def carried_weapon(referee: Referee, fighter: Fighter, named: NamedWeapon) -> str:
    own = dict.fromkeys((*fighter.sheet.weapons, UNARMED))
    name = entry_named(
        named.word, own if matches(named.word, own) else named.tables.weapons, "weapon"
    )
    if name not in own:
        referee.forbid(f"{fighter.name} carries no {name}, only {listing(own)}")
    return name


def choose(referee: Referee, fighter: Fighter, named: NamedWeapon | None, shot: bool) -> Arms:
    """The weapon that the GM named, or the usual one."""
    encounter, sheet = referee.encounter, fighter.sheet
    if named is None:
        if chosen := usual(encounter, fighter, shot):
            return chosen
        if not (carried := suitable(encounter.rulebook, sheet, shot)):
            raise Forbidden(f"{fighter.name} has no missile weapon.")
        chosen = carried[0]
    else:
        chosen = arms(
            encounter.rulebook, sheet, carried_weapon(referee, fighter, named), shot, named.tables
        )
    if shot and not chosen.weapon.range:
        raise Forbidden(f"The {chosen.name} is not a missile weapon.")
    if not shot and chosen.use == "launched":
        referee.forbid(f"The {chosen.name} is for shooting, not for blows")
    if chosen.name in fighter.dropped:
        referee.forbid(f"{fighter.name} has dropped the {chosen.name}; 'wield' picks it up")
    check_hands(referee, fighter, chosen)
    return chosen


def check_hands(referee: Referee, fighter: Fighter, chosen: Arms) -> None:
    encounter = referee.encounter
    if chosen.weapon.hands > _hands(encounter.body(fighter), fighter.stopped):
        needs = "both hands" if chosen.weapon.hands == 2 else "a hand"
        referee.forbid(f"The {chosen.name} needs {needs}, and {fighter.name} has a hand out of use")
