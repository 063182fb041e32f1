"""Whether shooters who stand together do more by a volley than by single shots."""

from collections.abc import Callable
from functools import lru_cache

from tracker.engine.errors import Refusal
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fighter import Fighter
from tracker.engine.rules import volley, wounds
from tracker.engine.rules.dice import face_weights
from tracker.engine.rules.referee import Referee
from tracker.engine.rules.shot import Shot
from tracker.engine.tactics.targets import is_quarry

_MARGINS = range(51)  # of a volley's hit: half a d100


def better_volley(
    referee: Referee, shot: Shot, will_join: Callable[[Fighter], bool]
) -> volley.Volley | None:
    """A volley at the group that a shot is aimed into, if it would do more on average."""
    encounter, by, mark = referee.encounter, shot.first.by, shot.first.target
    comrades = [each for each in encounter.places[by.place, by.sheet.side] if will_join(each)]
    if len(comrades) < 2 or by not in comrades:
        return None
    close = encounter.tables.field.close
    targets = [
        each
        for (place, side), there in encounter.places.items()
        if side == mark.sheet.side and abs(place - mark.place) <= close
        for each in there
        if not each.melee and is_quarry(by, each)
    ]
    try:
        planned = volley.plan(Referee(encounter, referee.dice), targets, comrades)
    except Refusal:
        return None
    shots = sum(
        encounter.game.blows_a_turn(encounter, archer, arms) or archer.figures.blows_a_turn
        for archer, arms in planned.archers
    )
    singly, together = _worth_of_a_shot(encounter, shot), _worth_of_a_hit(encounter, shot)
    return planned if planned.mean_hits() * together > shots * singly else None


def _harm(encounter: Encounter, shot: Shot) -> tuple[wounds.Harm, int]:
    """What the weapon does to the target's middle, and the most damage that is any use."""
    target = shot.first.target
    harm = encounter.game.harm(encounter, shot.arms, target, encounter.body(target).centre)
    return harm, 1 if target.sheet.minion else target.figures.life


def _worth_of_a_hit(encounter: Encounter, shot: Shot) -> float:
    harm, most = _harm(encounter, shot)
    if volley.is_casualty(encounter, shot.first.target):
        return most
    return _mean_hit(harm, most)


@lru_cache(maxsize=1024)
def _mean_hit(harm: wounds.Harm, most: int) -> float:
    """Dice count as falling evenly over their range, which is near enough to choose by."""
    points = range(harm.dice.lowest, harm.dice.highest + 1) if harm.dice else _MARGINS
    points = points[:: len(points) // len(_MARGINS) or 1]
    return sum(min(harm.damage(each), most) for each in points) / len(points)


def _worth_of_a_shot(encounter: Encounter, shot: Shot) -> float:
    needs = shot.first
    harm, most = _harm(encounter, shot)
    if harm.dice:
        return float(needs.chance()) * _mean_hit(harm, most)
    roll = needs.faces, needs.needed, needs.hits_from, needs.kills_from, needs.point
    return _mean_damage(*roll, harm, most)


@lru_cache(maxsize=4096)
def _mean_damage(
    faces: int,
    needed: int,
    hits_from: int,
    kills_from: int,
    point: int,
    harm: wounds.Harm,
    most: int,
) -> float:
    weights, whole = face_weights(faces)
    damages = (
        weight
        * (most if face >= kills_from else min(harm.damage(point * max(face - needed, 0)), most))
        for face, weight in enumerate(weights)
        if face >= hits_from
    )
    return sum(damages) / whole
