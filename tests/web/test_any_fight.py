"""Whatever becomes of a fight, each page can be drawn, and what it offers can be done."""

from random import Random

import pytest

from tests.rules.test_any_sequence import COMING_AND_GOING, IN_TURN, random_play
from tracker.commands.players import menu
from tracker.engine.model.seat import TABLE, Seat
from tracker.web.served import ServedFight, ServedSeat

IN_THE_OPEN = [
    *(each for each in IN_TURN + COMING_AND_GOING if not each.startswith(("hide", "rule", "auto"))),
    "set party spells=fireball,bless items=potion:2,oil:1",
    "set party spells=fire-bolt,ward items=potion:2,naphtha:1,rope:1 power=90",
    "disarm {set}",
    "set m note=doomed",
    "rule missile d20",
    "undo",
]


def tap_something(seat, random):
    """Go through one button's form as a player might. Gives the outlook shown, and the result."""
    button = random.choice(menu.buttons(seat.workspace))
    if not button.opens_form:
        return "", seat.act(button.verb, seat.stamp())
    form = menu.form_for(seat.workspace, button.verb, [])
    words = [random.choice(each.options).word for each in form.choices]
    assert seat.form(button.verb, words)
    changed = menu.form_for(seat.workspace, button.verb, words)
    form = changed if changed.confirm else form
    return form.outlook, seat.act(" ".join([form.verb, *form.taken]), seat.stamp())


@pytest.mark.parametrize("seed", range(5))
def test_what_a_page_offers_is_done_and_needs_what_it_said(gm, seed):
    random, seats, taps = Random(seed), [], 0
    for workspace in random_play(gm.path, seed, IN_THE_OPEN, 120):
        if not seats:
            served = ServedFight(workspace.fight)
            seats = [
                ServedSeat(served, each)
                for each in (TABLE, Seat("player", "m"), Seat("player", "t"))
            ]
        for seat in seats:
            assert "doomed" not in "".join(seat.lines())
            if menu.buttons(seat.workspace):
                outlook, result = tap_something(seat, random)
                taps += 1
                if result.data.get("needed") is not None:
                    assert f"needs {result.data['needed']} " in outlook
    assert taps
