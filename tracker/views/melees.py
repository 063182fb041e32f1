"""Who is locked with whom."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from tracker.engine.model.encounter import Encounter, as_added
from tracker.engine.model.fighter import Fighter
from tracker.views.lines import Line, dim, joined, line, width_of, wrap_all
from tracker.views.phrases import melee_letter, runs, side_style
from tracker.views.seats.view import View

_USUAL_WIDTH = 14
_GAP = "   ", ""


def every_melee(encounter: Encounter) -> Iterator[tuple[int, list[Fighter]]]:
    """Each melee's number and members."""
    for number in sorted(encounter.melees):
        yield number, as_added(encounter.melees[number].values())


def melee_line(number: int, members: list[Fighter], by_name: bool) -> Line:
    """By its letter and handles, or else by names."""
    sides: dict[str, list[Fighter]] = {}
    for fighter in members:
        sides.setdefault(fighter.sheet.side, []).append(fighter)

    def named(side: list[Fighter]) -> Line:
        if by_name:
            return line(", ".join(each.name for each in side), side_style(side[0]))
        return line(" ".join(runs([each.handle for each in side])), side_style(side[0]))

    opposed = joined(map(named, sides.values()), (" × ", "dim"))
    return opposed if by_name else ((f"{melee_letter(number)} ", "bold accent"), *opposed)


def melee_lines(view: View, width: int, height: int, first: Sequence[Fighter] = ()) -> list[Line]:
    """As many as fit. If not all do, those of the fighters in `first` are among them."""
    encounter = view.encounter
    most = height * max(width // _USUAL_WIDTH, 1)
    crowded = len(encounter.melees) > most
    wanted = {each.melee: encounter.melee_of(each) for each in first if each.melee and crowded}
    others = (melee for melee in every_melee(encounter) if melee[0] not in wanted)
    melees = islice(chain(wanted.items(), others), most + 1)
    rows = [melee_line(number, members, not view.for_gm) for number, members in melees]
    if len(rows) <= height:
        wrapped = wrap_all(rows, width, 3)
        return (wrapped if len(wrapped) <= height else rows) or [dim("None")]
    while len(flowed := _flowed(rows, width)) > height or len(rows) > most:
        rows[-2:] = [dim(f"and {len(encounter.melees) - len(rows) + 2} more")]
    return flowed


def _flowed(parts: list[Line], width: int) -> list[Line]:
    """Several to a line, where they fit."""
    rows: list[Line] = []
    for part in parts:
        if rows and width_of(rows[-1]) + len(_GAP[0]) + width_of(part) <= width:
            rows[-1] += (_GAP, *part)
        else:
            rows.append(part)
    return rows
