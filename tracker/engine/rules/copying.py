"""A fight's own copy of the table entries that it uses, so that no later edit changes it."""

from msgspec.structs import asdict, replace

from tracker.engine.errors import Forbidden
from tracker.engine.model.events import TablesCopied
from tracker.engine.model.fighter import Sheet
from tracker.engine.model.tables import UNARMED, Tables
from tracker.engine.rules.referee import Referee


def copy_entries(referee: Referee, tables: Tables, sheet: Sheet) -> None:
    """Copy into the fight whatever this sheet uses that the fight does not have yet."""
    had = referee.encounter.rulebook.copied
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


def copy_again(referee: Referee, tables: Tables) -> None:
    """Take today's version of each entry that the fight uses."""
    had = referee.encounter.rulebook.copied
    if had is None:
        raise Forbidden("The fight has no fighters yet, so it uses no tables.")
    newer = {
        table: {name: entry for name, entry in getattr(tables, table).items() if name in used}
        for table, used in asdict(had).items()
        if isinstance(used, dict)
    }
    newer |= {"types": tables.types, "sizes": tables.sizes}
    referee.emit(TablesCopied(replace(tables, **newer)))
