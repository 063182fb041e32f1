"""Playing a fight out many times from where it stands."""

import multiprocessing
import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import sqrt
from multiprocessing.connection import Connection, wait
from random import Random
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from tracker import system
from tracker.engine.errors import Forbidden, Refusal
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.events import Event, SheetChanged
from tracker.engine.model.reports import Report, Struck
from tracker.engine.rollers import MachineDice
from tracker.engine.rules import turns
from tracker.engine.rules.referee import Referee
from tracker.engine.rules.tactics import Tactics

ROUND_CAP = 200
USUAL_FIGHTS = 1000
_Z_95 = 1.96  # standard deviations either side that hold 95% of a normal distribution
_FIGHTERS_A_BATCH = 400  # a twentieth of a second or so: progress shows, and cancelling is quick


class Tally(Struct):
    """Only counts, so that it comes to the same in whatever order its parts arrive."""

    fights: int = 0
    attacks: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)  # of the fights that were decided
    deaths: Counter[str] = field(default_factory=Counter)  # by player character
    falls: Counter[str] = field(default_factory=Counter)  # dead or unconscious
    stopped: Counter[str] = field(default_factory=Counter)  # a location that still worked

    def add(self, other: Self) -> None:
        for name in self.__struct_fields__:
            setattr(self, name, getattr(self, name) + getattr(other, name))

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    def margin(self, count: int) -> float:
        """How far the true share may lie from this one: Wilson's 95% interval, its longer side."""
        share, extra = self.share(count), _Z_95**2
        centre = (count + extra / 2) / (self.fights + extra)
        half = _Z_95 * sqrt(count * (1 - share) + extra / 4) / (self.fights + extra)
        return abs(centre - share) + half


class _Rehearsal(Referee):
    """Play of which nothing is kept but the count of attacks."""

    def __init__(self, encounter: Encounter, dice: MachineDice) -> None:
        super().__init__(encounter, dice)
        self.attacks = 0

    def emit(self, event: Event) -> None:
        event.apply(self.encounter)

    def tell(self, report: Report) -> None:
        if type(report) is Struck:
            self.attacks += 1


def _play_out(start: Encounter, random: Random, tally: Tally) -> None:
    encounter = start.twin()
    referee = _Rehearsal(encounter, MachineDice(random))
    take_turn = Tactics(referee).take_turn
    first_round = max(start.round, 1)
    if encounter.active is None:
        turns.pass_on(referee)
    while len(encounter.standing) > 1 and encounter.round < first_round + ROUND_CAP:
        assert encounter.active
        take_turn(encounter.active)
    tally.fights += 1
    tally.attacks += referee.attacks
    if len(encounter.standing) == 1:
        tally.wins.update(list(encounter.standing))
        tally.rounds[encounter.round - first_round + 1] += 1
    for handle, fighter in encounter.everyone.items():
        if fighter.sheet.pc:
            tally.deaths[handle] += fighter.status == "dead"
            tally.falls[handle] += fighter.status != "standing"
            tally.stopped[handle] += len(fighter.stopped) > len(start.everyone[handle].stopped)


def _batches(start: Encounter, seed: int, fights: range) -> Iterator[Tally]:
    """Each fight has its own seed, so the result does not depend on who plays which."""
    size = max(_FIGHTERS_A_BATCH // len(start.everyone), 1)
    for first in range(0, len(fights), size):
        tally = Tally()
        for number in fights[first : first + size]:
            _play_out(start, Random(f"{seed} {number}"), tally)
        yield tally


def _work(
    start: Encounter, seed: int, fights: range, out: Connection, inherited: list[Connection]
) -> None:
    """A worker ends when its parent does, however that ends, since it can then send no more."""
    for connection in inherited:
        connection.close()
    signal.set_wakeup_fd(-1)
    for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
        signal.signal(number, signal.SIG_DFL)
    system.lower_priority()  # keys come first
    with suppress(BrokenPipeError):
        for tally in _batches(start, seed, fights):
            out.send(tally)


def _as_it_will_be_played(encounter: Encounter) -> Encounter:
    """With nobody to ask, `ask` is `never`; and the hidden must be found for a fight to end."""
    start = encounter.twin()
    for fighter in start.fighters:
        avoids = fighter.sheet.avoids if fighter.sheet.avoids == "always" else "never"
        sheet = replace(fighter.sheet, hidden=False, avoids=avoids)
        SheetChanged(fighter.handle, sheet, fighter.figures).apply(start)
    return start


class Forecast:
    """A forecast under way: in worker processes, or `here`, a batch each time it is collected."""

    def __init__(
        self,
        encounter: Encounter,
        fights: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        here: bool = False,
    ) -> None:
        if len(encounter.standing) < 2:
            raise Forbidden("There is nothing to forecast: fewer than two sides are standing.")
        self.start = _as_it_will_be_played(encounter)
        self.fights = fights = fights or USUAL_FIGHTS
        self.seed = seed = Random().randrange(10**6) if seed is None else seed
        self.tally = Tally()
        self._here = _batches(self.start, seed, range(fights)) if here else None
        jobs = 0 if here else jobs or system.core_count()
        self._pipes: list[Connection] = []
        self._workers = []
        context = multiprocessing.get_context("fork")  # no start-up cost, and nothing to pickle
        for job in range(min(jobs, fights)):
            ours, theirs = context.Pipe(duplex=False)
            self._pipes.append(ours)
            work = self.start, seed, range(job, fights, jobs), theirs, self._pipes
            self._workers.append(context.Process(target=_work, args=work, daemon=True))
            self._workers[-1].start()
            theirs.close()

    @property
    def done(self) -> bool:
        return self.tally.fights == self.fights

    def collect(self, timeout: float | None = None) -> None:
        """Add what has been played since the last call, waiting so long for there to be some."""
        if self._here:
            self.tally.add(next(self._here, Tally()))
            return
        for pipe in wait(self._pipes, timeout):
            assert isinstance(pipe, Connection)
            try:
                while pipe.poll():
                    self.tally.add(pipe.recv())
            except EOFError:
                self._pipes.remove(pipe)
        if not self._pipes and not self.done:
            raise Refusal("The forecast was cut short: one of its processes was stopped.")

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        for worker in self._workers:
            worker.join()
        for pipe in self._pipes:
            pipe.close()
        self._workers.clear()
        self._pipes.clear()
