"""The small phrases that several views share."""

from itertools import groupby
from string import ascii_uppercase, digits

from tracker.engine.model.fighter import Condition, Fighter
from tracker.engine.model.reports import Terms, Wound
from tracker.views.lines import BLANK, Line, line


def spoken(name: str) -> str:
    return name.replace("-", " ")


def clipped(part: str) -> str:
    """`R hand`, where there is no room for `right hand`."""
    short = spoken(part).replace("left ", "L ").replace("right ", "R ")
    return short.replace("finger ", "fing.")


def sum_of(terms: Terms) -> str:
    """`50 sword -4 skill +15 head`."""
    text = " ".join(f"{value:+} {spoken(label)}" for label, value in terms)
    return text.removeprefix("+")


def side_style(fighter: Fighter) -> str:
    return "party" if fighter.of_the_party else "foe"


def named(fighter: Fighter) -> Line:
    return line(fighter.name, side_style(fighter))


def in_the(location: str | None) -> str:
    return f" in the {spoken(location)}" if location else ""


def useless(wound: Wound) -> Line:
    """That the wound stopped its location, if it did."""
    return line(f" The {spoken(wound.location or '')} is useless.", "bad") if wound.stops else BLANK


def fallen(wound: Wound) -> Line:
    return line(f" {wound.falls.title()}!", "bold bad") if wound.falls else BLANK


def life_style(share: float) -> str:
    return "good" if share > 0.6 else "warn" if share > 0.3 else "bad"


def health_word(fighter: Fighter) -> str:
    if not fighter.standing:
        return fighter.state
    share = fighter.life / fighter.figures.life
    words = (1, "unhurt"), (0.75, "scratched"), (0.5, "wounded"), (0.25, "badly wounded")
    return next((word for least, word in words if share >= least), "near death")


def condition_text(condition: Condition, timed: bool) -> str:
    return spoken(condition.name) + (f" {condition.turns}" if timed and condition.turns else "")


def melee_letter(number: int) -> str:
    """A to Z, then AA."""
    rest, letter = divmod(number - 1, len(ascii_uppercase))
    return (melee_letter(rest) if rest else "") + ascii_uppercase[letter]


def runs(handles: list[str]) -> list[str]:
    """`o1 o2 o3 m` as `o1-3 m`, which is how they can be typed."""

    def run_key(item: tuple[int, str]) -> tuple[str, int | None]:
        place, handle = item
        stem = handle.rstrip(digits)
        return stem, int(handle[len(stem) :][:9]) - place if stem != handle else None

    words = []
    for (stem, _), group in groupby(enumerate(handles), run_key):
        run = [handle for _, handle in group]
        words += [f"{run[0]}-{run[-1][len(stem) :]}"] if len(run) > 1 else run
    return words
