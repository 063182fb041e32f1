"""Choosing the short handles by which fighters are typed."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import chain, count, product
from string import ascii_lowercase, digits

from tracker.engine.model.fields import RESERVED


def split_handle(handle: str) -> tuple[str, int]:
    """`o12` as its stem `o` and its number; the number is 0 if it has none."""
    stem = handle.rstrip(digits)
    return stem, int(handle[len(stem) :] or 0)


def fresh_handle(name: str, taken: Container[str]) -> str:
    """The shortest free handle that the name suggests."""
    first, *rest = list(_letters(name))
    candidates = chain(
        [first, *(first + letter for letter in rest)],
        (f"{first}{number}" for number in range(2, 10) if f"{first}1" not in taken),
        (first + letter for letter in ascii_lowercase),
    )
    short = (each for each in candidates if each not in taken and each not in RESERVED)
    return next(short, None) or _first_free(f"{first}x", taken)


def fresh_stem(squad: str, taken: Container[str]) -> str:
    """What a new squad's handles begin with: one letter while any is free."""
    initials = (_letters(word)[0] for word in re.split("[ -]", squad))
    return next(
        stem
        for stem in chain(initials, _letters(squad), _every_stem())
        if f"{stem}1" not in taken and f"{stem}2" not in taken
    )


def _letters(name: str) -> str:
    """Those of the name that any keyboard has."""
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name.casefold())) or "f"


def _every_stem() -> Iterator[str]:
    return ("".join(each) for size in count(1) for each in product(ascii_lowercase, repeat=size))


def _first_free(stem: str, taken: Container[str]) -> str:
    """The stem with a free number. Searching by halves keeps a roster of thousands quick."""
    used, free = 0, 1
    while f"{stem}{free}" in taken:
        used, free = free, 2 * free
    while free - used > 1:
        middle = (used + free) // 2
        used, free = (middle, free) if f"{stem}{middle}" in taken else (used, middle)
    return f"{stem}{free}"
