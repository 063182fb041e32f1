"""All that one screen knows: the open fight, the modes on top of it, and what it last said."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from random import Random

from msgspec.structs import asdict
from rich.color import ColorSystem

from tracker.commands.actions.fighters import SheetCommand
from tracker.commands.actions.party import WhichFight
from tracker.commands.command import Action, Result
from tracker.commands.grammar import parse, split_verb
from tracker.commands.perform import perform
from tracker.commands.table import ACTIONS
from tracker.commands.workspace import Workspace
from tracker.config import keys, themes
from tracker.engine.errors import BadFile, Forbidden, Refusal, Unsaved
from tracker.engine.model.reports import Damaged, Healed, Struck, Told
from tracker.engine.model.seat import GM, TABLE
from tracker.engine.rollers import Answers, MachineDice, Wanted
from tracker.storage import finding
from tracker.storage.fight import Fight
from tracker.tui.asking import Asking
from tracker.tui.board import Board
from tracker.tui.mode import QUIT, REPAINT, Mode
from tracker.tui.page import Page
from tracker.tui.painter import Looks
from tracker.views.lines import Line, line

FIXED_KEYS = ("j", "k", REPAINT, QUIT)
_HISTORY = 200


class Session:
    def __init__(
        self, players: bool, colours: ColorSystem | None, openers: Mapping[str, Callable[..., None]]
    ) -> None:
        self.players, self._colours, self._openers = players, colours, openers
        self.modes: list[Mode] = []
        self.said: list[Line] = []  # shown until the next key
        self.history: list[str] = []
        self.workspace_if_open: Workspace | None = None
        self.file_fault = ""  # what is wrong with the fight's file, while anything is
        self._unreadable = self._warned_of_loss = False
        self.keys = {verb: action.key for verb, action in ACTIONS.items()}
        self.theme = "16-colour" if colours == ColorSystem.STANDARD else themes.USUAL
        try:
            self.use_theme(themes.chosen_theme() or self.theme)
        except Refusal as refusal:
            self.looks = Looks(themes.usual_theme(), colours)
            self.warn(f"{refusal} The usual theme is used.")
        try:
            self.keys = keys.rebound(self.keys, FIXED_KEYS)
        except Refusal as refusal:
            self.warn(f"{refusal} The usual keys are used.")

    @property
    def workspace(self) -> Workspace:
        assert self.workspace_if_open
        return self.workspace_if_open

    def say(self, text: str, style: str = "dim") -> None:
        self.said.append(line(text, style))

    def warn(self, text: str) -> None:
        self.say(text, "bold bad")

    def key_for(self, verb: str) -> str:
        """What to press for an action; for one without a key, what to type."""
        return self.keys[verb] or self.keys["prompt"] + verb

    def use_theme(self, name: str) -> None:
        self.looks, self.theme = Looks(themes.load_theme(name), self._colours), name

    def take_up(self, fight: Fight) -> None:
        """Make this the open fight."""
        if self.workspace_if_open is None:
            self.watched = fight.path
        self.workspace_if_open = Workspace(
            fight, MachineDice(Random()), TABLE if self.players else GM
        )
        self.board = Board(self.workspace)
        self.board.follow_the_turn()
        self._set_fault(None)
        self.history = [step.action for step in fight.done[-_HISTORY:] if " " in step.action]
        if fight.journal.torn and not self.players:
            self.say(fight.torn_notice, "warn")

    def prompt(self, text: str) -> None:
        self._openers["prompt"](self, text=text)

    def begin(self, action: Action) -> None:
        """What its key does."""
        if action.at_once:
            self.run(action.verb)
        else:
            self.prompt(f"{action.verb} ")

    def open_fight(self, path: Path) -> None:
        self.check_before_leaving()
        self.take_up(Fight.open_to_play(path))

    def check_before_leaving(self) -> None:
        """Once its file is gone, this screen has the only copy of a fight. That is said once."""
        self.follow()
        if self._unreadable and not self._warned_of_loss and not self.players:
            self._warned_of_loss = True
            raise Forbidden(f"{self.board.trouble}  Or do that again, to leave without it.")

    def follow(self) -> bool:
        """Take in what others have done to the fight, and say whether there is anything new."""
        if self.workspace_if_open is None:
            return False
        if self.players and (now := finding.gone_on_in(self.watched)) != self.workspace.fight.path:
            with suppress(BadFile):
                self.take_up(Fight.open(now))
                return True
        fight, fault = self.workspace.fight, None
        version = fight.version
        try:
            fight.catch_up(wait=False)
        except BadFile as error:
            fault = error
        if fight.version == version and self._unreadable == bool(fault):
            return False
        self._set_fault(fault, unreadable=bool(fault))
        self.board.follow_the_turn()
        self.said = [line(self.board.trouble, "bold bad")] if fault else []
        return True

    def _set_fault(self, fault: BadFile | None, unreadable: bool = False) -> None:
        """A file's name, like the reason, is not for the players."""
        self.file_fault, self._unreadable = str(fault or ""), unreadable
        if fault is None:
            self.board.trouble, self._warned_of_loss = "", False
        elif self.players:
            self.board.trouble = "The fight's file cannot be followed."
        else:
            way_out = f"To carry on in another file, type  {self.key_for('saveas')} NAME"
            self.board.trouble = f"{fault} {way_out}"

    def run(
        self, text: str | SheetCommand, origin: Mode | None = None, answers: Answers | None = None
    ) -> None:
        """Carry out a line. The mode that it was typed in is closed once it has been."""
        action, _ = split_verb(str(text), ACTIONS)
        if action.on_screen:
            self._openers[action.verb](self, **asdict(parse(str(text), ACTIONS, self.workspace)))
            self._ran(str(text), origin)
            return
        answers = answers or Answers()
        try:
            result = self._perform(text, answers)
        except Wanted as wanted:
            self.modes.append(Asking(self, text, origin, answers, wanted))
            return
        except WhichFight as which:
            self._ran(str(text), origin)
            self._openers["party"](self, fights=which.fights)
            return
        if self.workspace.fight is not self.board.fight:
            self.take_up(self.workspace.fight)
        elif action.command.writes:
            self._set_fault(None)
        self._ran(str(text), origin)
        self._show(result)

    def _perform(self, text: str | SheetCommand, answers: Answers) -> Result:
        try:
            return perform(self.workspace, text, answers)
        except Unsaved as fault:
            self._set_fault(fault, self._unreadable)
            raise Unsaved(f"Not done. {self.board.trouble}") from None
        finally:
            self.board.follow_the_turn()

    def _ran(self, text: str, origin: Mode | None) -> None:
        if origin:
            self.history.append(text.strip())
            origin.close()

    def _show(self, result: Result) -> None:
        """What went into the story shows in the log, and the cursor goes to whom it touched."""
        if result.title:
            self.modes.append(Page(self, {result.title: lambda: result.lines}))
        elif result.step is None:
            self.said += result.lines
        elif handle := _touched(result):
            self.board.order.go_to(self.workspace.fight.encounter.everyone[handle])
        self.said += (line(warning, "warn") for warning in result.warnings)


def _touched(result: Result) -> str | None:
    assert result.step
    story = result.step.story
    if any(isinstance(report, Told) and report.what in ("turn", "auto") for report in story):
        return None
    for report in story:
        match report:
            case Struck(wound=wound, roll=roll):
                return wound.who if wound else roll.target
            case Damaged(wound):
                return wound.who
            case Healed(who) | Told("added" | "edited" | "condition", (who, *_)):
                return who
    return None
