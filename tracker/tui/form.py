"""A fighter's sheet as a form. It ends by running `add` or `set`, as if that had been typed."""

from tracker.actions.preparing import library_entry
from tracker.model.encounter import Encounter
from tracker.model.errors import Forbidden, Refusal, Unreadable
from tracker.model.fields import (
    FLAGS,
    PRESENT,
    Values,
    field_value,
    fields,
    read_field,
    written,
    written_fields,
)
from tracker.model.fighter import AVERAGE, Fighter, Sheet
from tracker.rules.figures import cmf
from tracker.tui.editor import Editor, as_word
from tracker.tui.layout import beside, box, footer, hint_line, window
from tracker.tui.mode import CANCEL, Mode, is_text
from tracker.tui.session import Session
from tracker.tui.specimen import specimen
from tracker.views.lines import Line, fit, heading, line, padded, restyled, side_by_side
from tracker.views.sheet import sheet_lines

# In the order of a paper sheet; the rest follow.
_FIRST = (
    "name pc class str spd skl end int cou power weapons armour life first-strike blows cmf thn"
)
_MOVES = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
_LABEL = 13


class Form(Mode):
    takes_text = True
    title = "New fighter"
    left_out: tuple[str, ...] = ("life-left", "power-left", "blows-left")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        every = fields(session.desk.tables)
        self.fields = {name: every[name] for name in _FIRST.split()} | every
        for name in self.left_out:
            del self.fields[name]
        self.texts: dict[str, str] = {}
        self._at = self._top = 0
        self._editor: Editor | None = None  # until a key edits the field, typing replaces it
        self._shown = specimen(session.desk, {"name": "?"})

    @property
    def _name(self) -> str:
        return list(self.fields)[self._at]

    def press(self, key: str) -> None:
        text = self.texts.get(self._name, "")
        if key in CANCEL:
            self.close()
        elif key == "enter":
            self._values(strict=True)
            self.save()
        elif key in _MOVES or key in ("pageup", "pagedown"):
            self._at = (self._at + _MOVES.get(key, (len(self.fields) + 1) // 2)) % len(self.fields)
            self._editor = None
        elif self._name in FLAGS:
            self.texts[self._name] = "yes" * (key.lower() == "y" or (key == " " and not text))
        else:
            self._editor = self._editor or Editor("" if is_text(key) else text)
            self._editor.press(key)
            self.texts[self._name] = self._editor.text

    def words(self, names: list[str]) -> str:
        """These fields as they would be typed."""
        return " ".join(f"{name}={as_word(self.texts[name].strip())}" for name in names)

    def save(self) -> None:
        if not (name := self.texts.get("name", "").strip()):
            self._at = 0
            raise Unreadable("A fighter needs a name.")
        given = [field for field, text in self.texts.items() if text.strip() and field != "name"]
        self.session.run(f"add {as_word(name, always=True)} {self.words(given)}", self)

    def _values(self, strict: bool = False) -> Values:
        """What has been typed. With `strict`, the cursor goes to any field that cannot be read."""
        values: Values = {}
        tables = self.session.desk.tables
        for at, (name, field) in enumerate(self.fields.items()):
            try:
                if (value := read_field(field, self.texts.get(name, ""), tables)) is not None:
                    values[field.attribute] = value
            except Refusal:
                if strict:
                    self._at, self._editor = at, None
                if strict or at == self._at:
                    raise
        return values

    def with_defaults(self, values: Values) -> Values:
        """`add` takes what is not given from the library, if that has the very name."""
        desk, values = self.session.desk, {"name": "?"} | values
        entry = library_entry(desk, values["name"], values, True)
        return entry.values(desk.tables) | values if entry else values

    def shown(self, values: Values) -> tuple[Encounter, Fighter]:
        return specimen(self.session.desk, self.with_defaults(values))

    def _usual(self, name: str) -> str:
        """What an empty field comes to."""
        encounter, fighter = self._shown
        field, figures = self.fields[name], fighter.figures
        derived = {
            "life": figures.life, "first-strike": figures.first_strike, "blows": figures.blows,
            "pips": figures.pips, "cmf": cmf(encounter, fighter.sheet), "name": "", "as": "",
            "rear-ac": fighter.sheet.ac, "pc": "no", "hidden": "no",
        }  # fmt: skip
        characteristic = field.attribute not in (*Sheet.__struct_fields__, *PRESENT)
        return str(
            derived.get(
                name, written(field_value(field, fighter)) or (AVERAGE if characteristic else "")
            )
        )

    def _cell(self, name: str, width: int) -> Line:
        text = self.texts.get(name, "")
        value = (padded(text or self._usual(name), width - _LABEL - 1), "bold" if text else "dim")
        cell = fit(
            ((padded(name, _LABEL), "accent" if name == self._name else ""), value), width - 1
        )
        return restyled(cell, "selected") if name == self._name else cell

    def _about(self) -> list[Line]:
        field, tables = self.fields[self._name], self.session.desk.tables
        try:
            self._shown = self.shown(self._values())
        except Refusal as refusal:
            return [line(str(refusal), "warn")]
        last = (
            self.texts.get(self._name, "").rpartition(",")[2].strip().casefold()
            if self._editor
            else ""
        )
        choices = [each for each in field.choices(tables) if each.startswith(last)]
        how = "space for yes or no" if self._name in FLAGS else ", ".join(choices)
        return [((field.summary + ". " * bool(how), ""), (how, "dim"))]

    def draw(self, width: int, height: int) -> list[Line]:
        editor = self._editor or Editor(self.texts.get(self._name, ""))
        hints = hint_line(
            [("Tab ↓", "next field"), ("↑", "back"), ("Enter", "save")], width, [("Esc", "cancel")]
        )
        about = self._about()
        foot = footer(
            self.session.said or about,
            [editor.line(f" {self._name} › ", width), hints],
            width,
            4,
            4,
        )
        tall, right = height - len(foot), max(width * 3 // 8, 29) if width >= 78 else 0
        names, half = list(self.fields), (len(self.fields) + 1) // 2
        inside = width - right - 3
        widths = inside - inside * 9 // 20, inside * 9 // 20
        self._top = top = window(self._top, self._at % half, half, tall - 2)
        columns = [
            ([self._cell(name, each) for name in part[top:]], each)
            for part, each in zip((names[:half], names[half:]), widths, strict=True)
        ]
        panes = box(heading(self.title), side_by_side(*columns), width - right, tall)
        if right:
            sheet = sheet_lines(*self._shown, right - 4, tall - 2)
            panes = beside(panes, box(heading("As it stands"), sheet, right, tall))
        return panes + foot


class EditForm(Form):
    left_out = ("as",)

    def __init__(self, session: Session, who: Fighter | None = None) -> None:
        super().__init__(session)
        if (who := who or session.board.order.cursor) is None:
            raise Forbidden("There is nobody to edit.")
        self._handle, self.title = who.handle, f"{who.handle} {who.name}"
        self._before = written_fields(who, session.desk.fight.encounter.tables)
        self.texts = {name: text for name, text in self._before.items() if name in self.fields}

    def _changed(self) -> list[str]:
        return [name for name, text in self.texts.items() if text != self._before.get(name, "")]

    def with_defaults(self, values: Values) -> Values:
        """A present figure that was not retyped follows the full one, so it is left to do so."""
        stale = {
            f"{name}_left"
            for name in ("life", "power", "blows")
            if f"{name}-left" not in self._changed()
        }
        return {"name": "?"} | {key: value for key, value in values.items() if key not in stale}

    def save(self) -> None:
        if changed := self._changed():
            self.session.run(f"set {self._handle} {self.words(changed)}", self)
        else:
            self.close()
