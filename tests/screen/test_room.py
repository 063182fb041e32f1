"""Room on the screen goes to what matters, and the screen explains itself."""

import re

import pytest

from tests.screen.conftest import Screen, actions
from tests.screen.test_mouse import click

SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 40)])
MAIMED = "damage o1 60 at=right-foot", "condition o1 bleeding 4", "condition o1 dazed 3"


def log_height(screen):
    return len(screen.text.partition("╭─ Log")[2].partition("╰")[0].splitlines()) - 1


def sheet(screen):
    return "\n".join(row.partition("││")[2] for row in screen.rows)


@SIZES
def test_melees_take_no_line_until_there_is_one_and_then_only_one(screen, size):
    screen.size = size
    before = log_height(screen)
    assert "Melees" not in screen.text
    assert "Melees  A m × o1   B l × o2 " in screen.type("em,o1\rel,o2\r")
    assert log_height(screen) == before - 1


def test_of_too_many_melees_the_active_fighters_is_shown_and_the_rest_are_counted(gm):
    gm.do("add A x30 as=a pc", "add B x30 as=b", "set b20 spd=99")
    gm.do(*(f"engage a{n},b{n}" for n in range(1, 31)), "next")
    screen = Screen(gm.path)
    (line,) = (row for row in screen.rows if "Melees" in row)
    assert "Melees  T a20 × b20" in line
    assert line.count("×") + int(re.search(r"and (\d+) more", line)[1]) == 30


def test_a_short_order_leaves_a_tall_window_to_the_log(screen):
    screen.size = 120, 40
    assert log_height(screen) >= 17


def test_notes_that_do_not_fit_take_a_spare_line_which_can_be_clicked(screen, gm):
    gm.do(*MAIMED)
    assert "bleeding 4, dazed 3, lame, ✗ R foot" in screen.follow()
    assert "╭─ o1 Orc 1" in click(screen, "bleeding")
    assert "╭─ o2 Orc 2" in click(screen, "Orc 2")


@pytest.mark.parametrize(("more", "shown"), [([], "✗foot"), (["damage l 60 at=left-hand"], "✗×2")])
def test_in_a_full_order_a_useless_part_is_never_behind_the_plus(screen, gm, more, shown):
    gm.do(*(f'add "Standard-bearer {n}" as=f{n} spd=10' for n in range(20)))
    gm.do(*(each.replace("o1", "l") for each in MAIMED), *more)
    screen.follow()
    assert shown in screen.row("Livia")


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40)])
def test_the_body_makes_room_for_useless_parts_conditions_and_weapons(screen, gm, size):
    useless = "left-hand", "left-toe-1", "right-toe-1", "left-thumb"
    gm.do(*MAIMED, *(f"damage o1 60 at={part}" for part in useless), "damage o1 5 at=torso")
    screen.size = size
    screen.follow()
    screen.type("jj")
    assert len(re.findall(r"✗ (?:L|R|left|right) ", sheet(screen))) == 5
    assert all(word in sheet(screen) for word in ("bleeding", "dazed", "axe"))


def test_the_dead_and_the_fled_share_the_last_row(screen, gm):
    gm.do("kill o1", "out o2", "damage x 890")
    screen.follow()
    order = [row.split("│")[1] for row in screen.rows if "││" in row]
    assert "unconscious" in order[3]
    assert order[4].strip() == "▸1 dead, 1 out: Orc 1; Orc 2"
    assert "╭─ Dead or out" in screen.type("\x1b[F")
    screen.type("\r")
    assert "dead" in screen.row("o1 Orc 1")
    assert "1 dead, 1 out" in screen.type("z")
    assert "▸1 dead: Orc 1" in screen.type(":back o2\r")
    assert "▸" not in screen.type("uuuu")


def test_one_who_is_struck_dead_keeps_its_row_until_the_turn_passes(screen):
    screen.type("ao1 roll=100\r")
    assert "dead" in screen.row("o1 Orc 1")
    assert "o1 Orc 1" not in screen.type(" ")


def test_a_squad_with_nobody_left_has_no_row(screen):
    screen.type("Z:kill o1\r")
    assert "2/3" in screen.row("▸Orc")
    assert "▸Orc" not in screen.type(":kill o2-3\r")


def test_the_players_see_the_dead_in_one_row_too(screen, gm):
    gm.do("kill o1-2")
    assert "▸2 dead: Orc 1, Orc 2" in Screen(gm.path, players=True).text


@pytest.mark.parametrize("key", " A")
def test_passing_the_turn_says_that_a_second_blow_was_given_up(screen, gm, key):
    assert "1 more blow: a Enter attacks o1 again" in screen.type("ao1 roll=2\r")
    screen.type(key)
    assert "Marcus had 1 more blow to strike. u goes back." in screen.foot
    assert gm.show()["active"] == "l"
    assert "Marcus: blow 2 of 2" in screen.type("u")


@pytest.mark.parametrize(
    "keys", ["", "ao1 roll=2\ra roll=2\r", "ao1 roll=2\r:kill foes\r"], ids=["none", "both", "won"]
)
def test_it_says_nothing_where_no_blow_was_lost_by_mistake(screen, gm, keys):
    assert "more blow" not in screen.type(keys + " ")
    assert actions(gm)[-1] == "next"


@SIZES
def test_each_column_is_named_above_its_figures(screen, size):
    screen.size = size
    screen.type("em,o1\r")
    heads, marcus = screen.rows[1:3]
    assert heads.index("First Strike") == marcus.index("160")
    assert heads.index("life") == marcus.index("━")
    assert heads.index("blows") <= marcus.index("●") < heads.index("melee") == marcus.index("A")
    assert "● a blow left" in screen.text
    assert "to avoid" in sheet(screen)
    assert "to hit" in sheet(screen)


def test_the_help_explains_every_short_word(screen):
    text = screen.type("?\t") + screen.type(" ")
    assert all(re.search(rf"{mark} +\w", text) for mark in ("THN", "CMF", "● ○", "▒50%"))
