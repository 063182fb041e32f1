"""Casting spells and using items."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from tracker.analysis.effects import Dose
from tracker.commands import params as p
from tracker.commands import suggestions
from tracker.commands.actions import wounds
from tracker.commands.command import Param, SoFar
from tracker.commands.splitting import Word
from tracker.commands.workspace import Workspace
from tracker.engine import limits
from tracker.engine.amounts import Amount
from tracker.engine.errors import Unreadable
from tracker.engine.model.fields import written
from tracker.engine.model.fighter import Fighter
from tracker.engine.rules import casting, saves, turns
from tracker.engine.rules.casting import Working
from tracker.engine.rules.referee import Referee
from tracker.engine.words import proper_name, quoted, slug


def _name(word: Word, _: Workspace) -> str:
    if set(word.text) & set(",;:()"):
        raise Unreadable(f"{quoted(word.text)} cannot be a name: leave out its punctuation.")
    return slug(proper_name(word.text, "A name"))


def _spells(workspace: Workspace, so_far: SoFar) -> Iterable[str]:
    by, tables = suggestions.actor(workspace, so_far), workspace.tables
    return casting.spells_known(workspace.encounter, by, tables) if by else tables.spells


def _items(workspace: Workspace, so_far: SoFar) -> Iterable[str]:
    by = suggestions.actor(workspace, so_far)
    holders = [by] if by else workspace.encounter.fighters
    return (name for each in holders for name, count in each.items.items() if count)


_SPELL = Param("word", "NAME", "A spell that is known, or a new one", _name, _spells, spaced=True)
_ITEM = Param("word", "ITEM", "One of the user's items=", _name, _items, spaced=True)
_TARGETS = replace(
    p.SET, form="words", summary="On whom; else harm goes to the last foe, and help to oneself"
)
_POWER = p.named(
    "N", "What the spell costs, even if it fails", p.figure("power=", 0, limits.NUMBER), "power"
)
_DAMAGE = p.named(
    "N", "Rolled once for all its targets; armour does not count", p.amount("damage=")
)
_HEAL = p.named("N", "Points, dice or a percentage of full life", p.amount("heal="))
_CONDITION = replace(wounds.CONDITION, form="named", summary="A condition that it gives")
_TURNS = replace(wounds.TURNS, form="named", label="N")
_FIGURES = "power", "damage", "heal", "condition", "turns", "thn", "against", "skip", "save", "half"


class Magic(wounds.Dosing, frozen=True, kw_only=True):
    """What a spell and an item have in common. Any figures that are given are remembered."""

    repeats = True

    damage: Annotated[Amount | None, _DAMAGE] = None
    heal: Annotated[Amount | None, _HEAL] = None
    condition: Annotated[str | None, _CONDITION] = None
    turns: Annotated[Amount | None, _TURNS] = None
    thn: Annotated[int | None, wounds.THN] = None
    against: Annotated[int | None, wounds.AGAINST] = None
    skip: Annotated[bool, wounds.SKIP] = False
    save: Annotated[str | None, replace(wounds.SAVE, form="named")] = None
    half: Annotated[bool, wounds.HALF] = False
    by: Annotated[str | None, p.BY] = None

    def words(self) -> dict[str, str]:
        given = ((name, getattr(self, name, None)) for name in _FIGURES)
        return {
            name: written(each) for name, each in given if each is not None and each is not False
        }

    def declare(self, referee: Referee, workspace: Workspace) -> Working:
        """Work out what it will do and need, without rolling a die or changing anything."""
        raise NotImplementedError

    def dose(self, referee: Referee, workspace: Workspace) -> Dose:
        working = self.declare(referee, workspace)
        effect = working.effect
        savers = working.targets if working.save else []
        needs = {each: saves.needs(referee.encounter, each, working.save) for each in savers}
        return Dose(
            working.targets, working.damage, effect.heal, None, working.needs, needs, effect.half
        )

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        casting.work(referee, self.declare(referee, workspace))


class Cast(Magic, frozen=True, kw_only=True):
    name: Annotated[str, _SPELL]
    who: Annotated[p.Handles, _TARGETS] = ()
    power: Annotated[int | None, _POWER] = None

    def declare(self, referee: Referee, workspace: Workspace) -> Working:
        by, who = (
            referee.fighter(self.by) or turns.active(referee.encounter),
            referee.fighters(self.who),
        )
        return casting.plan_spell(referee, by, self.name, self.words(), who, workspace.tables)


class Use(Magic, frozen=True, kw_only=True):
    name: Annotated[str, _ITEM]
    who: Annotated[p.Handles, replace(_TARGETS, label="WHO")] = ()

    def declare(self, referee: Referee, workspace: Workspace) -> Working:
        who = referee.fighters(self.who)
        by = referee.fighter(self.by) or _user(referee, who)
        return casting.plan_use(referee, by, self.name, self.words(), who, workspace.tables)


def _user(referee: Referee, who: list[Fighter]) -> Fighter:
    """Before a fight and after it, one who is named uses its own."""
    encounter = referee.encounter
    at_peace = encounter.active is None or len(encounter.contending) < 2
    return (
        who[0]
        if at_peace and len(who) == 1 and who[0].items and who[0].standing
        else turns.active(encounter)
    )
