"""The key B."""

import pytest

from tests.analysis.test_workers import children
from tests.links.conftest import wait_until
from tests.screen.conftest import Screen, actions
from tests.terminal import DOWN, ESC
from tracker.analysis import sizes

HEROES = "game bx", "add Hero x2 pc class=fighter level=2 hp=9 ac=4 weapons=sword"
HOME = "\x1b[H"


@pytest.fixture(autouse=True)
def _small_budget(monkeypatch):
    monkeypatch.setattr(sizes, "_BUDGET", 50)


def test_enter_takes_the_count_at_the_cursor_as_one_action(gm):
    gm.do(*HEROES, "add orc x9 hd=1 ac=6 damage=1d6")
    screen, before = Screen(gm.path), actions(gm)
    assert "0 fights so far" in screen.send("B")
    text = screen.type("")
    assert "orc: how many" in text and "The party wins" in text and "seed" in text
    assert "make it 2" in screen.type(HOME + DOWN) and "▶    2" in screen.text
    screen.type("\r")
    assert actions(gm) == [*before, "resize orc 2"] and not children()
    screen.type("u")
    assert actions(gm) == before


def test_with_several_squads_it_asks_which_and_closing_ends_the_workers(gm):
    gm.do("add Marcus pc life=90000", "add orc x2", "add imp x2")
    screen, before = Screen(gm.path), gm.path.read_bytes()
    assert "2 fighting here" in screen.type("B")
    assert "Wolf: how many" in screen.send("wolf\r")
    wait_until(children)
    screen.type(ESC)
    assert not children() and gm.path.read_bytes() == before


def test_enter_before_any_row_takes_nothing(gm):
    gm.do(*HEROES, "add orc x2")
    assert "no count to take yet" in Screen(gm.path).send("B\r")
