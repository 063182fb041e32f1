"""Moving, morale, and what is tied to a round."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from tracker.commands import params as p
from tracker.commands import suggestions
from tracker.commands.command import Param, SoFar
from tracker.commands.playing import RuleCommand
from tracker.commands.splitting import Word
from tracker.commands.workspace import Workspace
from tracker.engine import limits
from tracker.engine.rules import morale, movement, timing, turns
from tracker.engine.rules.referee import Referee
from tracker.engine.words import whole_number


class Way(Struct, frozen=True, omit_defaults=True):
    """Where a move goes. With nothing given, it is a full run at the nearest enemy."""

    toward: str | None = None
    feet: int | None = None
    away: bool = False


def _way(word: Word, workspace: Workspace) -> Way:
    text = word.typed.lower().replace("\N{MINUS SIGN}", "-")
    if text == "away" or (text == "back" and not workspace.names.is_whole(text)):
        return Way(away=True)
    if not (digits := text.lstrip("+-"))[:1].isdecimal():
        encounter, group = workspace.encounter, workspace.names.many(word)
        here = encounter.active.place if encounter.active else 0
        up = [each for each in group if each.standing] or group
        return Way(min(up, key=lambda each: abs(each.place - here)).handle)
    feet = whole_number(digits.removesuffix("ft").rstrip("'"), 1, limits.NUMBER, "A move's feet")
    return Way(feet=feet, away=text.startswith("-"))


def _ways(workspace: Workspace, so_far: SoFar) -> list[str]:
    return ["away", *suggestions.foes(workspace, so_far)]


def _round(word: Word, workspace: Workspace) -> int:
    number = whole_number(word.text, 1, limits.NUMBER, "A round")
    return number + workspace.encounter.round * word.text.startswith("+")


_WAY = Param(
    "word",
    "WHO|FEET|away",
    "Toward WHO; so far toward the nearest enemy, or back if negative; or a run away",
    _way,
    _ways,
    fighters=True,
)
_MOVERS = replace(p.SET, form="named", summary="Who move together, each giving up its turn")
_ROUND = Param("word", "ROUND", "The round as it begins; +2 is two from now", _round)


class Move(RuleCommand, frozen=True):
    foretold = True

    way: Annotated[Way, _WAY] = Way()
    by: Annotated[p.Handles, _MOVERS] = ()

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        who, way = referee.fighters(self.by) or [turns.active(referee.encounter)], self.way
        movers = movement.move(referee, who, referee.fighter(way.toward), way.feet, way.away)
        for fighter in movers if self.by else ():
            turns.use_up_turn(referee, fighter)


class Morale(RuleCommand, frozen=True):
    who: p.LastSet

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        morale.check(referee, referee.fighters(self.who))


class Rally(RuleCommand, frozen=True):
    foretold = True
    who: p.LastSet

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        morale.rally(referee, referee.fighters(self.who))


class Surprise(RuleCommand, frozen=True):
    foretold = True
    who: p.LastSet

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        timing.surprise(referee, referee.fighters(self.who))


class Remind(RuleCommand, frozen=True):
    foretold = True

    round: Annotated[int, _ROUND]
    text: Annotated[str, p.TEXT]

    def apply(self, referee: Referee, workspace: Workspace) -> None:
        timing.remind(referee, self.round, self.text)
