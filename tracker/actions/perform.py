"""Carrying out one line, for `do` and for the screen alike."""

from contextlib import nullcontext, suppress

from tracker.actions.action import Call, Command, Desk, Result
from tracker.actions.grammar import parse, split_verb
from tracker.actions.table import ACTIONS
from tracker.chance.rollers import Answers
from tracker.model.errors import BadFile, Behind, Unreadable


def perform(desk: Desk, text: str, answers: Answers | None = None) -> Result:
    """With `answers`, a person at a screen typed it, and may be asked for dice.

    The words are read with the file held, so that they mean what they say when the action is saved.
    """
    action, _ = split_verb(text, ACTIONS)
    if not action.writes:
        if answers is None:
            # Carrying on in another file must work whatever has become of this one.
            with suppress(BadFile) if action.verb == "saveas" else nullcontext():
                desk.fight.catch_up()
        return _run(desk, parse(text, ACTIONS, desk), answers)
    with desk.fight.writing() as moved_on:
        if moved_on and answers is not None:
            raise Behind(
                "The fight had moved on elsewhere, so that was not run. The screen has caught up."
            )
        return _run(desk, parse(text, ACTIONS, desk), answers)


def _run(desk: Desk, command: Command, answers: Answers | None) -> Result:
    action = command.action
    if action.task is None:
        raise Unreadable(f"'{action.verb}' works only on the screen.")
    result = action.task(Call(desk, command, answers), **command.values)
    result.data = {"action": action.verb} | result.data
    return result
