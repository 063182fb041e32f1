"""The house rules of this fight."""

from tracker.engine.model.house import HOUSE_RULES
from tracker.tui.screens.chooser import Chooser
from tracker.tui.screens.mode import Session
from tracker.tui.widgets.foot import Hint
from tracker.views.lines import Line


class HouseRules(Chooser[str]):
    takes_text = False
    title = "House rules, saved in this fight"
    hints = Hint("↑ ↓", "move"), Hint("Enter", "change")

    def __init__(self, session: Session) -> None:
        super().__init__(session, list(HOUSE_RULES))

    def _word(self, name: str) -> str:
        return HOUSE_RULES[name].word(self.session.workspace.encounter.house)

    def row(self, entry: str) -> Line:
        return (
            (f"{entry:14}", "bold"),
            (f"{self._word(entry):11}", "bold accent"),
            (HOUSE_RULES[entry].summary, ""),
        )

    def press(self, key: str) -> None:
        super().press({" ": "enter", "q": "escape"}.get(key, key))

    def choose(self, entry: str) -> None:
        words = list(HOUSE_RULES[entry].values)
        following = words[(words.index(self._word(entry)) + 1) % len(words)]
        self.session.actions.run(f"rule {entry} {following}")
