"""What a newcomer would do next, and the actions whose keys are worth showing now."""

from collections.abc import Callable

from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fighter import Fighter
from tracker.engine.rules import endurance
from tracker.views.lines import Line, line, sentence
from tracker.views.order import shoots

Advice = tuple[Line, list[str]]  # a sentence, and verbs with the most useful first
_Key = Callable[[str], Line]


_PREPARING = ["add", "library", "new", "undo", "prompt", "house", "forecast", "open"]
_ANY_TIME = ["prompt", "add", "search", "palette", "forecast"]
_WAITERS_SOUGHT = 200  # fighters; a hint is not worth a longer search on every key


def typed(text: str) -> Line:
    """What to type stands out, though the advice around it is dimmed."""
    return line(text, "bold text")


def advise(encounter: Encounter, key_for: Callable[[str], str]) -> Advice:
    def key(verb: str) -> Line:
        return typed(key_for(verb))

    if len(encounter.standing) < 2:
        return _when_over(key) if encounter.round else _when_empty(key)
    if encounter.active is None:
        return sentence(key("next"), " begins the round."), ["next", *_PREPARING]
    return _in_turn(encounter, encounter.active, key)


def _when_empty(key: _Key) -> Advice:
    return sentence(
        key("add"), " adds by name, ", key("library"), " from the library, ",
        key("new"), " in a form; ", key("import"), typed(" FILE"), " a roster.",
    ), _PREPARING  # fmt: skip


def _when_over(key: _Key) -> Advice:
    said = sentence(
        "The fight is over. ", key("summary"), " sums it up, and ", key("open"), " starts the next."
    )
    return said, ["summary", "heal", "open", "next", "undo", *_ANY_TIME]


def _in_turn(encounter: Encounter, active: Fighter, key: _Key) -> Advice:
    waits = ["resume"] if any(each.waiting for each in encounter.order[:_WAITERS_SOUGHT]) else []
    usual, seldom = ["auto", *waits, "damage", "heal", "undo"], ["condition", *_ANY_TIME, "open"]
    if endurance.cannot_strike(encounter, active):
        said = sentence(
            key("next"), " passes the turn on; ", key("auto"), " also plays the foes' turns."
        )
        return said, ["next", *usual, *seldom]
    archer = not active.melee and active.ammo != 0 and shoots(encounter, active)
    blows = ["shoot", "volley", "attack"] if archer else ["attack"]
    said = _how_to_strike(encounter, active, blows[0], key)
    if not active.sheet.pc:
        said += sentence(" ", key("auto"), " plays it for you.")
    instead = [] if encounter.struck else ["rest", "wait"]
    return said, ["next", *blows, *usual, *instead, *seldom]


def _how_to_strike(encounter: Encounter, active: Fighter, verb: str, key: _Key) -> Line:
    last = encounter.everyone.get(active.foe or "")
    if last and last.standing:
        again = f" {verb}s {last.handle} again; or give another handle."
        return sentence(key(verb), " ", typed("Enter"), again)
    side = active.sheet.side
    foe = next(each for each in encounter.order if each.standing and each.sheet.side != side)
    handle = typed(foe.handle)
    return sentence(
        f"To {verb}: ", key(verb), ", a handle such as ", handle, " and ", typed("Enter"), "."
    )
