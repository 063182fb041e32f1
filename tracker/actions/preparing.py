"""The tasks that bring fighters in and change them, from the library, rosters and other fights."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from tracker import files
from tracker.actions.action import Call, Desk, Result
from tracker.actions.combat import played
from tracker.config import library, locations
from tracker.config.library import LibraryEntry
from tracker.config.shelf import Shelf
from tracker.fight import Fight
from tracker.model.errors import Forbidden, Unreadable
from tracker.model.fields import (
    Template,
    Values,
    check_limits,
    dice_among,
    fields,
    within_limits,
    written,
    written_fields,
)
from tracker.model.fighter import Fighter, usual_side
from tracker.model.words import pick, proper_name, slug
from tracker.rules import muster, sheets
from tracker.views.lines import dim, line

_NOT_KEPT = ("name", "as", "squad", "hidden", "life-left", "power-left", "blows-left")
_SURELY_A_PREFIX = 3  # `add A` and `add Al` are names, though several entries begin so


def library_entry(desk: Desk, name: str, values: Values, literal: bool) -> LibraryEntry | None:
    """A quoted name, a player character's and one in the fight are never taken for a prefix."""
    entries, key = desk.shelf.library(), slug(name)
    if key in entries or literal or values.get("pc") or desk.fight.encounter.namesakes.get(key):
        return entries.get(key)
    found = [each for each in entries if each.startswith(key)]
    if len(found) == 1 or (found and len(key) >= _SURELY_A_PREFIX):
        return entries[pick(key, found, "library entry")]
    return None


def add(
    call: Call,
    name: str,
    count: int | None = None,
    values: Values | None = None,
    literal: bool = False,
) -> Result:
    name, values, tables = proper_name(name, "A name"), values or {}, call.desk.tables
    if entry := library_entry(call.desk, name, values, literal):
        template = Template(entry.values(tables) | values, count)
    else:
        average = not values.keys() >= set(tables.basics.life)
        template = Template({"name": name} | values, count, average)
    return _added(call, [template])


def _added(call: Call, templates: Iterable[Template]) -> Result:
    allowed = within_limits(templates)
    return played(call, partial(muster.add, templates=allowed, tables=call.desk.tables))


def set_fields(call: Call, who: list[Fighter], values: Values | None = None) -> Result:
    if not values:
        raise Unreadable("set needs a FIELD, such as str=70 or side=party.")
    tables = call.desk.tables
    check_limits(len(who), len(who) * dice_among(values))
    names = {field.attribute: name for name, field in fields(tables).items()}
    said = " ".join(f"{names[attribute]}={_as_typed(each)}" for attribute, each in values.items())
    return played(call, partial(sheets.edit, who=who, values=values, tables=tables, said=said))


def _as_typed(value: object) -> str:
    return "no" if value is False else written(value)


def import_roster(call: Call, path: Path) -> Result:
    from tracker.store.roster import read_roster  # most runs import nothing

    roster = read_roster(path, call.desk.tables)
    result = _added(call, roster.templates)
    result.warnings = roster.warnings
    return result


def bring_party(call: Call, path: Path | None = None) -> Result:
    here = call.desk.fight.path
    if path is None:
        others = [each for each in locations.saved_fights(here.parent) if each != here.resolve()]
        if not others:
            raise Forbidden("There is no other fight to bring the party from.")
        path = others[0]
    if files.exists(path) and path.samefile(here):
        raise Forbidden("That is this fight. Name another to bring the party from.")
    earlier = Fight.open(path).encounter
    result = played(call, partial(muster.bring_party, earlier=earlier, tables=call.desk.tables))
    result.lines.insert(0, dim(f"From {path.stem}:"))
    return result


def keep(call: Call, who: Fighter, name: str | None = None) -> Result:
    shelf = call.desk.shelf
    name = proper_name(name or who.sheet.squad or who.name, "A name")
    own = written_fields(who, call.desk.fight.encounter.tables)
    kept = {field: text for field, text in own.items() if field not in _NOT_KEPT}
    if who.sheet.side == usual_side(who.sheet.pc):
        del kept["side"]  # so that `add NAME pc` still joins the party
    path = library.keep(name, kept, shelf.library(), call.command.force)
    shelf.forget_library()
    return Result([line(f"{name} is in your library, at {path}.")], {"path": str(path)})


def reload(call: Call) -> Result:
    shelf = Shelf()
    result = played(call, partial(sheets.reload, tables=shelf.tables()))
    call.desk.shelf = shelf
    return result
