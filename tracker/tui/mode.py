"""A mode is what the keys mean for now, and what is drawn while they do."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.views.lines import Line

if TYPE_CHECKING:
    from tracker.tui.session import Session

CANCEL = ("escape", "ctrl+c")
REPAINT, QUIT = "ctrl+l", "ctrl+q"  # in every mode
FAR = 10**9


class Pasted(Struct, frozen=True):
    text: str


Key = str | Pasted  # a string is one character, or a name such as `up` or `ctrl+w`


def is_text(key: str) -> bool:
    return len(key) == 1


def movement(key: str, page: int, letters: bool) -> int:
    """How many lines a key moves by; 0 for any other key. `letters` adds j, k, Home and End."""
    moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
    if letters:
        moves |= {"k": -1, "j": 1, "home": -FAR, "end": FAR}
    return moves.get(key, 0)


class Mode:
    takes_text = False  # anywhere else, pasted text would act as keys
    pause = 0.0  # seconds between the steps of its work

    def __init__(self, session: "Session") -> None:
        self.session = session

    def press(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        """So many lines, each exactly so wide."""
        raise NotImplementedError

    def work(self) -> Iterator[bool | None] | None:
        """What it has to do between keys, in short steps. A step gives True to be redrawn."""
        return None

    def close(self) -> None:
        if self in self.session.modes:
            self.session.modes.remove(self)
