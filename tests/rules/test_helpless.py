"""One who loses its turns can do nothing else either."""

import pytest

CAST = "add Marcus pc spd=60 life=9000", "add orc as=o spd=100 weapons=axe,shortbow"


@pytest.mark.parametrize(
    "condition", ["sleeping", "paralysed", "stunned 9", "asleep", "paralyzed", "sleep", "hex skip"]
)
def test_the_helpless_do_nothing_in_auto(gm, condition):
    gm.do(*CAST, f"condition o {condition}")
    assert [gm.do("auto")["attacks"] for _ in range(3)] == [[]] * 3


@pytest.mark.parametrize(
    ("before", "action"),
    [
        ([], "attack o by=m avoid"), ([], "attack m by=o"), ([], "shoot m by=o"),
        (["next"], "attack m"), (["next", "attack m roll=1"], "attack m"), (["next"], "wait"),
        (["next"], "rest"), (["next", "wait"], "resume o"), (["next", "wait"], "resume"),
    ],
)  # fmt: skip
def test_the_helpless_cannot_act_in_or_out_of_turn(gm, before, action):
    gm.do(*CAST, *before, "condition o sleeping")
    assert "sleeping" in gm.refused(action)


def test_one_who_always_avoids_does_not_in_its_sleep(gm):
    gm.do(*CAST, "set m avoids=always cmf=20", "condition m sleeping")
    assert {each["needed"] for each in gm.do("auto")["attacks"]} == {50}


def test_one_next_passes_one_round_at_most(gm):
    gm.do(*CAST, "condition all sleeping 999")
    for round_ in 1, 2:
        passed = gm.do("next")
        assert (passed["round"], passed["active"]) == (round_, None)
        assert passed["text"].endswith("Nobody could act this round.")
    assert gm.do("cure m sleeping", "next")["active"] == "m"


def test_auto_stops_at_the_rounds_end_while_every_player_sleeps(gm):
    gm.do(*CAST, "rule kill-00 off", "condition m sleeping")
    assert gm.do("auto")["round"] == 2


def test_a_forecast_of_sleepers_ends(gm):
    gm.do(*CAST, "condition all sleeping")
    assert '"undecided": 1.0' in gm.run("forecast", "-n", 2, "--json")
