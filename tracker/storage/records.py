"""The lines of a saved fight, as docs/save-format.md describes them."""

from msgspec import Raw, Struct

from tracker.engine.model.events import Event
from tracker.engine.model.reports import Die, Report
from tracker.engine.model.seat import GM, Seat

FORMAT = 2
PROGRAM = "first-strike"


class Header(Struct):
    program: str
    format: int


class _Record(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="record"):
    n: int  # counts from 1, so that a line that is lost or doubled shows
    time: int = 0  # when it was written, in milliseconds since 1970; 0 if that is not known


class Acted(_Record, frozen=True, kw_only=True, tag="acted"):
    """One action: what was asked for and by whom, the dice, and all that came of it."""

    action: str  # as typed
    command: Raw = Raw()  # as understood, in JSON that is read only when it is wanted again
    seat: Seat = GM
    round: int  # as the action began
    dice: tuple[Die, ...] = ()
    events: tuple[Event, ...] = ()
    story: tuple[Report, ...] = ()

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice)


class Undid(_Record, frozen=True, tag="undid"):
    pass


class Redid(_Record, frozen=True, tag="redid"):
    pass


class Rewound(_Record, frozen=True, kw_only=True, tag="rewound"):
    to: int  # how many steps are kept


Record = Acted | Undid | Redid | Rewound
