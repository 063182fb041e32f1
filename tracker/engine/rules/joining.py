"""Coming and going: adding fighters, hiding them, and taking them from the fight."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Forbidden, Refusal
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.events import (
    ConditionsChanged,
    FighterAdded,
    PresenceChanged,
    SheetChanged,
)
from tracker.engine.model.fields import Template, Values
from tracker.engine.model.fighter import Fighter, Presence, Sheet
from tracker.engine.model.reports import Happening, Told
from tracker.engine.model.tables import Tables
from tracker.engine.rules import handles, melees, sheets, turns, wounds
from tracker.engine.rules.figures import derive
from tracker.engine.rules.referee import Referee
from tracker.engine.words import listing, slug


def add(referee: Referee, templates: Sequence[Template], tables: Tables) -> None:
    encounter = referee.encounter
    _check_room(encounter, sum(template.count or 1 for template in templates))
    added: list[str] = []
    wanted = {template.values.get("handle") for template in templates}
    for template in templates:
        try:
            added += [
                _enlist(referee, handle, template.values | naming, tables).handle
                for handle, naming in _namings(encounter, template, wanted)
            ]
        except Refusal as refusal:
            if template.origin:
                raise Forbidden(f"{template.origin}: {refusal}") from None
            raise
    referee.tell(Told("added", tuple(added)))
    for template in templates:
        if template.average:
            referee.tell(Told("average", text=template.values["name"]))


def _check_room(encounter: Encounter, more: int) -> None:
    if len(encounter.everyone) + more > limits.FIGHTERS:
        raise Forbidden(f"A fight is limited to {limits.FIGHTERS} fighters.")


def _namings(
    encounter: Encounter, template: Template, spoken_for: set[str | None]
) -> Iterator[tuple[str, Values]]:
    """Each newcomer's handle, with the name and squad that a squad's member takes."""
    name, wanted = template.values["name"], template.values.get("handle")
    if not name:
        raise Forbidden("A fighter needs a name.")
    squad = template.values.get("squad") or name
    named_alone = template.count is None and template.values.get("squad")
    last = None if named_alone else handles.last_member(encounter, squad)
    if template.count is None and not (last and wanted in (None, handles.stem_of(last))):
        yield handles.single_handle(encounter, name, wanted, spoken_for), {}
        return
    eldest = encounter.namesakes[slug(squad)][0] if last else None
    if last:
        squad = last.sheet.squad
    for handle, number in islice(
        handles.squad_handles(encounter, squad, wanted), template.count or 1
    ):
        # Handles of a second kind count from 1 again, and no two members may have one name.
        second_kind = eldest and handle != f"{handles.stem_of(eldest)}{number}"
        yield handle, {"name": f"{name} {handle if second_kind else number}", "squad": squad}


def _enlist(referee: Referee, handle: str, values: Values, tables: Tables) -> Fighter:
    sheet = sheets.filled_in(Sheet(""), values, referee.dice)
    fighter = _enter(referee, handle, sheet, tables)
    sheets.correct(referee, fighter, values)
    return fighter


def _enter(referee: Referee, handle: str, sheet: Sheet, tables: Tables) -> Fighter:
    encounter = referee.encounter
    sheets.copy_entries(referee, tables, sheet)
    referee.emit(
        FighterAdded(handle, sheet, derive(sheet, encounter.tables, len(encounter.everyone)))
    )
    fighter = encounter.everyone[handle]
    wounds.take_place(referee, fighter)
    return fighter


def bring_party(referee: Referee, earlier: Encounter, tables: Tables) -> None:
    """The living of the party come as they were left, but rested."""
    party = [each for each in earlier.fighters if each.life and each.of_the_party]
    if not party:
        raise Forbidden("That fight has nobody alive in the party.")
    _check_room(referee.encounter, len(party))
    tables = earlier.tables.overlaid(tables)
    came, spoken_for = [], {each.handle for each in party}
    for old in party:
        owner = referee.encounter.everyone.get(old.handle)
        if owner and owner.name == old.name and owner.presence != "removed":
            raise Forbidden(f"{old.name} is in this fight already.")
        wanted = None if owner else old.handle
        handle = handles.single_handle(referee.encounter, old.name, wanted, spoken_for)
        fighter = _enter(referee, handle, old.sheet, tables)
        life = max(fighter.figures.life - (old.figures.life - old.life), 1)
        wounds.set_health(referee, fighter, life, old.wounds)
        sheets.correct(referee, fighter, {"power_left": old.power, "ammo": old.ammo})
        if old.conditions:
            referee.emit(
                ConditionsChanged(
                    handle, tuple(replace(each, counting=False) for each in old.conditions)
                )
            )
        came.append(handle)
    referee.tell(Told("added", tuple(came)))


def _move(referee: Referee, who: list[Fighter], presence: Presence, what: Happening) -> None:
    movers = [fighter for fighter in who if fighter.presence != presence]
    if not movers:
        raise Forbidden(f"Already {presence}: {listing(fighter.name for fighter in who)}.")
    for fighter in movers:
        melees.drop_out(referee, fighter)
        referee.emit(PresenceChanged(fighter.handle, presence))
        if presence == "in":
            wounds.take_place(referee, fighter)
    referee.tell(Told(what, tuple(fighter.handle for fighter in movers)))
    if (active := referee.encounter.active) and active.presence != "in":
        turns.pass_on(referee)


def remove(referee: Referee, who: list[Fighter]) -> None:
    _move(referee, who, "removed", "removed")


def take_out(referee: Referee, who: list[Fighter]) -> None:
    _move(referee, who, "out", "out")


def bring_back(referee: Referee, who: list[Fighter]) -> None:
    _move(referee, who, "in", "back")


def set_hidden(referee: Referee, who: list[Fighter], hidden: bool) -> None:
    changed = [fighter for fighter in who if fighter.sheet.hidden != hidden]
    if not changed:
        names = listing(fighter.name for fighter in who)
        raise Forbidden(f"{'Already' if hidden else 'Not'} hidden: {names}.")
    for fighter in changed:
        referee.emit(
            SheetChanged(fighter.handle, replace(fighter.sheet, hidden=hidden), fighter.figures)
        )
    referee.tell(Told("hidden" if hidden else "revealed", tuple(each.handle for each in changed)))
