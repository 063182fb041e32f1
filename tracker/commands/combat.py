"""The tasks that strike and shoot, and how any rule that is played is reported."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.commands.action import Call, Result
from tracker.commands.names import with_handles
from tracker.engine.errors import Ambiguous, Unreadable
from tracker.engine.model.fighter import Condition, Fighter
from tracker.engine.model.reports import Struck, Told, Volleyed
from tracker.engine.model.tables import UsualCondition
from tracker.engine.rules import attack, conditions, shot, volley
from tracker.engine.rules.attack import Attempt, Choices
from tracker.engine.rules.referee import Referee, Rule
from tracker.engine.words import pick, proper_name, slug
from tracker.storage.fight import Step
from tracker.storage.records import Did
from tracker.views.story import Narrator


def played(call: Call, rule: Rule) -> Result:
    step = call.play(rule)
    lines = Narrator(call.workspace.fight.encounter).in_short(step)
    return Result(lines, _figures(step, call.command.action.verb == "auto"), step=step)


def play_rule(call: Call, **values: Any) -> Result:
    rule = call.command.action.rule
    assert rule
    return played(call, partial(rule, **values))


def _figures(step: Step, auto: bool) -> dict[str, Any]:
    """What a script wants to know of it."""
    assert isinstance(step.record, Did)
    figures: dict[str, Any] = {"dice": step.record.dice}
    if auto:
        return figures | {
            "attacks": [_struck(each) for each in step.record.story if isinstance(each, Struck)]
        }
    for report in step.record.story:
        match report:
            case Struck():
                figures |= _struck(report)
            case Volleyed(hits=hits, confirmed=confirmed, armour=armour, shooters=shooters):
                wounds = [
                    {"by": by, "struck": each.who, "location": each.location, "damage": each.damage}
                    for by, each in report.wounds
                ]
                figures |= {
                    "hits": hits,
                    "confirmed": confirmed,
                    "armour": armour,
                    "shooters": shooters,
                    "wounds": wounds,
                }
            case Told("added", who):
                figures["added"] = who
            case Told("rolled", number=total):
                figures["total"] = total
    return figures


def _struck(struck: Struck) -> dict[str, Any]:
    wound = struck.wound
    return {
        "by": struck.by,
        "target": struck.roll.target,
        "weapon": struck.weapon,
        "needed": struck.roll.needed,
        "roll": struck.roll.face,
        "outcome": struck.outcome,
        "struck": wound.who if wound else None,
        "location": wound.location if wound else None,
        "damage": wound.damage if wound else 0,
    }


def plan_attack(referee: Referee, target: Fighter | None = None, **choices: Any) -> Attempt:
    return attack.plan(referee, target, Choices(**choices))


def plan_shot(referee: Referee, targets: list[Fighter] | None = None, **choices: Any) -> shot.Shot:
    if targets and not choices.get("mass"):
        targets = [each for each in targets if each.standing] or targets
        if len(targets) > 1:
            named = with_handles(targets)
            raise Ambiguous(f"Which of them: {named}? Or add 'mass' to shoot at them all.")
    return shot.plan(referee, targets, Choices(**choices))


def _planned(
    plan: Callable[..., Any], carry_out: Callable[[Referee, Any], None]
) -> Callable[..., None]:
    return lambda referee, **values: carry_out(referee, plan(referee, **values))


strike = _planned(plan_attack, attack.strike)
shoot = _planned(plan_shot, shot.loose)
loose_volley = _planned(volley.plan, volley.loose)


def condition(
    call: Call,
    who: list[Fighter],
    name: str,
    turns: int | None = None,
    literal: bool = False,
    **effects: Any,
) -> Result:
    """The start of a usual condition's name stands for it, with any effects that it has."""
    usual = call.workspace.catalogue.tables().conditions
    name = slug(proper_name(name, "A condition's name"))
    if not literal and any(each.startswith(name) for each in usual):
        name = pick(name, usual, "condition")
    entry = usual.get(name, UsualCondition())
    effects = {"thn": entry.thn, "damage": entry.damage, "skip": entry.skip} | effects
    if effects["skip"] and turns is None:
        raise Unreadable(
            f"'skip' needs a number of turns, as in: condition {who[0].handle} {name} 2 skip"
        )
    return played(
        call, partial(conditions.afflict, who=who, condition=Condition(name, turns, **effects))
    )
