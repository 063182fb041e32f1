"""One fighter in full: its body, wounds, weapons and figures."""

from collections.abc import Iterator

from tracker.engine.model.encounter import Encounter, as_added
from tracker.engine.model.fighter import Fighter
from tracker.engine.rules import field
from tracker.engine.rules.arms import arms, usual
from tracker.engine.rules.figures import cmf
from tracker.engine.rules.to_hit import total
from tracker.engine.rules.wounds import protection
from tracker.views.drawings import Shade, drawing
from tracker.views.lines import (
    BLANK,
    Line,
    bar,
    bold,
    dim,
    fit,
    joined,
    line,
    padded,
    sentence,
    side_by_side,
    width_of,
    wrap_all,
)
from tracker.views.order import notes, shoots
from tracker.views.phrases import clipped, life_style, spoken

_LARGE_WIDTH, _LARGE_HEIGHT = 36, 18  # from which the body is drawn large
_MEMBER_WIDTH = 13  # the least for each member of a squad
_SHORT = {
    "strength": "Str", "speed": "Spd", "skill": "Skl",
    "endurance": "End", "intelligence": "Int", "courage": "Cou",
}  # fmt: skip


def _figure(label: str, value: object, style: str = "") -> Line:
    return (f"{label} ", "dim"), (str(value), style)


def _several(*figures: Line) -> Line:
    return joined(figures, ("  ", ""))


def _shade(fighter: Fighter, part: str, limit: int) -> Shade:
    if part in fighter.stopped:
        return "✗", "bold bad"
    share = fighter.wounds[part] / (limit or fighter.figures.life / 2)
    return ("▓", "warn") if share < 0.5 else ("▒", "bad")


def _wounds(encounter: Encounter, fighter: Fighter) -> list[tuple[str, int, Shade]]:
    """Each wounded part with its limit and shade, the stopped and then the worst first."""
    wounds, limits = fighter.wounds, encounter.body(fighter).limits
    parts = sorted(wounds, key=lambda part: (part not in fighter.stopped, -wounds[part]))
    return [(part, limits[part], _shade(fighter, part, limits[part])) for part in parts]


def _wound_line(part: str, wound: int, limit: int, shade: Shade, width: int) -> Line:
    figures = f"{wound}/{limit}" if limit else str(wound)
    name, room = spoken(part), width - len(figures) - 3
    if len(name) > room:
        name = clipped(part)
    mark, style = shade
    return sentence(line(f"{mark} ", style), f"{padded(name, room)} ", line(figures, style))


def _weapons(encounter: Encounter, fighter: Fighter, large: bool) -> Iterator[Line]:
    """Each with the figures that the fight's dice use."""
    way, sheet = encounter.house.missile, fighter.sheet
    names = list(sheet.weapons)
    in_hand = usual(encounter, fighter, shot=False)
    if in_hand and in_hand.name not in names and (fighter.stopped or not names):
        names.append(in_hand.name)  # fists, where it may have nothing else to strike with
    for name in names:
        held = arms(encounter.rulebook, sheet, name, shot=False)
        needs = _figure("THN", total(held.thn), "bold")
        if held.use == "launched" and way != "percentile":
            needs = BLANK
        reach = f"{held.weapon.range} ft" if held.weapon.range else ""
        bonus = line(f"{total(held.damage):+}")
        figures = (bonus, needs, dim(reach)) if large else (needs[1:],)
        yield joined((line(spoken(name)), *figures), (" ", ""))
    if way == "d20":
        rear = sheet.ac if sheet.rear_ac is None else sheet.rear_ac
        yield _several(
            _figure("THAC0", sheet.thac0), _figure("AC", sheet.ac), _figure("rear", rear)
        )
    elif way == "explore":
        yield _several(_figure("bonus", f"{sheet.bonus:+}"), _figure("parry", sheet.parry))


