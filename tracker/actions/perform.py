"""Carrying out one line, for `do` and for the screen alike."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tracker.actions.action import Call, Command, Desk, Result
from tracker.actions.grammar import parse, split_verb
from tracker.actions.table import ACTIONS
from tracker.chance.rollers import Answers
from tracker.fight import Fight
from tracker.model.errors import BadFile, Behind, Unreadable


class Unsaved(BadFile):
    """The fault is in the fight's own file, not in some other that the action reads."""


def perform(desk: Desk, text: str, answers: Answers | None = None) -> Result:
    """With `answers`, a person at a screen typed it, and may be asked for dice.

    The words are read with the file held, so that they mean what they say when the action is saved.
    """
    action, _ = split_verb(text, ACTIONS)
    if not action.writes:
        if answers is None:
            desk.fight.catch_up()
        return _run(desk, parse(text, ACTIONS, desk), answers)
    with _saving(desk.fight) as moved_on:
        if moved_on and answers is not None:
            raise Behind(
                "The fight had moved on elsewhere, so that was not run. The screen has caught up."
            )
        return _run(desk, parse(text, ACTIONS, desk), answers)


@contextmanager
def _saving(fight: Fight) -> Iterator[bool]:
    try:
        with fight.writing() as moved_on:
            yield moved_on
    except BadFile as fault:
        if re.search(rf"(?<!\S){re.escape(str(fight.path))}[: ]", str(fault)):
            raise Unsaved(*fault.args) from fault
        raise


def _run(desk: Desk, command: Command, answers: Answers | None) -> Result:
    action = command.action
    if action.task is None:
        raise Unreadable(f"'{action.verb}' works only on the screen.")
    result = action.task(Call(desk, command, answers), **command.values)
    result.data = {"action": action.verb} | result.data
    return result
