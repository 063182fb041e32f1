"""The whole story as text, Markdown or CSV."""

import re
from collections.abc import Iterator

from tracker.engine.model.reports import Damaged, Report, Struck, Told, Volleyed
from tracker.engine.words import printable
from tracker.storage.fight import Fight
from tracker.storage.records import Did
from tracker.storage.spreadsheet import as_csv
from tracker.views.lines import Line, plain
from tracker.views.players import narrator
from tracker.views.story import Narrator

_FACTS = ("by", "target", "needed", "roll", "outcome", "struck", "location", "damage")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)

Entry = tuple[int, int, Report | None, Line]  # step, round, what it tells of, and one line of it


def _entries(fight: Fight, teller: Narrator) -> Iterator[Entry]:
    round_ = 0
    for number, step in enumerate(fight.done, start=1):
        if not isinstance(step.record, Did):
            yield from ((number, round_, None, each) for each in teller.step(step))
            continue
        for report in step.record.story:
            if isinstance(report, Told) and report.what == "round":
                round_ = report.number
            for place, each in enumerate(teller.report(report, step.record)):
                yield number, round_, None if place else report, each


def log_text(fight: Fight, format: str, players: bool = False, detail: bool = False) -> str:
    entries = _entries(fight, narrator(fight.encounter, players, detail))
    if format == "csv":
        if players:
            return as_csv(
                [("round", "text"), *((at, plain(text).strip()) for _, at, _, text in entries)]
            )
        rows = (
            (step, at, plain(text).strip(), *_facts(report)) for step, at, report, text in entries
        )
        return as_csv([("step", "round", "text", *_FACTS), *rows])
    if format == "markdown":
        title = "The fight" if players else fight.path.stem  # the GM's name for it may tell
        return "".join([f"# {_escaped(title)}\n\n", *map(_markdown, entries)])
    if players:
        return "".join(plain(text) + "\n" for *_, text in entries)
    return "".join(f"{step:>4}  {plain(text)}\n" for step, *_, text in entries)


def _facts(report: Report | None) -> tuple[object, ...]:
    """The figures of a report, in the order of the columns."""
    match report:
        case Struck(by, roll=roll, outcome=outcome, wound=wound):
            hurt = (wound.who, wound.location or "", wound.damage) if wound else ("", "", 0)
            return by, roll.target, roll.needed, roll.face, outcome, *hurt
        case Damaged(wound):
            return "", "", "", "", "", wound.who, wound.location or "", wound.damage
        case Volleyed(wounds=wounds):
            return "", "", "", "", "", "", "", sum(wound.damage for _, wound in wounds)
    return ("",) * len(_FACTS)


def _escaped(text: str) -> str:
    """Text that Markdown shows as it is, with no markup, link or list made of it."""
    text = _MARKUP.sub(r"\\\g<0>", printable(text))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _markdown(entry: Entry) -> str:
    _, _, report, spans = entry
    text = plain(spans)
    if isinstance(report, Told) and report.what == "round":
        return f"\n## {_escaped(text)}\n\n"
    indent = "  " if report is None and text.startswith("  ") else ""
    return f"{indent}- {_escaped(text.strip())}\n"
