"""What the screen's marks and short words mean."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.views.lines import BLANK, Line, dim, flowed, heading, line, table

_MEANINGS = {
    "The order": {
        "152": "First Strike Capacity (FS): Speed + Courage. The highest acts first",
        "m o1": "Handles, which are what you type to name fighters",
        "▶ ›": "Whose turn it is, and who is next",
        "◎ !": "The target of what is being typed, and whom a stray shot might hit",
        "● ○": "Blows left before it must rest, and blows spent",
        "80'": "How far away it is from the active fighter, in feet",
        "A B *": "The melee that it is in, as on the line of melees; * is several",
        "✗ +": "A useless part of the body, and more notes, which the sheet gives",
        "▸": "A folded squad and how many stand, or the dead and out. z opens it",
    },
    "The sheet": {
        "THN": "To-Hit Number: a d100 of this or more hits",
        "CMF": "Added to an attacker's THN if this fighter spends a blow to avoid",
        "POWER": "Spent in tens, each of which takes 1 from the number needed",
        "run": "The feet that it can move in a turn",
        "▓ ▒ ✗": "Wounded, past half of its limit, and useless. Armour is brighter",
        "53/120": "The wounds on a part, and the limit at which it stops working",
    },
    "The field": {
        "a×8": "Eight of a squad, by their name or the letter of their handles",
        "[A:2v3]": "Melee A, with two of the party against three foes",
        "← →": "It has just moved that way",
        "▒50%": "Cover",
        "● 80 ft": "Where the active fighter stands, and how far the others are from it",
        "+15": "What range adds to the active shooter's number needed",
        "+15│ max│": "Where a range step ends, and its reach. Beyond that the rule is broken",
    },
}
_IN_BRIEF = {"▶": "acts", "›": "is next", "●": "a blow left", "○": "spent"}
_FOR_THE_GM = {"A": "its melee", "✗": "useless"}


def legend_lines() -> Iterator[Line]:
    """All of it, for the help."""
    for part, meanings in _MEANINGS.items():
        yield heading(part)
        yield from table(
            ("", ""), (((mark, "bold"), text) for mark, text in meanings.items()), "<<"
        )
        yield BLANK


@lru_cache(maxsize=4)
def key_lines(width: int, for_gm: bool) -> list[Line]:
    """The order's marks in brief."""
    marks = _IN_BRIEF | _FOR_THE_GM if for_gm else _IN_BRIEF
    parts = [line(mark) + dim(f" {meaning}") for mark, meaning in marks.items()]
    return [line("  ") + each for each in flowed(parts, width - 2)]
