"""Reading a line as a command, by what the action's parameters say."""

from collections import deque
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import islice, takewhile
from typing import Any

from tracker.commands import stat_lines
from tracker.commands.actions.fighters import Add
from tracker.commands.command import Action, Command, Param
from tracker.commands.splitting import Word, as_word, split_words, without_comment
from tracker.commands.workspace import Workspace
from tracker.engine import limits
from tracker.engine.errors import Ambiguous, Refusal, Unreadable
from tracker.engine.game import Game
from tracker.engine.model.fields import FLAGS, find_field, read_typed_field
from tracker.engine.words import matches, pick, printable, quoted, slug

Actions = Mapping[str, Action]  # by verb

_LONGEST_NAME = 8  # words that are joined without quotation marks


class Missing(Unreadable):
    """The command is sound so far, and not finished."""


def split_verb(text: str, actions: Actions, game: Game | None = None) -> tuple[Action, str]:
    """The action that a line begins with, and the rest of the line.

    A verb that the game lacks is known only in full, so that `rest` is never taken for `restart`.
    """
    if len(text) > limits.ACTION_LENGTH:
        raise Unreadable(f"The action is over the limit of {limits.ACTION_LENGTH} characters.")
    if not (typed := printable(text).strip()):
        raise Missing("Type an action.")
    verb = typed.split(maxsplit=1)[0]
    if game and slug(verb) not in actions:
        actions = {name: each for name, each in actions.items() if each.is_in(game)}
    return actions[pick(verb, actions, "action")], typed.removeprefix(verb).strip()


def script_line(text: str, actions: Actions, game: Game) -> str:
    """A line of a script without its comment. A note or a stat line may hold a bare #."""
    action, _ = split_verb(text, actions)
    if action.command is Add and (line := stat_lines.without_its_comment(text, game)):
        return line
    return text if any(each.form == "text" for each in action.params) else without_comment(text)


def with_verb(text: str, actions: Actions, workspace: Workspace) -> str:
    """The action that `odds` or `compare` is given. Without a verb, it is an attack."""
    first = text.partition(" ")[0].casefold()
    verbs = matches(first, actions) if first and not workspace.names.is_whole(first) else []
    is_verb = first in actions or (len(verbs) == 1 and actions[verbs[0]].command.has_odds)
    return text if is_verb else f"attack {text}"


def parse(text: str, actions: Actions, workspace: Workspace) -> Command:
    action, rest = split_verb(text, actions, game := workspace.fight.encounter.game)
    if not action.is_in(game):
        others = [verb for verb in actions if verb.startswith(action.verb) and verb != action.verb]
        hint = f" Did you mean {others[0]}?" if others else ""
        raise Unreadable(f"There is no '{action.verb}' in {game.title}.{hint}")
    reader = Reader(action, workspace)
    match reader.places[:1]:
        case [Param("action") as param]:
            inner = parse(with_verb(rest, actions, workspace), actions, workspace)
            reader.values[param.field] = inner
        case [Param("text" | "path") as param]:
            if rest:
                reader.give(param, Word.whole(rest) if param.form == "path" else Word(rest, rest))
        case [first] if reader.places[-1].form == "text":
            for param, word in zip(reader.places, rest.split(maxsplit=1), strict=False):
                reader.give(param, Word.of(word) if param is first else Word(word, word))
        case _ if action.command is Add:
            return _add(reader, rest)
        case _:
            reader.read(rest)
    return reader.command()


def _add(reader: "Reader", text: str) -> Command:
    """`add` takes a stat line too. The words that follow one take the place of what it says."""
    game, tables = reader.workspace.encounter.game, reader.workspace.tables
    if (line := stat_lines.read_stat_line(text, game, tables)) is None:
        try:
            reader.read(text)
        except Unreadable:
            stat_lines.refuse_if_another_games(text, game, tables)
            raise
        return reader.command()
    reader.read(f"{as_word(line.name, always=True)} {line.words}")
    return stat_lines.command(line, reader.values, tables)


