"""Passing, holding and exchanging turns."""

from typing import Annotated

from msgspec.structs import replace

from tracker.commands import params as p
from tracker.commands import suggestions
from tracker.commands.command import Context, Result
from tracker.commands.playing import RuleCommand, report_json
from tracker.commands.workspace import Workspace
from tracker.engine.model.reports import Struck, Told
from tracker.engine.rules import healing, tactics, turns
from tracker.engine.rules.referee import Referee
from tracker.views.seats.viewpoint import whole_scene
from tracker.views.story import Narrator


class Next(RuleCommand, frozen=True):
    def apply(self, referee: Referee, workspace: Workspace) -> None:
        turns.next_turn(referee)


class Auto(RuleCommand, frozen=True):
    one: Annotated[str | None, p.one_of("one", ["one"], "Only the active fighter's turn")] = None

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        tactics.auto(referee, one=bool(self.one))

    def run(self, context: Context) -> Result:
        """It is told by its summary, and by whose turn it has left."""
        result = super().run(context)
        assert result.step
        encounter, story = context.workspace.encounter, list(result.step.story)
        summary = story.index(Told("auto"))
        if encounter.active and summary == len(story) - 1:
            story.append(Told("turn", (encounter.active.handle,)))
        narrator = Narrator(whole_scene(encounter, story, 0))
        result.lines = [each for report in story[summary:] for each in narrator.tell(report)]
        attacks = [report_json(each) for each in story if isinstance(each, Struck)]
        result.data = {"dice": result.data["dice"], "attacks": attacks}
        return result


class Rest(RuleCommand, frozen=True):
    def apply(self, referee: Referee, workspace: Workspace) -> None:
        turns.rest(referee)


class Wait(RuleCommand, frozen=True):
    def apply(self, referee: Referee, workspace: Workspace) -> None:
        turns.wait(referee)


class Resume(RuleCommand, frozen=True):
    foretold = True
    who: Annotated[str | None, replace(p.WHO, choices=suggestions.waiting)] = None

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        turns.resume(referee, referee.fighter(self.who))


class Swap(RuleCommand, frozen=True):
    who: p.Who
    other: p.Who

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        who, other = referee.fighters((self.who, self.other))
        turns.swap(referee, who, other)


class Segment(RuleCommand, frozen=True):
    def apply(self, referee: Referee, workspace: Workspace) -> None:
        healing.segment(referee)