def _vitals(encounter: Encounter, fighter: Fighter, large: bool) -> Iterator[Line]:
    figures, sheet = fighter.figures, fighter.sheet
    style = "bold " + life_style(fighter.life / figures.life)
    yield _figure("life", f"{fighter.life}/{figures.life}", style)
    blows = _figure("blows", f"{fighter.blows_left}/{figures.blows}")
    if (a_turn := figures.blows_a_turn) > 1:
        blows += dim(f"  {a_turn} a turn" if large else f" ×{a_turn}")
    yield blows
    power = _figure("POWER", f"{fighter.power}/{sheet.power}" if large else fighter.power)
    yield _several(_figure("CMF", f"{cmf(encounter, sheet):+}"), power if sheet.power else BLANK)
    ammo = fighter.ammo is not None and shoots(encounter, fighter)
    run = _figure("run", field.run(encounter, fighter)) if field.is_spread(encounter) else BLANK
    if run or ammo:
        yield _several(run, _figure("ammo", fighter.ammo) if ammo else BLANK)


def _particulars(encounter: Encounter, fighter: Fighter, large: bool) -> Iterator[Line]:
    sheet = fighter.sheet
    every = notes(encounter, fighter)
    # The stopped parts are shown among the wounds.
    if said := [line(text, style) for text, style in every if not text.startswith("✗")]:
        yield joined(said, (", ", "dim"))
    weapons = list(_weapons(encounter, fighter, large))
    yield from weapons if large else [joined(weapons, (", ", "dim"))]
    yield dim(", ".join(map(spoken, sheet.armour)) or "no armour")
    if large:
        kind = [
            spoken(sheet.fighter_class or "no class"),
            sheet.side,
            f"size {sheet.size:+}" if sheet.size else "",
            *(word for word in ("leader", "minion") if getattr(sheet, word)),
            sheet.orders or "",
        ]
        yield dim(", ".join(filter(None, kind)))
        named = _SHORT | {
            name: name.title() for name in sheet.characteristics if name not in _SHORT
        }
        yield joined(
            (_figure(label, sheet.characteristic(name)) for name, label in named.items()), (" ", "")
        )


def sheet_lines(encounter: Encounter, fighter: Fighter, width: int, height: int) -> list[Line]:
    large = width >= _LARGE_WIDTH and height >= _LARGE_HEIGHT
    body, wounds = encounter.body(fighter), _wounds(encounter, fighter)
    armour = protection(encounter.rulebook, fighter.sheet.body, fighter.sheet.armour)
    covered = (part for part, (_, term) in armour.items() if term < 0)
    shades = [(part, ("", "dim")) for part in covered]
    shades += ((body.parts[part], shade) for part, _, shade in reversed(wounds))
    picture = drawing(body.drawing, large, tuple(shades))
    gap = 2 if large else 1
    left = width_of(picture[0]) + gap if picture else 0
    beside = list(_vitals(encounter, fighter, large))
    if large:
        beside.append(BLANK)
    below = wrap_all(_particulars(encounter, fighter, large), width)
    room = max(len(picture), height - len(below), len(beside) + 1) - len(beside)
    shown = wounds if len(wounds) <= room else wounds[: room - 1]
    for part, limit, shade in shown:
        beside.append(_wound_line(part, fighter.wounds[part], limit, shade, width - left))
    if len(shown) < len(wounds):
        beside.append(dim(f"  and {len(wounds) - len(shown)} more"))
    top = side_by_side((picture, left), (beside, width - left))
    if len(top) + len(below) < height:
        top.append(BLANK)
    return (top + below)[:height]


def squad_lines(members: list[Fighter], width: int, height: int) -> list[Line]:
    """A folded squad: each member's life, in as many columns as fit."""
    across = max(width // _MEMBER_WIDTH, 1)
    down = height if len(members) <= across * height else height - 1  # a line says how many more
    shown = as_added(members)[: across * down]
    cell = width // across
    handle = max(len(each.handle) for each in shown)

    def entry(fighter: Fighter) -> Line:
        share = fighter.life / fighter.figures.life
        name = padded(fighter.handle, handle) + " "
        if not fighter.standing:
            return fit(dim(name) + dim(padded(fighter.state, cell - handle - 2)), cell)
        life = bar(share, max(cell - handle - 6, 2), life_style(share))
        return fit(sentence(bold(name), life, f" {fighter.life}"), cell)

    rows = [sum(map(entry, shown[at : at + across]), BLANK) for at in range(0, len(shown), across)]
    more = len(members) - len(shown)
    return [*rows, dim(f"and {more} more")] if more else rows
