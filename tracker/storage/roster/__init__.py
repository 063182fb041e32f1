"""Rosters: fighters in a spreadsheet's file or in TOML, read and written.

`layout` finds the tables in a grid of cells, `headings` says what their columns hold, `rows` tells
fighters from titles and notes, and `templates` reads the fighters' cells, with `names` and `sides`.
"""

from collections.abc import Collection
from pathlib import Path

from msgspec import Struct

from tracker import files
from tracker.engine.errors import BadFile
from tracker.engine.model.tables import Tables
from tracker.engine.model.templates import Template, within_limits
from tracker.engine.words import printable
from tracker.storage.grids import read_grids
from tracker.storage.roster import layout, other_games, rows, templates, toml
from tracker.storage.roster.reading import Library, Reading
from tracker.storage.spreadsheet import as_csv


class Roster(Struct):
    templates: list[Template]
    warnings: list[str]


def read_roster(path: Path, tables: Tables, library: Library) -> Roster:
    """Everybody in a file. `library` gives the values of the entry with exactly that name."""
    reading = Reading(path, tables, library)
    if path.suffix.lower() == ".toml":
        found = toml.tables_in(reading)
    else:
        grids = read_grids(path, reading.headings.count_known)
        found = rows.fighters_only(layout.tables_in(grids, reading), reading)
    other_games.refuse_if_foreign(found, reading)
    fighters = within_limits(templates.read(found, reading))
    if not fighters:
        raise BadFile(f"{path} has no fighters in it.")
    return Roster(fighters, list(reading.warnings()))


def roster_text(fighters: list[dict[str, str]], kind: str, order: Collection[str]) -> str:
    """Fighters' written fields as `csv`, `tsv` or `toml`."""
    if kind == "toml":
        clean = ({printable(name): printable(each[name]) for name in each} for each in fighters)
        return "\n".join(f"[[fighter]]\n{files.as_toml(fighter)}" for fighter in clean)
    used = {"name"}.union(*fighters)
    columns = [name for name in order if name in used] + sorted(used.difference(order))
    cells = ([fighter.get(name, "") for name in columns] for fighter in fighters)
    return as_csv([columns, *cells], "\t" if kind == "tsv" else ",")
