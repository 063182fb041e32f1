"""Reading a line of any released format as a record of today's. Nothing else knows the old ones.

A file may hold lines of several formats, since playing on only adds to it. Each line tells its
own format by its `record` key.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from tracker.engine.model.fighter import usual_side
from tracker.storage.records import Record

_decode = msgspec.json.Decoder(Record).decode
_Object = dict[str, Any]

_FORMAT_1_EVENTS = {
    "added": "fighter-added", "edited": "sheet", "moved": "presence", "hurt": "health",
    "tired": "endurance", "aimed": "aim", "afflicted": "conditions", "grouped": "melee",
    "scheduled": "schedule", "turned": "turn", "ruled": "house-rules", "copied": "tables",
}  # fmt: skip


class _Did(msgspec.Struct):
    """An action in format 1, which kept neither its command nor what each die was for."""

    record: str
    n: int
    action: str
    round: int
    dice: list[int]
    events: list[_Object]
    story: list[_Object]


def read_record(line: bytes) -> Record:
    """It raises msgspec's errors, for a line that is a record of no format."""
    try:
        return _decode(line)
    except msgspec.ValidationError:
        if b'"did"' not in line:
            raise
    old = msgspec.json.decode(line, type=_Did)
    newer = {
        "record": "acted" if old.record == "did" else old.record,
        "n": old.n,
        "action": old.action,
        "round": old.round,
        "dice": [(face, "unknown") for face in old.dice],
        "events": [each for event in old.events for each in _upgraded(event, old)],
        "story": old.story,
    }
    record: Record = msgspec.convert(newer, Record)
    return record


def _upgraded(event: _Object, record: _Did) -> Iterator[_Object]:
    kind = str(event.get("event"))
    if kind == "supplied":
        yield event | {"event": "power"}
        yield event | {"event": "ammo"}
        if any(map(_issues_ammo, record.story)):
            yield event | {"event": "ammo-issued"}
        return
    if isinstance(sheet := event.get("sheet"), dict):
        usual = usual_side(bool(sheet.get("pc")))
        sheet["side_given"] = sheet.get("side", usual) != usual
    yield event | {"event": _FORMAT_1_EVENTS.get(kind, kind)}


def _issues_ammo(report: _Object) -> bool:
    what = report.get("what")
    return what == "added" or (what == "edited" and "ammo=" in str(report.get("text")))
