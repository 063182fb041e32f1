"""The exact odds of a blow, a shot or a volley, from the rules that play uses."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct

from tracker.analysis.branches import Branch, branches
from tracker.analysis.incremental import Incremental, finish
from tracker.analysis.spread import Spread
from tracker.engine.model.encounter import Encounter, Rulebook
from tracker.engine.model.events import HealthChanged
from tracker.engine.model.fighter import Fighter
from tracker.engine.model.house import VolleyMethod
from tracker.engine.model.tables import VolleyTable
from tracker.engine.rules import volley, wounds
from tracker.engine.rules.attack import Attempt, Flight
from tracker.engine.rules.dice import face_weights
from tracker.engine.rules.shot import ShotAtMass


class Odds(Struct, frozen=True):
    """All but `struck` are about the intended target; for a mass, any of its members."""

    attempt: Attempt
    struck: dict[Fighter, Fraction]
    hit: Fraction
    damage: Spread  # a kill by 00 does all the life that was left
    drops: Fraction
    stops: Fraction  # a location stops working


def intended(attempt: Attempt) -> Collection[Fighter]:
    if isinstance(attempt, ShotAtMass):
        return set(attempt.pips.ask.about)
    return (attempt.first.target,)


def _parts(encounter: Encounter, flight: Flight) -> tuple[dict[str, int], int]:
    """Where a hit may land, as weights and their sum."""
    assert flight.hit
    if flight.aim:
        return {flight.aim: 1}, 1
    target = flight.hit.target
    weights = _rolled_parts(encounter.rulebook, target.sheet.body, target.stopped)
    return weights, sum(weights.values())


@lru_cache(maxsize=256)
def _rolled_parts(rulebook: Rulebook, body: str, stopped: tuple[str, ...]) -> dict[str, int]:
    rule = partial(wounds.roll_location, rulebook.tables.bodies[body], stopped)
    return {branch.result: branch.weight for branch in branches(rule)}


def _add_damage(
    spread: Spread, encounter: Encounter, attempt: Attempt, branch: Branch[Flight]
) -> None:
    """A hit is one reading of its die, but each of that reading's faces has its own margin."""
    hit, reading = branch.result.hit, branch.last
    assert hit and reading
    parts, out_of = _parts(encounter, branch.result)
    alike: dict[tuple[int, int], tuple[wounds.Harm, int]] = {}
    for part, weight in parts.items():
        harm = wounds.harm(encounter, attempt.arms, hit.target, part)
        _, so_far = alike.get((harm.bonus, harm.most), (harm, 0))
        alike[harm.bonus, harm.most] = harm, so_far + weight
    scale = spread.room_for(branch.out_of * out_of) * branch.weight // reading.weight
    faces, weights = reading.faces, spread.weights
    margins = list(map(hit.margin, faces))
    face_weight = face_weights(hit.faces)[0][faces.start : faces.stop]
    for harm, weight in alike.values():
        weight *= scale
        for damage, each in zip(map(harm.damage, margins), face_weight, strict=True):
            weights[damage] = weights.get(damage, 0) + weight * each


def damage_spread(encounter: Encounter, attempt: Attempt) -> Incremental[Spread]:
    """The damage done to whoever was meant to be hit."""
    targets, spread = intended(attempt), Spread()
    for branch in branches(attempt.fly):
        hit = branch.result.hit
        if not hit or hit.target not in targets:
            spread.add(0, branch.weight, branch.out_of)
        elif branch.result.outcome == "kill":
            spread.add(hit.target.life, branch.weight, branch.out_of)
        else:
            _add_damage(spread, encounter, attempt, branch)
        yield
    return spread


def _consequences(
    encounter: Encounter, attempt: Attempt, branch: Branch[Flight]
) -> tuple[Fraction, Fraction]:
    """Given this hit, the chances that the target drops and that the part stops."""
    hit, reading = branch.result.hit, branch.last
    assert hit and reading
    target, faces = hit.target, reading.faces
    weights = face_weights(hit.faces)[0]

    def weight_from(happens: Callable[[int], bool]) -> int:
        # A higher face never does less harm, so the first that is enough can be searched for.
        if not happens(faces[-1]):
            return 0
        return sum(weights[faces.start + bisect_left(faces, True, key=happens) : faces.stop])

    def part_weights(part: str) -> tuple[int, int]:
        harm = wounds.harm(encounter, attempt.arms, target, part)

        def after(face: int) -> HealthChanged:
            return wounds.after_damage(encounter, target, part, harm.damage(hit.margin(face)))

        return (
            weight_from(lambda face: after(face).status != target.status),
            weight_from(lambda face: after(face).stopped != target.stopped),
        )

    parts, out_of = _parts(encounter, branch.result)
    drops = stops = 0
    for part, weight in parts.items():
        dropping, stopping = part_weights(part)
        drops += weight * dropping
        stops += weight * stopping
    return Fraction(drops, out_of * reading.weight), Fraction(stops, out_of * reading.weight)


def attempt_odds(encounter: Encounter, attempt: Attempt) -> Incremental[Odds]:
    targets = intended(attempt)
    struck: dict[Fighter, Fraction] = defaultdict(Fraction)
    struck[attempt.first.target] = hit = drops = stops = Fraction(0)
    for branch in branches(attempt.fly):
        if landed := branch.result.hit:
            chance = Fraction(branch.weight, branch.out_of)
            struck[landed.target] += chance
            if landed.target in targets:
                killed = branch.result.outcome == "kill"
                dropping, stopping = (1, 0) if killed else _consequences(encounter, attempt, branch)
                hit += chance
                drops += chance * dropping
                stops += chance * stopping
        yield
    damage = yield from damage_spread(encounter, attempt)
    return Odds(attempt, dict(struck), hit, damage, drops, stops)


class VolleyOdds(Struct, frozen=True):
    hits: Spread
    confirmed: Spread  # after the small-target roll, if there is one


def group_hits(table: VolleyTable, method: VolleyMethod, size: int) -> Spread:
    spread = Spread()
    for branch in branches(partial(volley.roll_group, table, method, size)):
        spread.add(branch.result[1], branch.weight, branch.out_of)
    return spread


def _confirmed(hits: Spread, planned: volley.Volley) -> Spread:
    one, spread = Spread(), Spread()
    for branch in branches(planned.confirm):
        one.add(int(branch.result[1]), branch.weight, branch.out_of)
    for number, weight in hits.weights.items():
        these = finish(one.times(number))
        for value, inner in these.weights.items():
            spread.add(value, weight * inner, hits.out_of * these.out_of)
    return spread


def volley_odds(planned: volley.Volley) -> Incremental[VolleyOdds]:
    """Groups roll apart, so the whole is the sum of what one group's rule gives."""
    hits = confirmed = Spread({0: 1})
    for size, groups in Counter(planned.groups()).items():
        group = group_hits(planned.table, planned.method, size)
        hits = yield from hits.plus((yield from group.times(groups)))
        if planned.small:
            counted = yield from _confirmed(group, planned).times(groups)
            confirmed = yield from confirmed.plus(counted)
    return VolleyOdds(hits, confirmed if planned.small else hits)
