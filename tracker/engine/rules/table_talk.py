"""What the GM says that concerns no one fighter: notes, free dice and house rules."""

from msgspec.structs import replace

from tracker.engine.errors import Forbidden
from tracker.engine.formula import Formula
from tracker.engine.game import Game
from tracker.engine.model.events import HouseRulesChanged
from tracker.engine.model.house import HouseRules
from tracker.engine.model.reports import Told
from tracker.engine.rules.dice import roll_formula
from tracker.engine.rules.referee import Referee
from tracker.engine.words import pick, yes_or_no


def note(referee: Referee, text: str) -> None:
    referee.tell(Told("note", text=text))


def roll(referee: Referee, formula: Formula) -> None:
    total, faces = roll_formula(formula, referee.dice)
    referee.tell(Told("rolled", text=formula.shown(faces), number=total))


def choose_game(referee: Referee, game: Game) -> None:
    """The house rules that every game has stay as they were set."""
    encounter = referee.encounter
    if game is encounter.game:
        referee.tell(Told("game", text=game.title))
        return
    if encounter.everyone:
        raise Forbidden(
            f"This fight's fighters are made for {encounter.game.title}. "
            f"Start a new fight for {game.title}."
        )
    kept = {name: getattr(encounter.house, name) for name in HouseRules.__struct_fields__}
    referee.emit(HouseRulesChanged(replace(game.house, **kept)))
    referee.tell(Told("game", text=game.title))


def set_rule(referee: Referee, name: str, value: str) -> None:
    rule = referee.encounter.house.rules()[name]
    if "on" in rule.values:
        word = "on" if yes_or_no(value, name) else "off"
    else:
        word = pick(value, rule.values, f"choice for {name}")
    referee.emit(
        HouseRulesChanged(replace(referee.encounter.house, **{rule.attribute: rule.values[word]}))
    )
    referee.tell(Told("rule", text=f"{name} {word}"))
