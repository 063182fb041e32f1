"""The fight itself, where a key is an action; and the players' view of it."""

from tracker.commands.table import ACTIONS
from tracker.engine.errors import Unreadable
from tracker.engine.words import quoted
from tracker.tui.advice import advise, typed
from tracker.tui.board import footer_lines
from tracker.tui.layout import footer, hint_line
from tracker.tui.mode import Mode, is_text, movement
from tracker.views.lines import Line, line, restyled, sentence
from tracker.views.order import Squad

_HINTED = {"new": "form", "prompt": "type", "search": "log"}


class Fighting(Mode):
    def press(self, key: str) -> None:
        session, order = self.session, self.session.board.order
        named = "space" if key == " " else key
        verb = next((verb for verb, bound in session.keys.items() if bound == named), None)
        if verb:
            session.begin(ACTIONS[verb])
        elif by := movement(key, order.height, letters=True):
            order.move(by)
        elif key == "enter" and isinstance(order.selected, Squad):
            session.run("fold")
        elif key == "enter":
            session.run("edit" if order.selected else "new")
        elif key == "ctrl+c" and not session.board.trouble:
            quit_key = typed(session.key_for("quit"))
            session.said = [sentence("Everything is saved. ", quit_key, " quits.")]
        elif is_text(key):
            help_key = session.key_for("help")
            raise Unreadable(f"The key {quoted(named)} does nothing. {help_key} lists the keys.")

    def draw(self, width: int, height: int) -> list[Line]:
        session, trouble = self.session, self.session.board.trouble
        advice, verbs = advise(session.workspace.fight.encounter, session.key_for)
        hints = ((session.keys[verb], _HINTED.get(verb, verb)) for verb in verbs)
        last = ((session.keys[verb], verb) for verb in ("help", "quit"))
        said = session.said or [line(trouble, "bold bad") if trouble else restyled(advice, "dim")]
        ending = [hint_line(hints, width, last)]
        foot = footer(said, ending, width, footer_lines(height), height // 2)
        return session.board.draw(width, height, foot)


class Watching(Mode):
    """No key here can change the fight."""

    def press(self, key: str) -> None:
        order = self.session.board.order
        if key in ("q", "ctrl+c"):
            self.close()
        elif by := movement(key, order.height, letters=True):
            order.move(by if abs(by) > 1 else by * (order.height // 2 + 1))

    def draw(self, width: int, height: int) -> list[Line]:
        hints = hint_line([("↑ ↓", "scroll")], width, [("q", "quit")])
        foot = footer(self.session.said, [hints], width, least=1, most=3)
        return self.session.board.draw(width, height, foot)
