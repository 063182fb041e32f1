"""Rosters: fighters in a spreadsheet's file (CSV or TSV) or in TOML, read and written."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import Struct

from tracker import files
from tracker.engine import limits
from tracker.engine.errors import BadFile, Refusal
from tracker.engine.model.fields import (
    FIELDS,
    Field,
    Template,
    Values,
    fields,
    find_field,
    read_field,
    within_limits,
    written,
)
from tracker.engine.model.tables import Tables
from tracker.engine.words import did_you_mean, listing, printable, quoted, slug, whole_number
from tracker.storage.spreadsheet import as_csv, unguarded

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50  # how far down the header may be
_HEADER_WITHIN = 50_000  # characters
_COLUMNS_NAMED = 20  # how many unknown columns get a warning each
_COUNT = Field(
    "count",
    "count",
    lambda text, name, _: whole_number(text.lstrip("xX×"), 1, limits.FIGHTERS, name),
    "How many of this fighter; more than one make a squad",
)
_COUNT_NAMES = {"count", "x", "number", "quantity", "qty"}
_SUMS = {"total", "totals", "total:", "grand-total", "subtotal"}

Row = tuple[str, list[tuple[str, str]]]  # where it is, and each heading with its cell


class Roster(Struct):
    templates: list[Template]
    warnings: list[str]


def read_roster(path: Path, tables: Tables) -> Roster:
    text = files.read_text(path)
    is_toml = path.suffix.lower() == ".toml"
    rows = _toml_rows(text, path) if is_toml else _csv_rows(text, path, tables)
    reader = _RowReader(path, tables)
    templates = within_limits(reader.templates(rows))
    if not templates:
        raise BadFile(f"{path} has no fighters in it.")
    return Roster(templates, list(reader.warnings()))


class _RowReader:
    """Makes templates of rows, and remembers whatever the GM should look at again."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self.path, self.tables = path, tables
        self.columns: dict[str, Field | None] = {}
        self.sums: list[str] = []
        self.bare: list[str] = []

    def templates(self, rows: Iterable[Row]) -> Iterator[Template]:
        for place, cells in rows:
            known = [(field, head, cell) for head, cell in cells if (field := self._field(head))]
            filled = {field.name: cell for field, _, cell in known if cell}
            if slug(filled.get("name", "")) in _SUMS and "as" not in filled:
                self.sums.append(place)
                continue
            if filled.keys() <= {"name", "count"}:
                self.bare.append(f"{quoted(filled.get('name', ''))} ({place})")
            yield _template(f"{self.path}, {place}", known, self.tables)

    def _field(self, heading: str) -> Field | None:
        if heading not in self.columns:
            if len(self.columns) == limits.COLUMNS:
                raise BadFile(f"{self.path} is over the limit of {limits.COLUMNS} columns.")
            self.columns[heading] = _column(heading, self.tables)
        return self.columns[heading]

    def warnings(self) -> Iterator[str]:
        unknown = [heading for heading, field in self.columns.items() if field is None]
        yield from (_unknown(heading, self.tables) for heading in unknown[:_COLUMNS_NAMED])
        if more := unknown[_COLUMNS_NAMED:]:
            yield f"So were {listing(map(quoted, more))}."
        if self.sums:
            yield f"Left out as a row of totals: {listing(self.sums)}."
        if self.bare:
            yield f"Only a name was given, so these are all 50s: {listing(self.bare)}."


def _column(heading: str, tables: Tables) -> Field | None:
    return _COUNT if slug(heading) in _COUNT_NAMES else find_field(heading, tables)


def _unknown(heading: str, tables: Tables) -> str:
    names = [name for field in fields(tables).values() for name in (field.name, *field.long_forms)]
    return f"Unknown column {quoted(heading)} was left out. {did_you_mean(heading, names)}".strip()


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
    separator, skip = _find_header(text, path, tables)
    rows = islice(_numbered_rows(text, separator, path), skip, None)
    _, header = next(rows)
    for number, cells in rows:
        if any(cells[len(header) :]):
            raise BadFile(
                f"{path}, row {number} has more cells than the header has columns. "
                "A list such as sword,dagger needs quotes around it."
            )
        if any(cells) and cells != header:
            yield f"row {number}", list(_headed(header, cells))


def _numbered_rows(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, row in enumerate(_reader(text, separator, strict=True), start=1):
            yield number, [unguarded(cell.strip()) for cell in row]
    except csv.Error as error:
        raise BadFile(
            f"{path}, row {number + 1} cannot be read; is a quote left open? ({error})"
        ) from None


def _headed(header: Sequence[str], cells: Sequence[str]) -> Iterator[tuple[str, str]]:
    for number, (heading, cell) in enumerate(zip(header, cells, strict=False), start=1):
        if heading or cell:
            yield heading or f"number {number}, which has no heading", cell


def _reader(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _find_header(text: str, path: Path, tables: Tables) -> tuple[str, int]:
    """The separator and the row that give the most known columns, a name among them."""
    found: dict[tuple[str, int], tuple[int, int]] = {}
    for separator in _SEPARATORS:
        rows = _reader(text[:_HEADER_WITHIN], separator)
        for number, row in enumerate(islice(rows, _TITLE_ROWS)):
            names = {field.name for cell in row if cell and (field := _column(cell, tables))}
            if "name" in names:
                found[separator, number] = len(names), len(row)
    if not found:
        raise BadFile(
            f"{path} has no header row with a 'name' column. Save it as CSV, TSV or TOML."
        )
    return max(found, key=found.__getitem__)


def _toml_rows(text: str, path: Path) -> Iterator[Row]:
    for key, value in files.parse_toml(text, path).items():
        for place, entry in _toml_fighters(key, value, path):
            yield place, [(heading, written(cell)) for heading, cell in entry.items()]


def _toml_fighters(key: str, value: Any, path: Path) -> list[tuple[str, dict[str, Any]]]:
    """Fighters are `[[fighter]]` tables, or each is under its name: `[Max]` or `[party.Max]`."""
    if isinstance(value, list) and _all_tables(value):
        return [(f"{key} {number}", entry) for number, entry in enumerate(value, start=1)]
    if not isinstance(value, dict):
        raise BadFile(f"{path}: {quoted(key)} is outside any fighter. Begin each with [[fighter]].")
    grouped = value and _all_tables(value.values()) and "thn" not in map(slug, value)
    return [
        (quoted(name), entry if "name" in map(slug, entry) else {"name": name} | entry)
        for name, entry in (value if grouped else {key: value}).items()
    ]


def _all_tables(values: Iterable[object]) -> bool:
    return all(isinstance(value, dict) for value in values)


def roster_text(fighters: list[dict[str, str]], kind: str) -> str:
    """Fighters' written fields as `csv`, `tsv` or `toml`."""
    if kind == "toml":
        clean = ({printable(name): printable(each[name]) for name in each} for each in fighters)
        return "\n".join(f"[[fighter]]\n{files.as_toml(fighter)}" for fighter in clean)
    used = {"name"}.union(*fighters)
    columns = [name for name in FIELDS if name in used] + sorted(used - FIELDS.keys())
    rows = ([fighter.get(name, "") for name in columns] for fighter in fighters)
    return as_csv([columns, *rows], "\t" if kind == "tsv" else ",")
