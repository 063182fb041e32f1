"""The prompt: completion, history, and what the action would need while it is typed."""

from collections.abc import Iterator

from tracker.commands.completion import Completions, complete, named_so_far
from tracker.commands.grammar import Missing, parse, split_verb
from tracker.commands.preview import Preview, preview
from tracker.commands.table import ACTIONS
from tracker.engine.errors import Refusal
from tracker.tui.board import footer_lines
from tracker.tui.editor import Editor
from tracker.tui.layout import footer, hint_line
from tracker.tui.mode import CANCEL, Mode
from tracker.tui.session import Session
from tracker.views.lines import BLANK, Line, dim, line


class Prompt(Mode):
    takes_text = True

    def __init__(self, session: Session, text: str = "") -> None:
        super().__init__(session)
        self.editor = Editor(text)
        self._cycle: list[tuple[str, int]] = []  # what Tab goes round: each text with its cursor
        self._recalled: list[str] = []  # what up and down go through; the first is what was typed
        self._back = 0
        self._previewed: tuple[str, int] | None = None
        self._preview = Preview()
        self._odds: Iterator[bool | None] | None = None

    def press(self, key: str) -> None:
        editor = self.editor
        if key not in ("tab", "shift+tab"):
            self._cycle = []
        if key not in ("up", "down"):
            self._recalled = []
        if key in CANCEL or (key in ("enter", "backspace") and not editor.text.strip()):
            self.close()
        elif key == "enter":
            self.session.run(editor.text, self)
        elif key in ("tab", "shift+tab"):
            self._complete(forward=key == "tab")
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        else:
            editor.press(key)

    def _completions(self) -> Completions:
        return complete(self.session.workspace, self.editor.text[: self.editor.cursor])

    def _complete(self, forward: bool) -> None:
        """Go as far as the choices agree; from there, through them one by one."""
        editor = self.editor
        if not self._cycle:
            found = self._completions()
            words, shared = found.words, found.shared
            head, tail = editor.text[: found.start], editor.text[editor.cursor :]
            if len(words) == 1:
                more_to_come = tail or shared.endswith(("=", "/"))
                words = [shared if more_to_come else f"{shared} "]
            elif len(shared) > editor.cursor - found.start:
                words = [shared]
            self._cycle = [(head + word + tail, len(head + word)) for word in words]
        elif forward:
            self._cycle.append(self._cycle.pop(0))
        if self._cycle and not forward:
            self._cycle.insert(0, self._cycle.pop())
        if self._cycle:
            editor.set(*self._cycle[0])
        if len(self._cycle) == 1:
            self._cycle = []

    def _recall(self, by: int) -> None:
        if not self._recalled:
            typed = self.editor.text
            earlier = (each for each in reversed(self.session.history) if each.startswith(typed))
            self._recalled, self._back = list(dict.fromkeys((typed, *earlier))), 0
        self._back = min(max(self._back + by, 0), len(self._recalled) - 1)
        self.editor.set(self._recalled[self._back])

    def _look_ahead(self) -> None:
        """Once for each packet, not each key. Odds that are not ready by then are dropped."""
        workspace, text = self.session.workspace, self.editor.text
        if self._previewed == (text, workspace.fight.version):
            return
        self._previewed = text, workspace.fight.version
        command = None
        try:
            command = parse(text, ACTIONS, workspace)
            self._preview = preview(workspace, command)
        except Refusal as refusal:
            half_typed = not command and not text.endswith(" ") and self._completions().words
            quiet = isinstance(refusal, Missing) or half_typed
            said = [] if quiet else [line(str(refusal), "warn")]
            self._preview = Preview(said, named_so_far(workspace, text))
        self._odds = self._work_out(self._preview) if self._preview.odds else None

    def _work_out(self, shown: Preview) -> Iterator[bool | None]:
        assert shown.odds
        try:
            shown.lines += yield from shown.odds
        except Refusal as refusal:
            shown.lines.append(line(str(refusal), "warn"))
        self._odds = None
        yield True

    def work(self) -> Iterator[bool | None] | None:
        self._look_ahead()
        return self._odds

    def _usage(self, about: str) -> list[Line]:
        try:
            action, _ = split_verb(self.editor.text, ACTIONS)
        except Refusal:
            return [dim("Type an action. Tab completes it, and ↑ brings back earlier ones.")]
        return [dim(action.usage()), dim(about or action.summary)]

    def draw(self, width: int, height: int) -> list[Line]:
        self._look_ahead()
        shown, found = self._preview, self._completions()
        foreseen = [*shown.lines, BLANK] if self._odds else shown.lines  # a line kept for the odds
        said = self.session.said or foreseen or self._usage(found.about)
        typed = self.editor.text[found.start : self.editor.cursor]
        words = [] if found.words == [typed] else found.words
        choices = (("·" if place else "Tab", word) for place, word in enumerate(words))
        hints = hint_line(choices, width, [("Enter", "do it"), ("Esc", "cancel")])
        foot = footer(
            said, [self.editor.line(" › ", width), hints], width, footer_lines(height), height // 2
        )
        return self.session.board.draw(width, height, foot, shown.targets, shown.at_risk)
