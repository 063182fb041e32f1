"""The reference tables, computed from the rules and the data that play uses."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from tracker.analysis.odds import group_hits
from tracker.engine.model.tables import ARMOUR_CLASSES, Entry, Location, Tables, VolleyTable
from tracker.engine.rules import ranges
from tracker.engine.rules.dice import OPEN_2D10, face_weights
from tracker.views.lines import BLANK, Line, dim, heading, line, table

_MARKS = {"source": "S", "ruling": "R", "placeholder": "P", "own": "Y"}
_LEGEND = dim("S from a source, R our ruling, P a placeholder of ours, Y yours.")
_STEPS = 14
_FINEST_ARCHER = -10  # +14 against a parry of 4, which gives the source's table exactly
_PLOT_HEIGHT = 10


def _marked(entry: Entry, figure: str, shown: object = None) -> str:
    value = getattr(entry, figure.replace("-", "_")) if shown is None else shown
    return f"{value} {_MARKS.get(entry.marks.get(figure, ''), ' ')}"


def _figures(share: float) -> str:
    """As the source prints them: whole, or to two figures when small."""
    return f"{100 * share:.0f}%" if share >= 0.095 else f"{100 * share:.2g}%"


def _range(tables: Tables) -> Iterator[Line]:
    missiles = tables.missiles
    weights, whole = face_weights(OPEN_2D10)
    heads = (
        "step",
        "to ft",
        "percentile",
        "explore",
        "needs",
        "open 2d10",
        "at ft",
        "physical curve",
    )
    rows, curves = [], []
    for step in range(_STEPS):
        feet = ranges.step_feet(missiles, step)
        needs = _FINEST_ARCHER + missiles.explore.range_step * step
        chance = sum(weights[max(needs, 0) :]) / whole
        # The steps round these distances, at each of which the target looks half as large.
        exact = ranges.step_feet(missiles, 1) * 2 ** ((step - 1) / 2)
        curve = ranges.finest_archer_chance(missiles, exact)
        curves.append((feet, chance, curve))
        penalties = (
            f"{dice.range_step * step:+}" for dice in (missiles.percentile, missiles.explore)
        )
        finest = str(needs), f"{chance:.2%}", str(int(exact)), _figures(curve)
        rows.append((str(step), str(feet), *penalties, *finest))
    yield heading("Range")
    yield dim("The last four columns are for the finest archers against a still target.")
    yield from table(heads, rows, ">>>>>>>>")
    thirds = ", ".join(f"{each:+}" for each in missiles.d20.range_thirds)
    yield dim(f"On d20, by thirds of the weapon's longest range: {thirds}.")
    yield from (BLANK, *_plot(curves))


def _plot(curves: list[tuple[int, float, float]]) -> Iterator[Line]:
    for level in range(_PLOT_HEIGHT, -1, -1):
        points = dim(f"{level / _PLOT_HEIGHT:4.0%} │")
        for _, dice, curve in curves:
            points += line("  ●" if round(dice * _PLOT_HEIGHT) == level else "   ", "accent")
            points += line("○ " if round(curve * _PLOT_HEIGHT) == level else "  ", "party")
        yield points
    yield dim("   ft " + "".join(f"{feet:^5}" for feet, _, _ in curves))
    dice_key = line("      ●", "accent") + dim(" Explore's open 2d10   ")
    yield dice_key + line("○", "party") + dim(" the physical curve")


def _volley(tables: Tables) -> Iterator[Line]:
    yield heading("Volleys")
    yield dim("A d6 for each group. The rate is hits for each shooter, at the row's midpoint.")
    for armour in ARMOUR_CLASSES:
        chart: VolleyTable = getattr(tables.volleys, armour)
        quick = f"{float(group_hits(chart, 'quick', 1).mean()):.1%}"
        rows = []
        for (fewer, *_), (most, low, high) in pairwise([(0, 0, 0), *chart.rows]):
            rate = float(group_hits(chart, "table", most).mean()) / ((fewer + 1 + most) / 2)
            rows.append(
                (f"{fewer + 1}-{most}".rjust(10), str(low), str(high), f"{rate:.1%}", quick)
            )
        faces = f"on 1-{chart.high_from - 1}", f"on {chart.high_from}-6"
        yield BLANK
        yield from table((armour, *faces, "rate", f"quick, on {chart.quick_from}+"), rows, ">>>>>")


def _location_row(name: str, spot: Location) -> tuple[str, ...]:
    rolls = "-".join(f"{face % 100:02}" for face in dict.fromkeys(spot.rolls))
    return (
        _marked(spot, "rolls", rolls),
        f"{name} (1-{spot.digits})" if spot.digits else name,
        _marked(spot, "aim", f"{spot.aim:+}"),
        _marked(spot, "limit", spot.limit or "none"),
        spot.serves,
    )


def _locations(tables: Tables) -> Iterator[Line]:
    for name, body in tables.bodies.items():
        _, in_order = body.by_roll
        rows = (_location_row(each, body.locations[each]) for each in in_order)
        yield heading(f"Hit locations: {name}")
        yield from table(("d100  ", "location", "aim  ", "limit  ", "serves"), rows, "><>><")
        yield BLANK
    yield _LEGEND


def _weapons(tables: Tables) -> Iterator[Line]:
    weapons = (
        (
            name,
            each.type,
            _marked(each, "bonus", f"{each.bonus:+}"),
            _marked(each, "range", each.range or ""),
            str(each.hands),
        )
        for name, each in tables.weapons.items()
    )
    types = (
        (
            name,
            _marked(each, "counts", ", ".join(each.counts)),
            _marked(each, "strength", "yes" if each.strength else "no"),
        )
        for name, each in tables.types.items()
    )
    yield heading("Weapons")
    yield from table(("", "type", "damage  ", "longest ft  ", "hands"), weapons, "<<>>>")
    yield BLANK
    yield from table(("type", "lowers the THN", "Strength adds to damage"), types, "<<<")
    yield from (BLANK, _LEGEND)


def _in_pairs(spots: tuple[str, ...]) -> str:
    """`arms` for `left-arm, right-arm`."""
    words = []
    for spot in spots:
        limb = spot.partition("-")[2]
        paired = f"left-{limb}" in spots and f"right-{limb}" in spots
        words.append(f"{limb}s" if paired else spot)
    return ", ".join(dict.fromkeys(words))


def _armour(tables: Tables) -> Iterator[Line]:
    rows = (
        (
            name,
            _marked(each, "takes-off"),
            _marked(each, "volley"),
            _marked(each, "covers", _in_pairs(each.covers)),
        )
        for name, each in tables.armour.items()
    )
    yield heading("Armour")
    yield from table(("", "takes off", "against volleys", "covers"), rows, "<><<")
    yield from (BLANK, _LEGEND)


def _classes(tables: Tables) -> Iterator[Line]:
    rows = (
        (
            name,
            _marked(each, "prime", "yes" if each.prime else "no"),
            _marked(each, "weapons", ", ".join(each.weapons) or "any"),
        )
        for name, each in tables.classes.items()
    )
    yield heading("Classes")
    yield from table(("", "prime", "allowed weapons"), rows, "<<<")
    yield from (BLANK, _LEGEND)


REFERENCE: dict[str, Callable[[Tables], Iterator[Line]]] = {
    "range": _range,
    "volley": _volley,
    "locations": _locations,
    "weapons": _weapons,
    "armour": _armour,
    "classes": _classes,
}
