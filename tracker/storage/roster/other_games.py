"""Recognising the sheets of other games, whose figures would be taken for percentiles."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tracker.engine.errors import Refusal
from tracker.engine.formula import read_formula
from tracker.engine.words import listing, quoted
from tracker.storage.roster.headings import FOREIGN
from tracker.storage.roster.reading import Reading, Table

_HIGHEST_SCORE = 30  # in games that roll 3 to 18
_USUAL_SCORE = 20
_MOVES_IN_FEET = {35, 40, 50, 60, 90, 120, 150, 180, 240}
_FEET = re.compile(r"""(?i)(?:\d ?|\b)(?:ft|feet|squares)\b|\d ?['’′"”]""")
_SCORES = "str", "skl", "end", "int", "cou", "agility", "sight", "throwing"
_ONLY_OURS = ("as", "body", "life", "blows", "cmf", "thn")
_OURS = "Man, Myth & Magic's characteristics run to 100, and 50 is average."


def refuse_if_foreign(tables: Sequence[Table], reading: Reading) -> None:
    if not reading.headings.scores:  # the signs below are of sheets that lack characteristics
        return
    for table in tables:
        if sign := _foreign_columns(table) or _speed_in_feet(table):
            cause = f"this looks like a sheet from another game, such as D&D: {sign}. {_OURS}"
            raise reading.fault(table.place, cause)
    # The whole file is judged at once, since one of its tables may hold nothing but rats.
    if _all_scores_low(tables):
        raise reading.fault(
            tables[0].place,
            "this looks like a sheet from another game, such as D&D, with scores of 3 to 18. "
            f"{_OURS} If they really are so feeble, give them a Body or a Life column.",
        )


def _foreign_columns(table: Table) -> str:
    foreign = [quoted(column.heading) for column in table.columns if column.meaning == FOREIGN]
    if not foreign:
        return ""
    percentile = max(_figures([table], *_SCORES), default=0) > _HIGHEST_SCORE
    ours = table.find(*_ONLY_OURS) is not None
    if len(foreign) == 1 and (percentile or ours):
        return ""
    if percentile and (ours or table.find("skl", "end", "cou") is not None):
        return ""
    return f"it has {listing(foreign)}"


def _speed_in_feet(table: Table) -> str:
    if (speed := table.find("spd")) is None:
        return ""
    texts = {table.columns[speed].heading, *table.cells(speed)}
    return next(
        (f"{quoted(text)} is a distance" for text in sorted(texts) if _FEET.search(text)), ""
    )


def _all_scores_low(tables: Sequence[Table]) -> bool:
    if any(table.find(*_ONLY_OURS) is not None for table in tables):
        return False
    scores = sorted(_figures(tables, *_SCORES))
    # Any beast has a low Intelligence, so that alone says nothing.
    if len(scores) == len(list(_figures(tables, "int"))) or scores[-1] > _HIGHEST_SCORE:
        return False
    speeds = _figures(tables, "spd")
    in_feet = all(speed <= _HIGHEST_SCORE or speed in _MOVES_IN_FEET for speed in speeds)
    return in_feet and scores[(len(scores) - 1) // 2] <= _USUAL_SCORE


def _figures(tables: Sequence[Table], *meanings: str) -> Iterator[int]:
    """The most that each different cell may be. `18/76` and `16 (+3)` are 18 and 16."""
    for table in tables:
        for at, column in enumerate(table.columns):
            for cell in set(table.cells(at)) if column.meaning in meanings else ():
                with suppress(Refusal):
                    yield read_formula(re.split("[/(.,%]", cell)[0]).highest
