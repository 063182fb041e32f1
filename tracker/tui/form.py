"""A fighter's sheet as a form. It ends by running `add` or `set`, as if that had been typed."""

from tracker.commands.draft import Draft, Revision
from tracker.engine.errors import Forbidden, Unreadable
from tracker.engine.model.fields import FLAGS
from tracker.tui.editor import Editor
from tracker.tui.layout import beside, box, footer, hint_line, window
from tracker.tui.mode import CANCEL, Mode, is_text
from tracker.tui.session import Session
from tracker.views.lines import Line, dim, fit, heading, line, padded, restyled, side_by_side
from tracker.views.sheet import sheet_lines

_HINTS = ("Tab ↓", "next field"), ("↑", "back"), ("Enter", "save")
_LABEL = 13
_WIDE_ENOUGH_FOR_THE_SHEET = 78


def new_form(session: Session) -> Mode:
    return Form(session, Draft(session.workspace))


def edit_form(session: Session, who: str | None = None) -> Mode:
    fighter = session.workspace.encounter.everyone[who] if who else session.board.order.cursor
    if fighter is None:
        raise Forbidden("There is nobody to edit.")
    return Form(session, Revision(session.workspace, fighter))


class Form(Mode):
    takes_text = True

    def __init__(self, session: Session, draft: Draft) -> None:
        super().__init__(session)
        self.draft, self._names = draft, list(draft.fields)
        self._rows = (len(self._names) + 1) // 2  # of each of the two columns
        self._at = self._top = 0
        self._editor: Editor | None = None  # until a key edits the field, typing replaces it

    @property
    def _name(self) -> str:
        return self._names[self._at]

    def press(self, key: str) -> None:
        rows = self._rows
        moves = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1, "pagedown": rows, "pageup": -rows}
        if key in CANCEL:
            self.close()
        elif key == "enter":
            self._save()
        elif key in moves:
            self.draft.spell_out(self._name)
            self._go_to(self._at + moves[key])
        else:
            self.draft.texts[self._name] = self._edited(self.draft.texts[self._name], key)

    def _go_to(self, at: int) -> None:
        self._at, self._editor = at % len(self._names), None

    def _edited(self, text: str, key: str) -> str:
        if self._name in FLAGS:
            answers = {" ": "" if text else "yes", "y": "yes", "n": "", "backspace": ""}
            return answers.get(key.lower(), text)
        self._editor = self._editor or Editor("" if is_text(key) else text)
        self._editor.press(key)
        return self._editor.text

    def _save(self) -> None:
        self.draft.read()
        if self.draft.faults:
            name, why = next(iter(self.draft.faults.items()))
            self._go_to(self._names.index(name))
            raise Unreadable(why)
        if command := self.draft.command():
            self.session.run(command, self)
        else:
            self.close()

    def _about(self) -> Line:
        """What is wrong with the field; or else what it is for, and what it could be."""
        draft, field = self.draft, self.draft.fields[self._name]
        text = draft.texts[self._name]
        if fault := (text and draft.faults.get(self._name)) or draft.objection:
            return line(fault, "warn")
        begun = text.rpartition(",")[2].strip().casefold() if self._editor else ""
        choices = (each for each in field.choices(draft.workspace.tables) if each.startswith(begun))
        how = "space for yes or no" if self._name in FLAGS else ", ".join(choices)
        return line(f"{field.summary}. ") + dim(how) if how else line(field.summary)

    def _cell(self, name: str, width: int) -> Line:
        text, current = self.draft.texts[name], name == self._name
        style = "dim" if not text else "bold bad" if name in self.draft.faults else "bold"
        label = line(padded(name, _LABEL), "accent" if current else "")
        value = line(padded(text or self.draft.usual(name), width - _LABEL - 1), style)
        cell = fit(label + value, width - 1)
        return restyled(cell, "selected") if current else cell

    def _fields(self, width: int, height: int) -> list[Line]:
        names, rows = self._names, self._rows
        self._top = top = window(self._top, self._at % rows, rows, height - 2)
        right = (width - 3) * 9 // 20
        left = width - 3 - right
        columns = side_by_side(
            ([self._cell(name, left) for name in names[top:rows]], left),
            ([self._cell(name, right) for name in names[rows + top :]], right),
        )
        return box(heading(self.draft.title), columns, width, height)

    def draw(self, width: int, height: int) -> list[Line]:
        self.draft.read()
        editor = self._editor or Editor(self.draft.texts[self._name])
        hints = hint_line(_HINTS, width, [("Esc", "cancel")])
        ending = [editor.line(f" {self._name} › ", width), hints]
        foot = footer(self.session.said or [self._about()], ending, width, least=4, most=4)
        tall = height - len(foot)
        if width < _WIDE_ENOUGH_FOR_THE_SHEET:
            return self._fields(width, tall) + foot
        side = width * 3 // 8
        sheet = sheet_lines(*self.draft.made, side - 4, tall - 2)
        stands = box(heading("As it stands"), sheet, side, tall)
        return beside(self._fields(width - side, tall), stands) + foot
