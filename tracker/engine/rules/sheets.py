"""Writing on a fighter's sheet, and keeping the rest of it in step."""

from typing import Any

from msgspec.structs import asdict, replace

from tracker.engine.errors import Forbidden
from tracker.engine.formula import Formula
from tracker.engine.model.events import (
    AimChanged,
    EnduranceChanged,
    SheetChanged,
    SuppliesChanged,
    TablesCopied,
)
from tracker.engine.model.fields import PRESENT, Values
from tracker.engine.model.fighter import FIRST_RANGE, Fighter, Sheet, Status, usual_side
from tracker.engine.model.reports import Told
from tracker.engine.model.tables import UNARMED, Tables
from tracker.engine.rules import melees
from tracker.engine.rules.dice import Dice, roll_formula
from tracker.engine.rules.figures import derive
from tracker.engine.rules.referee import Referee
from tracker.engine.rules.wounds import set_health

_BLANK = asdict(Sheet(""))


def filled_in(sheet: Sheet, values: Values, dice: Dice) -> Sheet:
    """The sheet with these values on it, and any dice among them rolled."""
    changes: dict[str, Any] = {}
    characteristics = dict(sheet.characteristics)
    for attribute, value in values.items():
        if isinstance(value, Formula):
            value, _ = roll_formula(value, dice)
        if attribute in _BLANK:
            changes[attribute] = _BLANK[attribute] if value is None else value
        elif value is None:
            characteristics.pop(attribute, None)
        elif attribute not in PRESENT:
            characteristics[attribute] = value
    untold = "side" not in values and sheet.side == usual_side(sheet.pc)
    if untold or ("side" in values and values["side"] is None):
        changes["side"] = usual_side(changes.get("pc", sheet.pc))
    if values.get("thn"):
        changes["thn"] = sheet.thn | values["thn"]
    if not changes.get("name", sheet.name):
        raise Forbidden("A fighter needs a name.")
    return replace(sheet, characteristics=characteristics, **changes)


def copy_entries(referee: Referee, tables: Tables, sheet: Sheet) -> None:
    """Copy into the fight whatever this sheet uses that the fight does not have yet."""
    had = referee.encounter.copied
    weapons = {UNARMED, *sheet.weapons}
    known = tables.overlaid(had) if had and not weapons <= tables.weapons.keys() else tables
    used: dict[str, set[str]] = {
        "weapons": weapons,
        "types": {"thrown", *(known.weapons[name].type for name in weapons)},
        "armour": set(sheet.armour),
        "classes": {sheet.fighter_class} if sheet.fighter_class else set(),
        "bodies": {sheet.body},
        "sizes": set(tables.sizes),
        "conditions": set(),
    }
    new = {
        table: {
            name: getattr(tables, table)[name]
            for name in sorted(names.difference(getattr(had, table) if had else ()))
        }
        for table, names in used.items()
    }
    if any(new.values()):
        referee.emit(TablesCopied(replace(had or tables, **new)))


def rewrite(referee: Referee, fighter: Fighter, sheet: Sheet) -> None:
    """Give it a new sheet. What it has lost stays lost, and only first-strike= ends a swap."""
    tables = referee.encounter.tables
    old, old_power = fighter.figures, fighter.sheet.power
    figures = derive(sheet, tables, old.rank[2])
    swapped = old.rank != derive(fighter.sheet, tables, old.rank[2]).rank
    if swapped and sheet.first_strike == fighter.sheet.first_strike:
        figures = replace(figures, rank=old.rank)
    if (sheet, figures) != (fighter.sheet, old):
        referee.emit(SheetChanged(fighter.handle, sheet, figures))
    life = max(fighter.life + figures.life - old.life, 0) if fighter.life else 0
    set_health(referee, fighter, life, fighter.wounds)
    if sheet.power != old_power:
        power = max(fighter.power + sheet.power - old_power, 0)
        referee.emit(SuppliesChanged(fighter.handle, power, fighter.ammo))
    if figures.blows != old.blows and fighter.blows_left:
        # At least one is left, since an edit must not start a rest.
        blows = max(fighter.blows_left + figures.blows - old.blows, 1)
        referee.emit(EnduranceChanged(fighter.handle, blows, fighter.rest_left))
    melees.end_if_decided(referee, fighter.melee)


def correct(referee: Referee, fighter: Fighter, values: Values) -> None:
    """Set the present figures that the values name."""
    handle, figures = fighter.handle, fighter.figures

    def left(name: str, full: int) -> int:
        value: int | None = values[f"{name}_left"]
        if value is not None and value > full:
            raise Forbidden(f"{name}-left={value} is more than {fighter.name}'s full {full}.")
        return full if value is None else value

    if "life_left" in values:
        set_health(referee, fighter, left("life", figures.life), fighter.wounds)
    if "power_left" in values:
        referee.emit(SuppliesChanged(handle, left("power", fighter.sheet.power), fighter.ammo))
    if "blows_left" in values:
        blows = left("blows", figures.blows)
        owed = fighter.rest_left or referee.encounter.tables.basics.rest_turns
        referee.emit(EnduranceChanged(handle, blows, 0 if blows else owed))
    if "ammo" in values:
        referee.emit(SuppliesChanged(handle, fighter.power, values["ammo"]))
    if "range" in values:
        referee.emit(AimChanged(handle, fighter.foe, values["range"] or FIRST_RANGE))


def edit(referee: Referee, who: list[Fighter], values: Values, tables: Tables, said: str) -> None:
    if "handle" in values:
        raise Forbidden("A handle never changes, so as= cannot be set.")
    if not values.get("hidden", True) and any(fighter.sheet.hidden for fighter in who):
        raise Forbidden("Only 'reveal' shows a hidden fighter to the players.")
    referee.tell(Told("edited", tuple(fighter.handle for fighter in who), said))
    for fighter in who:
        status = fighter.status
        sheet = filled_in(fighter.sheet, values, referee.dice)
        copy_entries(referee, tables, sheet)
        rewrite(referee, fighter, sheet)
        correct(referee, fighter, values)
        _tell_if_changed(referee, fighter, status)


def _tell_if_changed(referee: Referee, fighter: Fighter, status: Status) -> None:
    if fighter.status != status:
        referee.tell(Told("became", (fighter.handle,), fighter.status))


def reload(referee: Referee, tables: Tables) -> None:
    """Bring in today's version of each entry that the fight uses."""
    had = referee.encounter.copied
    if had is None:
        raise Forbidden("The fight has no fighters yet, so it uses no tables.")
    newer = {
        table: {name: entry for name, entry in getattr(tables, table).items() if name in used}
        for table, used in asdict(had).items()
        if isinstance(used, dict)
    }
    referee.emit(
        TablesCopied(replace(tables, **(newer | {"types": tables.types, "sizes": tables.sizes})))
    )
    referee.tell(Told("reloaded"))
    for fighter in referee.encounter.fighters:
        status = fighter.status
        rewrite(referee, fighter, fighter.sheet)
        _tell_if_changed(referee, fighter, status)
