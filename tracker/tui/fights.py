"""The list of fights and samples: open, start, copy or rename one."""

import time
from collections.abc import Callable
from pathlib import Path

from tracker import files
from tracker.config import locations
from tracker.fight import Fight
from tracker.model.errors import BadFile, Refusal
from tracker.model.words import counted
from tracker.tui.chooser import Chooser
from tracker.tui.editor import Editor
from tracker.tui.fighting import Fighting
from tracker.tui.layout import hint_line
from tracker.tui.mode import CANCEL
from tracker.tui.session import Session
from tracker.views.lines import BLANK, Line, heading, line, padded, wrap_all
from tracker.views.phrases import health_word, side_style

_GLANCE_BYTES = 300_000  # a longer fight is not read just because the cursor passes over it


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
        self._naming: tuple[str, Editor, Callable[[Path], None]] | None = None
        self._list()

    def _list(self) -> None:
        desk = self.session.desk_if_open
        saved = locations.saved_fights(*([desk.fight.path.parent] if desk else []))
        self._when = {
            path: time.strftime("%d %b %H:%M", time.localtime(path.stat().st_mtime))
            for path in saved
        }
        self.entries = [*saved, *locations.listed(locations.SAMPLES, locations.SUFFIX)]
        self.cursor = 0

    def row(self, entry: Path) -> Line:
        when = self._when.get(entry)
        here = "  in ./" * (
            when is not None and entry.parent == Path.cwd() != locations.data_folder()
        )
        return (padded(entry.stem, 22) + " ", "bold"), (
            (when or "sample") + here,
            "dim" if when else "accent",
        )

    def about(self, entry: Path, width: int, height: int) -> list[Line]:
        try:
            with files.explained("read", entry):
                if entry.stat().st_size > _GLANCE_BYTES:
                    return [line("A long fight.", "dim")]
            encounter = Fight.open(entry).encounter
        except Refusal as refusal:
            return wrap_all([line(str(refusal), "bad")], width, 0)
        rows = (
            ((padded(each.name, width - 14) + " ", side_style(each)), (health_word(each), "dim"))
            for each in encounter.order[:height]
        )
        return [
            heading(f"Round {encounter.round}, {counted(len(encounter.order), 'fighter')}"),
            BLANK,
            *rows,
        ]

    def press(self, key: str) -> None:
        chosen = self.selected
        if self._naming:
            self._name(key)
        elif self.takes_text or key not in ("n", "p", "c", "r", "/", "q"):
            super().press(key)
        elif key == "/":
            self.takes_text = True
        elif key == "q":
            self.close()
        elif key == "n":
            self._ask("Name of the new fight", self.choose)
        elif chosen:
            label, then = {
                "p": (f"New fight with the party of {chosen.stem}", self._start_with_party),
                "c": (f"Copy {chosen.stem} as", self._copy),
                "r": (f"Rename {chosen.stem} to", self._rename),
            }[key]
            self._ask(label, lambda path: then(chosen, path))

    def _ask(self, label: str, then: Callable[[Path], None]) -> None:
        self._naming, self.takes_text = (label, Editor(), then), True

    def _name(self, key: str) -> None:
        assert self._naming
        _, editor, then = self._naming
        if key == "enter":
            path = locations.fight_path(editor.text.strip())
            with files.explained("create", path):
                if path.exists():
                    raise BadFile(f"There is a fight called {path.stem} already.")
            then(path)
        if key in (*CANCEL, "enter"):
            self._naming, self.takes_text = None, False
        else:
            editor.press(key)

    def choose(self, entry: Path) -> None:
        self.session.open_fight(entry)
        self.session.modes[:] = [Fighting(self.session)]

    def _start_with_party(self, old: Path, new: Path) -> None:
        self.choose(new)
        self.session.run(f"party {old}")

    def _copy(self, old: Path, new: Path) -> None:
        Fight.open(old).saved_as(new)
        self._list()

    def _rename(self, old: Path, new: Path) -> None:
        if locations.is_sample(old):
            raise BadFile("A sample cannot be renamed. Copy it with c.")
        desk = self.session.desk_if_open
        is_open = desk is not None and desk.fight.path.resolve() == old
        with files.explained("rename", old):
            old.rename(new)
        if is_open:
            self.session.open_fight(new)
        self._list()

    def foot(self, width: int) -> list[Line]:
        if self._naming:
            label, editor, _ = self._naming
            return [
                editor.line(f" {label[: width // 2]} › ", width),
                hint_line([("Enter", "go on")], width, [("Esc", "cancel")]),
            ]
        if self.takes_text:
            return [super().foot(width)[0], hint_line(self.hints[:1], width, [("Esc", "close")])]
        return [
            hint_line(self.hints, width, [("q", "close" if self.session.desk_if_open else "quit")])
        ]
