"""The roll to hit, on any of the dice."""

from fractions import Fraction

from msgspec import Struct

from tracker.engine.model.fighter import Fighter
from tracker.engine.model.reports import Purpose, Roll, Terms
from tracker.engine.rules.dice import Ask, Dice, face_weights

_NEVER = 10**9


def total(terms: Terms) -> int:
    number = 0
    for _, value in terms:  # for two or three terms, half the cost of sum()
        number += value
    return number


def toward_zero(number: int, divisor: int) -> int:
    return number // divisor if number >= 0 else -(-number // divisor)


class ToHit(Struct, frozen=True):
    by: Fighter
    target: Fighter
    terms: Terms
    needed: int
    faces: int
    hits_from: int
    kills_from: int
    point: int  # damage for each point by which the roll beats the number needed

    def roll(self, dice: Dice, purpose: Purpose = "hit") -> Roll:
        starts = self.hits_from, self.kills_from
        face = dice.roll(Ask(purpose, self.faces, starts, self.by, (self.target,), self.needed))
        return Roll(self.target.handle, self.terms, self.needed, face)

    def chance(self) -> Fraction:
        weights, whole = face_weights(self.faces)
        return Fraction(sum(weights[max(self.hits_from, 0) :]), whole)

    def margin(self, face: int) -> int:
        return self.point * (face - self.needed) if face > self.needed else 0


def to_hit(
    by: Fighter, target: Fighter, terms: Terms, faces: int, point: int = 1, top_kills: bool = False
) -> ToHit:
    """On d20, 20 always hits and 1 always misses. A top face that kills does so at any odds."""
    hits_from = needed = total(terms)
    kills_from = _NEVER
    if top_kills:
        kills_from = faces
        if needed > faces:
            hits_from = faces
    elif faces == 20:
        hits_from = min(max(needed, 2), 20)
    return ToHit(by, target, terms, needed, faces, hits_from, kills_from, point)


def plain_roll(by: Fighter, terms: Terms, faces: int) -> ToHit:
    """A roll that a fighter has only to equal, with no face that counts for more."""
    return ToHit(by, by, terms, total(terms), faces, total(terms), _NEVER, 0)
