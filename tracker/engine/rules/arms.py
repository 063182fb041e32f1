"""Which weapon a fighter uses, and what it is worth in that fighter's hands."""

from msgspec import Struct

from tracker.engine.errors import Forbidden
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fighter import AVERAGE, Fighter
from tracker.engine.model.reports import Terms
from tracker.engine.model.tables import UNARMED, Tables, Weapon, WeaponType
from tracker.engine.rules.figures import skill_bonus, tens
from tracker.engine.rules.referee import Referee
from tracker.engine.words import listing, matches, pick

# The uses of weapon types that suit, best first: a swordsman with a javelin fences with the sword.
_FOR_BLOWS = (("hand", "natural"), ("thrown",))
_FOR_SHOTS = (("launched", "thrown"), ("hand", "natural"))


class Arms(Struct, frozen=True):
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
    encounter: Encounter, fighter: Fighter, name: str, shot: bool, tables: Tables | None = None
) -> Arms:
    """A hand weapon that is shot, such as a spear, has the THN of a thrown one."""
    tables = tables or encounter.tables
    weapon = tables.weapons[name]
    type_ = tables.types[weapon.type]
    counted_as = tables.types["thrown"] if shot and type_.use == "hand" else type_
    strength = tens(fighter.sheet.characteristic("strength")) if type_.strength else 0
    damage = (name, weapon.bonus), ("strength", strength)
    thn = _thn(encounter, fighter, name, counted_as)
    return Arms(name, weapon, type_.use, thn, tuple(term for term in damage if term[1]))


def _thn(encounter: Encounter, fighter: Fighter, name: str, type_: WeaponType) -> Terms:
    sheet, tables = fighter.sheet, encounter.tables
    if name in sheet.thn:
        return ((name, sheet.thn[name]),)
    allowed = tables.classes[sheet.fighter_class].weapons if sheet.fighter_class else ()
    if allowed and name not in allowed and type_.use != "natural":
        basics = tables.basics
        return (name, basics.thn), ("not allowed", basics.thn_not_allowed - basics.thn)
    terms = [(name, tables.basics.thn)]
    for counted in ("skill",) if encounter.house.basic else type_.counts:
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


def lost_uses(encounter: Encounter, fighter: Fighter) -> set[str]:
    """What its stopped locations served for."""
    body = encounter.body(fighter)
    return {body.location_of(part).serves for part in fighter.stopped}


def _hands(encounter: Encounter, fighter: Fighter) -> int:
    return len({"left-grip", "right-grip"} - lost_uses(encounter, fighter))


def suitable(encounter: Encounter, fighter: Fighter, shot: bool) -> list[Arms]:
    """The weapons that it carries for blows or for shots, the default first."""
    carried = [arms(encounter, fighter, name, shot) for name in fighter.sheet.weapons]
    return [
        each
        for uses in (_FOR_SHOTS if shot else _FOR_BLOWS)
        for each in carried
        if each.use in uses and (each.weapon.range or not shot)
    ]


def usual(encounter: Encounter, fighter: Fighter, shot: bool) -> Arms | None:
    """The first weapon that suits and that it can still hold. For a blow, fists will do."""
    key = shot, fighter.stopped
    if key not in fighter.memo:
        fighter.memo[key] = _first_held(encounter, fighter, shot)
    found: Arms | None = fighter.memo[key]
    return found


def _first_held(encounter: Encounter, fighter: Fighter, shot: bool) -> Arms | None:
    hands = _hands(encounter, fighter)
    for each in suitable(encounter, fighter, shot):
        if each.weapon.hands <= hands:
            return each
    return None if shot else arms(encounter, fighter, UNARMED, shot)


def _named(referee: Referee, fighter: Fighter, named: NamedWeapon) -> str:
    own = dict.fromkeys((*fighter.sheet.weapons, UNARMED))
    name = pick(named.word, own if matches(named.word, own) else named.tables.weapons, "weapon")
    if name not in own:
        referee.forbid(f"{fighter.name} carries no {name}, only {listing(own)}")
    return name


def choose(referee: Referee, fighter: Fighter, named: NamedWeapon | None, shot: bool) -> Arms:
    """The weapon that the GM named, or the usual one."""
    encounter = referee.encounter
    if named is None:
        if chosen := usual(encounter, fighter, shot):
            return chosen
        if not (carried := suitable(encounter, fighter, shot)):
            raise Forbidden(f"{fighter.name} has no missile weapon.")
        chosen = carried[0]
    else:
        chosen = arms(encounter, fighter, _named(referee, fighter, named), shot, named.tables)
    if shot and not chosen.weapon.range:
        raise Forbidden(f"The {chosen.name} is not a missile weapon.")
    if not shot and chosen.use == "launched":
        referee.forbid(f"The {chosen.name} is for shooting, not for blows")
    if chosen.weapon.hands > _hands(encounter, fighter):
        needs = "both hands" if chosen.weapon.hands == 2 else "a hand"
        referee.forbid(f"The {chosen.name} needs {needs}, and {fighter.name} has a hand out of use")
    return chosen
