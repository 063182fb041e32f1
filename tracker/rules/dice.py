"""How a rule asks for a roll.

A rule says what each die is for and at which faces its reading changes. The same rule then serves
machine dice, real dice typed one at a time, exact odds (a branch for each reading) and forecasts.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from operator import attrgetter
from typing import Literal, Protocol

from msgspec import Struct

from tracker.model.fighter import Fighter
from tracker.model.formula import Formula
from tracker.model.reports import Pick

OPEN_2D10 = 0  # in place of a number of faces

Purpose = Literal[
    "hit", "stray", "location", "clean-miss", "victim", "volley", "small-target", "margin", "free"
]


class Ask(Struct, frozen=True):
    purpose: Purpose
    faces: int
    starts: Sequence[int]  # the faces at which a new reading begins
    by: Fighter | None = None
    about: Sequence[Fighter] = ()  # the target; or, for a victim, who holds each reading
    number: int = 0  # what it needs, or how many shoot


class Threat(Struct, frozen=True):
    """A blow that its target may choose to avoid."""

    by: Fighter
    target: Fighter
    weapon: str
    needed: int
    needed_if_avoided: int


class Dice(Protocol):
    def roll(self, ask: Ask) -> int: ...

    def avoids(self, threat: Threat) -> bool: ...


class Pips:
    """Candidates for a shot, each holding as many faces of one die as it has pips."""

    def __init__(self, by: Fighter, candidates: Sequence[Fighter]) -> None:
        self._by, self._candidates = by, list(candidates)
        self._held = [each.figures.pips for each in candidates]
        self._alike = len(set(self._held)) == 1
        self.ask = self._dealt()

    def _dealt(self) -> Ask:
        held = self._held
        if self._alike and held:
            faces = held[0] * len(held)
            return Ask("victim", faces, range(1, faces + 1, held[0]), self._by, self._candidates)
        *starts, end = accumulate(held, initial=1)
        return Ask("victim", end - 1, starts, self._by, self._candidates)

    def strike_off(self, fighter: Fighter) -> None:
        """The rest close up. The candidates are in the order in which they were added."""
        place = bisect_left(self._candidates, fighter.serial, key=attrgetter("serial"))
        del self._candidates[place], self._held[place]
        self.ask = self._dealt()

    def pick(self, dice: Dice) -> tuple[Fighter, Pick]:
        ask = self.ask
        if len(ask.about) == 1:
            return ask.about[0], Pick(ask.faces, 0)
        face = dice.roll(ask)
        return ask.about[bisect_right(ask.starts, face) - 1], Pick(ask.faces, face)


def roll_formula(formula: Formula, dice: Dice) -> list[int]:
    """Each die of a formula, negative where it is subtracted."""
    return [
        dice.roll(Ask("free", abs(faces), range(1, abs(faces) + 1))) * (1 if faces > 0 else -1)
        for faces in formula.dice
    ]
