"""The list of fights and samples: open, start, copy or rename one."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import Struct

from tracker import files
from tracker.config import locations
from tracker.engine.errors import BadFile, Refusal
from tracker.engine.words import counted
from tracker.storage import finding
from tracker.storage.fight import Fight
from tracker.tui.chooser import Chooser
from tracker.tui.editor import Editor
from tracker.tui.fighting import Fighting
from tracker.tui.layout import hint_line
from tracker.tui.mode import CANCEL
from tracker.tui.session import Session
from tracker.views.lines import BLANK, Line, dim, heading, line, padded, wrap_all
from tracker.views.phrases import side_style
from tracker.views.seats.view import health_word

_NAME_WIDTH = 22
_HEALTH_WIDTH = len(" badly wounded")
_GLANCE_BYTES = 300_000  # a longer fight is not read just because the cursor passes over it


class _Naming(Struct):
    """A name being typed, and what it is for."""

    label: str
    then: Callable[[Path], None]
    editor: Editor
    folder: Path | None = None  # where a bare name belongs, if not in the data folder

    def path(self) -> Path:
        name = self.editor.text.strip()
        path = locations.fight_path(name)
        path = self.folder / path.name if self.folder and "/" not in name else path
        if files.exists(path):
            raise BadFile(f"There is a fight called {path.stem} already.")
        return path


class Fights(Chooser[Path]):
    takes_text = False
    title = "Fights"
    hints = (
        ("Enter", "open"),
        ("n", "new"),
        ("p", "new with its party"),
        ("c", "copy"),
        ("r", "rename"),
        ("/", "find"),
    )
    about_width = 42

    def __init__(self, session: Session) -> None:
        super().__init__(session, [])
        self._naming: _Naming | None = None
        self._list()

    def _list(self) -> None:
        workspace = self.session.workspace_if_open
        saved = finding.by_last_played(*([workspace.fight.path.parent] if workspace else []))
        self._when = {path: _when(path) for path in saved}
        self._glances: dict[tuple[Path, int, int], list[Line]] = {}
        self.entries = [*saved, *locations.samples()]
        self.cursor = 0

    def row(self, entry: Path) -> Line:
        when = (self._when[entry], "dim") if entry in self._when else ("sample", "accent")
        return (padded(entry.stem, _NAME_WIDTH) + " ", "bold"), when

    def words(self, entry: Path) -> str:
        return f"{entry.stem} {self._when.get(entry, 'sample')}"

    def about(self, entry: Path, width: int, height: int) -> list[Line]:
        if (key := (entry, width, height)) not in self._glances:
            self._glances[key] = _glance(*key)
        return self._glances[key]

    def press(self, key: str) -> None:
        if self._naming:
            self._name(self._naming, key)
        elif self.takes_text and key in CANCEL:
            self.query, self.takes_text, self.cursor = Editor(), False, 0
        elif self.takes_text or not self._command(key):
            super().press(key)

    def _command(self, key: str) -> bool:
        """False if the key is none of this list's own."""
        match key, self.selected:
            case "/", _:
                self.takes_text = True
            case "q", _:
                self.close()
            case "n", _:
                self._ask("Name of the new fight", self.choose)
            case "p", Path() as old:
                self._ask(f"New fight with the party of {old.stem}", partial(self._with_party, old))
            case "c", Path() as old:
                self._ask(f"Copy {old.stem} as", partial(self._copy, old))
            case "r", Path() as old if locations.is_sample(old):
                raise BadFile("A sample cannot be renamed. Copy it with c.")
            case "r", Path() as old:
                self._ask(f"Rename {old.stem} to", partial(self._rename, old), old.parent)
            case _:
                return False
        return True

    def _ask(self, label: str, then: Callable[[Path], None], folder: Path | None = None) -> None:
        self._naming, self.takes_text = _Naming(label, then, Editor(), folder), True

    def _name(self, naming: _Naming, key: str) -> None:
        if key == "enter":
            naming.then(naming.path())
        if key in (*CANCEL, "enter"):
            self._naming, self.takes_text = None, False
        else:
            naming.editor.press(key)

    def choose(self, entry: Path) -> None:
        self.session.open_fight(entry)
        self.session.modes[:] = [Fighting(self.session)]

    def _with_party(self, old: Path, new: Path) -> None:
        self.choose(new)
        self.session.run(f"party {old}")

    def _copy(self, old: Path, new: Path) -> None:
        Fight.open(old).saved_as(new)
        self._list()

    def _rename(self, old: Path, new: Path) -> None:
        workspace = self.session.workspace_if_open
        is_open = workspace is not None and workspace.fight.path.resolve() == old.resolve()
        with files.explained("rename", old):
            old.rename(new)
        finding.forward(old, new)
        if is_open:
            self.session.take_up(Fight.open(new))
        self._list()

    def foot(self, width: int) -> list[Line]:
        cancel = [("Esc", "cancel")]
        if naming := self._naming:
            typed = naming.editor.line(f" {naming.label[: width // 2]} › ", width)
            return [typed, hint_line([("Enter", "go on")], width, cancel)]
        if self.takes_text:
            return [super().foot(width)[0], hint_line(self.hints[:1], width, cancel)]
        leave = "close" if self.session.workspace_if_open else "quit"
        return [hint_line(self.hints, width, [("q", leave)])]


class PartySources(Fights):
    """The choice that `party` alone offers."""

    title = "Bring the party from"
    hints = (("Enter", "bring it"), ("/", "find"))  # type: ignore[assignment]

    def __init__(self, session: Session, fights: list[Path]) -> None:
        super().__init__(session)
        self.entries = fights

    def _command(self, key: str) -> bool:
        return key in "/q" and super()._command(key)

    def choose(self, entry: Path) -> None:
        self.session.run(f"party {entry}", self)


def _when(path: Path) -> str:
    with files.explained("read", path):
        saved = time.strftime(
            "%d %b %H:%M", time.localtime(finding.last_played(path) or path.stat().st_mtime)
        )
        here = path.parent == Path.cwd() and path.parent != locations.data_folder()
        return f"{saved}  in ./" if here else saved


def _glance(path: Path, width: int, height: int) -> list[Line]:
    """How a fight stands."""
    try:
        with files.explained("read", path):
            if path.stat().st_size > _GLANCE_BYTES:
                return [dim("A long fight.")]
        encounter = Fight.open(path).encounter
    except Refusal as refusal:
        return wrap_all([line(str(refusal), "bad")], width, 0)
    title = heading(f"Round {encounter.round}, {counted(len(encounter.order), 'fighter')}")
    rows = (
        (
            (padded(each.name, width - _HEALTH_WIDTH) + " ", side_style(each)),
            (health_word(each), "dim"),
        )
        for each in encounter.order[:height]
    )
    return [title, BLANK, *rows]
