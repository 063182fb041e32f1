"""The rows of the First Strike order: one for a fighter, or for a folded squad."""

from functools import lru_cache

from msgspec import Struct

from tracker.model.encounter import Encounter
from tracker.model.fighter import Fighter
from tracker.rules.arms import lost_uses, usual
from tracker.views.lines import Line, Span, bar, cells, fit, joined, padded, restyled
from tracker.views.phrases import (
    clipped,
    condition_text,
    health_word,
    is_friend,
    life_style,
    melee_letter,
    side_style,
)  # fmt: skip

_LOST = {"walking": "lame", "flying": "grounded"}


class Squad(Struct, eq=False):
    name: str
    members: list[Fighter]


class Columns(Struct, frozen=True):
    """The width of each."""

    whole: int
    handle: int
    name: int
    bar: int
    life: int
    blows: int


def columns(fighters: list[Fighter], width: int) -> Columns:
    handle = max((cells(each.handle) for each in fighters), default=2)
    life = max((len(str(each.figures.life)) for each in fighters), default=3)
    name = max((cells(each.name) for each in fighters), default=0)
    roomy = width >= 64
    bar_width, blows = (min(width // 7, 16), 11) if roomy else (5, 3)
    room = width - 14 - max(handle, 2) - life - bar_width - blows
    return Columns(width, max(handle, 2), max(min(name, room * 3 // 5), 6), bar_width, life, blows)


def heads(widths: Columns, players: bool) -> Line:
    name = padded("", widths.handle + 1) + padded("name", widths.name + 1)
    life = padded("life", widths.bar + widths.life + 2)
    return ((f"  {'' if players else ' FS':3} {name}{life}blows", "dim"),)


def shoots(encounter: Encounter, fighter: Fighter) -> bool:
    """Whether it has a weapon that is meant for shooting; a spear or an axe is not."""
    held = usual(encounter, fighter, True)
    return held is not None and held.use != "hand"


def notes(encounter: Encounter, fighter: Fighter, players: bool) -> list[Span]:
    """Whatever is unusual about it, the most pressing first."""
    if not fighter.standing:
        return [(fighter.state, "dim" if fighter.state != "unconscious" else "bad")]
    found: list[Span] = []
    if fighter.rest_left:
        found.append((f"rests {fighter.rest_left}", "warn"))
    if fighter.waiting:
        found.append(("waits", "accent"))
    if fighter.sheet.hidden:
        found.append(("hidden", "accent"))
    timed = not players or is_friend(fighter)
    found += ((condition_text(each, timed), "warn") for each in fighter.conditions)
    if fighter.stopped:
        found += (
            (_LOST[use], "bad") for use in sorted(_LOST.keys() & lost_uses(encounter, fighter))
        )
        found += ((f"✗ {clipped(part)}", "bad") for part in fighter.stopped)
    if fighter.ammo == 0 and not players and not fighter.melee:
        found.append(("no ammo", "dim"))
    return found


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


def fighter_row(encounter: Encounter, fighter: Fighter, players: bool) -> Row:
    figures, secret = fighter.figures, players and not is_friend(fighter)
    return Row(
        None if players else figures.first_strike,
        "" if players else fighter.handle,
        fighter.name,
        side_style(fighter) + " bold" * fighter.sheet.pc if fighter.standing else "dim",
        health_word(fighter) if secret else (fighter.life, figures.life),
        (fighter.blows_left, figures.blows) if fighter.standing and not secret else None,
        0 if players else fighter.melee,
        () if secret and not fighter.standing else tuple(notes(encounter, fighter, players)),
    )


def squad_row(squad: Squad) -> Row:
    """Its life is the average of its members', and its blows the fewest that any has left."""
    members, first = squad.members, squad.members[0]
    up = [each for each in members if each.standing]
    life = sum([each.life for each in up]) // len(members)
    full = sum([each.figures.life for each in members]) // len(members)
    tired = min(up, key=lambda each: each.blows_left, default=None)
    engaged = len([each for each in up if each.melee])
    return Row(
        first.figures.first_strike,
        first.handle.rstrip("0123456789") + "*",
        f"▸{squad.name}",
        side_style(first) if up else "dim",
        (life, full),
        (tired.blows_left, tired.figures.blows) if tired else None,
        0,
        ((f"{len(up)}/{len(members)}", ""), *[(f"{engaged} engaged", "dim")] * bool(engaged)),
    )


@lru_cache(maxsize=512)
def drawn(row: Row, widths: Columns, marks: Line, selected: bool) -> Line:
    """`marks` is two cells: whose turn it is, and who is aimed at."""
    first_strike = "" if row.first_strike is None else min(row.first_strike, 999)
    if isinstance(row.life, str):
        style = {"unhurt": "good", "scratched": "good", "wounded": "warn"}.get(row.life, "bad")
        life: Line = ((padded(row.life, max(widths.bar + widths.life + 1, 13)) + " ", style),)
    else:
        share = row.life[0] / row.life[1]
        life = *bar(share, widths.bar, life_style(share)), (f" {row.life[0]:{widths.life}} ", "")
    spans = fit(
        (
            *marks,
            (f"{first_strike:3} ", "dim"),
            (padded(row.handle, widths.handle) + " ", "bold"),
            (padded(row.name, widths.name) + " ", row.style),
            *life,
            *(_blows(row.blows, widths.blows) if not isinstance(row.life, str) else ()),
            (f" {melee_letter(row.melee) if row.melee else '':1} ", "accent"),
            *joined(((note,) for note in row.notes), (", ", "dim")),
        ),
        widths.whole,
    )
    return restyled(spans, "selected") if selected else spans


def _blows(blows: tuple[int, int] | None, width: int) -> Line:
    if blows is None:
        return ((" " * width, ""),)
    left, full = blows
    style = "warn" if left <= 1 else ""
    if full > width:
        return ((padded(f"●{left}" + f"/{full}" * (width > 7), width), style),)
    return ("●" * left, style), (padded("○" * (full - left), width - left), "dim")
