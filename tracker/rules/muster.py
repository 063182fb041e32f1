"""Coming and going: adding fighters, hiding them, and taking them from the fight."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from tracker.model import limits
from tracker.model.encounter import Encounter
from tracker.model.errors import Forbidden, Refusal
from tracker.model.events import Added, Afflicted, Edited, Moved
from tracker.model.fields import Template, Values
from tracker.model.fighter import Fighter, Presence, Sheet
from tracker.model.reports import Happening, Told
from tracker.model.tables import Tables
from tracker.model.words import listing, slug
from tracker.rules import handles, initiative, melees, sheets, wounds
from tracker.rules.figures import derive
from tracker.rules.play import Play


def add(play: Play, templates: Sequence[Template], tables: Tables) -> None:
    encounter = play.encounter
    _check_room(encounter, sum(template.count or 1 for template in templates))
    added: list[str] = []
    wanted = {template.values.get("handle") for template in templates}
    for template in templates:
        try:
            added += [
                _enlist(play, handle, template.values | naming, tables).handle
                for handle, naming in _namings(encounter, template, wanted)
            ]
        except Refusal as refusal:
            if template.origin:
                raise Forbidden(f"{template.origin}: {refusal}") from None
            raise
    play.tell(Told("added", tuple(added)))
    for template in templates:
        if template.average:
            play.tell(Told("average", text=template.values["name"]))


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


def _enlist(play: Play, handle: str, values: Values, tables: Tables) -> Fighter:
    sheet = sheets.filled_in(Sheet(""), values, play.dice)
    fighter = _enter(play, handle, sheet, tables)
    sheets.correct(play, fighter, values)
    return fighter


def _enter(play: Play, handle: str, sheet: Sheet, tables: Tables) -> Fighter:
    encounter = play.encounter
    sheets.copy_entries(play, tables, sheet)
    play.emit(Added(handle, sheet, derive(sheet, encounter.tables, len(encounter.everyone))))
    fighter = encounter.everyone[handle]
    wounds.take_place(play, fighter)
    return fighter


def bring_party(play: Play, earlier: Encounter, tables: Tables) -> None:
    """The living of the party come as they were left, but rested."""
    party = [each for each in earlier.fighters if each.life and each.of_the_party]
    if not party:
        raise Forbidden("That fight has nobody alive in the party.")
    _check_room(play.encounter, len(party))
    tables = earlier.tables.overlaid(tables)
    came, spoken_for = [], {each.handle for each in party}
    for old in party:
        owner = play.encounter.everyone.get(old.handle)
        if owner and owner.name == old.name and owner.presence != "removed":
            raise Forbidden(f"{old.name} is in this fight already.")
        wanted = None if owner else old.handle
        handle = handles.single_handle(play.encounter, old.name, wanted, spoken_for)
        fighter = _enter(play, handle, old.sheet, tables)
        life = max(fighter.figures.life - (old.figures.life - old.life), 1)
        wounds.set_health(play, fighter, life, old.wounds)
        sheets.correct(play, fighter, {"power_left": old.power, "ammo": old.ammo})
        if old.conditions:
            play.emit(
                Afflicted(handle, tuple(replace(each, counting=False) for each in old.conditions))
            )
        came.append(handle)
    play.tell(Told("added", tuple(came)))


def _move(play: Play, who: list[Fighter], presence: Presence, what: Happening) -> None:
    movers = [fighter for fighter in who if fighter.presence != presence]
    if not movers:
        raise Forbidden(f"Already {presence}: {listing(fighter.name for fighter in who)}.")
    for fighter in movers:
        melees.drop_out(play, fighter)
        play.emit(Moved(fighter.handle, presence))
        if presence == "in":
            wounds.take_place(play, fighter)
    play.tell(Told(what, tuple(fighter.handle for fighter in movers)))
    if (active := play.encounter.active) and active.presence != "in":
        initiative.pass_on(play)


def remove(play: Play, who: list[Fighter]) -> None:
    _move(play, who, "removed", "removed")


def take_out(play: Play, who: list[Fighter]) -> None:
    _move(play, who, "out", "out")


def bring_back(play: Play, who: list[Fighter]) -> None:
    _move(play, who, "in", "back")


def set_hidden(play: Play, who: list[Fighter], hidden: bool) -> None:
    changed = [fighter for fighter in who if fighter.sheet.hidden != hidden]
    if not changed:
        names = listing(fighter.name for fighter in who)
        raise Forbidden(f"{'Already' if hidden else 'Not'} hidden: {names}.")
    for fighter in changed:
        play.emit(Edited(fighter.handle, replace(fighter.sheet, hidden=hidden), fighter.figures))
    play.tell(Told("hidden" if hidden else "revealed", tuple(each.handle for each in changed)))
