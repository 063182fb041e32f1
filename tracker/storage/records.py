"""The lines of a saved fight, as docs/save-format.md describes them."""

from msgspec import Struct

from tracker.engine.model.events import Event
from tracker.engine.model.reports import Report

FORMAT = 1
PROGRAM = "first-strike"


class Header(Struct):
    program: str
    format: int


class _Record(Struct, frozen=True, gc=False, tag_field="record"):
    n: int  # counts from 1, so that a line that is lost or doubled shows


class Did(_Record, frozen=True, tag="did"):
    action: str
    round: int  # as the action began
    dice: tuple[int, ...]
    events: tuple[Event, ...]
    story: tuple[Report, ...]
    secret: tuple[str, ...]  # those in the story who were hidden at the time


class Undid(_Record, frozen=True, tag="undid"):
    pass


class Redid(_Record, frozen=True, tag="redid"):
    pass


class Rewound(_Record, frozen=True, tag="rewound"):
    to: int  # how many steps are kept


Record = Did | Undid | Redid | Rewound
