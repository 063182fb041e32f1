"""Reading an action that is put as a GM would say it, and answering verbs that are not actions."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from tracker.commands.splitting import Word, split_words
from tracker.commands.workspace import Workspace
from tracker.engine.errors import Ambiguous, Refusal
from tracker.engine.formula import is_dice
from tracker.engine.model.fields import RESERVED
from tracker.engine.words import slug

ONESELF = "me", "myself", "self"
BEFORE_TARGETS = "at", "on"

# For verbs that a GM reaches for, what to type.
_TOWARD = "'move' runs at the nearest enemy, 'move WHO' at somebody; by=SET sends others."
_AWAY = "'move away' falls back, by=SET sends others, and 'set SET orders=flee' has auto run them."
_USE = "Type 'use ITEM', or 'use ITEM WHO' for another."
INSTEAD = {
    "charge": "Just 'attack WHO': a blow at a foe within its run is a charge.",
    **dict.fromkeys(("advance", "run", "walk", "go", "approach", "close"), _TOWARD),
    **dict.fromkeys(("retreat", "flee", "withdraw", "escape"), _AWAY),
    **dict.fromkeys(("drink", "quaff", "eat", "apply"), _USE),
    "give": "Type 'set WHO items=potion:+1', or weapons=+sword, spells=+ward or ammo=+6.",
    "orders": "Type 'set {who} orders={value}': advance, hold, skirmish or flee.",
    "cover": "Type 'set {who} cover={value}': 25, 50, 75 or 90.",
    **dict.fromkeys(("place", "range", "distance"), "Type 'set {who} range={value}', in feet."),
    **dict.fromkeys(("throw", "fire", "loose"), "Type 'shoot WHO', with=WEAPON if need be."),
    **dict.fromkeys(("hit", "strike", "stab"), "Type 'attack WHO'."),
    **dict.fromkeys(("draw", "equip", "pickup"), "Type 'wield WEAPON'."),
    "drop": "'disarm WHO' drops a weapon, and 'set WHO items=potion:-1' an item.",
    "surrender": "'out SET' takes them out of the fight.",
    "backstab": "Type 'attack WHO mod=-4', and then 'damage' for what it does on top.",
    "turn": "'next' ends a turn. For undead who are turned, 'set SET orders=flee'.",
    "spell": "Type 'cast NAME WHO'.",
}

SIGNED_ALONE = r"(?i)(?: at)? ([+-][0-9]{1,3})(?= |$)"  # a modifier, as it is said at the table
_ENDS_IN_DICE = re.compile(r"(?:^|=)[0-9]*d[0-9%][0-9d+-]*$", re.IGNORECASE)
_TERM = re.compile(r"[+-]?(?:[0-9d][0-9d+-]*)?", re.IGNORECASE)


def what_to_type(verb: str, words: list[str]) -> str:
    """The refusal for one of the verbs in `INSTEAD`."""
    who, value = words if len(words) == 2 else (words[0] if len(words) == 1 else "SET", "...")
    return f"There is no '{verb}'. {INSTEAD[verb].format(who=who[:40], value=value[:40])}"


def with_dice_joined(words: Iterable[Word], workspace: Workspace) -> Iterator[Word]:
    """`2d6 + 3` as one word. `d1` may be a handle."""
    held: Word | None = None
    try:
        for word in words:
            if held and _goes_on(held.typed, word.typed) and not names_anybody(held, workspace):
                word = Word.of(held.typed + word.typed)
            elif held:
                yield held
            held = word
    finally:  # the words before an open quote are still read
        if held:
            yield held


def _goes_on(dice: str, more: str) -> bool:
    signed = (dice[-1] in "+-") != (more[0] in "+-")
    return signed and bool(_ENDS_IN_DICE.search(dice) and _TERM.fullmatch(more))


def names_anybody(word: Word, workspace: Workspace) -> bool:
    try:
        workspace.names.many(word)
    except Ambiguous:
        return True
    except Refusal:
        return False
    return True


def words_in(text: str) -> list[Word]:
    """The words of a line; none while a quote is open."""
    try:
        return list(split_words(text))
    except Refusal:
        return []


def is_plain(word: Word) -> bool:
    """Whether it is only letters, as a word of a name is."""
    return word.typed.replace("-", "").isalpha()


def line_of(words: Iterable[Word | str]) -> str:
    return " ".join(each if isinstance(each, str) else each.typed for each in words)


def is_an_amount(word: Word, workspace: Workspace) -> bool:
    """Dice, but not a plain number, which may be part of a name such as `orc 2`."""
    return (
        word.typed[0] in "0123456789d"
        and "d" in word.typed
        and not word.named()
        and is_dice(word.text)
        and not names_anybody(word, workspace)
    )


def with_one_name(words: list[Word], workspace: Workspace, of_an_item: bool) -> list[Word]:
    """The first word, joined with those after it that cannot be targets.

    A target has to follow a spell's, lest a mistyped one should become part of a new spell's name.
    """

    def is_of_the_name(word: Word) -> bool:
        key = word.typed.lower()
        has_a_use = key in (*BEFORE_TARGETS, *ONESELF, *RESERVED, "half", "each-turn")
        return is_plain(word) and not has_a_use and not names_anybody(word, workspace)

    name = [words[0], *takewhile(is_of_the_name, words[1:])]
    rest = words[len(name) :]
    if len(name) == 1 or not is_plain(words[0]):
        return words
    tables = workspace.tables
    if of_an_item:
        joins = slug(words[0].text) not in tables.items or name[1].text.lower() == "of"
    else:
        spells = {
            *tables.spells,
            *(one for each in workspace.encounter.fighters for one in each.sheet.spells),
        }
        target_follows = (
            bool(rest) and not rest[0].named() and rest[0].typed not in RESERVED - {"all"}
        )
        joins = target_follows and slug(words[0].text) not in spells
    return [Word.of(slug(line_of(name))), *rest] if joins else words
