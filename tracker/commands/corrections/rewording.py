"""Changing some of a command's words, and keeping the rest."""

from contextlib import suppress
from itertools import combinations
from typing import Any

from msgspec import NODEFAULT
from msgspec.structs import fields, replace

from tracker.commands.command import Action, Param
from tracker.commands.grammar import Actions, parse, split_verb
from tracker.commands.playing import RuleCommand
from tracker.commands.reader import Reader
from tracker.commands.splitting import Word, split_words
from tracker.commands.workspace import Workspace
from tracker.engine.errors import Ambiguous, Forbidden, Refusal, Unreadable
from tracker.engine.words import quoted

_NONSENSE = Word.of("zzqzz")
_NO = "no", "off", "false"


def reworded(
    command: RuleCommand | None, text: str, words: str, actions: Actions, workspace: Workspace
) -> tuple[RuleCommand, str]:
    """The command and its line, changed by these words. A verb begins a whole new one."""
    first = words.partition(" ")[0].lower()
    action = actions[str(command.__struct_config__.tag)] if command else None
    prose = action is not None and _takes_prose(action)
    another = first in actions and not (prose or workspace.names.is_whole(first))
    if command is None or action is None or first == action.verb or another:
        return _whole(words, actions, workspace)
    if prose:
        return _with_prose(command, action, text, words, workspace)
    given, dropped = _without_denials(list(split_words(words)), action, workspace)
    reader = _best_reading(action, given, workspace)
    values = _defaults(command, dropped) | reader.values
    if reader.sheet and (field := reader.sheet.field) in values:
        values[field] = getattr(command, field) | values[field]
    outdated = command.outdated_by(replace(command, **values), workspace) - values.keys()
    amended = replace(command, **values, **_defaults(command, outdated))
    line = _merged_line(text, reader, dropped | outdated, actions)
    return amended.in_full(line, actions, workspace)


def _whole(line: str, actions: Actions, workspace: Workspace) -> tuple[RuleCommand, str]:
    action, rest = split_verb(line, actions)
    if not (issubclass(action.command, RuleCommand) and action.command.is_playable()):
        raise Forbidden(f"'{action.verb}' cannot take the place of a step.")
    command = parse(line, actions, workspace)
    assert isinstance(command, RuleCommand)
    return command.in_full(f"{action.verb} {rest}".strip(), actions, workspace)


def _takes_prose(action: Action) -> bool:
    return any(each.form in ("text", "path") for each in action.params)


def _with_prose(
    command: RuleCommand, action: Action, text: str, words: str, workspace: Workspace
) -> tuple[RuleCommand, str]:
    """For a command that ends in the rest of the line, perhaps after one word."""
    reader = Reader(action, workspace)
    *leading, last = reader.places
    words = command.tidied(words, workspace)
    old = text.split(maxsplit=len(leading) + 1)[1:]
    for param in leading:
        with suppress(Refusal):
            head, _, rest = words.partition(" ")
            reader.give(param, Word.of(head))
            old[:1], words = [head], rest.strip()
    if words and last.form == "text" and old[len(leading) :]:
        words = _with_keys(old[-1], words)
    if words:
        reader.give(last, Word.whole(words) if last.form == "path" else Word(words, words))
        old[len(leading) :] = [words]
    return replace(command, **reader.values), " ".join([action.verb, *old])


def _with_keys(text: str, words: str) -> str:
    """If both have the form of `KEY=VALUE`, the text with those keys changed; else the words."""
    with suppress(Unreadable):
        old, new = list(split_words(text)), list(split_words(words))
        if any(each.named() for each in old) and all(each.named() for each in new):
            keyed = {each.typed.partition("=")[0].lower(): each.typed for each in (*old, *new)}
            return " ".join(each for each in keyed.values() if not each.endswith("="))
    return words


def _without_denials(
    words: list[Word], action: Action, workspace: Workspace
) -> tuple[list[Word], set[str]]:
    """The words but for those such as `at=` and `avoid=no`, and the fields that those take away."""
    kept, dropped, reader = [], set(), Reader(action, workspace)
    for word in words:
        name, value = word.named() or ("", word)
        flag = action.by_name.get(name.lower())
        if flag and flag.form == "flag" and value.text.lower() in _NO:
            dropped.add(flag.field)
        elif name and not value.typed and name != "total" and (param := reader.named(name)):
            dropped.add(param.field)
        else:
            kept.append(word)
    return kept, dropped


def _defaults(command: RuleCommand, names: set[str]) -> dict[str, Any]:
    return {
        each.name: each.default_factory() if each.default is NODEFAULT else each.default
        for each in fields(command)
        if each.name in names
    }


def _best_reading(action: Action, words: list[Word], workspace: Workspace) -> Reader:
    """Words that go by place are given to the places that they fit. Spare numbers are the roll."""
    places = [each for each in action.params if each.by_place]
    readings: list[tuple[int, Reader]] = []
    refusals: list[Refusal] = []
    for size in range(len(places), -1, -1):
        for chosen in combinations(places, size):
            reader = Reader(action, workspace)
            reader.places = list(chosen)
            try:
                reader.read(" ".join(each.typed for each in words))
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            if not reader.places:
                readings.append((sum(_takes_anything(each, workspace) for each in chosen), reader))
    as_roll = [Word.of(f"roll={each.typed}") if _is_faces(each) else each for each in words]
    readings = [each for each in readings if not _names_by_number(each[1])]
    if not readings:
        if as_roll != words:
            return _best_reading(action, as_roll, workspace)
        raise refusals[0]
    loosest = min(loose for loose, _ in readings)
    best = [reader for loose, reader in readings if loose == loosest]
    if len(best) > 1:
        typed = quoted(" ".join(each.typed for each in words))
        labels = " ".join(each.label for each in places)
        raise Ambiguous(f"{typed} fits more than one of {labels}. Give them all.")
    return best[0]


def _is_faces(word: Word) -> bool:
    return word.typed.replace(",", "").isdecimal()


def _names_by_number(reader: Reader) -> bool:
    """Whether it has taken a number for a name."""
    loose = {
        each.field
        for each in reader.action.params
        if each.by_place and _takes_anything(each, reader.workspace)
    }
    return any(field in loose and _is_faces(Word.of(typed)) for field, typed in reader.typed)


def _takes_anything(param: Param, workspace: Workspace) -> bool:
    """A name may be any word, so a word that fits some other place is meant for that."""
    with suppress(Refusal):
        param.read(_NONSENSE, workspace)
        return True
    return False


def _merged_line(text: str, new: Reader, dropped: set[str], actions: Actions) -> str:
    """The line as it would have been typed."""
    action, old = new.action, Reader(new.action, new.workspace, only_sorting=True)
    with suppress(Unreadable):
        old.read(split_verb(text, actions)[1])
    changed = dropped | {field for field, _ in new.typed}
    typed = [each for each in old.typed if each[0] not in changed] + new.typed
    order = {each.field: place for place, each in enumerate(action.params) if each.by_place}
    typed.sort(key=lambda each: order.get(each[0], len(order)))
    return " ".join([action.verb, *(word for _, word in typed)])
