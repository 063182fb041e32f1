"""Commands that play a rule: how one is resolved, saved and reported."""

from typing import Annotated, Any, ClassVar

import msgspec
from msgspec.structs import replace

from tracker.commands import params as p
from tracker.commands.command import Command, Context, Result
from tracker.commands.workspace import Workspace
from tracker.engine.model.reports import Report, Struck, Told, Volleyed
from tracker.engine.rollers import TableDice
from tracker.engine.rules.referee import Referee, resolve
from tracker.storage.records import Acted
from tracker.views.story import Narrator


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

    def run(self, context: Context) -> Result:
        workspace, encounter = context.workspace, context.workspace.fight.encounter
        dice = TableDice(workspace.machine, self.roll, context.answers, encounter.house.dice)
        played = resolve(lambda each: self.apply(each, workspace), encounter, dice, self.force)
        dice.check_all_used()
        record = Acted(
            n=0,
            action=context.text,
            command=msgspec.Raw(msgspec.json.encode(replace(self, roll=()))),
            seat=workspace.seat,
            round=encounter.round,
            dice=tuple(dice.rolled),
            events=tuple(played.events),
            story=tuple(played.story),
        )
        step = workspace.fight.add_step(record)
        data: dict[str, Any] = {"dice": record.faces}
        for report in record.story:
            data |= report_json(report)
        return Result(Narrator(workspace.view.story[-1]).lines(), data, played.warnings, step)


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
            }
        case Volleyed():
            return {
                "hits": report.hits,
                "confirmed": report.confirmed,
                "armour": report.armour,
                "shooters": report.shooters,
                "wounds": [
                    {"by": by, "struck": each.who, "location": each.location, "damage": each.damage}
                    for by, each in report.wounds
                ],
            }
        case Told("added", who):
            return {"added": who}
        case Told("rolled", number=total):
            return {"total": total}
    return {}
