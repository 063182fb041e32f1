"""The house rules of this fight."""

from tracker.engine.model.house import HOUSE_RULES
from tracker.tui.chooser import Chooser
from tracker.tui.session import Session
from tracker.views.lines import Line


class House(Chooser[str]):
    takes_text = False
    title = "House rules, saved in this fight"
    hints = ("↑ ↓", "move"), ("Enter", "change")

    def __init__(self, session: Session) -> None:
        super().__init__(session, list(HOUSE_RULES))

    def _word(self, name: str) -> str:
        return HOUSE_RULES[name].word(self.session.workspace.fight.encounter.house)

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
        self.session.run(f"rule {entry} {words[(words.index(self._word(entry)) + 1) % len(words)]}")
