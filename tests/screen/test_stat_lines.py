from pathlib import Path

from tests.old_school.test_lists import BESTIARY
from tests.screen.conftest import Screen
from tests.screen.test_prompt import pasted


def test_a_wrapped_stat_line_is_previewed_and_added(gm):
    gm.do("game adnd")
    screen = Screen(gm.path)
    shown = screen.type(
        "+" + pasted('Newts (3): AC 7; MV 9"; HD 1-1; hp 4,\r3, 2; #AT 1; D 1-\r6\r')
    )
    assert "Newt ×3 ac=7 move=9 hd=1-1 hp=4,3,2 damage=1d6" in shown
    screen.type("\r")
    assert [each["life"] for each in gm.show()["fighters"].values()] == [4, 3, 2]


def test_a_bestiary_is_offered_to_the_library(gm):
    gm.do("game bx")
    Path("all.csv").write_text(BESTIARY)
    screen = Screen(gm.path)
    assert "49 kinds of monster" in screen.type(":import all.csv\r")
    assert "49 more fighters" in screen.type("\r")
    assert gm.show()["fighters"] == {}
