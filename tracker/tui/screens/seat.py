"""One player's seat in a terminal."""

from tracker.commands.players.allowed import PLAYERS_ACTIONS
from tracker.commands.players.rehearsal import acting_fighter
from tracker.engine.errors import Unreadable
from tracker.tui.screens.watch import Watch
from tracker.tui.widgets.foot import Hint
from tracker.views.lines import dim, line
from tracker.views.overview import turn_of

_AVOID_KEY = "v"
_NEXT_ANSWER = {"ask": "always", "always": "never", "never": "ask"}
# The usual keys: those that the GM has chosen are for the GM's own hands.
_BY_KEY = {action.key: action for action in PLAYERS_ACTIONS.values() if action.key}


class PlayerSeat(Watch):
    """It opens only the prompt, and that takes only a player's actions."""

    def press(self, key: str) -> None:
        session, action = self.session, _BY_KEY.get("space" if key == " " else key)
        if not (action or key in (":", _AVOID_KEY)):
            return super().press(key)
        own = acting_fighter(session.workspace.view)
        if key == _AVOID_KEY:
            session.actions.run(
                f"set {own.handle} avoids={_NEXT_ANSWER[own.sheet.avoids or 'ask']}"
            )
        elif action is None:
            session.actions.prompt("")
        elif session.workspace.encounter.active is not own:
            raise Unreadable("It is not your turn.")
        else:
            session.actions.begin(action)
        return None

    def show(self) -> None:
        session, board, view = self.session, self.window.board, self.session.workspace.view
        turn, hints = turn_of(view), [Hint("↑ ↓", "scroll")]
        if view.own and view.encounter.house.seats == "act":
            hints.insert(0, Hint(_AVOID_KEY, f"avoid: {view.own.sheet.avoids or 'ask'}"))
            if turn.yours:
                named = {"next": "end turn"}
                hints[:] = [
                    *(Hint(key, named.get(each.verb, each.verb)) for key, each in _BY_KEY.items()),
                    hints[0],
                    Hint(":", "type"),
                ]
        usual = line(" Your turn ", "bold accent reverse") if turn.yours else dim(turn.detail)
        said = [*session.messages[-board.foot[0] :], usual] if session.messages else [usual]
        height = self.window.lay_out(board, said, hints, [Hint("q", "quit")], None, board.foot)
        board.show(height, saving=not session.fight.trouble)
