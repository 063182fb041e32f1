"""Carrying out one line, for `do` and for the screen alike."""

from contextlib import nullcontext, suppress

from tracker.commands.action import Call, Command, Result, Workspace
from tracker.commands.grammar import parse, split_verb
from tracker.commands.table import ACTIONS
from tracker.engine.errors import BadFile, Behind, Unreadable
from tracker.engine.rollers import Answers


def perform(workspace: Workspace, text: str, answers: Answers | None = None) -> Result:
    """With `answers`, a person at a screen typed it, and may be asked for dice.

    The words are read with the file held, so that they mean what they say when the action is saved.
    """
    action, _ = split_verb(text, ACTIONS)
    if not action.writes:
        if answers is None:
            # Carrying on in another file must work whatever has become of this one.
            with suppress(BadFile) if action.verb == "saveas" else nullcontext():
                workspace.fight.catch_up()
        return _run(workspace, parse(text, ACTIONS, workspace), answers)
    with workspace.fight.writing() as moved_on:
        if moved_on and answers is not None:
            raise Behind(
                "The fight had moved on elsewhere, so that was not run. The screen has caught up."
            )
        return _run(workspace, parse(text, ACTIONS, workspace), answers)


def _run(workspace: Workspace, command: Command, answers: Answers | None) -> Result:
    action = command.action
    if action.task is None:
        raise Unreadable(f"'{action.verb}' works only on the screen.")
    result = action.task(Call(workspace, command, answers), **command.values)
    result.data = {"action": action.verb} | result.data
    return result
