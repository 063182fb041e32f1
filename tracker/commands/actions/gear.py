"""Weapons in hand, and making up a weapon or any other entry of the tables for one fight."""

from collections.abc import Collection
from itertools import takewhile
from typing import Annotated, Self, get_args

from msgspec.structs import fields, replace

from tracker.commands import params as p
from tracker.commands import suggestions
from tracker.commands.command import Param
from tracker.commands.phrasing import is_plain, line_of, names_anybody, words_in
from tracker.commands.playing import RuleCommand
from tracker.commands.splitting import split_words
from tracker.commands.workspace import Workspace
from tracker.config.tables import check_entry
from tracker.engine.errors import Unreadable
from tracker.engine.model.entries import (
    check_complete,
    entry_words,
    keyed,
    keys_of,
    typed_entry,
    with_changes_made,
)
from tracker.engine.model.seat import GM
from tracker.engine.model.tables import UNARMED
from tracker.engine.rules import editing, turns, wielding
from tracker.engine.rules.arms import NamedWeapon
from tracker.engine.rules.referee import Referee
from tracker.engine.words import listing, matches, pick, proper_name, slug

TABLE_OF = {
    "weapon": "weapons", "armour": "armour", "class": "classes",
    "spell": "spells", "item": "items", "condition": "conditions",
}  # fmt: skip
_WEAPON = Param("word", "WEAPON", "One that it carries", choices=suggestions.weapons, spaced=True)
_LOST = Param("named", "WEAPON", "Which, if not the one in hand", lambda word, _: slug(word.text))
_KIND = p.one_of("kind of entry", list(TABLE_OF), "The table that it goes in")
_ENTRY = Param("text", "NAME [like=NAME] [KEY=VALUE...]", "Its name, and the keys of that table")


def _begun(word: str, names: Collection[str]) -> list[str]:
    """Those that a word is the start of, as `longsword` is of `long-sword+1`."""
    return matches(word, names) or [
        each for each in names if each.replace("-", "").startswith(slug(word))
    ]


def whole_weapon(word: str, by: str | None, workspace: Workspace) -> str:
    """The name of the weapon that a word stands for in that fighter's hands; else the word."""
    encounter = workspace.encounter
    if (fighter := encounter.everyone.get(by) if by else encounter.active) is None:
        return word
    attacks = [each.name for each in encounter.game.own_attacks(encounter.tables, fighter.sheet)]
    lists = attacks, {*fighter.sheet.weapons, UNARMED}, workspace.tables.weapons
    found = next(filter(None, (_begun(word, each) for each in lists)), [])
    return found[0] if len(found) == 1 and slug(word) not in fighter.sheet.weapons else word


class Wield(RuleCommand, frozen=True):
    foretold = True

    weapon: Annotated[str, _WEAPON]
    by: Annotated[str | None, p.BY] = None

    @classmethod
    def tidied(cls, text: str, workspace: Workspace) -> str:
        """`m sword` is `sword by=m`."""
        words, weapons = words_in(text), workspace.tables.weapons
        plain = list(takewhile(lambda each: not each.named() and each.typed != "force", words))
        if len(plain) < 2 or matches(line_of(plain), weapons):
            return text
        if not names_anybody(words[0], workspace):
            return text
        return line_of([*words[1:], f"by={words[0].typed}"])

    def spelt_out(self, workspace: Workspace) -> Self:
        return replace(self, weapon=whole_weapon(self.weapon, self.by, workspace))

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        by, tables = referee.fighter(self.by) or turns.active(referee.encounter), workspace.tables
        name = whole_weapon(self.weapon, self.by, workspace)
        made_up = workspace.seat == GM and name in tables.weapons and tables.weapons[name].typed
        wielding.wield(referee, by, NamedWeapon(name, tables), given=made_up)


class Disarm(RuleCommand, frozen=True):
    foretold = True

    who: p.LastSet
    weapon: Annotated[str | None, _LOST] = None

    @classmethod
    def tidied(cls, text: str, workspace: Workspace) -> str:
        """`m sword` is `m weapon=sword`."""
        words = words_in(text)
        if len(words) < 2 or not is_plain(last := words[-1]) or names_anybody(last, workspace):
            return text
        is_a_weapon = matches(last.text, workspace.tables.weapons)
        return line_of([*words[:-1], f"weapon={last.typed}"]) if is_a_weapon else text

    def spelt_out(self, workspace: Workspace) -> Self:
        if not self.weapon:
            return self
        return replace(self, weapon=whole_weapon(self.weapon, self.who[0], workspace))

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        wielding.disarm(referee, referee.fighters(self.who), self.spelt_out(workspace).weapon)


class Define(RuleCommand, frozen=True):
    foretold = True

    kind: Annotated[str, _KIND]
    text: Annotated[str, _ENTRY]

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        tables, table = workspace.tables, TABLE_OF[self.kind]
        first, *rest = (word.text for word in split_words(self.text))
        name = slug(proper_name(first, "Its name"))
        texts, entries = keyed(rest), getattr(tables, table)
        (entry_type,) = (get_args(each.type)[1] for each in fields(tables) if each.name == table)
        if "=" in name or not (texts or self.kind == "class"):
            keys = listing(f"{key}=" for key in keys_of(entry_type))
            raise Unreadable(f"After the {self.kind}'s name, give like=NAME or any of {keys}.")
        like = pick(texts.pop("like"), entries, self.kind) if "like" in texts else name
        if (basis := entries.get(like)) is None:
            check_complete(entry_type, texts, entries.values())
        entry = typed_entry(entry_type, basis, with_changes_made(basis, texts) if basis else texts)
        check_entry(referee.encounter.game, tables, table, name, entry)
        told = f"{self.kind} {name} {entry_words(entry)}".strip()
        editing.define(referee, tables, table, name, entry, told)
