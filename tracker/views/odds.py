"""What an action needs and risks, before the roll; and the questions that its dice put."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from tracker.chance.compare import Comparison, Rows
from tracker.chance.odds import Odds, VolleyOdds, intended
from tracker.chance.rollers import Wanted, die_name
from tracker.chance.spread import Spread
from tracker.model.words import counted
from tracker.rules.attack import Attempt
from tracker.rules.dice import Ask, Threat
from tracker.rules.shot import Shot, ShotAtMass, ShotIntoMelee
from tracker.rules.volley import Volley
from tracker.views.lines import BLANK, Line, joined, line, percent, sparkline, table
from tracker.views.phrases import side_style, spoken, sum_of

_BYSTANDERS = 6
_BARS = 24
_EXACT_UP_TO = 1000  # digits; beyond them a fraction helps nobody


def _percent(chance: Fraction) -> str:
    return percent(float(chance))


def needs_line(planned: Attempt | Volley) -> Line:
    """The number needed, and why."""
    if isinstance(planned, Volley):
        left_out = f" ({planned.left_out} cannot)" if planned.left_out else ""
        small = ", a small target" * planned.small
        about = f" at {len(planned.targets)}{small}: {planned.armour}, by {planned.method}"
        return (f"{len(planned.archers)} shoot", "bold"), (left_out, "warn"), (about, "dim")
    needs, die = planned.first, ""
    if isinstance(planned, Shot) and needs.faces != 100:
        die = " on d20" if needs.faces else " on open 2d10"
    target = "the mass" if isinstance(planned, ShotAtMass) else needs.target.name
    return (
        (f"needs {needs.needed}{die}", "bold accent"),
        (f" = {sum_of(needs.terms)}", ""),
        (
            f"   {needs.by.name} at {target}"
            + f"'s {spoken(planned.aim or '')}" * bool(planned.aim),
            "dim",
        ),
    )


def odds_lines(odds: Odds | VolleyOdds) -> list[Line]:
    if isinstance(odds, VolleyOdds):
        return [_histogram(odds.confirmed)]
    chances = [
        (("hits ", "dim"), (_percent(odds.hit), "bold")),
        (("mean damage ", "dim"), (f"{float(odds.damage.mean()):.1f}", "bold")),
        (("drops ", "dim"), (_percent(odds.drops), "bold")),
        (("stops the part ", "dim"), (_percent(odds.stops), "bold")) if odds.stops else BLANK,
    ]
    summary = joined(chances, ("   ", ""))
    return [summary, _bystanders(odds)] if isinstance(odds.attempt, ShotIntoMelee) else [summary]


def _bystanders(odds: Odds) -> Line:
    """Friends first, and stressed in words as well as colour."""
    side, targets = odds.attempt.first.by.sheet.side, intended(odds.attempt)
    others = [each for each in odds.struck if each not in targets]
    others.sort(key=lambda each: (each.sheet.side != side, each.serial))
    named = [
        line(f"FRIEND {each.name} {_percent(odds.struck[each])}", "bold bad")
        if each.sheet.side == side
        else line(f"{each.handle} {_percent(odds.struck[each])}", "dim")
        for each in others[:_BYSTANDERS]
    ]
    if others[_BYSTANDERS:]:
        friends = sum(float(odds.struck[each]) for each in others if each.sheet.side == side)
        named.append(
            line(f"{len(others) - _BYSTANDERS} more; any friend {percent(friends)}", "warn")
        )
    return ("strays: ", "dim"), *(joined(named, (", ", "dim")) or line("nobody"))


def _histogram(hits: Spread) -> Line:
    chances = {value: weight / hits.out_of for value, weight in hits.weights.items()}
    likely = [value for value, chance in chances.items() if chance >= max(chances.values()) / 1000]
    low, high = min(likely), max(likely)
    step = (high - low) // _BARS + 1
    bars = [
        sum(chances.get(value, 0) for value in range(first, first + step))
        for first in range(low, high + 1, step)
    ]
    mode = max(sorted(chances), key=chances.__getitem__)
    mean = sum(value * chance for value, chance in chances.items())
    return (
        ("hits ", "dim"), (f"{low} ", "bold"), (sparkline(bars), "accent"), (f" {high}", "bold"),
        ("   mean ", "dim"), (f"{mean:.1f}", "bold"),
        ("   likeliest ", "dim"), (f"{mode} ({percent(chances[mode])})", "bold"),
    )  # fmt: skip


def _exact(spread: Spread) -> dict[str, str | float]:
    if spread.out_of.bit_length() > 3 * _EXACT_UP_TO:
        return {
            str(value): weight / spread.out_of for value, weight in sorted(spread.weights.items())
        }
    return {str(value): str(chance) for value, chance in spread.chances().items()}


def odds_json(odds: Odds | VolleyOdds) -> dict[str, Any]:
    if isinstance(odds, VolleyOdds):
        mean = float(odds.confirmed.mean())
        return {"hits": _exact(odds.hits), "confirmed": _exact(odds.confirmed), "mean_hits": mean}
    return {
        "needed": odds.attempt.first.needed,
        "struck": {
            each.handle: str(odds.struck[each])
            for each in sorted(odds.struck, key=lambda f: f.serial)
        },
        "hit": str(odds.hit),
        "mean_damage": float(odds.damage.mean()),
        "drops": str(odds.drops),
        "stops": str(odds.stops),
        "damage": _exact(odds.damage),
    }


def comparison_lines(comparison: Comparison) -> Iterator[Line]:
    def section(title: str, rows: Rows) -> list[Line]:
        cells = [
            (
                spoken(label).ljust(15), str(odds.attempt.first.needed), _percent(odds.hit).rjust(6),
                f"{float(odds.damage.mean()):.1f}", _percent(odds.drops).rjust(6),
                (_percent(odds.stops) if odds.stops else "").rjust(6),
            )
            for label, odds in rows
        ]  # fmt: skip
        heads = "", "needs", "hits", "mean damage", "drops", "stops"
        first, *rest = table(heads, cells, "<>>>>>")
        return [BLANK, ((title.ljust(len(first[0][0])), "bold accent"), *first[1:]), *rest]

    yield needs_line(comparison.typed.attempt)
    yield _avoiding(comparison)
    for title, rows in (
        ("Weapon", comparison.weapons), ("POWER", comparison.power),
        ("The target", comparison.avoiding), ("Aim", comparison.aims),
    ):  # fmt: skip
        if len(rows) > 1:
            yield from section(title, rows)


def _avoiding(comparison: Comparison) -> Line:
    name = comparison.typed.attempt.first.target.name
    if len(comparison.avoiding) < 2:
        return line(f"{name} cannot avoid.", "dim")
    taken, avoided = (odds.hit for _, odds in comparison.avoiding)
    if taken == avoided:
        return line(f"Avoiding makes no difference to {name}, and costs a blow.", "dim")
    verb, style = ("helps", "good") if avoided < taken else ("hurts", "bad")
    return line(
        f"Avoiding {verb} {name}: hit {_percent(avoided)} in place of {_percent(taken)}.", style
    )


def question_lines(wanted: Wanted) -> list[Line]:
    """What a real die is for and what it needs; or the blow that a fighter may avoid."""
    question = wanted.question
    if isinstance(question, Threat):
        target = question.target
        return [(
            (question.by.name, side_style(question.by)), (f" attacks with {spoken(question.weapon)}. Does ", ""),
            (target.name, side_style(target)),
            (f" avoid? {question.needed} becomes {question.needed_if_avoided}", "bold"),
            (f"; life {wanted.target_life}, {counted(wanted.target_blows, 'blow')} left.", "dim"),
        )]  # fmt: skip
    asked = (f"Roll {die_name(question)}", "bold accent"), (f" {_purpose(question)}", "")
    return [asked, _pips(question)] if question.purpose == "victim" else [asked]


def _purpose(ask: Ask) -> str:
    by, about = ask.by.name if ask.by else "", ask.about[0].name if ask.about else ""
    return {
        "hit": f"for {by} to hit {about}: needs {ask.number}",
        "stray": f"for the stray shot to hit {about}: needs {ask.number}",
        "location": f"for where {about} is hit",
        "clean-miss": f"for a clean miss: {ask.number} or under hits nobody",
        "victim": "for who is in the way",
        "volley": f"for {counted(ask.number, 'shooter')}: {ask.starts[0]} or more is the better result",
        "small-target": f"for a hit on a small target: {ask.number} or under counts",
        "margin": f"for the hit on {about}: half of it adds to the damage",
    }[ask.purpose]


def _pips(ask: Ask) -> Line:
    ends = [*(start - 1 for start in ask.starts[1:]), ask.faces]
    held = (
        ((f"{start}-{end} " if end > start else f"{start} ", "bold"), (each.name, side_style(each)))
        for each, start, end in zip(ask.about[:60], ask.starts, ends, strict=False)
    )
    return joined(held, (", ", "dim"))
