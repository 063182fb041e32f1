"""A fight that the first release saved. Every later release must open it to the same state.

Never make format-1.fight again. Keys may be added to the JSON, and the story's wording may change.
"""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from tracker.engine.model.events import Event
from tracker.engine.model.reports import Happening, Outcome, Report
from tracker.storage.records import Record

FROZEN = Path(__file__).parent / "format-1.fight"


@pytest.fixture
def old(gm):
    shutil.copy(FROZEN, gm.path)
    return gm


def test_it_opens_to_the_same_state(old):
    expected = json.loads(FROZEN.with_suffix(".json").read_text("utf-8"))
    state = old.show()
    for key, value in expected.items():
        if key == "fighters":
            assert state[key].keys() == value.keys()
            assert all(state[key][each].items() >= value[each].items() for each in value)
        elif key == "rules":
            assert state[key].items() >= value.items()
        else:
            assert state[key] == value


def test_it_tells_the_same_story(old):
    assert old.log("--detail") == FROZEN.with_suffix(".txt").read_text("utf-8")


def test_it_plays_on_and_goes_back_to_its_beginning(old):
    before = old.show()
    old.do("add wolf", "next", "undo", "undo", "rewind 0")
    assert old.show()["fighters"] == {}
    old.do("undo")
    assert old.show() == before


def tags(union):
    return {kind.__struct_config__.tag for kind in get_args(union)}


def test_it_uses_every_kind_of_record_event_and_report():
    """When a new kind fails this, freeze a further fight beside this one."""
    records = [
        json.loads(line)
        for path in FROZEN.parent.glob("*.fight")
        for line in path.read_bytes().splitlines()[1:]
    ]
    events = [event for record in records for event in record.get("events", ())]
    reports = [report for record in records for report in record.get("story", ())]
    assert {each["record"] for each in records} == tags(Record)
    assert {each["event"] for each in events} == tags(Event)
    assert {each["report"] for each in reports} == tags(Report)
    assert {each["what"] for each in reports if "what" in each} == set(get_args(Happening))
    assert {each["outcome"] for each in reports if "outcome" in each} == set(get_args(Outcome))
