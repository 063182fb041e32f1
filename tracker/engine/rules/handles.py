"""Short handles, which never change and are never used twice."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import chain, count, product
from string import ascii_lowercase, digits

from tracker.engine.errors import Forbidden
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fields import RESERVED
from tracker.engine.model.fighter import Fighter
from tracker.engine.words import slug


def _letters(name: str) -> str:
    """Those of the name that any keyboard has."""
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name.casefold())) or "f"


def _unused(encounter: Encounter, handle: str) -> str:
    if owner := encounter.everyone.get(handle):
        gone = " (removed; a handle is never used twice)" if owner.presence == "removed" else ""
        raise Forbidden(f"The handle {handle} belongs to {owner.name}{gone}.")
    return handle


def single_handle(
    encounter: Encounter, name: str, wanted: str | None, spoken_for: Container[str | None]
) -> str:
    """The handle that was asked for, or the shortest free one that the name suggests."""
    if wanted:
        return _unused(encounter, wanted)
    letters = _letters(name)
    first, rest = letters[0], letters[1:]
    namesakes = encounter.namesakes.get(slug(name))
    candidates = chain(
        [] if namesakes else [first, *(first + letter for letter in rest)],
        (f"{first}{number}" for number in range(2, 10) if f"{first}1" not in encounter.everyone),
        (first + letter for letter in ascii_lowercase),
        (f"{first}x{number}" for number in count(len(encounter.everyone))),
    )
    taken = encounter.everyone, RESERVED, spoken_for
    return next(each for each in candidates if not any(each in those for those in taken))


def last_member(encounter: Encounter, squad: str) -> Fighter | None:
    """The latest to be added to a squad, of those who have not been moved to another."""
    key = slug(squad)
    namesakes = reversed(encounter.namesakes.get(key, ()))
    return next((each for each in namesakes if slug(each.sheet.squad or "") == key), None)


def stem_of(member: Fighter) -> str:
    """What the handles of its squad begin with."""
    return member.handle.rstrip(digits)


def squad_handles(
    encounter: Encounter, squad: str, wanted: str | None
) -> Iterator[tuple[str, int]]:
    """Each new member's handle and number, going on from the last that the squad had."""
    last = last_member(encounter, squad)
    had = stem_of(last) if last else None
    stem = wanted or had or _fresh_stem(encounter, squad)
    reached = int(last.handle.removeprefix(stem) or 0) if last and stem == had else 0
    for number in count(reached + 1):
        handle = f"{stem}{number}"
        if wanted not in (None, had) or handle not in encounter.everyone:
            yield _unused(encounter, handle), number


def _fresh_stem(encounter: Encounter, squad: str) -> str:
    """One letter while any is free, so that a member takes two keys to name."""
    initials = (_letters(word)[0] for word in re.split("[ -]", squad))
    longer = ("".join(each) for size in count(2) for each in product(ascii_lowercase, repeat=size))
    return next(
        stem
        for stem in chain(initials, _letters(squad), ascii_lowercase, longer)
        if f"{stem}1" not in encounter.everyone and f"{stem}2" not in encounter.everyone
    )
