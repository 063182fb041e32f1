"""Asking for real dice one at a time, and whether a player character avoids a blow."""

from typing import TYPE_CHECKING

from tracker.commands.params import read_face
from tracker.engine.errors import Behind, Unreadable
from tracker.engine.rollers import Answers, Wanted, check_face
from tracker.engine.rules.dice import Ask, Threat
from tracker.tui.board import footer_lines
from tracker.tui.editor import Editor
from tracker.tui.layout import footer, hint_line
from tracker.tui.mode import CANCEL, Mode
from tracker.views.lines import Line
from tracker.views.questions import question_lines

if TYPE_CHECKING:
    from tracker.commands.actions.fighters import SheetCommand
    from tracker.tui.session import Session

_FACES_SHOWN = 6


class Asking(Mode):
    """Nothing is saved or held while it waits. With each answer the action is run afresh."""

    def __init__(
        self,
        session: "Session",
        text: "str | SheetCommand",
        origin: Mode | None,
        answers: Answers,
        wanted: Wanted,
    ) -> None:
        super().__init__(session)
        self.text, self.origin, self.answers, self.wanted = text, origin, answers, wanted
        self.editor = Editor()
        self._version = session.workspace.fight.version

    def press(self, key: str) -> None:
        question = self.wanted.question
        if key in CANCEL:
            self.close()
            self.session.say(f"Cancelled, and nothing has changed: {self.text}", "warn")
        elif self._answered(question, key):
            self.close()
            if self.session.workspace.fight.version != self._version:
                raise Behind("The fight moved on elsewhere meanwhile, so that was not run.")
            self.session.run(self.text, self.origin, self.answers)

    def _answered(self, question: Ask | Threat, key: str) -> bool:
        if isinstance(question, Ask):
            return self._answered_die(question, key)
        return self._answered_threat(key)

    def _answered_die(self, ask: Ask, key: str) -> bool:
        faces, typed = self.answers.faces, self.editor.text.strip()
        if key not in ("tab", "enter"):
            self.editor.press(key)
            return False
        machine = self.session.workspace.machine
        faces.append(check_face(ask, read_face(typed)) if typed else machine.roll(ask))
        self.answers.roll_the_rest = key == "tab"
        return True

    def _answered_threat(self, key: str) -> bool:
        if key.lower() not in ("y", "n"):
            raise Unreadable("Press y to avoid the blow, or n to take it.")
        self.answers.avoids.append(key.lower() == "y")
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        question, cancel = self.wanted.question, [("Esc", "cancel")]
        if isinstance(question, Ask):
            so_far = " ".join(map(str, self.answers.faces[-_FACES_SHOWN:]))
            action = str(self.text).strip()[: width // 2]
            label = f" {action}  [{so_far}] › " if so_far else f" {action} › "
            hints = [("Enter", "take it, or with nothing typed roll it"), ("Tab", "roll the rest")]
            ending = [self.editor.line(label, width), hint_line(hints, width, cancel)]
            about = question.about
        else:
            ending = [hint_line([("y", "avoid"), ("n", "take it")], width, cancel)]
            about = [question.target]
        said = [*self.session.said, *question_lines(self.wanted)]
        foot = footer(said, ending, width, footer_lines(height), height // 2)
        targets, at_risk = (about, ()) if len(about) == 1 else ((), about)
        return self.session.board.draw(width, height, foot, targets, at_risk)
