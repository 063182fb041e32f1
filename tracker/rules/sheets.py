"""Writing on a fighter's sheet, and keeping the rest of it in step."""

from typing import Any

from msgspec.structs import asdict, replace

from tracker.model.errors import Forbidden
from tracker.model.events import Aimed, Copied, Edited, Supplied, Tired
from tracker.model.fields import PRESENT, Values
from tracker.model.fighter import FIRST_RANGE, Fighter, Sheet, Status, usual_side
from tracker.model.formula import Formula
from tracker.model.reports import Told
from tracker.model.tables import UNARMED, Tables
from tracker.rules import melees
from tracker.rules.dice import Dice, roll_formula
from tracker.rules.figures import derive
from tracker.rules.play import Play
from tracker.rules.wounds import set_health

_BLANK = asdict(Sheet(""))


def filled_in(sheet: Sheet, values: Values, dice: Dice) -> Sheet:
    """The sheet with these values on it, and any dice among them rolled."""
    changes: dict[str, Any] = {}
    characteristics = dict(sheet.characteristics)
    for attribute, value in values.items():
        if isinstance(value, Formula):
            value = value.constant + sum(roll_formula(value, dice))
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


def copy_entries(play: Play, tables: Tables, sheet: Sheet) -> None:
    """Copy into the fight whatever this sheet uses that the fight does not have yet."""
    had = play.encounter.copied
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
        play.emit(Copied(replace(had or tables, **new)))


def rewrite(play: Play, fighter: Fighter, sheet: Sheet) -> None:
    """Give it a new sheet. What it has lost stays lost, and only first-strike= ends a swap."""
    tables = play.encounter.tables
    old, old_power = fighter.figures, fighter.sheet.power
    figures = derive(sheet, tables, old.rank[2])
    swapped = old.rank != derive(fighter.sheet, tables, old.rank[2]).rank
    if swapped and sheet.first_strike == fighter.sheet.first_strike:
        figures = replace(figures, rank=old.rank)
    if (sheet, figures) != (fighter.sheet, old):
        play.emit(Edited(fighter.handle, sheet, figures))
    life = max(fighter.life + figures.life - old.life, 0) if fighter.life else 0
    set_health(play, fighter, life, fighter.wounds)
    if sheet.power != old_power:
        power = max(fighter.power + sheet.power - old_power, 0)
        play.emit(Supplied(fighter.handle, power, fighter.ammo))
    if figures.blows != old.blows and fighter.blows_left:
        # At least one is left, since an edit must not start a rest.
        blows = max(fighter.blows_left + figures.blows - old.blows, 1)
        play.emit(Tired(fighter.handle, blows, fighter.rest_left))
    melees.end_if_decided(play, fighter.melee)


def correct(play: Play, fighter: Fighter, values: Values) -> None:
    """Set the present figures that the values name."""
    handle, figures = fighter.handle, fighter.figures

    def left(name: str, full: int) -> int:
        value: int | None = values[f"{name}_left"]
        if value is not None and value > full:
            raise Forbidden(f"{name}-left={value} is more than {fighter.name}'s full {full}.")
        return full if value is None else value

    if "life_left" in values:
        set_health(play, fighter, left("life", figures.life), fighter.wounds)
    if "power_left" in values:
        play.emit(Supplied(handle, left("power", fighter.sheet.power), fighter.ammo))
    if "blows_left" in values:
        blows = left("blows", figures.blows)
        owed = fighter.rest_left or play.encounter.tables.basics.rest_turns
        play.emit(Tired(handle, blows, 0 if blows else owed))
    if "ammo" in values:
        play.emit(Supplied(handle, fighter.power, values["ammo"]))
    if "range" in values:
        play.emit(Aimed(handle, fighter.foe, values["range"] or FIRST_RANGE))


def edit(play: Play, who: list[Fighter], values: Values, tables: Tables, said: str) -> None:
    if "handle" in values:
        raise Forbidden("A handle never changes, so as= cannot be set.")
    if not values.get("hidden", True) and any(fighter.sheet.hidden for fighter in who):
        raise Forbidden("Only 'reveal' shows a hidden fighter to the players.")
    play.tell(Told("edited", tuple(fighter.handle for fighter in who), said))
    for fighter in who:
        status = fighter.status
        sheet = filled_in(fighter.sheet, values, play.dice)
        copy_entries(play, tables, sheet)
        rewrite(play, fighter, sheet)
        correct(play, fighter, values)
        _tell_if_changed(play, fighter, status)


def _tell_if_changed(play: Play, fighter: Fighter, status: Status) -> None:
    if fighter.status != status:
        play.tell(Told("became", (fighter.handle,), fighter.status))


def reload(play: Play, tables: Tables) -> None:
    """Bring in today's version of each entry that the fight uses."""
    had = play.encounter.copied
    if had is None:
        raise Forbidden("The fight has no fighters yet, so it uses no tables.")
    newer = {
        table: {name: entry for name, entry in getattr(tables, table).items() if name in used}
        for table, used in asdict(had).items()
        if isinstance(used, dict)
    }
    play.emit(Copied(replace(tables, **(newer | {"types": tables.types, "sizes": tables.sizes}))))
    play.tell(Told("reloaded"))
    for fighter in play.encounter.fighters:
        status = fighter.status
        rewrite(play, fighter, fighter.sheet)
        _tell_if_changed(play, fighter, status)
