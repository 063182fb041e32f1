"""The same keys do the same things in every game, and what is new takes few."""

import pytest

from tests.old_school.test_words import begun
from tests.screen.conftest import Screen, actions, screens  # noqa: F401 (it closes each Screen)
from tracker import games


@pytest.mark.parametrize("game", games.NAMES)
def test_a_round_takes_the_same_keys(gm, game):
    before = len(begun(gm, game).fight.done)
    Screen(gm.path).type("ao1\r so2\rdo3 2\rho3 1\rco4 prone\r A")
    verbs = [each.split()[0] for each in actions(gm)[before:]]
    assert verbs == ["attack", "next", "shoot", "damage", "heal", "condition", "next", "auto"]


def test_stepping_in_saving_and_binding(gm):
    begun(gm, "adnd")
    screen = Screen(gm.path)
    assert "Liv" in screen.type("W\r").splitlines()[0].partition(":")[0]
    assert "against breath" in screen.type("Vorc br\r")
    screen.type("dm 52\r")
    assert "dying" in screen.row("Marcus") and "b bind" in screen.type("\x1b")
    screen.type("bm\r")
    assert "unconscious" in screen.row("Marcus")
