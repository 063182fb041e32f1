"""The players' screen."""

import re

import pytest

from tests.screen.conftest import Screen


@pytest.fixture
def watch(screen, gm):
    return Screen(gm.path, size=(120, 40), players=True)


def test_secrets_and_the_foes_numbers_appear_nowhere(watch, gm):
    for action in (
        "add Sicarius hidden as=zq spd=79 cou=80 squad=Cabal", "note the bridge burns",
        "damage o1 123", "next", "attack l by=zq force roll=90,50", "condition zq dazed 2",
        "attack o2 by=m force roll=97", "heal o1 46", "set o3 life=654", "undo", *["next"] * 8,
    ):  # fmt: skip
        gm.do(action)
        assert not re.search("Sicarius|zq|Cabal|bridge|900|123|777|823|654", watch.follow()), action
    assert "Orc 1" in watch.text


def test_hiding_and_revealing_show_at_once(watch, gm):
    assert "Xerxes" in watch.text
    gm.do("hide x")
    assert "Xerxes" not in watch.follow()
    gm.do("reveal x")
    assert "Xerxes" in watch.follow()


def test_no_key_changes_the_fight_or_opens_anything(watch, gm):
    before, text = gm.path.read_bytes(), watch.text
    assert watch.type("".join(map(chr, range(32, 127))).replace("q", "") + "\r") == text
    assert gm.path.read_bytes() == before
    watch.type("q")
    assert watch.router.finished


def test_a_lost_file_is_not_named_to_the_players(watch, gm):
    gm.path.unlink()
    assert "cannot be followed" in watch.follow()
    assert "saveas" not in watch.text
    watch.type("\x11")
    assert watch.router.finished


@pytest.mark.parametrize("keys", [":saveas spare\r", "orspare\rq"], ids=["saveas", "rename"])
def test_the_players_follow_the_fight_into_another_file(watch, screen, keys):
    screen.type(keys + "dm 77\r")
    assert "for 77" in watch.follow()
    assert "spare" not in watch.text


def test_a_players_seat_shows_handles_and_only_that_players_own_sheet(screen, gm):
    seat = Screen(gm.path, players="l")
    assert "╭─ l Livia" in seat.text
    assert "longbow" in seat.text
    assert "o1 Orc 1" in seat.row("Orc 1")
    assert "╭─ l Livia" in seat.type("\x1b[F")
    assert not re.search("sword|axe|900", seat.text)
