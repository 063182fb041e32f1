"""An open fight: an action is resolved, then saved, and only then applied. Also undo and redo."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Self

from msgspec import Struct

from tracker.config import locations
from tracker.engine.errors import BadFile, Forbidden, Unsaved
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.events import Change, revert
from tracker.engine.rollers import TableDice
from tracker.engine.rules.referee import Referee, Rule, resolve
from tracker.storage import soundness
from tracker.storage.journal import DamagedFile, Journal
from tracker.storage.records import Did, Record, Redid, Rewound, Undid


class Step(Struct, eq=False):
    """One thing that `undo` takes back."""

    record: Did | Rewound
    inverses: Sequence[Change] = ()  # while an action stands
    lifted: Sequence["Step"] = ()  # while a rewind stands: the steps that it went back over


class Fight:
    def __init__(self, path: Path) -> None:
        self.journal = Journal(path)
        self.encounter = Encounter()
        self.done: list[Step] = []
        self.undone: list[Step] = []

    @classmethod
    def open(cls, path: Path, create: bool = False) -> Self:
        fight = cls(path)
        if create:
            fight.journal.create()
        fight.catch_up()
        return fight

    @classmethod
    def open_to_play(cls, path: Path) -> Self:
        """It is made if it is new. A sample is played as a fresh copy."""
        if not locations.is_sample(path):
            return cls.open(path, create=True)
        return cls.open(path).saved_as(locations.unused_fight_path(path.stem))

    @classmethod
    def rescue(cls, path: Path, new: Path) -> Self:
        """Copy all that comes before any damage into a new fight."""
        fight = cls(path)
        with suppress(DamagedFile):
            fight.catch_up()
        return fight.saved_as(new)

    def saved_as(self, path: Path) -> Self:
        """A copy in a new file, history and all, whatever has become of the old one."""
        self.journal.copy_to(path)
        return self.open(path)

    @property
    def path(self) -> Path:
        return self.journal.path

    @property
    def version(self) -> int:
        """It goes up with every change."""
        return len(self.journal.records)

    @property
    def torn_notice(self) -> str:
        return (
            f"{self.path.name} was cut short in line {self.journal.line + 1}, so that incomplete "
            "line is left out. It opens at its last whole action."
        )

    def catch_up(self, wait: bool = True) -> bool:
        """Take in what others have written, and say whether there was any."""
        if not self.journal.changed() or (not wait and self.journal.is_held()):
            return False
        with self.journal.locked(write=False):
            return self._read_new()

    @contextmanager
    def writing(self) -> Iterator[bool]:
        """Hold the file for one action, and say whether others had written since the last."""
        with ExitStack() as held:
            with _as_unsaved():
                held.enter_context(self.journal.locked(write=True))
                moved_on = self._read_new()
            yield moved_on

    def _read_new(self) -> bool:
        before = self.version
        with _no_collecting():
            for record in self.journal.read_new():
                try:
                    self._take(record)
                except LookupError as error:
                    why = f"{error} is unknown" if isinstance(error, KeyError) else error
                    cause = f"it does not follow from the lines before it ({why})"
                    raise DamagedFile(self.path, self.journal.line + 1, cause) from None
        return self.version != before

    def act(self, action: str, rule: Rule, dice: TableDice, force: bool) -> Step:
        referee = resolve(partial(_soundly, rule), self.encounter, dice, force)
        dice.check_all_used()
        record = Did(
            self.version + 1, action, self.encounter.round, tuple(dice.rolled),
            tuple(referee.events), tuple(referee.story), tuple(referee.hidden),
        )  # fmt: skip
        self._save(record)
        return self.done[-1]

    def undo(self) -> Step:
        if not self.done:
            raise Forbidden("There is nothing to undo.")
        self._save(Undid(self.version + 1))
        return self.undone[-1]

    def redo(self) -> Step:
        if not self.undone:
            raise Forbidden("There is nothing to redo.")
        self._save(Redid(self.version + 1))
        return self.done[-1]

    def rewind(self, to: int) -> Step:
        """Go back to just after a step, as a step that can be undone."""
        if to >= len(self.done):
            raise Forbidden(
                f"The story is at step {len(self.done)}, so {to} is not an earlier one."
            )
        self._save(Rewound(self.version + 1, to))
        return self.done[-1]

    def _save(self, record: Record) -> None:
        with _as_unsaved():
            self.journal.append(record)
        self._take(record)

    def _take(self, record: Record) -> None:
        """Bring the encounter and the steps up to date with one more record of the journal."""
        if isinstance(record, Undid):
            if not self.done:
                raise IndexError("there is nothing to undo")
            step = self._lift()
            self.undone.append(step)
            for lifted in step.lifted:
                self._lay(lifted)
        elif isinstance(record, Redid):
            if not self.undone:
                raise IndexError("there is nothing to redo")
            self._do(self.undone.pop())
        else:
            self._do(Step(record))
            self.undone.clear()

    def _do(self, step: Step) -> None:
        """Do or redo a step. A rewind first lifts the steps that it goes back over."""
        if isinstance(step.record, Rewound):
            if not 0 <= step.record.to < len(self.done):
                raise IndexError(f"there is no step {step.record.to}")
            step.lifted = [self._lift() for _ in self.done[step.record.to :]][::-1]
        self._lay(step)

    def _lay(self, step: Step) -> None:
        """Put a step on top of those that are done, and apply its events. A rewind has none."""
        if isinstance(step.record, Did):
            encounter = self.encounter
            inverses: list[Change] = []
            try:
                for event in step.record.events:
                    inverses.append(event.apply(encounter))
                soundness.check(encounter, step.record.events, inverses)
            except LookupError:
                revert(encounter, inverses)
                raise
            step.inverses = inverses
        self.done.append(step)

    def _lift(self) -> Step:
        """Take the top step off those that are done, and revert its events."""
        step = self.done.pop()
        revert(self.encounter, step.inverses)
        step.inverses = ()
        return step


def _soundly(rule: Rule, referee: Referee) -> None:
    """Nothing is saved that would be refused when the fight is next opened."""
    rule(referee)
    try:
        soundness.check(referee.encounter, referee.events, referee.inverses)
    except soundness.Unsound as error:
        raise Forbidden(f"That cannot be saved: {error}.") from None


@contextmanager
def _as_unsaved() -> Iterator[None]:
    try:
        yield
    except BadFile as fault:
        raise Unsaved(*fault.args) from fault


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Reading a long fight makes many objects and no garbage; looking for some doubles the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
