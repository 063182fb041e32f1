"""The fight itself, where a key is an action; and the players' view of it."""

from tracker.actions.table import ACTIONS
from tracker.model.errors import Unreadable
from tracker.model.fighter import Fighter
from tracker.model.words import quoted
from tracker.rules import endurance
from tracker.tui.board import footer_lines
from tracker.tui.layout import footer, hint_line
from tracker.tui.mode import Mode, movement
from tracker.views.lines import Line
from tracker.views.order import Squad, shoots

_HINTED = {"add": "add", "new": "form", "prompt": "type", "search": "log", "squads": "fold"}


class Fighting(Mode):
    def press(self, key: str) -> None:
        session, order = self.session, self.session.board.order
        key = "space" if key == " " else key
        verb = next((verb for verb, bound in session.keys.items() if bound == key), None)
        if verb and ACTIONS[verb].at_once:
            session.run(verb)
        elif verb:
            session.prompt(f"{verb} ")
        elif by := movement(key, order.height, letters=True):
            order.move(by)
        elif key == "enter":
            session.run(
                "fold" if isinstance(order.selected, Squad) else "edit" if order.selected else "new"
            )
        elif key == "ctrl+c":
            session.said = [self._advice("Everything is saved. {quit} quits.")]
        elif len(key) == 1:
            raise Unreadable(
                f"The key {quoted(key)} does nothing here. {session.keys['help']} lists the keys."
            )

    def draw(self, width: int, height: int) -> list[Line]:
        session = self.session
        advice, verbs = self._situation()
        hints = ((session.keys[verb], _HINTED.get(verb, verb)) for verb in verbs)
        last = ((session.keys[verb], verb) for verb in ("help", "quit"))
        trouble = [((session.board.trouble, "bold bad"),)] * bool(session.board.trouble)
        said = session.said or trouble or [self._advice(advice)]
        foot = footer(
            said, [hint_line(hints, width, last)], width, footer_lines(height), height // 2
        )
        return session.board.draw(width, height, foot)

    def _advice(self, text: str) -> Line:
        """`{verb}` stands for that action's key."""
        parts = text.replace("}", "{").split("{")
        keys = self.session.keys
        return tuple(
            (keys.get(part) or part, "bold") if place % 2 else (part, "dim")
            for place, part in enumerate(parts)
        )

    def _situation(self) -> tuple[str, list[str]]:
        """What a newcomer would do next, and the keys that apply now."""
        encounter = self.session.desk.fight.encounter
        active = encounter.active
        always = ["undo", "prompt", "add", "search", "palette", "forecast", "open"]
        if len(encounter.standing) < 2 and encounter.round:
            return "The fight is over. {summary} sums it up, and {open} starts the next.", [
                "summary",
                "heal",
                "open",
                "next",
                *always[:-1],
            ]
        if not active:
            preparing = ["add", "library", "new", "undo", "prompt", "house", "forecast", "open"]
            if len(encounter.standing) < 2:
                return (
                    "{add} adds a fighter by name, {library} from the library, {new} in a form; {:import FILE} a roster.",
                    preparing,
                )
            return "{next} begins the round.", ["next", *preparing]
        tending = ["damage", "heal", "condition"]
        waits = ["resume"] * any(each.waiting for each in encounter.order[:200])
        if endurance.cannot_strike(encounter, active):
            return "{next} passes the turn on; {auto} also plays the foes' turns.", [
                "next",
                "auto",
                *waits,
                *tending,
                *always,
            ]
        archer = not active.melee and active.ammo != 0 and shoots(encounter, active)
        blows = ["shoot", "volley", "attack"] if archer else ["attack"]
        unused = ["rest", "wait"] * (not encounter.struck)
        return self._how_to_strike(active, blows[0]), [
            "next",
            *blows,
            "auto",
            *waits,
            *tending[:2],
            "undo",
            *unused,
            "condition",
            *always[1:],
        ]

    def _how_to_strike(self, active: Fighter, verb: str) -> str:
        encounter = self.session.desk.fight.encounter
        foe = encounter.everyone.get(active.foe or "")
        played = "" if active.sheet.pc else " {auto} plays it for you."
        if foe and foe.standing:
            return (
                f"{{{verb}}} {{Enter}} {verb}s {foe.handle} again; or give another handle.{played}"
            )
        foes = (
            each
            for each in encounter.order
            if each.standing and each.sheet.side != active.sheet.side
        )
        handle = next(foes).handle if len(encounter.standing) > 1 else ""
        return f"To {verb}: {{{verb}}}, a handle such as {{{handle} }}and {{Enter}}.{played}"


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
        return self.session.board.draw(
            width, height, footer(self.session.said, [hints], width, 1, 3)
        )
