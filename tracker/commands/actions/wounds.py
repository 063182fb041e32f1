"""The GM's own damage and healing, and conditions."""

from typing import Annotated

from tracker.commands import params as p
from tracker.commands import suggestions
from tracker.commands.command import Param
from tracker.commands.playing import RuleCommand
from tracker.commands.splitting import Word
from tracker.commands.workspace import Workspace
from tracker.engine import limits
from tracker.engine.errors import Unreadable
from tracker.engine.model import fighter
from tracker.engine.model.tables import UsualCondition
from tracker.engine.rules import conditions, healing, wounds
from tracker.engine.rules.referee import Referee
from tracker.engine.words import pick, proper_name, quoted, slug, whole_number

_ALSO_CALLED = {
    "asleep": "sleeping",
    "paralyzed": "paralysed",
    "paralysis": "paralysed",
    "ko": "unconscious",
    "knocked-out": "unconscious",
}
_OTHER_ACTIONS = {
    "dead": "kill",
    "killed": "kill",
    "hidden": "hide",
    "fled": "out",
    "surprised": "surprise",
    "fleeing": "morale",
}


def _healing(word: Word, _: Workspace) -> int | None:
    if word.text.lower() == "all":
        return None
    return whole_number(word.text, 0, limits.NUMBER, "Healing")


def _condition(word: Word, workspace: Workspace) -> str:
    """The start of a usual condition's name stands for it, unless it is quoted."""
    usual = workspace.catalogue.tables().conditions
    name = slug(proper_name(word.text, "A condition's name"))
    if name in usual or (word.quoted and name not in _ALSO_CALLED):
        return name
    if name.isdecimal():
        raise Unreadable(
            f"{quoted(name)} is no name for a condition. Its turns come after its name."
        )
    if verb := _OTHER_ACTIONS.get(name):
        raise Unreadable(f"A condition called {quoted(name)} would do nothing. Use '{verb}'.")
    if any(each.startswith(name) for each in usual):
        return pick(name, usual, "condition")
    return _ALSO_CALLED.get(name, name)


def _turns(word: Word, workspace: Workspace) -> int:
    if word.text.isalpha():
        raise Unreadable(f"{quoted(word.text)} is not a number of turns. Quote a name with spaces.")
    return p.figure("Turns", 1, limits.TURNS)(word, workspace)


def _borne(word: Word, _: Workspace) -> str:
    return _ALSO_CALLED.get(slug(word.text), word.text)


_DAMAGE = Param(
    "word", "N", "Points of damage, taken as typed", p.number("Damage", 0, limits.NUMBER)
)
_HEALING = Param("word", "N|all", "Points to heal", _healing, lambda _, __: ("all",))
_CONDITION = Param(
    "word",
    "NAME",
    "One of the usual conditions, or any word",
    _condition,
    lambda workspace, _: workspace.catalogue.tables().conditions,
)
_BORNE = Param(
    "word", "NAME", "A condition that they have, or all", _borne, suggestions.conditions_borne
)
_TURNS = Param("word", "TURNS", "How many of the bearer's turns it lasts", _turns)
_THN = p.named("N", "Added to the numbers that the bearer needs", p.number("thn=", -999, 999))
_EACH_TURN = p.named(
    "N", "Damage as each of the bearer's turns begins", p.figure("damage=", 0, limits.NUMBER)
)


class Damage(RuleCommand, frozen=True):
    repeats = foretold = True

    who: p.Set
    amount: Annotated[int, _DAMAGE]
    at: p.At = None

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        wounds.damage(referee, referee.fighters(self.who), self.amount, self.at)


class Heal(RuleCommand, frozen=True):
    repeats = foretold = True

    who: p.Set
    amount: Annotated[int | None, _HEALING]  # None: all
    at: p.At = None

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        healing.heal(referee, referee.fighters(self.who), self.amount, self.at)


class Condition(RuleCommand, frozen=True):
    foretold = True

    who: p.Set
    name: Annotated[str, _CONDITION]
    turns: Annotated[int | None, _TURNS] = None
    thn: Annotated[int | None, _THN] = None
    damage: Annotated[int | None, _EACH_TURN] = None
    skip: Annotated[bool, p.flag("The bearer is helpless, and loses its turns")] = False

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        entry = workspace.catalogue.tables().conditions.get(self.name, UsualCondition())
        usual = fighter.Condition(self.name, None, entry.thn, entry.damage, entry.skip)
        who = referee.fighters(self.who)
        conditions.afflict(referee, who, usual, self.turns, self.thn, self.damage, self.skip)


class Cure(RuleCommand, frozen=True):
    foretold = True

    who: p.Set
    name: Annotated[str, _BORNE]

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        conditions.cure(referee, referee.fighters(self.who), self.name)


class Kill(RuleCommand, frozen=True):
    foretold = True
    who: p.LastSet

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        wounds.kill(referee, referee.fighters(self.who))
