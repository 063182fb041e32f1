"""Range steps, from Explore's "On Archery", and the physical curve behind them."""

from math import exp, log2

from tracker.engine.model.tables import MissileDice, Missiles

USUAL_DENSITY = 25


def step_feet(missiles: Missiles, step: int) -> int:
    """The longest distance of a step. It doubles every second step."""
    return missiles.first_ranges[step % 2] << step // 2


def range_step(missiles: Missiles, feet: int) -> int:
    """A distance between two steps takes the longer."""
    step = 0
    while step_feet(missiles, step) < feet:
        step += 1
    return step


def range_penalty(missiles: Missiles, dice: MissileDice, feet: int, longest: int) -> int:
    """By steps, or by thirds of the weapon's longest range with a boundary in the nearer."""
    third = min((3 * feet - 1) // longest, 2)
    return dice.range_step * range_step(missiles, feet) + dice.range_thirds[third]


def mass_steps(density: float) -> int:
    """A step for each halving of how full the area is, to the nearest."""
    return round(log2(100 / density))


def finest_archer_chance(missiles: Missiles, feet: float) -> float:
    """The chance to hit, if shots scatter as a round normal distribution."""
    return 1 - exp(-missiles.scatter / feet**2)
