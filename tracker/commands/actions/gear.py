"""Weapons in hand, and making up a weapon or any other entry of the tables for one fight."""

from typing import Annotated, get_args

from msgspec.structs import fields

from tracker.commands import params as p
from tracker.commands import suggestions
from tracker.commands.command import Param
from tracker.commands.playing import RuleCommand
from tracker.commands.splitting import split_words
from tracker.commands.workspace import Workspace
from tracker.config.tables import check_entry
from tracker.engine.errors import Unreadable
from tracker.engine.model.entries import entry_words, keyed, keys_of, typed_entry
from tracker.engine.rules import editing, turns, wielding
from tracker.engine.rules.arms import NamedWeapon
from tracker.engine.rules.referee import Referee
from tracker.engine.words import listing, pick, proper_name, slug

TABLE_OF = {
    "weapon": "weapons", "armour": "armour", "class": "classes",
    "spell": "spells", "item": "items", "condition": "conditions",
}  # fmt: skip
_WEAPON = Param("word", "WEAPON", "One that it carries", choices=suggestions.weapons, spaced=True)
_KIND = p.one_of("kind of entry", list(TABLE_OF), "The table that it goes in")
_ENTRY = Param("text", "NAME [like=NAME] [KEY=VALUE...]", "Its name, and the keys of that table")


class Wield(RuleCommand, frozen=True):
    foretold = True

    weapon: Annotated[str, _WEAPON]
    by: Annotated[str | None, p.BY] = None

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        by = referee.fighter(self.by) or turns.active(referee.encounter)
        wielding.wield(referee, by, NamedWeapon(self.weapon, workspace.tables))


class Disarm(RuleCommand, frozen=True):
    foretold = True
    who: p.LastSet

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        wielding.disarm(referee, referee.fighters(self.who))


class Define(RuleCommand, frozen=True):
    foretold = True

    kind: Annotated[str, _KIND]
    text: Annotated[str, _ENTRY]

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        tables, table = workspace.tables, TABLE_OF[self.kind]
        first, *rest = (word.text for word in split_words(self.text))
        name, texts, entries = (
            slug(proper_name(first, "Its name")),
            keyed(rest),
            getattr(tables, table),
        )
        (entry_type,) = (get_args(each.type)[1] for each in fields(tables) if each.name == table)
        if "=" in name or not texts:
            keys = listing(f"{key}=" for key in keys_of(entry_type))
            raise Unreadable(f"After the {self.kind}'s name, give like=NAME or any of {keys}.")
        like = pick(texts.pop("like"), entries, self.kind) if "like" in texts else name
        entry = typed_entry(entry_type, entries.get(like), texts)
        check_entry(referee.encounter.game, tables, table, name, entry)
        editing.define(
            referee, tables, table, name, entry, f"{self.kind} {name} {entry_words(entry)}"
        )
