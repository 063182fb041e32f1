"""Rosters: fighters in a spreadsheet's file (CSV or TSV) or in TOML, read and written."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path

from msgspec import Struct

from tracker import files
from tracker.model import limits
from tracker.model.errors import BadFile, Refusal
from tracker.model.fields import (
    FIELDS,
    Field,
    Template,
    Values,
    fields,
    find_field,
    read_field,
    written,
)
from tracker.model.tables import Tables
from tracker.model.words import quoted, slug, suggestion, whole_number
from tracker.store.spreadsheet import as_csv, unguarded

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50  # how far down the header may be
_COUNT = Field(
    "count",
    "count",
    lambda text, name, _: whole_number(text.lstrip("xX×"), 1, limits.FIGHTERS, name),
    "How many of this fighter; more than one make a squad",
)
_COUNT_NAMES = {"count", "x", "number", "quantity", "qty"}

Row = tuple[str, list[tuple[str, str]]]  # where it is, and each heading with its cell


class Roster(Struct):
    templates: list[Template]
    warnings: list[str]


def read_roster(path: Path, tables: Tables) -> Roster:
    text = files.read_text(path)
    rows = (
        _toml_rows(text, path) if path.suffix.lower() == ".toml" else _csv_rows(text, path, tables)
    )
    columns: dict[str, Field | None] = {}
    templates = []
    for place, cells in rows:
        for heading, _ in cells:
            if heading not in columns:
                columns[heading] = _column(heading, tables)
        known = [(field, heading, cell) for heading, cell in cells if (field := columns[heading])]
        templates.append(_template(f"{path}, {place}", known, tables))
        if len(templates) > limits.FIGHTERS:
            raise BadFile(f"{path} is over the limit of {limits.FIGHTERS} fighters.")
    if not templates:
        raise BadFile(f"{path} has no fighters in it.")
    unknown = [heading for heading, field in columns.items() if field is None]
    return Roster(templates, [_unknown(heading, tables) for heading in unknown[:20]])


def _column(heading: str, tables: Tables) -> Field | None:
    return _COUNT if slug(heading) in _COUNT_NAMES else find_field(heading, tables)


def _unknown(heading: str, tables: Tables) -> str:
    names = [name for field in fields(tables).values() for name in (field.name, *field.long_forms)]
    hint = suggestion(heading, names)
    return f"Unknown column {quoted(heading)} was left out. {hint * hint.startswith('Did')}".strip()


def _template(origin: str, cells: list[tuple[Field, str, str]], tables: Tables) -> Template:
    values: Values = {}
    for field, heading, cell in cells:
        try:
            value = read_field(field, cell, tables)
            if value is not None and values.setdefault(field.attribute, value) != value:
                raise BadFile(f"another column gives {field.name} too, and they differ.")
        except Refusal as refusal:
            raise BadFile(f"{origin}, column {quoted(heading)}: {refusal}") from None
    if "name" not in values:
        raise BadFile(f"{origin}, column 'name': the fighter has no name.")
    count = values.pop("count", 1)
    return Template(values, count if count > 1 else None, origin=origin)


def _csv_rows(text: str, path: Path, tables: Tables) -> Iterator[Row]:
    try:
        separator, skip = _find_header(text, path, tables)
        rows = enumerate(_reader(text, separator, strict=True), start=1)
        number, header = next(islice(rows, skip, None))
        header = [heading.strip() for heading in header]
        for number, row in rows:
            cells = [unguarded(cell.strip()) for cell in row]
            if any(cells[len(header) :]):
                raise BadFile(
                    f"{path}, row {number} has more cells than the header has columns. "
                    "A list such as sword,dagger needs quotes around it."
                )
            if any(cells) and cells != header:
                yield f"row {number}", list(_headed(header, cells))
    except csv.Error as error:
        raise BadFile(
            f"{path} is not a spreadsheet's text; is a quote left open? ({error})"
        ) from None


def _headed(header: Sequence[str], cells: Sequence[str]) -> Iterator[tuple[str, str]]:
    for number, (heading, cell) in enumerate(zip_longest(header, cells, fillvalue=""), start=1):
        if heading or cell:
            yield heading or f"number {number}, which has no heading", cell


def _reader(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _find_header(text: str, path: Path, tables: Tables) -> tuple[str, int]:
    """The separator and the row that give the most known columns, a name among them."""
    known: Counter[tuple[str, int]] = Counter()
    for separator in _SEPARATORS:
        for number, row in enumerate(islice(_reader(text[:50_000], separator), _TITLE_ROWS)):
            names = {field.name for cell in row if cell and (field := _column(cell, tables))}
            if "name" in names:
                known[separator, number] = len(names)
    if not known:
        raise BadFile(
            f"{path} has no header row with a 'name' column. Save it as CSV, TSV or TOML."
        )
    return known.most_common(1)[0][0]


def _toml_rows(text: str, path: Path) -> Iterator[Row]:
    """Fighters are `[[fighter]]` tables, or a table for each under its own name."""
    for key, value in files.parse_toml(text, path).items():
        if isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
            entries = [(f"{key} {number}", entry) for number, entry in enumerate(value, start=1)]
        elif isinstance(value, dict):
            named = any(slug(heading) == "name" for heading in value)
            entries = [(quoted(key), value if named else {"name": key} | value)]
        else:
            raise BadFile(
                f"{path}: {quoted(key)} is outside any fighter. Begin each with [[fighter]]."
            )
        for place, entry in entries:
            yield place, [(heading, written(cell)) for heading, cell in entry.items()]


def roster_text(fighters: list[dict[str, str]], kind: str) -> str:
    """Fighters' written fields as `csv`, `tsv` or `toml`."""
    if kind == "toml":
        return "\n".join(f"[[fighter]]\n{files.as_toml(fighter)}" for fighter in fighters)
    used = {"name"}.union(*fighters)
    columns = [name for name in FIELDS if name in used] + sorted(used - FIELDS.keys())
    rows = ([fighter.get(name, "") for name in columns] for fighter in fighters)
    return as_csv([columns, *rows], "\t" if kind == "tsv" else ",")
