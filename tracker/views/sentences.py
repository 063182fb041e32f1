"""The sentence for each thing that takes only one to tell."""

from typing import assert_never

from tracker.engine.model.reports import Told
from tracker.engine.words import counted
from tracker.views.phrases import spoken


def wording(told: Told) -> tuple[str, str]:  # noqa: C901 (one flat case each, so mypy misses none)
    """What follows the names of those whom it is about, and its style."""
    text, number, condition = told.text, told.number, spoken(told.text)
    s, are = ("s", "is") if len(told.who) == 1 else ("", "are")
    match told.what:
        case "round":
            return f"Round {number}", "bold accent"
        case "turn":
            return "'s turn.", "dim"
        case "passed":
            return f" is {condition}; the turn passes.", "dim"
        case "stalled":
            return "Nobody could act this round.", "warn"
        case "rests":
            return f" rests, with {number} more to go.", "dim"
        case "must-rest":
            return f" is out of blows, and must rest {number} turns.", "warn"
        case "rested":
            return " rests, and is fresh again.", "dim"
        case "waits":
            return " waits.", ""
        case "resumes":
            return " comes in.", ""
        case "turn-lost":
            return " waited too long; the turn is lost.", "warn"
        case "added":
            return f" join{s} the fight.", ""
        case "party-from":
            return f"The party comes from {text}.", ""
        case "average":
            return f"{text} is not in the library, so it is all 50s but for what was given.", "dim"
        case "edited":
            return f": {text}", ""
        case "became":
            return f" is now {text}.", "bold warn"
        case "removed":
            return f" {are} removed.", ""
        case "swapped":
            return " swap places.", ""
        case "hidden":
            return f" {are} hidden from the players.", ""
        case "revealed":
            return f" {are} revealed.", ""
        case "out":
            return f" {are} out of the fight.", ""
        case "back":
            return f" {are} back in the fight.", ""
        case "killed":
            return f" {are} dead.", "bad"
        case "engaged":
            return f" {are} in a melee.", ""
        case "left":
            return f" leave{s} the melee.", ""
        case "condition":
            lasting = f" for {counted(number, 'turn')}" if number else ""
            return f" {are} {condition}{lasting}.", ""
        case "cured":
            return f" {are} no longer {condition}.", ""
        case "wore-off":
            return f" is no longer {condition}.", "dim"
        case "segment":
            return "A segment passes, and POWER returns.", ""
        case "note":
            return f"Note: {text}", "accent"
        case "rolled":
            return f"Rolled {text} = {number}", "bold"
        case "rule":
            return f"House rule: {text}.", ""
        case "reloaded":
            return "The tables are read again.", ""
        case "forced":
            return f"Forced: {text}.", "warn"
        case "auto":
            return "Auto: ", "bold accent"
        case "won":
            return f"The fight is over: only the side '{text}' is standing.", "bold accent"
        case _:
            assert_never(told.what)
