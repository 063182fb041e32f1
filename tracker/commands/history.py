"""The tasks that move through the story, and that write it or the fight somewhere else."""

from pathlib import Path

from tracker import files
from tracker.commands.action import Call, Result
from tracker.engine.errors import Unreadable
from tracker.engine.model.fields import written_fields
from tracker.engine.words import counted, quoted
from tracker.storage.fight import Fight, Step
from tracker.storage.records import Did
from tracker.views.lines import line, sentence

_STORY_FORMATS = {".txt": "text", ".md": "markdown", ".csv": "csv"}
_ROSTER_FORMATS = {".csv": "csv", ".tsv": "tsv", ".toml": "toml"}


def said(step: Step) -> str:
    record = step.record
    return record.action if isinstance(record, Did) else f"rewind {record.to}"


def undo(call: Call) -> Result:
    action = said(call.workspace.fight.undo())
    return Result([sentence(line("Undid: ", "warn"), action)], {"undid": action})


def redo(call: Call) -> Result:
    action = said(call.workspace.fight.redo())
    return Result([sentence(line("Redid: ", "warn"), action)], {"redid": action})


def rewind(call: Call, to: int) -> Result:
    taken = counted(len(call.workspace.fight.rewind(to).lifted), "step")
    return Result([line(f"Went back to step {to}. 'undo' restores the {taken} after it.", "warn")])


def save_as(call: Call, path: Path) -> Result:
    call.workspace.fight = call.workspace.fight.saved_as(path)
    return Result([line(f"The fight goes on in {path}.")], {"path": str(path)})


def summary(call: Call) -> Result:
    from tracker.views.summary import summary_lines

    return Result(list(summary_lines(call.workspace.fight)), title="Summary")


def export_story(call: Call, path: Path) -> Result:
    from tracker.views.log import log_text

    return _written(
        path, log_text(call.workspace.fight, _format(path, _STORY_FORMATS), detail=True)
    )


def export_roster(call: Call, path: Path) -> Result:
    return _written(path, roster_of(call.workspace.fight, _format(path, _ROSTER_FORMATS)))


def roster_of(fight: Fight, format: str) -> str:
    from tracker.storage.roster import roster_text

    encounter = fight.encounter
    fighters = [written_fields(each, encounter.tables) for each in encounter.fighters]
    return roster_text(fighters, format)


def _format(path: Path, formats: dict[str, str]) -> str:
    if path.suffix.lower() not in formats:
        raise Unreadable(f"{quoted(path.name)} must end in one of {', '.join(formats)}.")
    return formats[path.suffix.lower()]


def _written(path: Path, text: str) -> Result:
    files.write_whole(path, files.encoded(text, path.suffix.lower().removeprefix(".")))
    return Result([line(f"Wrote {path}.")], {"path": str(path)})
