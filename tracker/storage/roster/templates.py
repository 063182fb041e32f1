"""Reading the cells of fighters' rows, over their library entries."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from tracker.config.cells import FREE_TEXT, read_cell, singulars
from tracker.engine import limits
from tracker.engine.errors import BadFile, Refusal
from tracker.engine.model.fields import CHARACTERISTICS, Values
from tracker.engine.model.fighter import PARTY
from tracker.engine.model.templates import Template
from tracker.engine.words import proper_name, quoted, slug, whole_number
from tracker.storage.roster import numbering
from tracker.storage.roster.headings import COUNT, FOREIGN, KIND, NUMBER, PLAYER, PROSE
from tracker.storage.roster.reading import Reading, Row, Table

_UNUSED = ("", FOREIGN, PROSE)
_LISTS = ("weapons", "armour")
_DASHES = ("-", "–", "—")
_NO_PLAYER = {"gm", "dm", "referee", "npc", "none", "n/a", "no", "n", "false", "0", *_DASHES}
_PLAYERS = {"pc", "player"}
_NOT_PLAYERS = {"npc", "monster", "enemy", "foe"}
# No language has words of nothing but these, which are what Windows-1252 makes of other alphabets.
_GARBLED = re.compile(r"(?<!\w)[¡-ÿ]{3,}(?!\w)|^[À-ÿ]{2}$")
_COUNTED_NAME = re.compile(r"(.+) \(?[x×] ?(\d{1,5})\)?")


def read(tables: Sequence[Table], reading: Reading) -> Iterator[Template]:
    reader, rows_before = _Reader(reading), 0
    for table in tables:
        numbering.settle(table, rows_before, reading)
        reader.settle_unknown(table)
        yield from (reader.template(table, row) for row in table.rows)
        rows_before += len(table.rows)


def _tells_players_apart(cells: list[str]) -> bool:
    """Whether a column, such as Type, has nothing in it but PC, NPC and the like."""
    words = set(map(slug, set(cells)))
    return bool(words & _PLAYERS) and words <= _PLAYERS | _NOT_PLAYERS


class _Reader:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.value = cache(self._value)

    def _value(self, meaning: str, cell: str) -> object:
        if meaning in (KIND, PLAYER):
            return proper_name(cell, "name")
        if cell in _DASHES and meaning not in (*FREE_TEXT, *_LISTS):
            return None
        if meaning == COUNT:
            return whole_number(cell.strip("xX× "), 1, limits.FIGHTERS, "count")
        if meaning in CHARACTERISTICS:
            cell = re.sub(r"^(\d+) ?%$", r"\1", cell)
        return read_cell(self.reading.headings.fields[meaning], cell, self.reading.tables)

    def settle_unknown(self, table: Table) -> None:
        """Read a misspelt column, refuse one that may be a figure, and report the others."""
        headings = self.reading.headings
        for at, column in enumerate(table.columns):
            if column.meaning not in _UNUSED:
                continue
            cells, heading = table.cells(at), column.heading
            if table.find("pc") is None and _tells_players_apart(cells):
                column.meaning = "pc"
                for row in (row for row in table.rows if row[at]):
                    row.cells[at] = "yes" if slug(row[at]) in _PLAYERS else "no"
                continue
            meant = "" if column.meaning else headings.misspelt(heading)
            if meant and table.find(meant) is None:
                column.meaning = meant
                self.reading.remark(
                    "Taken for a known column", f"{quoted(heading)} as {self._label(meant)}"
                )
                continue
            for meant in sorted(headings.resembled(heading)) if cells else ():
                if table.find(meant) is None and self._reads_as(meant, cells[0]):
                    raise self.reading.fault(
                        f"{table.place}, column {quoted(heading)}",
                        f"this may be {self._label(meant)}. Head it so if it is, "
                        "and otherwise delete it or call it Notes.",
                    )
            if heading or cells:
                self.reading.unknown[heading or f"number {at + 1}, which has no heading"] = None

    @staticmethod
    def _label(meaning: str) -> str:
        return CHARACTERISTICS.get(meaning) or meaning.strip("<>")

    def _reads_as(self, meaning: str, cell: str) -> bool:
        try:
            self.value(meaning, cell)
        except Refusal:
            return False
        return True

    def template(self, table: Table, row: Row) -> Template:
        values = self._values(table, row)
        kind, player = values.pop(KIND, None), values.pop(PLAYER, None)
        name = values.get("name") or kind or (table.find("name", KIND) is None and player)
        if not name:
            raise self.reading.fault(f"{row.place}, column 'name'", "the fighter has no name.")
        if "handle" not in values and _GARBLED.search(name):
            raise self.reading.fault(
                row.place,
                f"the name {quoted(name)} is garbled, as Cyrillic or Greek is in an old Windows "
                "code page. Save the file as CSV UTF-8, .xlsx or .ods.",
            )
        count = values.pop(COUNT, None)
        if not count and "handle" not in values and (counted := _COUNTED_NAME.fullmatch(name)):
            name, count = counted[1], max(int(counted[2]), 1)
        count = count if count and count > 1 else None
        own_name = bool(kind and "name" in values)
        values = (row.section or {}) | values | {"name": name}
        played = player and slug(player) not in _NO_PLAYER and not count
        if played and values.get("side", PARTY) == PARTY and table.find("pc") is None:
            values["pc"] = True
        entry = None
        if not values.get("pc") and "handle" not in values:
            entry = self._entry(kind if own_name else name, count)
        if own_name and entry is None:
            self.reading.remark("Not taken from the library", f"{quoted(kind)} ({row.place})")
        if entry is not None:
            values = entry | values | ({} if own_name else {"name": entry["name"]})
        elif values.keys() == {"name"}:
            what = "Only a name was given, so these are all 50s"
            self.reading.remark(what, f"{quoted(name)} ({row.place})")
        return Template(values, count, origin=f"{self.reading.path}, {row.place}")

    def _entry(self, name: str, count: int | None) -> Values | None:
        """Three Wolves are three of the Wolf."""
        entries = map(self.reading.library, [name, *singulars(name.lower())] if count else [name])
        return next((entry for entry in entries if entry is not None), None)

    def _values(self, table: Table, row: Row) -> Values:
        values: Values = {}
        fields = self.reading.headings.fields
        for column, cell in zip(table.columns, row.cells, strict=False):
            meaning = column.meaning
            if not cell or meaning in _UNUSED or meaning == NUMBER:
                continue
            key = fields[meaning].attribute if meaning in fields else meaning
            try:
                value = self.value(meaning, cell)
                if meaning in _LISTS and key in values and isinstance(value, tuple):
                    values[key] = tuple(dict.fromkeys(values[key] + value))
                elif value is not None and values.setdefault(key, value) != value:
                    raise BadFile(
                        f"another column gives {self._label(meaning)} too, and they differ."
                    )
            except Refusal as refusal:
                place = f"{row.place}, column {quoted(column.heading)}"
                raise self.reading.fault(place, str(refusal)) from None
        return values
