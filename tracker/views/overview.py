"""The fight at a glance, as plain labelled data for the players: turn, foes, field and story."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise

from msgspec import Struct

from tracker.engine.model.encounter import as_added
from tracker.engine.model.fighter import Fighter
from tracker.engine.model.reports import Told
from tracker.engine.rules import field
from tracker.engine.words import counted
from tracker.views.lines import Line, Span
from tracker.views.melees import every_melee
from tracker.views.notes import notes
from tracker.views.phrases import side_style, turn_progress
from tracker.views.seats.view import Stranger, View, health_word
from tracker.views.story import Narrator

_TURNS_SHOWN = 8
_MOST_ROWS = 60  # of foes, of one squad's members, or of melees
_MOST_STANDS = 4
_MOST_NAMES = 6
_MOST_TOKENS = 12  # at one stand
_STORY_LINES = 30
_TONES = {"unhurt": "good", "scratched": "fair", "wounded": "warn"}


class Turn(Struct, frozen=True):
    round: int
    title: str
    detail: str
    yours: bool
    order: list[Span]  # the next few to act, each with its side's style, or `you`


class Foe(Struct, frozen=True):
    """One foe, or a folded squad of them."""

    name: str
    health: str
    tone: str
    distance: str
    notes: list[Span] = []
    active: bool = False
    members: list["Foe"] = []


class Stand(Struct, frozen=True):
    """Those who are at about one place on the field."""

    gap: int  # feet from the stand before it
    tokens: list[str]  # a side's style for each fighter, or `you`
    names: list[Span]


def turn_of(view: View) -> Turn:
    encounter, own = view.encounter, view.own
    active = encounter.active
    order = list(islice(_by_squad(view, view.coming), _TURNS_SHOWN))
    if active is None:
        title = "Between turns" if encounter.round else "Not yet begun"
        return Turn(encounter.round, title, "The GM has the next move.", False, order)
    if active is own:
        return Turn(
            encounter.round, "Your turn", turn_progress(encounter).capitalize(), True, order
        )
    return Turn(encounter.round, f"{active.name}'s turn", _how_soon(view), False, order)


def _how_soon(view: View) -> str:
    own = view.own
    if own is None:
        return f"Then {view.upcoming.name}." if view.upcoming else ""
    if own.waiting:
        return "You are waiting. Tell the GM when you come in."
    if not own.standing:
        return f"{own.name} is {own.state}."
    if own not in view.coming:
        return "You miss your next turn."
    before = view.coming.index(own)
    return f"{counted(before, 'more turn')}, and then yours." if before else "You are next."


def _style(view: View, fighter: Fighter) -> str:
    return "you" if fighter is view.own else side_style(fighter)


def _by_squad(view: View, fighters: Iterable[Fighter]) -> Iterator[Span]:
    """Their names, with those of one squad who come together told once and counted."""
    for _, together in groupby(fighters, lambda each: each.sheet.squad or each):
        first, *others = together
        name = f"{first.sheet.squad} ×{len(others) + 1}" if others else first.name
        yield name, _style(view, first)


def health_tone(fighter: Fighter) -> str:
    return _TONES.get(health_word(fighter), "bad") if fighter.standing else "down"


def distance_text(view: View, fighters: Sequence[Fighter]) -> str:
    """How far the nearest of them is from the seat's own fighter, where that matters."""
    own, standing = view.own, [each for each in fighters if each.standing]
    if own is None or not standing:
        return ""
    if own.melee and any(each.melee == own.melee for each in standing):
        return "in your melee"
    return f"{min(field.distance(own, each) for each in standing)} ft" if view.spread else ""


def foes_of(view: View) -> tuple[list[Foe], int]:
    """The foes with their squads folded, the fallen last; and how many rows are left out."""
    groups: dict[object, list[Fighter]] = {}
    for each in as_added(view.encounter.fighters):
        if isinstance(each, Stranger):
            groups.setdefault(each.sheet.squad or each, []).append(each)
    rows = sorted(groups.values(), key=lambda group: not any(each.standing for each in group))
    shown = [_squad(view, each) if each[1:] else _foe(view, each[0]) for each in rows[:_MOST_ROWS]]
    return shown, len(rows) - len(shown)


def _foe(view: View, fighter: Fighter) -> Foe:
    return Foe(
        fighter.name,
        health_word(fighter),
        health_tone(fighter),
        distance_text(view, [fighter]),
        notes(view.encounter, fighter),
        fighter is view.encounter.active,
    )


def _squad(view: View, members: list[Fighter]) -> Foe:
    standing = sum(each.standing for each in members)
    words = Counter(health_word(each) for each in sorted(members, key=lambda m: not m.standing))
    fleeing = sum(bool(each.fleeing) for each in members if each.standing)
    return Foe(
        f"{members[0].sheet.squad} ×{len(members)}",
        ", ".join(f"{count} {word}" for word, count in words.items()),
        "" if standing else "down",
        distance_text(view, members),
        [(f"{fleeing} fleeing", "bad")] if fleeing else [],
        view.encounter.active in members,
        [_foe(view, each) for each in members[:_MOST_ROWS]],
    )


def stands_of(view: View) -> list[Stand]:
    """The field from the party's end, with the nearest places merged; empty while all are close."""
    if not view.spread:
        return []
    fighters = sorted((f for f in view.encounter.fighters if f.standing), key=lambda f: f.place)
    gaps = [
        (after.place - before.place, at) for at, (before, after) in enumerate(pairwise(fighters), 1)
    ]
    widest = sorted((each for each in gaps if each[0]), reverse=True)[: _MOST_STANDS - 1]
    starts = {0: 0} | {at: gap for gap, at in sorted(widest, key=lambda each: each[1])}
    return [
        _stand(view, starts[start], fighters[start:end])
        for start, end in pairwise([*starts, len(fighters)])
    ]


def _stand(view: View, gap: int, fighters: list[Fighter]) -> Stand:
    ordered = _party_first(view, fighters)
    party = sum(each.of_the_party for each in ordered)
    most = max(_MOST_TOKENS // 2, _MOST_TOKENS - (len(ordered) - party))  # so both sides show
    drawn = [*ordered[:party][:most], *ordered[party:]][:_MOST_TOKENS]
    return Stand(gap, [_style(view, each) for each in drawn], _few_names(view, ordered))


def _party_first(view: View, fighters: list[Fighter]) -> list[Fighter]:
    return sorted(
        fighters, key=lambda f: (f is not view.own, not f.of_the_party, f.sheet.squad or "")
    )


def _few_names(view: View, fighters: list[Fighter]) -> list[Span]:
    names = list(_by_squad(view, fighters))
    return (
        names if len(names) <= _MOST_NAMES else [*names[: _MOST_NAMES - 1], ("and others", "dim")]
    )


def melees_of(view: View) -> list[tuple[list[Span], list[Span]]]:
    """Each melee, as the party's names and the others'."""
    melees = (
        _party_first(view, each) for _, each in islice(every_melee(view.encounter), _MOST_ROWS)
    )
    return [
        (
            _few_names(view, [each for each in members if each.of_the_party]),
            _few_names(view, [each for each in members if not each.of_the_party]),
        )
        for members in melees
    ]


def latest_story(view: View) -> list[Line]:
    """The last lines of the story, the newest first. Whose turn it is shows elsewhere."""

    def backwards() -> Iterator[Line]:
        for place in reversed(range(len(view.story))):
            narrator = Narrator(view.story[place])
            for news in reversed(narrator.news):
                if not (isinstance(news, Told) and news.what == "turn"):
                    yield from reversed(narrator.tell(news))

    return list(islice(backwards(), _STORY_LINES))
