"""Dice and percentages wherever an amount goes, and the conditions and rest that use them."""

import pytest


@pytest.fixture(autouse=True)
def fighters(gm):
    gm.do("add Teucer pc spd=90 life=200 power=30 weapons=sword", "add s x3 name=Spear as=s")


def lives(gm, *handles):
    return [gm[each]["life"] for each in handles]


def test_damage_is_rolled_once_for_a_set(gm):
    done = gm.do("damage s1-3 3d10 roll=1,2,4")
    assert (done["dice"], lives(gm, "s1", "s2", "s3")) == ([1, 2, 4], [243] * 3)
    assert "3d10 (1 2 4) = 7" in done["text"]


@pytest.mark.parametrize(
    ("healing", "life"),
    [("2d10+10 roll=3,4", 67), ("50%", 150), ("2-8 roll=4,4", 58), ("all", 200)],
)
def test_healing(gm, healing, life):
    gm.do("damage t 150", f"heal party {healing}")
    assert gm["t"]["life"] == life


def test_dice_that_come_to_less_than_nothing_do_not_heal(gm):
    gm.do("damage t 10", "damage t 1d4-3 roll=1")
    assert gm["t"]["life"] == 190


def test_a_condition_rolls_its_turns_once_and_its_damage_each_turn(gm):
    gm.do("condition t poisoned 1d4 damage=1d6 roll=2", "next roll=5")
    assert (gm["t"]["conditions"], gm["t"]["life"]) == ({"poisoned": 2}, 195)
    gm.do("next", "next", "next", "next roll=2", "next")
    assert (gm["t"]["conditions"], gm["t"]["life"]) == ({}, 193)


def test_a_condition_heals_up_to_full_life(gm):
    gm.do("damage t 8", "condition t mending heal=2d6", "next roll=6,6")
    assert gm["t"]["life"] == 200


@pytest.mark.parametrize(("against", "needed"), [(15, 65), (-10, 40)])
def test_a_condition_shields_or_exposes(gm, against, needed):
    gm.do(f"condition s1 marked against={against}", "next")
    assert [gm.do(f"odds attack {each}")["needed"] for each in ("s1", "s2")] == [needed, 50]


def test_how_many_are_added_may_be_rolled(gm):
    assert len(gm.do("add wolf x1d6 roll=4")["added"]) == 4


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("add wolf x1d4-1", "must stay from 1"),
        ("add wolf 1d6", "write x1d6"),
        ("condition t dazed 1d4-1", "must stay from 1"),
        ("heal t 150%", "from 1 to 100"),
        ("damage t 2d6 roll=7", "total=7"),
    ],
)
def test_what_could_come_out_wrong_is_refused(gm, action, cause):
    assert cause in gm.refused(action)


def test_rolled_damage_has_exact_odds(gm):
    gm.do("set s1 life-left=30", "set s2 life-left=33")
    odds = gm.do("odds damage s1-3 2d6")
    assert (odds["mean_damage"], odds["drops"]) == (7, {"s1": "1/6", "s2": "0", "s3": "0"})


def test_a_nights_rest(gm):
    gm.do("damage t,s1 100", "set t power-left=0 blows-left=1")
    gm.do("condition t dazed 3", "condition t cursed", "camp 2")
    rested = gm["t"]
    assert (rested["life"], rested["power"], rested["blows_left"]) == (140, 30, 7)
    assert (rested["conditions"], gm["s1"]["life"]) == ({"cursed": None}, 150)


def test_nobody_makes_camp_in_a_melee(gm):
    gm.do("engage t,s1")
    assert "in a melee" in gm.refused("camp")
