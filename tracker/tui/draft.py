"""A sheet being filled in: its texts, the fighter that they make, and the action that saves it."""

from contextlib import suppress

from tracker.commands.action import Workspace
from tracker.commands.preparing import library_entry
from tracker.engine.errors import Refusal
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fields import (
    FLAGS,
    PRESENT,
    Values,
    field_value,
    fields,
    read_field,
    written,
    written_fields,
)
from tracker.engine.model.fighter import AVERAGE, Fighter, Sheet
from tracker.engine.rules.figures import cmf
from tracker.tui.editor import as_word
from tracker.tui.specimen import specimen

_AS_ON_PAPER = (
    "name", "pc", "class", "str", "spd", "skl", "end", "int", "cou", "power",
    "weapons", "armour", "life", "first-strike", "blows", "cmf", "thn",
)  # fmt: skip
_LEFT = ("life-left", "power-left", "blows-left")
_NAMELESS: Values = {"name": "?"}


class Draft:
    """Of a new fighter."""

    title = "New fighter"
    left_out: tuple[str, ...] = _LEFT

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, every = workspace, fields(workspace.tables)
        names = dict.fromkeys((*_AS_ON_PAPER, *every))
        self.fields = {name: every[name] for name in names if name not in self.left_out}
        self.texts = dict.fromkeys(self.fields, "")
        self.faults: dict[str, str] = {}  # why each field that cannot be read cannot
        self.objection = ""  # why the rules would not have the fighter as a whole
        self.made: tuple[Encounter, Fighter] = specimen(workspace, _NAMELESS)
        self._read: dict[str, str] = {}

    def read(self) -> None:
        """Bring the faults and the fighter up to date with the texts."""
        if self._read == self.texts:
            return
        self._read, self.objection = dict(self.texts), ""
        self.faults = {} if self.texts["name"].strip() else {"name": "A fighter needs a name."}
        values, tables = dict(_NAMELESS), self.workspace.tables
        for name, field in self.fields.items():
            try:
                if (value := read_field(field, self.texts[name], tables)) is not None:
                    values[field.attribute] = value
            except Refusal as refusal:
                self.faults[name] = str(refusal)
        try:
            self.made = specimen(self.workspace, self._in_full(values))
        except Refusal as refusal:
            self.objection = str(refusal)

    def spell_out(self, name: str) -> None:
        """Complete what was cut short in a field that has choices: `cent` is `centurion`."""
        field, tables = self.fields[name], self.workspace.tables
        if field.choices(tables):
            with suppress(Refusal):
                value = read_field(field, self.texts[name], tables)
                if isinstance(value, str | tuple):
                    self.texts[name] = written(value)

    def _in_full(self, values: Values) -> Values:
        """`add` takes what is not given from the library, if that has the very name."""
        entry = library_entry(self.workspace, values["name"], values, literal=True)
        return entry.values(self.workspace.tables) | values if entry else values

    def usual(self, name: str) -> str:
        """What an empty field comes to."""
        encounter, fighter = self.made
        field, figures = self.fields[name], fighter.figures
        derived = {
            "name": "", "as": "", "life": figures.life, "first-strike": figures.first_strike,
            "blows": figures.blows, "pips": figures.pips, "cmf": cmf(encounter, fighter.sheet),
            "rear-ac": fighter.sheet.ac, **dict.fromkeys(FLAGS, "no"),
        }  # fmt: skip
        if name in derived:
            return str(derived[name])
        if text := written(field_value(field, fighter)):
            return text
        characteristic = field.attribute not in (*Sheet.__struct_fields__, *PRESENT)
        return str(AVERAGE) if characteristic else ""

    def action(self) -> str:
        """As it would be typed; empty if there is nothing to save."""
        given = [name for name, text in self.texts.items() if text.strip() and name != "name"]
        return f"add {as_word(self.texts['name'].strip(), always=True)} {self._words(given)}"

    def _words(self, names: list[str]) -> str:
        return " ".join(f"{name}={as_word(self.texts[name].strip())}" for name in names)


class Revision(Draft):
    """Of one who is in the fight."""

    left_out = ("as",)

    def __init__(self, workspace: Workspace, who: Fighter) -> None:
        super().__init__(workspace)
        self._handle, self.title = who.handle, f"{who.handle} {who.name}"
        own = written_fields(who, workspace.fight.encounter.tables)
        self._before = {name: own.get(name, "") for name in self.fields}
        self.texts = dict(self._before)

    def _changed(self) -> list[str]:
        return [name for name, text in self.texts.items() if text != self._before[name]]

    def _in_full(self, values: Values) -> Values:
        """A present figure that was not retyped follows the full one, so it is left to do so."""
        stale = {self.fields[name].attribute for name in _LEFT if name not in self._changed()}
        return {key: value for key, value in values.items() if key not in stale}

    def action(self) -> str:
        changed = self._changed()
        return f"set {self._handle} {self._words(changed)}" if changed else ""
