"""Reading an action that is put as a GM would say it, and answering verbs that are not actions."""

import re
from collections.abc import Iterable, Iterator

from tracker.commands.splitting import Word, split_words
from tracker.commands.workspace import Workspace
from tracker.engine.errors import Ambiguous, Refusal

ONESELF = "me", "myself", "self"

# For verbs that a GM reaches for, what to type.
_TOWARD = "'move' runs at the nearest enemy, 'move WHO' at somebody; by=SET sends others."
_AWAY = "'move away' falls back, by=SET sends others, and 'set SET orders=flee' has auto run them."
_USE = "Type 'use ITEM', or 'use ITEM WHO' for another."
INSTEAD = {
    "charge": "Just 'attack WHO': a blow at a foe within its run is a charge.",
    **dict.fromkeys(("advance", "run", "walk", "go", "approach", "close"), _TOWARD),
    **dict.fromkeys(("retreat", "flee", "withdraw", "escape"), _AWAY),
    **dict.fromkeys(("drink", "quaff", "eat", "apply"), _USE),
    "give": "Type 'set WHO items=potion:+1'; weapons=, ammo= and spells= give those.",
    "orders": "Type 'set {who} orders={value}': advance, hold, skirmish or flee.",
    "cover": "Type 'set {who} cover={value}': 25, 50, 75 or 90.",
    **dict.fromkeys(("throw", "fire", "loose"), "Type 'shoot WHO', with=WEAPON if need be."),
    **dict.fromkeys(("hit", "strike", "stab"), "Type 'attack WHO'."),
    **dict.fromkeys(("draw", "equip", "pickup"), "Type 'wield WEAPON'."),
    "drop": "'disarm WHO' drops a weapon, and 'set WHO items=potion:-1' an item.",
    "surrender": "'out SET' takes them out of the fight.",
    "spell": "Type 'cast NAME WHO'.",
}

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
