"""From what the GM typed to the fighters that it means."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import takewhile

from tracker.engine import limits
from tracker.engine.errors import Ambiguous, Unreadable
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fields import RESERVED
from tracker.engine.model.fighter import Fighter
from tracker.engine.words import did_you_mean, listing, quoted, slug

_RUN = re.compile(r"(.*\D)([0-9]{1,9})-(?:\1)?([0-9]{1,9})")
_NAMES_COMPARED = 200  # with a word that names nobody; more would slow the preview


class Names:
    """An exact handle comes first; then a squad, a side, a name, and last a unique prefix."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.order = encounter.order  # it holds for as long as this is the encounter's order

    @cached_property
    def _groups(self) -> dict[str, list[Fighter]]:
        squads: dict[str, list[Fighter]] = {}
        sides: dict[str, list[Fighter]] = {}
        fighters = self.encounter.fighters
        for fighter in fighters:
            sides.setdefault(fighter.sheet.side, []).append(fighter)
            if fighter.sheet.squad:
                squads.setdefault(slug(fighter.sheet.squad), []).append(fighter)
        return ({"all": fighters} if fighters else {}) | sides | squads

    @cached_property
    def _named(self) -> dict[str, list[Fighter]]:
        named: dict[str, list[Fighter]] = {}
        for fighter in self.encounter.fighters:
            named.setdefault(slug(fighter.name), []).append(fighter)
        return named

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted((self._groups.keys() | self._named.keys()) - {"all"})

    @property
    def groups(self) -> list[str]:
        return list(self._groups)

    def one(self, word: str) -> Fighter:
        """A WHO. Of several, the only one still standing will do."""
        found, _ = self._find(word)
        standing = [fighter for fighter in found if fighter.standing]
        if len(found) == 1 or len(standing) == 1:
            return (standing or found)[0]
        raise _which(word, standing or found)

    def many(self, word: str) -> list[Fighter]:
        """A SET."""
        whole = "," not in word or slug(word) in self._named or slug(word) in self._groups
        items = [word] if whole else [item.strip() for item in word.split(",") if item.strip()]
        chosen: dict[Fighter, None] = {}
        for item in dict.fromkeys(items or [word]):
            found, meant_as_group = self._find(item)
            if not meant_as_group and len(found) > 1:
                raise _which(item, found)
            chosen |= dict.fromkeys(found)
        return list(chosen)

    def _find(self, word: str) -> tuple[list[Fighter], bool]:
        """Those whom the word fits, and whether it means them all rather than one of them."""
        key, everyone = slug(word), self.encounter.everyone
        fighter = everyone.get(word.casefold()) or everyone.get(key)
        if fighter and fighter.presence != "removed":
            return [fighter], False
        if key in self._groups:
            return self._groups[key], True
        if key in self._named:
            return self._named[key], False
        if fighter:
            raise Unreadable(f"{quoted(word)} was {fighter.name}, who has been removed.")
        if word.startswith("@") and not word.startswith("@@"):
            member = self.one(word[1:])
            if not member.melee:
                raise Unreadable(f"{member.name} is not in a melee, so {quoted(word)} is nobody.")
            return self.encounter.melee_of(member), True
        if run := _RUN.fullmatch(key):
            return self._run(word, run[1], int(run[2]), int(run[3])), True
        return self._by_prefix(word, key)

    def _run(self, word: str, stem: str, first: int, last: int) -> list[Fighter]:
        everyone = self.encounter.everyone
        for end in f"{stem}{first}", f"{stem}{last}":
            if end not in everyone:
                raise Unreadable(f"There is no {end}, so {quoted(word)} is not a run of fighters.")
        numbers = range(min(first, last), max(first, last) + 1)[: limits.FIGHTERS]
        run = (everyone.get(f"{stem}{number}") for number in numbers)
        if found := [fighter for fighter in run if fighter and fighter.presence != "removed"]:
            return found
        raise Unreadable(f"All of {quoted(word)} have been removed.")

    def starting(self, key: str) -> list[str]:
        """The names, squads and sides that begin so."""
        rest = self._sorted[bisect_left(self._sorted, key) :]
        return list(takewhile(lambda name: name.startswith(key), rest))

    def _by_prefix(self, word: str, key: str) -> tuple[list[Fighter], bool]:
        # A number or a flag is never cut short: `orc 1` must not mean `orc 12`, nor `mass` Massimo.
        whole = not key or key[-1].isdigit() or key in RESERVED
        names = [] if whole else self.starting(key)
        groups = [self._groups[name] for name in names if name in self._groups]
        singles = [fighter for name in names for fighter in self._named.get(name, ())]
        found = list(dict.fromkeys(fighter for each in (*groups, singles) for fighter in each))
        if not found:
            near = [*self._groups, *self._sorted[:_NAMES_COMPARED]]
            hint = did_you_mean(word, dict.fromkeys(near)) if self.order else "Add somebody first."
            raise Unreadable(f"Nobody is called {quoted(word)}. {hint}".strip())
        return found, len(groups) == 1 and len(groups[0]) == len(found)


def with_handles(fighters: list[Fighter]) -> str:
    """`o1 (Orc 1), m (Marcus)`."""
    return listing(f"{fighter.handle} ({fighter.name})" for fighter in fighters)


def _which(word: str, candidates: list[Fighter]) -> Ambiguous:
    return Ambiguous(f"Which is {quoted(word)}: {with_handles(candidates)}?")