def read_so_far(action: Action, text: str, workspace: Workspace) -> "Reader":
    """A reader that has taken all that it can of an unfinished command."""
    reader = Reader(action, workspace)
    with suppress(Refusal):
        reader.read(text)
    return reader


def leaving_out(fields: Collection[str], text: str, actions: Actions, workspace: Workspace) -> str:
    """A line without the words that gave these fields. None of its words need make sense now."""
    action, rest = split_verb(text, actions)
    reader = Reader(action, workspace, only_sorting=True)
    reader.read(rest)
    return " ".join([action.verb, *(typed for field, typed in reader.typed if field not in fields)])


class Reader:
    """Takes an action's words one at a time. Completion asks it what could come next."""

    def __init__(self, action: Action, workspace: Workspace, only_sorting: bool = False) -> None:
        self.action = action = action.within(workspace.fight.encounter.game)
        self.workspace, self._only_sorting = workspace, only_sorting
        self.values: dict[str, Any] = {}
        self.typed: list[tuple[str, str]] = []  # each word that was read, after its field
        self.places = [each for each in action.params if each.by_place]
        self.sheet = next((each for each in action.params if each.form == "fields"), None)
        self._by_name = action.by_name
        self._words: deque[Word] = deque()
        self._open: tuple[Param, list[Word]] | None = None  # it takes all further words

    def read(self, text: str) -> None:
        try:
            self._words.extend(split_words(text))
        finally:  # an open quote is refused only after the words before it are read
            while self._words:
                self._take(self._words.popleft())
            if self._open and not self._open[0].fighters:
                param, words = self._open
                self.give(param, Word.of(" ".join(each.typed for each in words)))

    def _take(self, word: Word) -> None:
        flag = word.typed.lower()
        if flag in self._by_name and self._by_name[flag].form == "flag":
            self.values[flag] = True
            self.typed.append((flag, flag))
        elif self.sheet and flag in FLAGS:
            self._field(self.sheet, flag, "yes")
        elif named := word.named():
            name, value = named
            if param := self.named(name):
                self.give(param, self._whole_name(value) if param.fighters else value, f"{name}=")
            elif self.sheet:
                self._field(self.sheet, name, value.text)
        else:
            self._place(word)

    def named(self, name: str) -> Param | None:
        """The parameter that `name=` is; None where it has to be a FIELD."""
        named = {key: each for key, each in self._by_name.items() if each.form == "named"}
        if self.sheet:
            return named.get(name.lower())
        if not named:
            raise Unreadable(f"{self.action.verb} takes no {quoted(name + '=')}. {self._usage()}")
        return named[pick(name, named, f"option of {self.action.verb}")]

    def give(self, param: Param, word: Word, prefix: str = "") -> None:
        self.typed.append((param.field, prefix + word.typed))
        if self._only_sorting:
            return
        if param.form == "named" and param.field in self.values:
            raise Unreadable(f"{param.name}= is given twice.")
        if not word.text:
            raise Missing(f"{param.name}= needs a value." if prefix else "A word is empty.")
        value = param.read(word, self.workspace)
        if param.fighters and isinstance(value, tuple):
            value = tuple(dict.fromkeys(self.values.get(param.field, ()) + value))
        self.values[param.field] = value

    def _field(self, param: Param, name: str, text: str) -> None:
        tables = self.workspace.tables
        field = find_field(name, tables) or tables.fields()[pick(name, tables.fields(), "field")]
        texts = self.values.setdefault(param.field, {})
        if field.name in texts:
            raise Unreadable(f"{field.name}= is given twice.")
        read_typed_field(field, text, tables)
        texts[field.name] = text
        self.typed.append((field.name, f"{name}={as_word(text)}"))

    def _place(self, word: Word) -> None:
        if self.places:
            param = self.places.pop(0)
            self._open = (param, []) if param.form == "words" else None
        elif self._open:
            param = self._open[0]
        else:
            flags = [name for name, each in self._by_name.items() if each.form == "flag"]
            cut = matches(word.text, [*flags, *(FLAGS if self.sheet else ())])
            hint = f"Is it '{cut[0]}'? " if len(cut) == 1 else ""
            raise Unreadable(f"{quoted(word.typed)} is not expected here. {hint}{self._usage()}")
        if not param.fighters and self._is_stray_handle(param, word):
            raise Unreadable(
                f"{quoted(word.text)} is a fighter, not {param.label}. Part several by commas."
            )
        if self._open and not param.fighters:
            self._open[1].append(word)
        elif param.spaced:
            self.give(param, self._whole_choice(param, word))
        else:
            self.give(param, self._whole_name(word) if param.fighters else word)

    def _whole_choice(self, param: Param, word: Word) -> Word:
        """The word with as many of the next as go on with one of its choices: `fire bolt`."""
        choices = list(param.choices(self.workspace, self.values)) if self._words else []
        while self._words and self._is_bare(following := self._words[0]):
            longer = slug(f"{word.text} {following.text}")
            begun = any(each.startswith(longer) for each in choices)
            if longer not in choices and (
                not begun or self.workspace.names.is_whole(following.text)
            ):
                break
            word = Word(longer, f"{word.typed} {self._words.popleft().typed}")
        return word

    def _is_stray_handle(self, param: Param, word: Word) -> bool:
        """`damage o1 o2 5`. A handle without a number might be any other word."""
        numbered = word.typed[-1].isdecimal() and "who" in self.values and param.required
        return numbered and word.typed.lower() in self.workspace.encounter.everyone

    def _whole_name(self, word: Word) -> Word:
        """The word with as many of the next as make one name with it: `Old Tom`, or `orc 2`."""
        while (count := self._rest_of_name(word)) > 0:
            more = (self._words.popleft().typed for _ in range(count))
            word = Word.of(" ".join([word.typed, *more]))
        return word

    def _rest_of_name(self, word: Word) -> int:
        names, begun = self.workspace.names, word.items()[-1:]
        if not begun or begun[0].quoted:
            return 0
        bare = list(takewhile(self._is_bare, islice(self._words, _LONGEST_NAME - 1)))
        another_may_follow = bool(self._open) or any(each.fighters for each in self.places)
        for count in range(len(bare), 0, -1):
            *middle, last = (each.text for each in bare[:count])
            parts = [begun[0].text.removeprefix("@"), *middle, last.partition(",")[0]]
            name = " ".join(parts)
            whole = names.is_whole(name)
            if not (whole or (another_may_follow and names.starting(slug(name)))):
                continue
            apart = another_may_follow and names.is_whole(parts[-1])
            if apart and not whole and all(map(names.is_whole, parts)):
                continue
            if apart and (not whole or all(map(names.is_whole, parts))):
                raise Ambiguous(
                    f"Is {quoted(name)} one fighter or several? Quote one; part several by commas."
                )
            if not (parts[-1].isdecimal() and self._is_needed(count)):
                return count
        return 0

    def _is_bare(self, word: Word) -> bool:
        return not (word.quoted or word.named() or word.typed.lower() in self._by_name)

    def _is_needed(self, count: int) -> bool:
        """Whether the next words must be something else, as the 2 of `damage orc 2` must."""
        left = sum(map(self._is_bare, islice(self._words, count, None)))
        return left < sum(each.required for each in self.places)

    def _usage(self) -> str:
        return f"Usage: {self.action.usage()}"

    def command(self) -> Command:
        for param in self.action.params:
            if param.required and param.field not in self.values:
                raise Missing(f"{self.action.verb} needs {param.label}. {self._usage()}")
        return self.action.command(**self.values)
