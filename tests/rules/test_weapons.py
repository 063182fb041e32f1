"""Weapons in hand, ammunition for each, and entries that are made up in a fight."""

import pytest

from tests.conftest import GM


@pytest.fixture(autouse=True)
def fighters(gm):
    gm.do(
        "add Marcus pc spd=76 weapons=sword,dagger,longbow,javelin ammo=longbow:1,javelin:2",
        "add orc as=o life=9000 weapons=axe",
        "rule kill-00 off",
        "next",
    )


def test_a_wielded_weapon_stays_in_hand(gm):
    gm.do("wield dagger")
    assert [gm.do(f"attack o {each}")["weapon"] for each in ("with=sword", "")] == [
        "sword",
        "dagger",
    ]


def test_the_disarmed_fight_on_with_the_next_until_they_pick_it_up(gm):
    gm.do("disarm m,o")
    assert (gm["m"]["weapon"], gm["o"]["weapon"]) == ("dagger", "fists")
    assert "dropped the sword" in gm.refused("attack o with=sword")
    gm.do("wield sword")
    assert gm.do("attack o")["weapon"] == "sword"
    assert "no blows left" in gm.refused("attack o")


def test_teeth_cannot_be_knocked_from_a_hand(gm):
    gm.do("add wolf")
    assert "No weapon in hand" in gm.refused("disarm w")


def test_each_weapon_has_its_own_missiles(gm):
    assert [gm.do("shoot o")["weapon"] for _ in range(2)] == ["longbow", "javelin"]
    assert gm["m"]["ammo"] == {"longbow": 0, "javelin": 1}
    gm.do("next")
    assert "no ammunition" in gm.refused("shoot o with=longbow by=m")
    gm.do("set m ammo=longbow:+5")
    assert gm["m"]["ammo"] == {"longbow": 5, "javelin": 1}
    assert "Say which" in gm.refused("set m ammo=+1")
    assert "carries no sling" in gm.refused("set m ammo=sling:5")


def test_an_unknown_weapon_is_refused_with_the_way_to_define_it(gm):
    way = gm.refused("add Dacian weapons=falx").partition("To make one: ")[2].strip()
    gm.do(f"{way} bonus=35", "add Dacian weapons=falx")
    assert gm.do("attack m by=d at=torso roll=60")["damage"] == 10 + 35 + 10


def test_a_class_is_defined_and_outlasts_a_reload(gm):
    gm.do("define class druid prime weapons=staff,Sword", "set m class=druid skl=80", "reload")
    assert [gm.do(f"odds attack o with={each}")["needed"] for each in ("sword", "dagger")] == [
        47,
        75,
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("weapon falx", "like=NAME"),
        ("weapon falx bonus=3", "type"),
        ("weapon falx type=sharp bonus=3", "'sharp' is unknown"),
        ("weapon falx like=sword weight=3", "No figure is called 'weight'"),
        ("item salve heal=lots", "Heal must be"),
    ],
)
def test_a_bad_definition_is_refused(gm, words, cause):
    assert cause in gm.refused(f"define {words}")


def test_what_is_defined_is_for_this_fight_until_it_is_kept(gm):
    gm.do("define weapon falx like=sword bonus=35", "add Dacian weapons=falx")
    other = GM("other.fight")
    assert "No weapon is called" in other.refused("add Guard weapons=falx")
    gm.do("keep d")
    assert other.do("add dacian", "add A pc", "attack a by=d at=torso roll=50")["damage"] == 45


def test_the_party_brings_what_was_defined_for_it(gm):
    gm.do("define weapon sword bonus=99", "wield dagger")
    later = GM("later.fight")
    later.do("party test", "add orc")
    assert later["m"]["weapon"] == "dagger"
    assert later.do("attack o by=m with=sword roll=50")["damage"] == 109


def test_what_is_in_hand_is_what_was_last_used(gm):
    gm.do("shoot o")
    assert "drops the longbow" in gm.do("disarm m")["text"]
    gm.do("attack o with=dagger")
    assert gm["m"]["weapon"] == "dagger"


def test_before_that_it_is_what_would_be_used(gm):
    gm.do("add Teucer pc weapons=longbow,dagger")
    assert (gm["t"]["weapon"], gm["m"]["weapon"]) == ("longbow", "sword")
    assert gm.do("set o range=200") and gm["m"]["weapon"] == "longbow"
    assert gm.do("engage t,o") and gm["t"]["weapon"] == "dagger"


def test_a_shot_names_the_weapon_that_it_falls_back_on(gm):
    assert "turns to the javelin" in gm.do("shoot o", "shoot o")["text"]


def test_a_javelin_that_has_been_thrown_is_gone(gm):
    gm.do("wield javelin", "set m ammo=javelin:0")
    assert "no javelin left" in gm.refused("wield javelin")
    assert "no javelin left" in gm.refused("attack o with=javelin")
    assert gm.do("attack o")["weapon"] == "sword"


def test_a_saved_blow_holds_its_weapons_whole_name(gm):
    assert gm.do("attack o with=d", "undo")["undid"] == "attack o with=dagger"
