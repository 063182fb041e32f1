"""Commands that play a rule: how one is resolved, saved and reported."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Self, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from tracker.commands import params as p
from tracker.commands.command import Action, Command, Context, Result
from tracker.commands.reader import respelt
from tracker.commands.workspace import Workspace
from tracker.engine.errors import Refusal
from tracker.engine.model.reports import (
    Cast,
    Die,
    MoraleChecked,
    Moved,
    Report,
    SavesRolled,
    Struck,
    Told,
    Volleyed,
)
from tracker.engine.model.seat import Seat
from tracker.engine.rollers import TableDice
from tracker.engine.rules.referee import Referee, resolve
from tracker.engine.rules.to_hit import total
from tracker.storage.fight import Step
from tracker.storage.records import Acted
from tracker.views.story import Narrator

C = TypeVar("C", bound=Command)


class RuleCommand(Command, frozen=True, kw_only=True):
    """It plays a rule, and becomes a step of the story."""

    writes = True
    repeats: ClassVar[bool] = False  # `again` does it again
    foretold: ClassVar[bool] = False  # it rolls no dice, so the preview can say what it will do

    roll: Annotated[tuple[int, ...], p.ROLL] = ()
    force: Annotated[bool, p.FORCE] = False

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        """Play its rule."""
        raise NotImplementedError

    def spelt_out(self, workspace: Workspace) -> Self:
        """With any spell, item or weapon named whole, so that it means the same when replayed."""
        return self

    def outdated_by(self, amended: Self, workspace: Workspace) -> set[str]:
        """Its fields that make no sense once it has been amended so."""
        return set()

    def in_full(
        self, text: str, actions: Mapping[str, Action], workspace: Workspace
    ) -> tuple[Self, str]:
        """It and its line, spelt out. What cannot be is left for its rule to refuse."""
        with suppress(Refusal):
            whole = self.spelt_out(workspace)
            names = {
                key: name
                for key, name in asdict(whole).items()
                if isinstance(name, str) and name != getattr(self, key)
            }
            action = actions[str(self.__struct_config__.tag)]
            return whole, respelt(text, names, action, workspace) if names else text
        return self, text

    def record(self, text: str, seat: Seat, played: Referee, dice: Sequence[Die]) -> Acted:
        """What is saved of it, once its rule has been resolved."""
        return Acted(
            n=0,
            action=text,
            command=msgspec.Raw(msgspec.json.encode(replace(self, roll=()))),
            seat=seat,
            round=played.encounter.round,
            dice=tuple(dice),
            events=tuple(played.events),
            story=tuple(played.story),
        )

    @classmethod
    def is_playable(cls) -> bool:
        """Whether it has a rule of its own, and does not only stand for another command."""
        return cls.apply is not RuleCommand.apply

    def run(self, context: Context) -> Result:
        workspace, encounter = context.workspace, context.workspace.fight.encounter
        dice = TableDice(workspace.machine, self.roll, context.answers, encounter.house.dice)
        whole, text = self.in_full(context.text, context.actions, workspace)
        played = resolve(lambda each: whole.apply(each, workspace), encounter, dice, self.force)
        dice.typed.check_all_used()
        record = whole.record(text, workspace.seat, played, dice.rolled)
        step = workspace.fight.add_step(record)
        data: dict[str, Any] = {"dice": record.faces}
        for report in record.story:
            data |= report_json(report)
        data |= _listed(record.story)
        if context.answers is not None:  # a person might miss it in a log that has scrolled on
            reminders = (each for each in record.story if isinstance(each, Told))
            played.warnings += (
                f"Reminder: {each.text}" for each in reminders if each.what == "reminder"
            )
        return Result(Narrator(workspace.view.story[-1]).lines(), data, played.warnings, step)


def recorded(step: Step, kind: type[C]) -> C | None:
    """The command that a step keeps, if it keeps one of that kind."""
    if isinstance(step.record, Acted):
        with suppress(msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode(step.record.command, type=kind)
    return None


def _listed(story: Sequence[Report]) -> dict[str, Any]:
    """The moves and the morale checks, if there were any."""
    moved = {each.who: each.feet for each in story if isinstance(each, Moved)}
    checks = [
        {"who": each.who, "score": total(each.terms), "roll": each.roll, "holds": each.holds}
        for each in story
        if isinstance(each, MoraleChecked)
    ]
    return {key: value for key, value in (("moved", moved), ("morale", checks)) if value}


def report_json(report: Report) -> dict[str, Any]:
    """What a script wants to know of it."""
    match report:
        case Struck(wound=wound, roll=roll):
            return {
                "by": report.by,
                "target": roll.target,
                "weapon": report.weapon,
                "needed": roll.needed,
                "roll": roll.face,
                "outcome": report.outcome,
                "struck": wound.who if wound else None,
                "location": wound.location if wound else None,
                "damage": wound.damage if wound else 0,
                "distance": report.range or report.distance,
                "charge": report.charge,
            }
        case Volleyed():
            return {
                "hits": report.hits,
                "confirmed": report.confirmed,
                "covered": report.covered,
                "distance": report.distance,
                "armour": report.armour,
                "shooters": report.shooters,
                "wounds": [
                    {"by": by, "struck": each.who, "location": each.location, "damage": each.damage}
                    for by, each in report.wounds
                ],
            }
        case SavesRolled(kind, rolls):
            saves = {
                each.target: {
                    "needed": each.needed,
                    "roll": each.face,
                    "saved": each.face >= each.needed,
                }
                for each in rolls
            }
            return {"kind": kind, "saves": saves}
        case Cast():
            return {
                "by": report.by,
                "name": report.name,
                "targets": report.targets,
                "needed": report.roll.needed if report.roll else None,
                "roll": report.roll.face if report.roll else None,
                "outcome": "works" if report.works else "fails",
            }
        case Told("added", who):
            return {"added": who}
        case Told("rolled", number=number):
            return {"total": number}
    return {}
