"""What an action is made of."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

from tracker.commands.names import Names
from tracker.config.catalogue import Catalogue
from tracker.engine.model.tables import Tables
from tracker.engine.rollers import Answers, MachineDice, TableDice
from tracker.engine.rules.referee import Rule
from tracker.storage.fight import Fight, Step
from tracker.views.lines import Line


class Workspace:
    """All that the GM has to hand: a fight, the shelf of tables and library, and dice."""

    def __init__(self, fight: Fight, machine: MachineDice) -> None:
        self.fight, self.machine, self.catalogue = fight, machine, Catalogue()
        self._names = Names(fight.encounter)

    @property
    def names(self) -> Names:
        if self._names.order is not self.fight.encounter.order:
            self._names = Names(self.fight.encounter)
        return self._names

    @property
    def tables(self) -> Tables:
        """Today's tables, with the fight's own copy of any entry that it already uses."""
        copied = self.fight.encounter.copied
        return self.catalogue.tables().overlaid(copied) if copied else self.catalogue.tables()


class Param(Struct, frozen=True):
    """A `word` is known by its place, `named` by `name=`, a `flag` by itself. `rest` takes the
    rest of the line, and `fields` every FIELD."""

    name: str
    form: Literal["word", "named", "flag", "rest", "fields"]
    label: str = ""
    summary: str = ""
    read: Callable[[str, Workspace], object] = lambda word, _: word
    choices: Callable[[Workspace, dict[str, Any]], Iterable[str]] = lambda _, __: ()
    required: bool = False
    keyword: str = ""  # the task's name for it, where that differs
    cut_short: bool = False  # its task completes it, unless told that it was `literal`, in quotes
    open_ended: bool = False  # it is a SET, and any further words are more of it

    @property
    def argument(self) -> str:
        """The name under which the task is given it."""
        return self.keyword or self.name

    def usage(self) -> str:
        text = {"named": f"{self.name}={self.label}", "flag": self.name}.get(self.form, self.label)
        return text if self.required else f"[{text}]"


class Result(Struct):
    """What an action has to say."""

    lines: list[Line] = []
    data: dict[str, Any] = {}  # for `do --json`
    warnings: list[str] = []
    step: Step | None = None  # what it added to the story
    title: str = ""  # with a title, the lines are a page and not a remark


class Action(Struct, frozen=True, dict=True):
    verb: str
    key: str
    summary: str
    example: str
    params: tuple[Param, ...] = ()
    task: Callable[..., Result] | None = None  # None: it opens something on the screen
    rule: Callable[..., object] | None = None  # for a task that only plays a rule with its words
    plan: Callable[..., Any] | None = None  # what it declares before any die, for the odds
    writes: bool = True
    at_once: bool = False  # its key runs it, and does not open the prompt

    def usage(self) -> str:
        return " ".join([self.verb, *(each.usage() for each in self.params if each.summary)])

    @cached_property
    def by_name(self) -> dict[str, Param]:
        return {each.name: each for each in self.params if each.form in ("named", "flag")}


class Command(Struct):
    """An action with its words read."""

    action: Action
    values: dict[str, Any]
    text: str  # as typed, with the verb in full
    plain_text: str  # the same without `roll=` and `force`, for `again`
    roll: tuple[int, ...] = ()
    force: bool = False


class Call(Struct):
    """A command being carried out. `answers` is None where there is no person to ask."""

    workspace: Workspace
    command: Command
    answers: Answers | None = None

    def play(self, rule: Rule) -> Step:
        fight, command = self.workspace.fight, self.command
        dice = TableDice(
            self.workspace.machine, command.roll, self.answers, fight.encounter.house.dice
        )
        return fight.act(command.text, rule, dice, command.force)
