"""The weapon in hand: choosing one, losing it, and picking it up."""

from msgspec.structs import replace

from tracker.engine.errors import Forbidden
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.events import GripChanged, SheetChanged
from tracker.engine.model.fighter import Fighter
from tracker.engine.model.reports import Told
from tracker.engine.model.tables import UNARMED
from tracker.engine.rules import arms, copying, endurance
from tracker.engine.rules.referee import Referee
from tracker.engine.words import listing


def wield(referee: Referee, fighter: Fighter, named: arms.NamedWeapon) -> None:
    """It costs nothing, unless the weapon is on the ground. Forced, it takes up a new one."""
    encounter, sheet = referee.encounter, fighter.sheet
    name = arms.carried_weapon(referee, fighter, named)
    if name not in (*sheet.weapons, UNARMED):
        sheet = replace(sheet, weapons=(*sheet.weapons, name))
        copying.copy_entries(referee, named.tables, sheet)
        referee.emit(SheetChanged(fighter.handle, sheet, fighter.figures))
    arms.check_hands(referee, fighter, arms.arms(encounter, sheet, name, shot=False))
    picks_up = name in fighter.dropped
    if picks_up and (reason := endurance.cannot_strike(encounter, fighter)):
        referee.forbid(f"{reason}, and to pick up the {name} takes a blow")
    dropped = tuple(each for each in fighter.dropped if each != name)
    referee.emit(GripChanged(fighter.handle, name, dropped))
    referee.tell(Told("picks-up" if picks_up else "wields", (fighter.handle,), name))
    if picks_up:
        endurance.pay_for_blow(referee, fighter)


def in_hand(encounter: Encounter, fighter: Fighter) -> str | None:
    """The weapon that it could lose: one that it has wielded, or that for blows, or its bow."""
    held = (arms.usual(encounter, fighter, shot) for shot in (False, True))
    names = [each.name for each in held if each and each.use != "natural"]
    return fighter.wielded if fighter.wielded in names else next(iter(names), None)


def disarm(referee: Referee, who: list[Fighter]) -> None:
    losers: dict[str, list[str]] = {}
    for fighter in who:
        if fighter.takes_turns and (name := in_hand(referee.encounter, fighter)):
            referee.emit(GripChanged(fighter.handle, None, (*fighter.dropped, name)))
            losers.setdefault(name, []).append(fighter.handle)
    if not losers:
        raise Forbidden(f"No weapon in hand to lose: {listing(each.name for each in who)}.")
    for name, handles in losers.items():
        referee.tell(Told("disarmed", tuple(handles), name))
