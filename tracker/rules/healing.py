"""Healing, and the POWER that comes back with time."""

from tracker.model import limits
from tracker.model.events import Supplied
from tracker.model.fighter import Fighter
from tracker.model.reports import Healed, Told
from tracker.model.tables import Body
from tracker.rules.play import Play
from tracker.rules.wounds import living, named_part, set_health

_EVERYTHING = limits.NUMBER**2


def heal(play: Play, who: list[Fighter], amount: int | None, at: str | None = None) -> None:
    """Heal by an amount, or wholly with None. A location gives back no more than it lost."""
    if play.force:
        for fighter in who:
            if fighter.status == "dead":
                play.forbid(f"{fighter.name} is dead")  # forced, so the story only notes it
    else:
        who = living(play, who)
    for fighter in who:
        _heal(play, fighter, _EVERYTHING if amount is None else amount, at)


def _heal(play: Play, fighter: Fighter, amount: int, at: str | None) -> None:
    body = play.encounter.body(fighter)
    life, stopped, status = fighter.life, fighter.stopped, fighter.status
    location = at and named_part(play.encounter, fighter, at)
    parts = [
        part for part in fighter.wounds if not location or location in (part, body.parts[part])
    ]
    if location:
        amount = min(amount, sum(fighter.wounds[part] for part in parts))
    wounds = _mended(body, fighter, parts, amount)
    set_health(play, fighter, min(life + amount, fighter.figures.life), wounds)
    restored = tuple(part for part in stopped if part not in fighter.stopped)
    rises = fighter.status if fighter.status != status else None
    play.tell(Healed(fighter.handle, location, fighter.life - life, fighter.life, restored, rises))


def _mended(body: Body, fighter: Fighter, parts: list[str], amount: int) -> dict[str, int]:
    """Get each stopped part working, the wits first; then heal those; then the worst wounds."""
    wounds = dict(fighter.wounds)
    worst_first = sorted(parts, key=lambda part: -wounds[part])
    stopped = [part for part in worst_first if part in fighter.stopped]
    stopped.sort(key=lambda part: body.location_of(part).serves != "wits")
    aims = [(part, body.location_of(part).limit - 1) for part in stopped]
    aims += [(part, 0) for part in stopped + worst_first]
    for part, down_to in aims:
        given = min(amount, wounds[part] - max(down_to, 0))
        wounds[part] -= given
        amount -= given
    return wounds


def segment(play: Play) -> None:
    for fighter in play.encounter.fighters:
        if fighter.power < fighter.sheet.power and fighter.status != "dead":
            power = fighter.power + play.encounter.tables.basics.power_a_segment
            play.emit(Supplied(fighter.handle, min(power, fighter.sheet.power), fighter.ammo))
    play.tell(Told("segment"))
