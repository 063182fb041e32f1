"""The lines with which a player's step opens, which tell the table how its dice fell."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.model.reports import Die, Report, Told
from tracker.engine.words import listing
from tracker.storage.records import Acted


def _announcements(story: Sequence[Report]) -> list[Told]:
    opening = (each for each in story[:2] if type(each) is Told)
    return [each for each in opening if each.what in ("real-dice", "open-dice")]


def told_by_the_rule(story: Sequence[Report]) -> list[Report]:
    return list(story[len(_announcements(story)) :])


def announced_again(record: Acted, dice: Sequence[Die]) -> list[Told]:
    """The same lines, with the faces that those dice have now."""
    lines = [(each, each.text.split(", ")) for each in _announcements(record.story)]
    owners = None, record.seat.handle
    old = (die for die in record.dice if die.by in owners)
    purposes = {
        next((die.purpose for die in old if str(die.face) == face), None)
        for _, faces in lines
        for face in faces
    }
    left = [str(die.face) for die in dice if die.by in owners and die.purpose in purposes]
    again = []
    for place, (told, faces) in enumerate(lines, 1):
        count = len(left) if place == len(lines) else len(faces)
        again += [replace(told, text=listing(left[:count]))] if left else []
        del left[:count]
    return again
