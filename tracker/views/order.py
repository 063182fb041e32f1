"""The rows of the First Strike order: one for a fighter, or for a folded squad."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fighter import Fighter, family_name
from tracker.engine.rules import field, morale
from tracker.engine.rules.arms import lost_uses, usual
from tracker.engine.rules.handles import split_handle
from tracker.views.lines import (
    BLANK,
    Line,
    Span,
    bar,
    bold,
    cells,
    dim,
    fit,
    joined,
    line,
    padded,
    restyled,
    width_of,
)
from tracker.views.phrases import (
    clipped,
    condition_text,
    life_style,
    melee_letter,
    side_style,
)
from tracker.views.seats.view import Stranger, View

_ROOMY = 64  # columns, from which blows are drawn as pips
_LONGEST_BAR, _ROOMY_BLOWS = 16, 11
_NARROW_BAR, _NARROW_BLOWS = 5, 3
_LEAST_NAME = 6
_DISTANCE, _FARTHEST = 5, 10_000  # columns, and the feet that fit them
_GAPS = 11  # the marks, the melee and the spaces between columns
_HEALTH_STYLES = {"unhurt": "good", "scratched": "good", "wounded": "warn"}
_LOST = {"walking": "lame", "flying": "grounded"}


class Squad(Struct, eq=False):
    name: str
    members: list[Fighter]


class Columns(Struct, frozen=True):
    """The width of each."""

    whole: int
    first_strike: int
    handle: int
    name: int
    bar: int
    life: int
    blows: int
    distance: int  # 0 while everybody is close


def columns(fighters: list[Fighter], width: int, distances: bool = False) -> Columns:
    def widest(texts: Iterable[object], least: int) -> int:
        return max([least, *(cells(str(text)) for text in texts)])

    first_strike = widest((each.figures.first_strike for each in fighters), 3)
    handle = widest((each.handle for each in fighters), 2)
    life = widest((each.figures.life for each in fighters), 3)
    if width >= _ROOMY:
        bar_width, blows = min(width // 7, _LONGEST_BAR), _ROOMY_BLOWS
    else:
        bar_width, blows = _NARROW_BAR, _NARROW_BLOWS
    distance = _DISTANCE * distances
    for_words = width - _GAPS - distance - first_strike - handle - life - bar_width - blows
    for_name = max(for_words * 3 // 5, _LEAST_NAME)  # the rest is for the notes
    name = min(widest((each.name for each in fighters), _LEAST_NAME), for_name)
    return Columns(width, first_strike, handle, name, bar_width, life, blows, distance)


def heads(view: View, widths: Columns) -> Line:
    figures = f"{'FS':>{widths.first_strike}} {'':{widths.handle}} " if view.for_gm else ""
    name, life = padded("name", widths.name + 1), padded("life", widths.bar + widths.life + 2)
    feet = "ft".rjust(widths.blows + widths.distance - len("blows")) if widths.distance else ""
    return dim(f"  {figures}{name}{life}blows{feet}")


def shoots(encounter: Encounter, fighter: Fighter) -> bool:
    """Whether it has a weapon that is meant for shooting; a spear or an axe is not."""
    held = usual(encounter, fighter, shot=True)
    return held is not None and held.use != "hand"


def notes(encounter: Encounter, fighter: Fighter, alias: str | None = None) -> list[Span]:
    """Whatever is unusual about it, the most pressing first. The players call it `alias`."""
    if not fighter.standing and isinstance(fighter, Stranger):
        return []  # its health says so
    if fighter.presence == "coming":
        return [(f"round {fighter.sheet.arrives}", "dim")]
    if not fighter.standing:
        return [(fighter.state, "dim" if fighter.state != "unconscious" else "bad")]
    found = list(_doing(encounter, fighter))
    if fighter.sheet.hidden:
        found.append(("hidden", "accent"))
    if alias:
        label = alias.removeprefix(family_name(fighter.name, fighter.handle)).strip()
        found.append((f"seen as {label or alias}", "accent"))
    found += ((condition_text(each), "warn") for each in fighter.conditions)
    if fighter.stopped:
        lost = lost_uses(encounter.body(fighter), fighter.stopped)
        found += ((_LOST[use], "bad") for use in sorted(_LOST.keys() & lost))
        found += ((f"✗ {clipped(part)}", "bad") for part in fighter.stopped)
    if fighter.cover:
        found.append((f"▒{fighter.cover}%", "good"))
    if fighter.ammo == 0 and not fighter.melee:
        found.append(("no ammo", "dim"))
    return found


def _doing(encounter: Encounter, fighter: Fighter) -> Iterator[Span]:
    """What will become of its turn, if that is not as usual."""
    if fighter.fleeing:
        yield "flees", "bad"
    elif morale.is_due(encounter, fighter):
        yield "morale?", "warn"
    if fighter.rest_left:
        yield f"rests {fighter.rest_left}", "warn"
    if fighter.waiting:
        yield "waits", "accent"


class Row(Struct, frozen=True):
    """All that a row shows, so that one that has not changed need not be drawn again."""

    first_strike: int | None
    handle: str
    name: str
    style: str
    life: tuple[int, int] | str  # left and full; or, of a foe for the players, a word
    blows: tuple[int, int] | None
    melee: int
    notes: tuple[Span, ...]
    distance: str


def _distance(view: View, fighters: list[Fighter]) -> str:
    """Of the nearest of them from the active fighter."""
    active = view.encounter.active
    if not (active and fighters) or fighters == [active]:
        return ""
    feet = min([field.distance(active, each) for each in fighters])
    return f"{feet}'" if feet < _FARTHEST else "far"


def fighter_row(view: View, fighter: Fighter) -> Row:
    figures, stranger = fighter.figures, fighter if isinstance(fighter, Stranger) else None
    if not fighter.standing:
        style = "dim"
    elif fighter.sheet.pc:
        style = f"{side_style(fighter)} bold"
    else:
        style = side_style(fighter)
    return Row(
        figures.first_strike if view.for_gm else None,
        fighter.handle,
        fighter.name,
        style,
        stranger.health if stranger else (fighter.life, figures.life),
        (fighter.blows_left, figures.blows) if fighter.standing and not stranger else None,
        fighter.melee if view.for_gm else 0,
        tuple(notes(view.encounter, fighter, view.aliases.get(fighter.handle))),
        _distance(view, [fighter] if fighter.standing else []),
    )


def squad_row(view: View, squad: Squad) -> Row:
    """Its life is the average of those who are not out, and its blows the fewest that any has."""
    members, first = squad.members, squad.members[0]
    up = [each for each in members if each.standing]
    here = [each for each in members if each.presence == "in"] or members
    life = sum([each.life for each in here]) // len(here)
    full = sum([each.figures.life for each in here]) // len(here)
    tired = min(up, key=lambda each: each.blows_left, default=None)
    counts = line(f"{len(up)}/{len(members)}")
    if fleeing := len([each for each in up if each.fleeing]):
        counts += line(f"{fleeing} flee", "bad")
    elif up and morale.is_due(view.encounter, up[0]):
        counts += line("morale?", "warn")
    if members[0].presence == "coming" and not up:
        counts = dim(f"round {members[0].sheet.arrives}")
    if out := len([each for each in members if each.out]):
        counts += dim(f"{out} out")
    if engaged := len([each for each in up if each.melee]):
        counts += dim(f"{engaged} engaged")
    return Row(
        first.figures.first_strike,
        f"{split_handle(first.handle)[0]}*",
        f"▸{squad.name}",
        side_style(first) if up else "dim",
        (life, full),
        (tired.blows_left, tired.figures.blows) if tired else None,
        0,
        counts,
        _distance(view, up),
    )


@lru_cache(maxsize=512)
def drawn(row: Row, widths: Columns, marks: Line, selected: bool) -> Line:
    """`marks` is two cells: whose turn it is, and who is aimed at."""
    spans = marks
    if row.first_strike is not None:
        spans += dim(f"{row.first_strike:{widths.first_strike}} ")
        spans += bold(padded(row.handle, widths.handle) + " ")
    spans += line(padded(row.name, widths.name) + " ", row.style) + _health(row, widths)
    if widths.distance:
        spans += dim(f"{row.distance:>{widths.distance}}")
    spans += line(f" {melee_letter(row.melee) if row.melee else '':1} ", "accent")
    spans = fit(spans + _notes(row.notes, widths.whole - width_of(spans)), widths.whole)
    return restyled(spans, "selected") if selected else spans


def _health(row: Row, widths: Columns) -> Line:
    if isinstance(row.life, str):
        room = max(widths.bar + widths.life + 2 + widths.blows, len("badly wounded"))
        return line(padded(row.life, room), _HEALTH_STYLES.get(row.life, "bad"))
    left, full = row.life
    life = bar(left / full, widths.bar, life_style(left / full))
    return life + line(f" {left:{widths.life}} ") + _blows(row.blows, widths.blows)


def _notes(said: tuple[Span, ...], room: int) -> Line:
    """As many whole ones as fit, and a plus for the rest, which the sheet shows."""
    for count in range(len(said), 0, -1):
        shown = joined(((note,) for note in said[:count]), (", ", "dim"))
        shown += dim(" +") if said[count:] else BLANK
        if width_of(shown) <= room:
            return shown
    return said[:1]


def _blows(blows: tuple[int, int] | None, width: int) -> Line:
    if blows is None:
        return line(" " * width)
    left, full = blows
    style = "warn" if left <= 1 else ""
    if full > width:
        figures = f"●{left}/{full}" if width == _ROOMY_BLOWS else f"●{left}"
        return line(padded(figures, width), style)
    return line("●" * left, style) + dim(padded("○" * (full - left), width - left))
