"""The tasks that bring fighters in and change them, from the library, rosters and other fights."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from tracker import files
from tracker.commands.action import Call, Result, Workspace
from tracker.commands.combat import played
from tracker.config import library, locations
from tracker.config.catalogue import Catalogue
from tracker.config.library import LibraryEntry
from tracker.engine.errors import Forbidden, Unreadable
from tracker.engine.model.fields import (
    Template,
    Values,
    check_limits,
    dice_among,
    fields,
    within_limits,
    written,
    written_fields,
)
from tracker.engine.model.fighter import Fighter, usual_side
from tracker.engine.rules import joining, sheets
from tracker.engine.words import pick, proper_name, slug
from tracker.storage.fight import Fight
from tracker.views.lines import dim, line

_NOT_KEPT = ("name", "as", "squad", "hidden", "life-left", "power-left", "blows-left")
_SURELY_A_PREFIX = 3  # `add A` and `add Al` are names, though several entries begin so


def library_entry(
    workspace: Workspace, name: str, values: Values, literal: bool
) -> LibraryEntry | None:
    """A quoted name, a player character's and one in the fight are never taken for a prefix."""
    entries, key = workspace.catalogue.library(), slug(name)
    if (
        key in entries
        or literal
        or values.get("pc")
        or workspace.fight.encounter.namesakes.get(key)
    ):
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
    name, values, tables = proper_name(name, "A name"), values or {}, call.workspace.tables
    if entry := library_entry(call.workspace, name, values, literal):
        template = Template(entry.values(tables) | values, count)
    else:
        average = not values.keys() >= set(tables.basics.life)
        template = Template({"name": name} | values, count, average)
    return _added(call, [template])


def _added(call: Call, templates: Iterable[Template]) -> Result:
    allowed = within_limits(templates)
    return played(call, partial(joining.add, templates=allowed, tables=call.workspace.tables))


def set_fields(call: Call, who: list[Fighter], values: Values | None = None) -> Result:
    if not values:
        raise Unreadable("set needs a FIELD, such as str=70 or side=party.")
    tables = call.workspace.tables
    check_limits(len(who), len(who) * dice_among(values))
    names = {field.attribute: name for name, field in fields(tables).items()}
    said = " ".join(f"{names[attribute]}={_as_typed(each)}" for attribute, each in values.items())
    return played(call, partial(sheets.edit, who=who, values=values, tables=tables, said=said))


def _as_typed(value: object) -> str:
    return "no" if value is False else written(value)


def import_roster(call: Call, path: Path) -> Result:
    from tracker.storage.roster import read_roster  # most runs import nothing

    tables, entries = call.workspace.tables, call.workspace.catalogue.library()
    roster = read_roster(
        path,
        tables,
        lambda name: entry.values(tables) if (entry := entries.get(slug(name))) else None,
    )
    result = _added(call, roster.templates)
    result.warnings = roster.warnings
    return result


def bring_party(call: Call, path: Path | None = None) -> Result:
    here = call.workspace.fight.path
    if path is None:
        others = [each for each in locations.saved_fights(here.parent) if each != here.resolve()]
        if not others:
            raise Forbidden("There is no other fight to bring the party from.")
        path = others[0]
    if files.exists(path) and path.samefile(here):
        raise Forbidden("That is this fight. Name another to bring the party from.")
    earlier = Fight.open(path).encounter
    result = played(
        call, partial(joining.bring_party, earlier=earlier, tables=call.workspace.tables)
    )
    result.lines.insert(0, dim(f"From {path.stem}:"))
    return result


def keep(call: Call, who: Fighter, name: str | None = None) -> Result:
    catalogue = call.workspace.catalogue
    name = proper_name(name or who.sheet.squad or who.name, "A name")
    own = written_fields(who, call.workspace.fight.encounter.tables)
    kept = {field: text for field, text in own.items() if field not in _NOT_KEPT}
    if who.sheet.side == usual_side(who.sheet.pc):
        del kept["side"]  # so that `add NAME pc` still joins the party
    path = library.keep(name, kept, catalogue.library(), call.command.force)
    catalogue.forget_library()
    return Result([line(f"{name} is in your library, at {path}.")], {"path": str(path)})


def reload(call: Call) -> Result:
    catalogue = Catalogue()
    result = played(call, partial(sheets.reload, tables=catalogue.tables()))
    call.workspace.catalogue = catalogue
    return result
