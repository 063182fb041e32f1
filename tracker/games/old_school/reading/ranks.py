"""A class and level that has no label, as in `hm F7`, `Cleric 6` or `D3`."""

import re
from itertools import takewhile

from tracker.games.old_school.model import OldSchoolTables
from tracker.games.old_school.notation import class_meant
from tracker.games.old_school.reading.values import CLASS_AND_LEVEL, Read, character_class

# Alignment, race and sex, spelt out or as in a module's `LG hm`.
_PERSON = re.compile(
    r"(?i)(?:[lnc][gne]|n|(?:h|e|d|g|he|ha|ho|1/2e)[mf]|(?:fe)?male|human|(?:half-)?el(?:f|ven)"
    r"|dwar(?:f|ven)|gnom(?:e|ish)|halfling|half-orc|lawful|neutral|chaotic|good|evil),? (?!\d+$)"
)
_BY_INITIAL = re.compile(r"([DEHR])(\d\d?)")  # in capitals, since `d6` is a die
_SCORE = re.compile(r"[SI] ?\d\d?(?:/\d\d)?")  # after these, `W10` and `C14` are abilities too
_LOOSE = re.compile(r"\d+ \w+|[CWP] \d+")  # such as `30 m`, and the abilities and saves


def _parted(text: str) -> tuple[str, str]:
    """What is said of the person, and the rest."""
    at = 0
    while found := _PERSON.match(text, at):
        at = found.end()
    return text[:at], text[at:]


def is_rank(text: str) -> bool:
    """`F4/MU3` is one too, though it has no FIELD, so that the GM is told of it."""
    classes = _parted(text)[1].split("/")
    return all(CLASS_AND_LEVEL.fullmatch(each) or _BY_INITIAL.fullmatch(each) for each in classes)


def without_rank(text: str) -> tuple[str, str]:
    """`2, C6` as `2` and `C6`. Several, as in `D12, W13, P14`, are no rank."""
    first, *others = re.split(r", (?![^(]*\))", text)
    before_scores = takewhile(lambda each: not _SCORE.fullmatch(each), others)
    ranks = [each for each in before_scores if is_rank(each) and not _LOOSE.fullmatch(each)]
    if len(ranks) != 1:
        return text, ""
    return ", ".join([first, *(each for each in others if each not in ranks)]), ranks[0]


def read_rank(text: str, tables: OldSchoolTables) -> Read:
    person, rank = _parted(text)
    if not is_rank(text):
        return character_class(text)
    if found := _BY_INITIAL.fullmatch(rank):
        return {"class": class_meant(found[1], tables.classes), "level": found[2]}, person
    return character_class(rank)[0], person
