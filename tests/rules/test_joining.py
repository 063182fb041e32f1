"""Squads, handles, the party from another fight, and doing a thing again."""

import pytest

from tests.conftest import GM


def test_a_pc_is_of_the_party_and_anyone_else_a_foe(gm):
    gm.do("add A pc", "add B", "add C pc side=rome")
    assert [gm[each]["side"] for each in "abc"] == ["party", "foes", "rome"]


@pytest.mark.parametrize(
    "between",
    [
        "remove o3",
        "kill orc",
        "add orc as=z",
        "set o3 squad=guard",
        "set o3 squad=",
        "set o3 name=Chief",
    ],
)
def test_a_squad_goes_on_from_its_last_number(gm, between):
    assert gm.do("add orc x3 as=o", between, "add orc x2")["added"] == ["o4", "o5"]
    assert (gm["o4"]["name"], gm["o4"]["squad"]) == ("orc 4", "orc")


def test_handles_are_short_and_never_shared(gm):
    gm.do("add Marcus", "add Mira", "add Marcus", "add orc x2", "add ogre x2", "add 龍")
    handles = gm.show()["fighters"]
    assert len(handles) == 8
    assert all(len(handle) <= 2 and handle.isascii() for handle in handles)


@pytest.mark.parametrize(
    "action",
    ["add B as=a", "add B as=r", "add B as=o2", "add gnoll x3 as=o", "set a as=z", "add B as=all"],
)
def test_a_handle_never_clashes_changes_or_returns(gm, action):
    gm.do("add A", "add R", "remove r", "add orc x3 as=o")
    assert "handle" in gm.refused(action)


def test_each_of_a_squad_rolls_its_own_characteristics(gm):
    gm.do("add orc x2 as=o str=2d10+40 roll=1,2,9,10")
    assert (gm["o1"]["life"], gm["o2"]["life"]) == (243, 259)


def test_a_fight_is_limited_to_ten_thousand(gm):
    gm.do("add A")
    assert "10000" in gm.refused("add orc x10000")


def test_only_the_living_of_the_party_come_along_and_only_once(gm):
    GM("last.fight").do(
        "add A pc ammo=4", "add B side=party", "add C pc", "add D", "kill c",
        "condition a cursed 3 thn=5", "set a blows-left=0",
    )  # fmt: skip
    assert gm.do("party last.fight")["added"] == ["a", "b"]
    assert [gm["a"][each] for each in ("ammo", "conditions", "rest_left")] == [4, {"cursed": 3}, 0]
    assert "already" in gm.refused("party last.fight")


def test_a_party_member_whose_handle_is_taken_gets_one_that_no_comrade_has(gm):
    GM("last.fight").do("add Marcus pc", "add Maia pc as=ma")
    gm.do("add Minotaur", "party last.fight")
    assert (gm["m"]["name"], gm["ma"]["name"], len(gm.show()["order"])) == ("Minotaur", "Maia", 3)


def test_again_repeats_the_words_with_new_dice(gm):
    gm.do("add A pc spd=100 weapons=sword", "add B", "next", "attack b at=head roll=1", "note x")
    again = gm.do("again roll=70")
    assert (again["needed"], again["location"], again["damage"]) == (65, "head", 45)
    assert gm.do("again")["roll"] != 70
    assert "no blows left" in gm.refused("again")
    gm.do("heal b all", "damage b 10", "again")
    assert gm["b"]["life"] == 230


def test_an_attack_on_nobody_is_on_the_last_foe(gm):
    gm.do("add A pc", "add orc x3 as=o")
    assert "Name the target" in gm.refused("attack by=a")
    assert gm.do("attack o2 by=a roll=1", "attack by=a roll=00")["struck"] == "o2"
    assert "dead" in gm.refused("attack by=a")


def test_a_second_kind_of_handle_gives_no_name_twice(gm):
    gm.do("add orc x2 as=o", "add orc x2 as=k", "add orc")
    names = [each["name"] for each in gm.show()["fighters"].values()]
    assert names == ["orc 1", "orc 2", "orc k1", "orc k2", "orc k3"]


def test_one_who_becomes_a_pc_joins_the_party_unless_it_was_given_a_side(gm):
    gm.do("add Bran as=b", "add Cato as=c side=rome", "set b,c pc")
    assert (gm["b"]["side"], gm["c"]["side"]) == ("party", "rome")


@pytest.mark.parametrize(("life", "status"), [(210, "unconscious"), (150, "dead")])
def test_an_edit_that_fells_a_fighter_says_so(gm, life, status):
    said = gm.do("add Marcus", "damage m 200", f"set m life={life}")["text"]
    assert f"Marcus is now {status}" in said


def test_a_swap_outlasts_an_edit_and_swapping_back_goes_by_the_new_figures(gm):
    gm.do("add A as=a spd=70", "add B as=b spd=60", "add C as=c", "swap a c", "set a cou=30")
    assert gm.show()["order"] == ["c", "b", "a"]
    gm.do("swap a c")
    assert gm.show()["order"] == ["b", "a", "c"]


def test_a_weapon_that_is_not_carried_has_to_be_forced(gm):
    gm.do("add Ani pc class=egyptian-apothecary", "add orc as=o")
    assert "carries no sword" in gm.refused("attack o by=a with=sword")
    blow = gm.do("attack o by=a with=sword roll=80 force")
    assert (blow["needed"], blow["damage"]) == (75, 5 + 30 + 10)
