"""The field as a strip: who stands where, above a ruler of distances from the active fighter."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise

from msgspec import Struct

from tracker.engine.model.encounter import Encounter, as_added
from tracker.engine.model.fighter import Fighter, family_name
from tracker.engine.rules import ranges
from tracker.engine.rules.handles import split_handle
from tracker.engine.tactics.turn import missile
from tracker.views.lines import Line, Span, fit, joined, line, padded, width_of
from tracker.views.phrases import melee_letter, side_style
from tracker.views.seats.view import View

_MOST_PARTS = 4  # of one group's label; more are counted by side
_NAME_WIDTH = 10
_GAP = 2  # columns between labels
_MOST_GROUPS = 24  # before any is labelled, so that a thousand places cost no more than these


class _Group(Struct):
    """Fighters who stand too near each other to be labelled apart."""

    low: int
    high: int
    fighters: list[Fighter]
    label: Line = ()


def field_lines(view: View, width: int) -> list[Line]:
    """Two lines, or none while everybody is close."""
    encounter = view.encounter
    if not view.spread:
        return []
    groups = _fitted(view, width - 2)
    low, high = groups[0].low, groups[-1].high
    widths = [width_of(each.label) for each in groups]
    scale = (width - 2 - widths[-1] // 2 - widths[0] // 2 - 1) / max(high - low, 1)
    ideal = [1 + widths[0] // 2 + round(((g.low + g.high) / 2 - low) * scale) for g in groups]
    starts = _spaced(
        [at - size // 2 for at, size in zip(ideal, widths, strict=True)], widths, width
    )
    labels: list[Span] = []
    for group, start in zip(groups, starts, strict=True):
        labels += ((" " * (start - width_of(tuple(labels))), ""), *group.label)
    middles = [start + size // 2 for start, size in zip(starts, widths, strict=True)]
    return [fit(tuple(labels), width), _ruler(encounter, groups, middles, width)]


def _fitted(view: View, room: int) -> list[_Group]:
    """A group for each place, with the nearest merged until their labels fit."""
    by_place: dict[int, list[Fighter]] = {}
    for (place, _), there in view.encounter.places.items():
        by_place.setdefault(place, []).extend(there)
    groups = [_Group(place, place, there) for place, there in sorted(by_place.items())]
    groups = _merged(groups, within=(groups[-1].high - groups[0].low) // _MOST_GROUPS)
    while True:
        for group in groups:
            group.label = group.label or _label(view, as_added(group.fighters))
        if len(groups) == 1 or sum(width_of(each.label) + _GAP for each in groups) - _GAP <= room:
            return groups
        first, second = min(pairwise(groups), key=lambda pair: pair[1].high - pair[0].low)
        at = groups.index(first)
        groups[at : at + 2] = [_Group(first.low, second.high, first.fighters + second.fighters)]


def _merged(groups: list[_Group], within: int) -> list[_Group]:
    """Neighbours are merged if they are so near, or if they are of one squad and twice as near."""
    merged = groups[:1]
    for group in groups[1:]:
        last, squad = merged[-1], group.fighters[0].sheet.squad
        comrades = squad and squad == last.fighters[-1].sheet.squad
        if group.high - last.low <= within or (comrades and group.high - last.low <= 4 * within):
            last.high = group.high
            last.fighters += group.fighters
        else:
            merged.append(group)
    return merged


def _spaced(starts: list[int], widths: list[int], width: int) -> list[int]:
    """The starts, pushed apart so that no label touches the next or leaves the line."""
    for at in range(1, len(starts)):
        starts[at] = max(starts[at], starts[at - 1] + widths[at - 1] + _GAP)
    end = width - 1
    for at in reversed(range(len(starts))):
        starts[at] = max(min(starts[at], end - widths[at]), 0)
        end = starts[at] - _GAP
    return starts


def _label(view: View, fighters: list[Fighter]) -> Line:
    """Those alone, the melees and the squads, with who is moving or in cover."""
    parts: dict[object, list[Fighter]] = {}
    for each in fighters:
        parts.setdefault(each.melee or (each.sheet.squad or each, bool(each.fleeing)), []).append(
            each
        )
    if len(parts) > _MOST_PARTS:
        sides = Counter(map(side_style, fighters))
        engaged = any(each.melee for each in fighters)
        counts = joined(
            (line(str(n), style) for style, n in sides.items()), ("×" if engaged else "+", "dim")
        )
        return _turn_mark(view, fighters) + counts + _marks(view.encounter, fighters)
    return joined((_part(view, members) for members in parts.values()), (" ", ""))


def _part(view: View, members: list[Fighter]) -> Line:
    first = members[0]
    if first.melee:
        sides = Counter(map(side_style, members))
        counts = joined((line(str(n), style) for style, n in sides.items()), ("v", "dim"))
        letter = line(f"{melee_letter(first.melee)}:" if view.for_gm else "", "bold accent")
        return _turn_mark(view, members) + line("[", "dim") + letter + counts + line("]", "dim")
    if not view.for_gm:
        name = first.name if len(members) == 1 else family_name(first.name, first.handle)
        name = padded(name, _NAME_WIDTH).rstrip()
    else:
        name = first.handle if len(members) == 1 else split_handle(first.handle)[0]
    called = line(name + (f"×{len(members)}" if members[1:] else ""), f"bold {side_style(first)}")
    return _turn_mark(view, members) + called + _marks(view.encounter, members)


def _turn_mark(view: View, members: list[Fighter]) -> Line:
    return line("▶", "bold accent") if view.encounter.active in members else ()


def _marks(encounter: Encounter, members: list[Fighter]) -> Line:
    """Which way most of them have lately moved, whether they flee, and the cover of the most."""
    lately = encounter.round - 1
    heading = sum(each.heading for each in members if each.moved_in >= lately and not each.melee)
    marks = line(" flees", "bad") if all(each.fleeing for each in members) else ()
    marks += line("→" if heading > 0 else "←", "warn") if heading else ()
    cover, _ = Counter(each.cover for each in members).most_common(1)[0]
    return marks + (line(f" ▒{cover}%", "good") if cover else ())


def _ruler(encounter: Encounter, groups: list[_Group], middles: list[int], width: int) -> Line:
    """Each group's distance, or its place while it is nobody's turn; and the range steps."""
    active = encounter.active
    origin = active.place if active else 0
    cells: list[Span | None] = [None] * width

    def write(text: str, middle: int, style: str) -> None:
        start = max(min(middle - len(text) // 2, width - len(text)), 0)
        if not any(cells[max(start - 1, 0) : start + len(text) + 1]):
            cells[start : start + len(text)] = [(letter, style) for letter in text]

    for group, middle in zip(groups, middles, strict=True):
        feet = min(abs(each.place - origin) for each in group.fighters) if active else group.low
        here = active in group.fighters
        write("●" if here else f"{feet} ft", middle, "bold accent" if here else "text")
    places = [(each.low + each.high) / 2 for each in groups]
    for place, text in _range_steps(encounter, groups[0].low, groups[-1].high):
        for (low, left), (high, right) in pairwise(zip(places, middles, strict=True)):
            if low <= place <= high:
                write(text, round(left + (right - left) * (place - low) / (high - low)), "dim")
    spans: list[Span] = []
    for text, style in (cell or ("─", "border") for cell in cells):
        spans.append(
            (spans.pop()[0] + text, style) if spans and spans[-1][1] == style else (text, style)
        )
    return tuple(spans)


def _range_steps(encounter: Encounter, low: int, high: int) -> Iterator[tuple[int, str]]:
    """Where the active shooter's range ends, and where each step ends with what it adds."""
    active = encounter.active
    arms = missile(encounter, active) if active and not active.melee else None
    if not (active and arms):
        return
    missiles, longest = encounter.tables.missiles, arms.weapon.range
    rates = getattr(missiles, encounter.house.missile)
    ends = [longest // 3, 2 * longest // 3] if not rates.range_step else []
    for step in count() if rates.range_step else ():
        if (feet := ranges.step_feet(missiles, step)) >= longest:
            break
        ends.append(feet)
    for feet in longest, *reversed(ends):
        penalty = ranges.range_penalty(missiles, rates, feet, longest)
        for way in 1, -1:
            if low <= active.place + way * feet <= high:
                end = "max" if feet == longest else f"{penalty:+}"
                yield active.place + way * feet, f"{end}│" if way > 0 else f"│{end}"
