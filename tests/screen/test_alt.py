"""Alt with a letter, which a terminal sends as Esc and then the letter."""

import pytest

from tests.screen.conftest import actions
from tests.terminal import ESC


@pytest.mark.parametrize("key", ["u", "d", "x", " ", ".", "\r"])
def test_it_neither_acts_nor_loses_what_was_typed(screen, gm, key):
    before = actions(gm)
    assert "press Esc by itself" in screen.type(f"nthe bridge is{ESC}{key}o1 5\r")
    assert (screen.typed, actions(gm)) == ("note the bridge is", before)


def test_alt_d_deletes_the_next_word(screen):
    screen.type(f"nthe old bridge{ESC}b{ESC}b{ESC}dnew")
    assert screen.typed == "note the new bridge"


def test_it_does_not_close_a_form(screen, gm):
    screen.type(f"NBrutus{ESC}u")
    assert (screen.typed, actions(gm)[-1]) == ("Brutus", "next")


def test_with_nothing_typed_they_are_two_keys(screen, gm):
    screen.type(f"a{ESC}nhello\r")
    assert actions(gm)[-1] == "note hello"


@pytest.mark.parametrize("key", "/p")
def test_it_does_not_close_a_search(screen, gm, key):
    screen.type(f"{key}orc{ESC}u")
    assert (screen.typed, actions(gm)[-1]) == ("orc", "next")
