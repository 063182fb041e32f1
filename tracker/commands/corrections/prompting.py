"""Help at the prompt while a correction is still unfinished."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tracker.commands.actions.corrections import StepNumber, read_step
from tracker.commands.splitting import Word
from tracker.commands.workspace import Workspace
from tracker.engine.errors import Refusal
from tracker.engine.model.reports import Told
from tracker.storage.records import Acted
from tracker.views.lines import Line, bold, dim
from tracker.views.log import numbered_lines

_LISTED = 8
_ROUTINE = "round", "turn", "auto"


def steps_to_choose_from(workspace: Workspace, typed: str) -> list[Line]:
    """The latest lines of the log, with their numbers; or those of the step that is named."""
    with suppress(Refusal):
        if "." in typed or typed.endswith(" "):
            return _of_one_step(workspace, read_step(Word.of(typed.strip()), workspace))
    latest = (
        each
        for step in range(len(workspace.fight.done), 0, -1)
        for each in reversed(list(_lines(workspace, step)))
    )
    return [each for _, each in islice(latest, _LISTED)][::-1]


def _of_one_step(workspace: Workspace, number: StepNumber) -> list[Line]:
    record = workspace.fight.done[number.step - 1].record
    lines = [each for blow, each in _lines(workspace, number.step) if number.blow in (None, blow)]
    if number.blow or not isinstance(record, Acted):
        return lines[:_LISTED]
    dice = f"   dice: {','.join(map(str, record.faces[:_LISTED]))}" if record.dice else ""
    return [*lines[: _LISTED - 1], dim(f"It was typed: {record.action}{dice}")]


def _lines(workspace: Workspace, step: int) -> Iterator[tuple[int | None, Line]]:
    """Those that tell of something done, each with its blow's number if it has one."""
    record = workspace.fight.done[step - 1].record
    if isinstance(record, Acted) and record.action:
        for blow, news, spans in numbered_lines(workspace.view.story[step - 1]):
            if news and not (isinstance(news, Told) and news.what in _ROUTINE):
                yield blow or 1, bold(f"{StepNumber(step, blow)!s:>5}  ") + spans
