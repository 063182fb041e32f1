"""The figures that follow from a sheet."""

from collections import Counter
from collections.abc import Iterable

from tracker.engine import limits
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fighter import AVERAGE, Fighter, Figures, Sheet
from tracker.engine.model.tables import ARMOUR_CLASSES, ArmourClass, Tables


def toward_zero(number: int, divisor: int) -> int:
    return number // divisor if number >= 0 else -(-number // divisor)


def tens(value: int) -> int:
    """The whole tens by which a characteristic differs from the average."""
    return toward_zero(value - AVERAGE, 10)


def skill_bonus(sheet: Sheet, tables: Tables) -> int:
    """Skill counts only where combat is the class's Prime Ability."""
    prime = sheet.fighter_class is not None and tables.classes[sheet.fighter_class].prime
    return tens(sheet.characteristic("skill")) if prime else 0


def cmf(encounter: Encounter, sheet: Sheet) -> int:
    """The Combined Modifier Figure, which avoiding adds to the attacker's THN."""
    figure = sheet.cmf
    if figure is None:
        figure = tens(sheet.characteristic("strength")) + skill_bonus(sheet, encounter.tables)
    return max(figure, 0) if encounter.house.positive_cmf else figure


def armour_class(tables: Tables, fighters: Iterable[Fighter]) -> ArmourClass:
    """The commonest among them, or the heavier of two as common. Each has its heaviest piece's."""
    weights: Counter[int] = Counter()
    for worn, count in Counter(each.sheet.armour for each in fighters).items():
        classes = (ARMOUR_CLASSES.index(tables.armour[name].volley) for name in worn)
        weights[max(classes, default=0)] += count
    return ARMOUR_CLASSES[max(weights, key=lambda weight: (weights[weight], weight))]


def derive(sheet: Sheet, tables: Tables, serial: int) -> Figures:
    """A figure typed from a paper sheet stands in place of its formula."""
    speed, courage = sheet.characteristic("speed"), sheet.characteristic("courage")
    first_strike = speed + courage if sheet.first_strike is None else sheet.first_strike
    return Figures(
        life=sheet.life or min(sum(map(sheet.characteristic, tables.basics.life)), limits.NUMBER),
        first_strike=first_strike,
        blows=sheet.blows or (sheet.characteristic("endurance") + 9) // 10 + courage // 20,
        blows_a_turn=1 + max(speed - AVERAGE, 0) // 25,
        pips=sheet.pips or _pips(sheet.size, tables),
        rank=(-first_strike, -speed, serial),
    )


def _pips(size: int, tables: Tables) -> int:
    """Those of the nearest named size; of two as near, the smaller."""
    return min((abs(entry.size - size), entry.pips) for entry in tables.sizes.values())[1]
