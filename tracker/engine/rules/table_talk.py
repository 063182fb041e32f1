"""What the GM says that concerns no one fighter: notes, free dice and house rules."""

from msgspec.structs import replace

from tracker.engine.formula import Formula
from tracker.engine.model.events import HouseRulesChanged
from tracker.engine.model.house import HOUSE_RULES
from tracker.engine.model.reports import Told
from tracker.engine.rules.dice import roll_formula
from tracker.engine.rules.referee import Referee
from tracker.engine.words import pick, yes_or_no


def note(referee: Referee, text: str) -> None:
    referee.tell(Told("note", text=text))


def roll(referee: Referee, formula: Formula) -> None:
    total, faces = roll_formula(formula, referee.dice)
    referee.tell(Told("rolled", text=formula.shown(faces), number=total))


def set_rule(referee: Referee, name: str, value: str) -> None:
    rule = HOUSE_RULES[name]
    if "on" in rule.values:
        word = "on" if yes_or_no(value, name) else "off"
    else:
        word = pick(value, rule.values, f"choice for {name}")
    referee.emit(
        HouseRulesChanged(replace(referee.encounter.house, **{rule.attribute: rule.values[word]}))
    )
    referee.tell(Told("rule", text=f"{name} {word}"))
