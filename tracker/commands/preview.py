"""What an action would do, worked out without doing it: its odds, and the preview while typing."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict

from tracker.analysis.compare import compare
from tracker.analysis.incremental import Incremental, finish
from tracker.analysis.odds import Odds, VolleyOdds, attempt_odds, volley_odds
from tracker.commands.action import Command, Result, Workspace
from tracker.commands.preparing import library_entry
from tracker.commands.suggestions import subjects
from tracker.engine.errors import Unreadable
from tracker.engine.model.fighter import Fighter
from tracker.engine.rules.attack import Attempt, Choices
from tracker.engine.rules.referee import Referee, resolve
from tracker.engine.rules.shot import ShotAtMass, ShotIntoMelee
from tracker.engine.rules.volley import Volley
from tracker.storage.records import Did
from tracker.views import odds as views
from tracker.views.lines import Line, dim, heading
from tracker.views.story import Narrator

_FORETOLD = ("damage", "heal", "engage", "leave", "kill", "out", "back", "remove", "cure", "resume")
_FORETOLD_UP_TO = 60  # fighters; a larger set is not worth a moment's lag


def planned(workspace: Workspace, command: Command) -> Attempt | Volley:
    if command.action.plan is None:
        raise Unreadable(
            f"'{command.action.verb}' has no odds. Give an attack, a shot or a volley."
        )
    referee = Referee(workspace.fight.encounter, workspace.machine, command.force)
    plan: Attempt | Volley = command.action.plan(referee, **command.values)
    return plan


def _odds_of(workspace: Workspace, plan: Attempt | Volley) -> Incremental[Odds | VolleyOdds]:
    if isinstance(plan, Volley):
        return volley_odds(plan)
    return attempt_odds(workspace.fight.encounter, plan)


def odds(workspace: Workspace, command: Command) -> Result:
    plan = planned(workspace, command)
    found = finish(_odds_of(workspace, plan))
    return Result([views.needs_line(plan), *views.odds_lines(found)], views.odds_json(found))


def comparison(workspace: Workspace, command: Command) -> Result:
    typed, declare = planned(workspace, command), command.action.plan
    if isinstance(typed, Volley | ShotAtMass) or declare is None:
        raise Unreadable("compare is for an attack or a shot at one fighter.")
    referee = Referee(workspace.fight.encounter, workspace.machine, command.force)

    def plan(choices: Choices) -> Attempt:
        attempt: Attempt = declare(referee, **(command.values | asdict(choices)))
        return attempt

    found = finish(compare(workspace.fight.encounter, plan, typed.choices))
    data = {
        name: {label: views.odds_json(each) for label, each in rows}
        for name, rows in asdict(found).items()
        if name != "typed"
    }
    return Result(list(views.comparison_lines(found)), data, title="Choices")


class Preview(Struct):
    lines: list[Line] = []
    targets: list[Fighter] = []
    at_risk: list[Fighter] = []  # bystanders in the melee that a shot goes into
    odds: Incremental[list[Line]] | None = None  # more lines, to be worked out between keys


def preview(workspace: Workspace, command: Command) -> Preview:
    """It raises the refusal that the command would meet, so that the GM sees it before Enter."""
    if command.action.plan:
        plan = planned(workspace, command)
        lines, work = [views.needs_line(plan)], _odds_lines(workspace, plan)
        if isinstance(plan, Volley):
            return Preview(lines, list(plan.targets), [], work)
        targets = plan.pips.ask.about if isinstance(plan, ShotAtMass) else [plan.first.target]
        at_risk = plan.bystanders if isinstance(plan, ShotIntoMelee) else []
        return Preview(lines, list(targets), list(at_risk), work)
    if command.action.verb == "add":
        return Preview([_library_line(workspace, command)])
    targets = subjects(command.values)
    foretold = command.action.verb in _FORETOLD and len(targets) <= _FORETOLD_UP_TO
    return Preview(list(_foretold(workspace, command)) if foretold else [], targets)


def _odds_lines(workspace: Workspace, plan: Attempt | Volley) -> Incremental[list[Line]]:
    return views.odds_lines((yield from _odds_of(workspace, plan)))


def _library_line(workspace: Workspace, command: Command) -> Line:
    values = command.values
    entry = library_entry(workspace, values["name"], values.get("values", {}), "literal" in values)
    if entry is None:
        return dim("Not in the library: any characteristic not given is 50.")
    return heading(entry.name) + dim(f" from the library. {entry.about}")


def _foretold(workspace: Workspace, command: Command) -> Iterator[Line]:
    """The start of what the log would say. None of these actions rolls a die."""
    assert command.action.rule
    encounter = workspace.fight.encounter
    referee = resolve(
        partial(command.action.rule, **command.values), encounter, workspace.machine, command.force
    )
    record = Did(0, command.text, encounter.round, (), (), tuple(referee.story), ())
    for report in referee.story[:2]:
        yield from (dim("→ ") + each for each in Narrator(encounter).report(report, record))
