"""Reading a line as a command, by what the action's parameters say."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct

from tracker.commands.action import Action, Command, Param, Workspace
from tracker.engine import limits
from tracker.engine.errors import Refusal, Unreadable
from tracker.engine.model.fields import FLAGS, fields, find_field, read_field
from tracker.engine.words import matches, pick, printable, quoted

# An apostrophe opens a quotation only where a word or value begins, so O'Brien needs none.
_QUOTED = re.compile(r"""["“][^"”]*["”]|(?<![^\s=,])'[^']*'""")
_WORD = re.compile(rf"""(?:{_QUOTED.pattern}|(?<=[^\s=,])'|[^\s"“'])+|(\S)""")
_NAMED = re.compile(r"([A-Za-z][\w-]*)=(.*)", re.DOTALL)


class Missing(Unreadable):
    """The command is sound so far, and not finished."""


class Word(Struct, frozen=True):
    text: str  # without its quotation marks
    typed: str

    @property
    def literal(self) -> bool:
        """It is in quotation marks, so it is never a flag, and never cut short."""
        return self.typed[0] in "\"'“"


def words(text: str) -> Iterator[Word]:
    for match in _WORD.finditer(text):
        if match[1]:
            raise Unreadable(f"A quote is left open at {quoted(text[match.start() :])}.")
        yield Word(_QUOTED.sub(lambda part: part[0][1:-1], match[0]), match[0])


def split_verb(text: str, actions: Mapping[str, Action]) -> tuple[Action, str]:
    if len(text) > limits.ACTION_LENGTH:
        raise Unreadable(f"The action is over the limit of {limits.ACTION_LENGTH} characters.")
    if not (typed := printable(text).strip()):
        raise Missing("Type an action.")
    verb = typed.split(maxsplit=1)[0]
    return actions[pick(verb, actions, "action")], typed.removeprefix(verb).strip()


def without_comment(text: str, actions: Mapping[str, Action]) -> str:
    """A script's line up to any word that begins with #; but TEXT and FILE take all the rest."""
    action, _ = split_verb(text, actions)
    if any(each.form == "rest" and each.label != "ACTION" for each in action.params):
        return text
    for word in _WORD.finditer(text):
        if word[0].startswith("#"):
            return text[: word.start()]
    return text


def with_verb(text: str, actions: Mapping[str, Action], workspace: Workspace) -> str:
    """The action that `odds` or `compare` is given. Without a verb, it is an attack."""
    first = text.partition(" ")[0].casefold()
    verbs = (
        matches(first, actions) if first and first not in workspace.fight.encounter.everyone else []
    )
    is_verb = first in actions or (len(verbs) == 1 and actions[verbs[0]].plan)
    return text if is_verb else f"attack {text}"


class Reader:
    """Takes an action's words one at a time. Completion asks it what could come next."""

    def __init__(self, action: Action, workspace: Workspace) -> None:
        self.action, self.workspace = action, workspace
        self.values: dict[str, Any] = {}
        self.places = [each for each in action.params if each.form in ("word", "rest")]
        self.takes_fields = any(each.form == "fields" for each in action.params)
        self._last: Param | None = None

    def take(self, word: Word) -> Param | None:
        """Read one word, and say which parameter it was; None for a FIELD."""
        flag, by_name = word.typed.lower(), self.action.by_name
        if flag in by_name and by_name[flag].form == "flag":
            self.values[flag] = True
            return by_name[flag]
        if self.takes_fields and flag in FLAGS:
            self._field(flag, "yes")
            return None
        if not word.literal and (named := _NAMED.fullmatch(word.text)):
            if param := self.named(named[1]):
                return self._give(param, named[2])
            self._field(named[1], named[2])
            return None
        return self._place(word)

    def named(self, name: str) -> Param | None:
        """The parameter that `name=` is; None where it has to be a FIELD."""
        named = {key: each for key, each in self.action.by_name.items() if each.form == "named"}
        if self.takes_fields:
            return named.get(name.lower())
        if not named:
            raise Unreadable(f"{self.action.verb} takes no {quoted(name + '=')}. {self._usage()}")
        return named[pick(name, named, f"option of {self.action.verb}")]

    def _give(self, param: Param, text: str) -> Param:
        if param.form == "named" and param.argument in self.values:
            raise Unreadable(f"{param.name}= is given twice.")
        if not text:
            raise Missing(
                f"{param.name}= needs a value." if param.form == "named" else "A word is empty."
            )
        self.values[param.argument] = param.read(text, self.workspace)
        return param

    def _field(self, name: str, text: str) -> None:
        tables = self.workspace.tables
        field = find_field(name, tables) or fields(tables)[pick(name, fields(tables), "field")]
        values = self.values.setdefault("values", {})
        if field.attribute in values:
            raise Unreadable(f"{field.name}= is given twice.")
        values[field.attribute] = read_field(field, text, tables)

    def _place(self, word: Word) -> Param:
        if self.places:
            param = self._last = self._give(self.places.pop(0), word.text)
            if word.literal and param.cut_short:
                self.values["literal"] = True
            return param
        if self._last and self._last.open_ended:
            return self._extend(self._last, word.text)
        flags = [name for name, each in self.action.by_name.items() if each.form == "flag"]
        if self.takes_fields:
            flags += FLAGS
        cut = matches(word.text, flags)
        hint = f"Is it '{cut[0]}'? " if len(cut) == 1 else ""
        raise Unreadable(f"{quoted(word.typed)} is not expected here. {hint}{self._usage()}")

    def _extend(self, param: Param, text: str) -> Param:
        """Further words after an action's last SET are more of it."""
        key = param.argument
        had = self.values[key]
        self._give(param, text)
        self.values[key] = list(dict.fromkeys(had + self.values[key]))
        return param

    def _usage(self) -> str:
        return f"Usage: {self.action.usage()}"

    def finished(self) -> dict[str, Any]:
        for param in self.action.params:
            if param.required and param.argument not in self.values:
                raise Missing(f"{self.action.verb} needs {param.label}. {self._usage()}")
        return self.values


def parse(text: str, actions: Mapping[str, Action], workspace: Workspace) -> Command:
    action, rest = split_verb(text, actions)
    reader = Reader(action, workspace)
    kept = [action.verb]
    if reader.places and reader.places[0].form == "rest":
        if rest:
            whole = _QUOTED.fullmatch(rest) and reader.places[0].name != "text"
            reader.take(Word(rest[1:-1] if whole else rest, f'"{rest}"'))
    else:
        for word in _glued(action, words(rest)):
            param = reader.take(word)
            if not param or param.summary:
                kept.append(word.typed)
    values = reader.finished()
    roll, force = values.pop("roll", ()), values.pop("force", False)
    return Command(action, values, f"{action.verb} {rest}".strip(), " ".join(kept), roll, force)


def _glued(action: Action, typed: Iterator[Word]) -> list[Word]:
    """People put spaces after commas, and around the signs in dice; those split no word."""
    joins = (",", "+", "-") if action.verb == "roll" else (",",)
    glued: list[Word] = []
    for word in typed:
        if glued and (glued[-1].typed.endswith(joins) or word.typed.startswith(joins)):
            last = glued.pop()
            word = Word(last.text + word.text, last.typed + word.typed)
        glued.append(word)
    return glued


def read_so_far(action: Action, text: str, workspace: Workspace) -> Reader:
    """A reader that has taken all that it can of an unfinished command."""
    reader = Reader(action, workspace)
    with suppress(Refusal):
        for word in _glued(action, words(text)):
            reader.take(word)
    return reader
