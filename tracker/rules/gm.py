"""What the GM says that concerns no one fighter: notes, free dice and house rules."""

from msgspec.structs import replace

from tracker.model.events import Ruled
from tracker.model.formula import Formula
from tracker.model.house import HOUSE_RULES
from tracker.model.reports import Told
from tracker.model.words import pick, yes_or_no
from tracker.rules.dice import roll_formula
from tracker.rules.play import Play


def note(play: Play, text: str) -> None:
    play.tell(Told("note", text=text))


def roll(play: Play, formula: Formula) -> None:
    faces = roll_formula(formula, play.dice)
    shown = f"{formula} ({' '.join(map(str, faces))})" if faces else str(formula)
    play.tell(Told("rolled", text=shown, number=formula.constant + sum(faces)))


def set_rule(play: Play, name: str, value: str) -> None:
    rule = HOUSE_RULES[name]
    if "on" in rule.values:
        word = "on" if yes_or_no(value, name) else "off"
    else:
        word = pick(value, rule.values, f"choice for {name}")
    play.emit(Ruled(replace(play.encounter.house, **{rule.attribute: rule.values[word]})))
    play.tell(Told("rule", text=f"{name} {word}"))
