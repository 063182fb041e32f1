"""Clicks and the wheel."""

import pytest

from tests.screen.conftest import Screen, actions

BELOW_THE_TOP, HINTS = slice(1, None), slice(-1, None)


def click(screen, text, within=BELOW_THE_TOP, right=0):
    x, y = screen.place_of(text, within)
    return screen.run(screen.pilot.mouse_down(offset=(x + right, y)))


def wheel(screen, over, turns):
    """Down, or with negative turns up."""
    x, y = screen.place_of(over)
    return screen.type(f"\x1b[<{64 + (turns > 0)};{x + 1};{y + 2}M" * abs(turns))


@pytest.fixture
def crowd(gm):
    gm.do(*(f"add F{n} as=f{n} spd={99 - n} side={'ab'[n % 2]}" for n in range(40)), "next")
    return Screen(gm.path)


def test_a_click_on_a_row_shows_its_sheet_and_changes_nothing(screen, gm):
    assert "╭─ o2 Orc 2" in click(screen, "Orc 2")
    assert "╭─ o3 Orc 3" in screen.type("j")
    assert actions(gm)[-1] == "next"


def test_a_second_click_opens_a_folded_squad(screen):
    screen.type("Z")
    click(screen, "▸")
    assert "3/3" in screen.row("Orc")
    click(screen, "▸")
    assert "3/3" not in screen.row("Orc")


def test_a_click_on_a_hint_presses_its_key(screen, gm):
    click(screen, "next", HINTS)
    assert gm.show()["active"] == "l"
    click(screen, "damage", HINTS)
    click(screen, "o2", HINTS)
    assert screen.typed == "damage o2"
    screen.type("7")
    click(screen, "do it", HINTS)
    assert actions(gm)[-1] == "damage o2 7"


def test_clicks_pick_the_target_and_the_part_of_the_body(screen, gm):
    screen.type("a")
    click(screen, "Orc 1")
    assert "needs" in screen.foot
    click(screen, "▄█▄", right=1)
    assert screen.typed == "attack o1 at=head"
    click(screen, "Xerxes")
    click(screen, "▄█ █▄", right=1)
    assert screen.typed == "attack x at=right-foot"
    screen.type("\r")
    assert actions(gm)[-1] == "attack x at=right-foot"


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        ("aavoid with=dagger", "attack o2 avoid with=dagger"),
        ('apower=5 "Orc 1"', "attack o2 power=5"),
        ("d12", "damage o2 12"),
        ("nabout", "note about"),
        (":", ""),
        (":zzz", "zzz"),
    ],
)
def test_a_click_on_a_fighter_keeps_the_rest_of_the_line(screen, keys, typed):
    screen.type(keys)
    assert "╭─ o2 Orc 2" in click(screen, "Orc 2")
    assert screen.typed == typed


@pytest.mark.parametrize("keys", ["nabout", ":zzz", ":"])
def test_a_click_on_the_body_does_nothing_to_an_action_with_no_aim(screen, keys):
    before = screen.type(keys)
    assert click(screen, "▄█▄", right=1) == before


def test_a_folded_squad_is_a_target_for_many_and_opens_for_one(screen):
    screen.type("Zd")
    click(screen, "▸")
    assert screen.typed == "damage Orc"
    screen.type("\x03a")
    click(screen, "▸")
    click(screen, "Orc 3")
    assert screen.typed == "attack o3"


def test_the_wheel_scrolls_the_order_and_keeps_the_active_one_in_view(crowd):
    assert " f20 " not in crowd.text
    wheel(crowd, "First Strike", 5)
    assert " f20 " in crowd.text
    assert "▶" in crowd.row(" f0 ")
    crowd.type("a")
    click(crowd, "F21")
    assert crowd.typed == "attack f21"
    assert " f39 " in wheel(crowd, "First Strike", 50)


def test_the_wheel_scrolls_the_log_back_until_the_next_action(screen):
    screen.type("nthe bridge burns\r" + "do2 1\r" * 12)
    assert "bridge" not in screen.text
    assert "bridge" in wheel(screen, "Log", -3)
    assert "887 left" in screen.type("do2 1\r")


def test_in_a_list_one_click_moves_the_cursor_and_another_chooses(screen):
    screen.type("L")
    wheel(screen, "Library", 20)
    assert "Amazon" not in screen.text
    click(screen, "Lion")
    assert "claws" in screen.text
    click(screen, "Lion")
    assert screen.typed == "add Lion"


def test_help_is_scrolled_and_its_tabs_are_clicked(screen):
    screen.type("?")
    assert " 7-27 of " in wheel(screen, "Keys", 2)
    assert "longbow" in click(screen, "Weapons", slice(1))


def test_a_click_goes_to_a_field_of_the_form(screen):
    screen.type("E")
    click(screen, " spd ", right=1)
    assert screen.rows[-2].startswith(" spd › 80")


def test_a_click_chooses_the_step_to_go_back_to(screen):
    screen.type("nthe bridge burns\rdo2 1\r/")
    click(screen, "bridge")
    screen.type("\r")
    assert screen.typed == "rewind 6"


def test_no_click_changes_the_fight_from_the_players_screen(screen, gm):
    before, watch = gm.path.read_bytes(), Screen(gm.path, players=True)
    text = watch.text
    clicks = (f"\x1b[<0;{x};{y}M" for x in range(1, 81, 6) for y in range(1, 24))
    assert watch.type("".join(clicks)) == text
    assert gm.path.read_bytes() == before
