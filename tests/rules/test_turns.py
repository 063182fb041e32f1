"""Initiative, endurance and conditions: all that is counted in turns."""

import json

import pytest

ABC = "add A spd=70 side=party", "add B spd=60", "add C"


def turns(gm, count):
    """The next so many turns, each as its round and its handle."""
    lines = gm.run("do", "--json", *["next"] * count).splitlines()
    return " ".join("{round}{active}".format(**json.loads(line)) for line in lines)


def test_the_order_is_by_first_strike_then_speed_then_arrival(gm):
    gm.do("add A", "add B spd=60 cou=40", "add C", "add D cou=51")
    state = gm.show()
    assert (state["order"], state["round"], state["active"]) == (list("dbac"), 0, None)
    assert turns(gm, 5) == "1d 1b 1a 1c 2d"


@pytest.mark.parametrize(
    ("change", "following"),
    [
        ("add D spd=99", "1c 2d 2a"),
        ("add D spd=55", "1d 1c 2a"),
        ("set a spd=1", "1c 2b 2c"),
        ("set c spd=99", "1c 2c 2a"),
        ("set b spd=1", "1c 2a 2c"),
        ("swap a c", "1c 2c 2b"),
        ("damage c 230", "2a 2b 3a"),
        ("out c", "2a 2b 3a"),
        ("kill b", "1c 2a 2c"),
    ],
)
def test_no_change_mid_round_gives_a_second_turn_or_takes_one(gm, change, following):
    gm.do(*ABC, "next", "next", change)
    assert turns(gm, 3) == following


def test_one_who_is_brought_back_takes_its_place_like_a_newcomer(gm):
    gm.do(*ABC, "out a,c", "next")
    assert (gm.show()["order"], gm["a"]["out"]) == (["b"], True)
    gm.do("back a,c")
    assert turns(gm, 2) == "1c 2a"


def test_the_turn_of_the_unconscious_passes_with_its_timers(gm):
    gm.do(*ABC, "condition b dazed 2", "damage b 240", "next")
    assert "unconscious" in gm.do("next")["text"]
    assert gm["b"]["conditions"] == {"dazed": 1}


def test_one_who_waits_comes_in_after_any_turn(gm):
    assert gm.do(*ABC, "condition a dazed 1", "next", "wait")["active"] == "b"
    assert gm.do("resume a")["active"] == "a"
    assert gm["a"]["conditions"] == {"dazed": 1}
    assert turns(gm, 2) == "1c 2a"
    assert gm["a"]["conditions"] == {}


def test_a_turn_still_held_at_the_rounds_end_is_lost(gm):
    gm.do(*ABC, "condition a dazed 2", "next", "wait")
    assert turns(gm, 3) == "1c 2a 2b"
    assert gm["a"]["conditions"] == {}
    assert "not waiting" in gm.refused("resume a")


@pytest.mark.parametrize("verb", ["wait", "rest"])
def test_one_who_has_struck_can_neither_wait_nor_rest(gm, verb):
    gm.do(*ABC, "next", "attack b roll=1")
    assert "has struck" in gm.refused(verb)


@pytest.mark.parametrize(("speed", "blows"), [(74, 1), (75, 2), (100, 3)])
def test_free_blows_cost_nothing_and_outlast_the_pool(gm, speed, blows):
    gm.do(f"add A pc spd={speed} blows=2", "add B", "next", *["attack b roll=1"] * blows)
    assert gm["a"]["blows_left"] == 1
    assert "no blows left" in gm.refused("attack b")
    gm.do("next", "next", *["attack b roll=1"] * blows)
    assert (gm["a"]["blows_left"], gm["a"]["rest_left"]) == (0, 2)


def test_the_spent_rest_two_turns_and_can_neither_attack_nor_avoid(gm):
    gm.do("add A pc spd=60 blows=1", "add B", "next", "attack b roll=1")
    assert turns(gm, 2) == "1b 2b"
    assert "rest" in gm.refused("attack a avoid")
    assert "rest" in gm.refused("attack b by=a")
    assert turns(gm, 1) == "3b"
    assert (gm["a"]["blows_left"], gm["a"]["rest_left"]) == (1, 0)
    assert turns(gm, 1) == "4a"


def test_avoiding_and_striking_out_of_turn_cost_one_and_leave_the_turn(gm):
    gm.do(*ABC, "next", "attack b avoid roll=1", "attack a by=b roll=1")
    assert gm["b"]["blows_left"] == 5
    assert gm.do("next", "attack a roll=1")["by"] == "b"


def test_one_who_dies_avoiding_is_not_told_to_rest(gm):
    assert "rest" not in gm.do("add A pc", "add B blows=1", "attack b by=a avoid roll=00")["text"]


def test_a_chosen_rest_is_the_first_of_the_two(gm):
    assert gm.do(*ABC, "set a blows-left=3", "next", "rest")["active"] == "b"
    assert "rest" in gm.refused("attack b by=a")
    assert turns(gm, 4) == "1c 2b 2c 3a"
    assert gm["a"]["blows_left"] == 7


def test_a_condition_hinders_until_cured(gm):
    gm.do(*ABC, "condition a dazed thn=10", "condition a moonstruck thn=-3", *["next"] * 7)
    assert gm.do("attack b roll=1")["needed"] == 57
    assert gm.do("cure a dazed", "attack b by=a force roll=1")["needed"] == 47


def test_a_condition_does_its_damage_once_for_each_turn(gm):
    gm.do(*ABC, "set b armour=mail-shirt", "condition b poisoned 2 damage=7", "next")
    assert gm["b"]["life"] == 260
    gm.do("next")
    assert gm["b"]["life"] == 253
    gm.do("wait", "resume b", *["next"] * 9)
    assert (gm["b"]["life"], gm["b"]["wounds"], gm["b"]["conditions"]) == (246, {}, {})


def test_a_condition_that_fells_its_bearer_passes_the_turn(gm):
    gm.do(*ABC, "condition b burning damage=250")
    assert turns(gm, 4) == "1a 1c 2a 2c"
    assert gm["b"]["status"] == "dead"


def test_a_condition_that_skips_takes_so_many_turns(gm):
    gm.do(*ABC, "condition b stunned 2 skip")
    assert turns(gm, 6) == "1a 1c 2a 2c 3a 3b"
