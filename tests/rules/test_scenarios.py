"""The kinds of fault that users of other trackers report. Each `gm.do` is also a restart."""

import pytest

from tests.conftest import GM
from tests.rules.test_turns import ABC, turns


@pytest.mark.parametrize(
    ("removed", "turn", "following"),
    [("a", (1, "b"), "1c 2b 2c"), ("b", (1, "c"), "2a 2c 3a"), ("c", (2, "a"), "2b 3a 3b")],
)
def test_removing_the_active_fighter_passes_the_turn_on(gm, removed, turn, following):
    result = gm.do(*ABC, *["next"] * ("abc".index(removed) + 1), f"remove {removed}")
    assert (result["round"], result["active"]) == turn
    assert turns(gm, 3) == following


def test_removing_the_only_fighter_leaves_nobody_active(gm):
    assert gm.do("add A", "next", "remove a")["active"] is None
    gm.refused("next")
    assert gm.do("add B", "next")["active"] == "b"


def test_the_dead_do_not_hold_up_the_order(gm):
    gm.do(*ABC, "next", "next", "next", "kill a")
    assert turns(gm, 1) == "2b"
    gm.do("kill b,c")
    assert "Nobody is standing" in gm.refused("next")


def test_a_group_outlives_its_first_member(gm):
    gm.do("add M pc", "add orc x3 as=o spd=60", "engage orc,m", "kill o1", "damage orc 5")
    assert turns(gm, 3) == "1o2 1o3 1m"
    assert gm.show()["melees"] == [["m", "o2", "o3"]]
    assert gm["o3"]["life"] == 255


def test_ties_neither_share_a_turn_nor_shuffle(gm):
    gm.do("add orc x6 as=o")
    for round_ in 1, 2, 3:
        assert turns(gm, 6).split() == [f"{round_}o{number}" for number in range(1, 7)]


def test_a_swap_holds(gm):
    gm.do("add A", "add B", "swap a b", "add C", "set a str=70", "reload")
    assert gm.show()["order"] == ["b", "a", "c"]


@pytest.mark.parametrize(("bearer", "ends_after"), [("a", 3), ("b", 4), ("c", 2)])
def test_a_timer_follows_its_bearer_and_not_the_round(gm, bearer, ends_after):
    gm.do(*ABC, "next", "next", f"condition {bearer} dazed 1", *["next"] * (ends_after - 1))
    assert (gm.show()["active"], gm[bearer]["conditions"]) == (bearer, {"dazed": 1})
    gm.do("next")
    assert gm[bearer]["conditions"] == {}


@pytest.mark.parametrize(
    ("spent", "following"),
    [("a", "1c 2b 2c 3b 3c 4a"), ("b", "1c 2a 2c 3a 3c 4a 4b"), ("c", "2a 2b 3a 3b 3c")],
)
def test_rest_is_two_turns_wherever_the_fighter_stands(gm, spent, following):
    gm.do(*ABC, f"set {spent} blows=1", "next", "next")
    gm.do("attack a by=c roll=1" if spent == "c" else "attack a avoid roll=1")
    assert turns(gm, len(following.split())) == following


def test_a_label_is_never_reused(gm):
    gm.do("add orc x3 as=o", "remove o2")
    assert gm.do("add orc")["added"] == ["o4"]


def test_removing_a_whole_side_can_be_undone(gm):
    gm.do(*ABC, "next", "attack b", "next")
    before = gm.show()
    gm.do("remove foes")
    gm.do("undo")
    assert gm.show() == before


def test_opening_one_fight_leaves_another_as_it_was(gm):
    gm.do(*ABC, "next", "attack b")
    before = gm.show()
    GM("second.fight").do(*ABC, "next", "next", "kill a")
    assert gm.show() == before


def test_a_new_fight_remembers_the_party(gm):
    GM("last.fight").do(
        "add M pc power=40", "add O", "attack o by=m power=30", "damage m 61 at=left-hand"
    )
    gm.do("party")
    kept = [gm["m"][each] for each in ("life", "wounds", "disabled", "power")]
    assert kept == [189, {"left-hand": 61}, ["left-hand"], 10]


def test_loading_does_not_roll_again(gm):
    gm.configure("library/troll.toml", '[Troll]\nstr = "10d10+50"')
    gm.do("add troll")
    before = gm["t"]
    assert before["life"] >= 260
    gm.configure("library/troll.toml", "[Troll]\nstr = 1")
    gm.do("next", seed=2)
    assert gm["t"] == before


def test_damage_needs_no_location(gm):
    gm.do("add A armour=plate-cuirass", "add B", "damage a,b 12")
    assert [(gm[each]["life"], gm[each]["wounds"]) for each in "ab"] == [(238, {})] * 2


def test_only_the_named_target_is_hurt(gm):
    gm.do("add M pc spd=60", "add orc x3 as=o", "next")
    assert "o1 (orc 1), o2 (orc 2), o3 (orc 3)" in gm.refused("attack orc")
    gm.do("attack o2 roll=60")
    assert [each for each, state in gm.show()["fighters"].items() if state["wounds"]] == ["o2"]


def test_area_damage_is_one_action_and_one_undo(gm):
    gm.do("add orc x6 as=o", "damage o1-6 20")
    assert {each["life"] for each in gm.show()["fighters"].values()} == {230}
    gm.do("undo")
    assert {each["life"] for each in gm.show()["fighters"].values()} == {250}


def test_regrouping_leaves_each_in_at_most_one_melee(gm):
    gm.do("add p x2 as=p pc", "add o x3 as=o", "engage p1,o1", "engage p2,o2", "engage o1,o2")
    gm.do("leave p1", "engage p1,o3", "engage p1,o1", "kill p2")
    assert gm.show()["melees"] == [["p1", "o1", "o2", "o3"]]


@pytest.mark.parametrize(
    ("typo", "named"),
    [
        ("damage o1 1x", "'1x'"),
        ("damage o1 -5", "'-5'"),
        ("attack", "turn"),
        ("add orc x0", "'x0'"),
        ('add "Red Orc', "quote"),
    ],
)
def test_a_typo_names_the_word_at_fault(gm, typo, named):
    gm.do("add orc x2 as=o")
    assert named in gm.refused(typo)
