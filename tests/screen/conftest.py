import time
from functools import partial
from random import Random

import pytest
from rich.cells import cell_len
from rich.color import ColorSystem

from tracker.engine.words import printable
from tracker.storage.fight import Fight
from tracker.tui.keyboard import Keyboard
from tracker.tui.router import Router

SKIRMISH = (
    "add Marcus pc as=m spd=80 cou=80 power=40 weapons=sword,dagger",
    "add Livia pc as=l spd=70 weapons=longbow range=40",
    'add "orc" x3 name=Orc as=o life=900 weapons=axe',
    "add Xerxes as=x spd=20 life=900",
    "next",
)


class Screen:
    """The screen in this process. Each frame that is looked at is checked for its shape."""

    def __init__(self, path, size=(80, 24), players=False, colours=ColorSystem.TRUECOLOR):
        self.router = Router(path and Fight.open_to_play(path), players, colours)
        self.session, self.size = self.router.session, size

    def type(self, keys):
        """Send one packet, as a terminal would; the text once all work between keys is done."""
        self.send(keys)
        deadline = time.monotonic() + 60
        while (pause := self.router.work_due()) is not None:
            assert time.monotonic() < deadline, "its work never ends"
            time.sleep(pause)
            self.router.work(idle=True)
        return self.text

    def send(self, keys):
        keyboard = Keyboard()
        self.router.press(keyboard.read(keys.encode()) + keyboard.give_up())

    @property
    def rows(self):
        if self.router.finished:
            return []
        width, height = self.size
        frame = self.router.frame(width, height)
        assert [sum(cell_len(text) for text, _ in row) for row in frame] == [width] * height
        rows = ["".join(text for text, _ in row) for row in frame]
        assert all(printable(row) == row for row in rows)
        return rows

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def foot(self):
        """What is below the panes, as one line."""
        return " ".join(self.text.rpartition("╯")[2].split())

    @property
    def typed(self):
        """What stands at the prompt."""
        return self.rows[-2].partition("› ")[2].strip()

    def row(self, name):
        """A fighter's row in the order."""
        cells = (row.split("│")[1] for row in self.rows if row.startswith("│"))
        return next(cell for cell in cells if name in cell)

    def follow(self):
        self.session.follow()
        return self.text


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("tracker.tui.session.Random", partial(Random, 1))


@pytest.fixture
def screen(gm):
    """Round 1 of a skirmish, at Marcus's turn."""
    gm.do(*SKIRMISH)
    return Screen(gm.path)


def actions(gm):
    """The actions that stand in the file."""
    return [step.action for step in Fight.open(gm.path).done]
