"""Dice as people write them: `3d6+2`, `d100`, `40+2d10-1d4`."""

import re

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.errors import Unreadable
from tracker.engine.words import quoted

_PART = re.compile(r"([+-])(?:([0-9]{0,7})d([0-9]{1,7}|%)|([0-9]{1,7}))")


class Formula(Struct, frozen=True):
    """A constant and some dice, each given by its faces; a negative one is subtracted."""

    text: str
    dice: tuple[int, ...]
    constant: int

    def __str__(self) -> str:
        return self.text

    @property
    def lowest(self) -> int:
        return self.constant + sum(min(faces, 1) for faces in self.dice)

    @property
    def highest(self) -> int:
        return self.constant + sum(max(faces, -1) for faces in self.dice)


def read_formula(word: str) -> Formula:
    text = re.sub(r"\s*([+-])\s*", r"\1", word.strip().lower().replace("\N{MINUS SIGN}", "-"))
    signed = text if text.startswith(("+", "-")) else "+" + text
    if _PART.sub("", signed):
        raise Unreadable(f"{quoted(word)} is not dice. Write them like 3d6+2.")
    dice: list[int] = []
    constant = 0
    for sign, count, faces, number in _PART.findall(signed):
        if number:
            constant += int(sign + number)
            continue
        sides = 100 if faces == "%" else int(faces)
        many = int(count or 1)
        if not many or not 1 <= sides <= limits.NUMBER:
            raise Unreadable(
                f"{quoted(word)} needs at least one die of 1 to {limits.NUMBER} faces."
            )
        if len(dice) + many > limits.DICE:
            raise Unreadable(f"{quoted(word)} is over the limit of {limits.DICE} dice.")
        dice += [sides if sign == "+" else -sides] * many
    return Formula(text, tuple(dice), constant)
