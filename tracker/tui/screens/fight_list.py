"""The list of fights and samples: open, start, copy or rename one, or bring its party."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from tracker import files
from tracker.config import locations
from tracker.engine.errors import BadFile, Refusal
from tracker.engine.words import counted
from tracker.storage import finding
from tracker.storage.fight import Fight
from tracker.tui.inputs import CANCEL, Clicked
from tracker.tui.screens.chooser import SEARCH, Chooser, Foot
from tracker.tui.screens.mode import Session
from tracker.tui.widgets.foot import Hint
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
    folder: Path | None = None  # where a bare name belongs, if not in the data folder

    def path(self, name: str) -> Path:
        path = locations.fight_path(name)
        path = self.folder / path.name if self.folder and "/" not in name else path
        if files.exists(path):
            raise BadFile(f"There is a fight called {path.stem} already.")
        return path


class _FightChooser(Chooser[Path]):
    """Each fight with when it was last played, and beside the list how it stands."""

    about_width = 42

    def list_fights(self, saved: Sequence[Path], samples: Sequence[Path] = ()) -> None:
        self._when = {path: _when(path) for path in saved}
        self._glances: dict[tuple[Path, int, int], list[Line]] = {}
        self.entries, self.cursor = [*saved, *samples], 0

    def row(self, entry: Path) -> Line:
        when = (self._when[entry], "dim") if entry in self._when else ("sample", "accent")
        return (padded(entry.stem, _NAME_WIDTH) + " ", "bold"), when

    def words(self, entry: Path) -> str:
        return f"{entry.stem} {self._when.get(entry, 'sample')}"

    def about(self, entry: Path, width: int, height: int) -> list[Line]:
        if (key := (entry, width, height)) not in self._glances:
            self._glances[key] = _glance(*key)
        return self._glances[key]


class PartyChoice(_FightChooser):
    """The choice that `party` alone offers."""

    title = "Bring the party from"
    hints = Hint("↑ ↓", "move"), Hint("Enter", "bring it")

    def __init__(self, session: Session, fights: Sequence[Path]) -> None:
        super().__init__(session, [])
        self.list_fights(fights)

    def choose(self, entry: Path) -> None:
        self.session.actions.run(f"party {entry}", self)


class FightList(_FightChooser):
    takes_text = False
    title = "Fights"
    hints = (
        Hint("Enter", "open"),
        Hint("n", "new"),
        Hint("p", "new with its party"),
        Hint("c", "copy"),
        Hint("r", "rename"),
        Hint("/", "find"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session, [])
        self._naming: _Naming | None = None
        self._list()

    def _list(self) -> None:
        current = self._open_path()
        saved = finding.by_last_played(*([current.parent] if current else []))
        self.list_fights(saved, locations.samples())

    def _open_path(self) -> Path | None:
        return self.session.workspace.fight.path if self.session.fight_if_open else None

    def press(self, key: str) -> None:
        if self._naming:
            self._name(self._naming, key)
        elif self.takes_text and key in CANCEL:
            self.query, self.takes_text, self.cursor = "", False, 0
        elif self.takes_text or not self._command(key):
            super().press(key)

    def typed(self) -> None:
        if not self._naming:
            super().typed()

    def click(self, clicked: Clicked) -> None:
        if not self._naming:
            super().click(clicked)

    def _command(self, key: str) -> bool:
        """False if the key is none of this list's own."""
        match key, self.selected:
            case "/", _:
                self.takes_text = True
                self.input.set("")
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
        self._naming, self.takes_text = _Naming(label, then, folder), True
        self.input.set("")

    def _name(self, naming: _Naming, key: str) -> None:
        if key == "enter":
            naming.then(naming.path(self.input.value.strip()))
        if key in (*CANCEL, "enter"):
            self._naming, self.takes_text = None, False
        else:
            self.input.press(key)

    def choose(self, entry: Path) -> None:
        self.session.actions.open_fight(entry)
        self.close()

    def _with_party(self, old: Path, new: Path) -> None:
        self.choose(new)
        self.session.actions.run(f"party {old}")

    def _copy(self, old: Path, new: Path) -> None:
        Fight.open(old).saved_as(new)
        self._list()

    def _rename(self, old: Path, new: Path) -> None:
        current = self._open_path()
        is_open = current is not None and current.resolve() == old.resolve()
        with files.explained("rename", old):
            old.rename(new)
        finding.forward(old, new)
        if is_open:
            self.session.switch_to(Fight.open(new))
        self._list()

    def foot(self) -> Foot:
        cancel = Hint("Esc", "cancel")
        if self._naming:
            label = self._naming.label[: self.window.app.size.width // 2]
            return [Hint("Enter", "go on")], cancel, f" {label} › "
        if self.takes_text:
            return self.hints[:1], cancel, SEARCH
        return self.hints, Hint("q", "close" if self.session.fight_if_open else "quit"), None


def _when(path: Path) -> str:
    with files.explained("read", path):
        played = finding.last_played(path) or path.stat().st_mtime
        saved = time.strftime("%d %b %H:%M", time.localtime(played))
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
