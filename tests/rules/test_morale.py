"""Morale, flight, surprise, arrivals, minions and reminders."""

import pytest

HERO = "add Marcus pc spd=59 cou=70 life=90000 weapons=sword"


@pytest.fixture(autouse=True)
def no_sudden_deaths(gm):
    gm.do("rule kill-00 off")


@pytest.mark.parametrize(
    ("fields", "score"),
    [
        ("", 6), ("armour=mail-shirt", 7), ("armour=plate-cuirass", 8), ("cou=70", 8),
        ("cou=40", 5), ("morale=10", 10), ("morale=2", 2),
    ],
)  # fmt: skip
def test_a_squad_holds_at_its_score_and_flees_one_over(gm, fields, score):
    gm.do(HERO, f"add orc x4 {fields}")
    for roll, holds in (score, True), (score + 1, False):
        (check,) = gm.do(f"morale orc roll={roll // 2},{roll - roll // 2}")["morale"]
        assert (check["score"], check["holds"], gm["o4"]["fleeing"]) == (score, holds, not holds)


@pytest.mark.parametrize(("armour", "first", "second"), [("none", 3, 6), ("mail-shirt", 4, 8)])
def test_a_check_is_due_at_each_share_lost(gm, armour, first, second):
    gm.do(HERO, f"add orc x12 armour={armour}")
    for lost in range(1, second + 1):
        gm.do(f"kill o{lost}")
        assert gm["o12"]["morale_due"] == (lost in (first, second))
        if lost == first:
            assert "morale?" in gm.run("show")
            gm.do("morale orc roll=1,1")


def test_a_leaders_fall_shakes_its_sides_squads_but_not_those_who_come_after(gm):
    gm.do(HERO, "add orc x4", "add Chief leader", "add ally x2 side=party", "kill c", "add elf x2")
    assert [gm[each]["morale_due"] for each in ("o1", "a1", "e1")] == [True, False, False]


def test_one_alone_checks_once_below_a_third_and_a_player_never(gm):
    gm.do("add Marcus pc life=300", "add Brute life=300", "damage all 200")
    assert not gm["b"]["morale_due"]
    gm.do("damage all 1")
    assert (gm["b"]["morale_due"], gm["m"]["morale_due"]) == (True, False)
    gm.do("morale b roll=1,1", "damage b 9")
    assert not gm["b"]["morale_due"]
    assert "player characters" in gm.refused("morale m")


@pytest.mark.parametrize("exemption", ["rule morale off", "set orc morale=never"])
def test_no_check_is_due_where_there_is_no_morale(gm, exemption):
    gm.do(HERO, "add orc x4", exemption, "kill o1-2")
    assert "morale" not in gm.do("next", "auto")


def test_auto_rolls_the_check_and_the_broken_run_two_turns_and_are_out(gm):
    gm.do(
        HERO, "add orc x40", "add Brute spd=1", "kill o1-10", "damage o11 60 at=left-foot", "next"
    )
    said = gm.do("auto roll=6,6")["text"].splitlines()
    assert said[:3] == [
        "orc ×30 (o11-40) break: morale 12 vs 6.",
        "orc 11 cannot run, and surrenders.",
        "orc ×29 (o12-40) flee 60 ft; the enemy is 90 ft off.",
    ]
    assert (gm["o11"]["out"], gm["o40"]["out"]) == (True, False)
    assert "orc ×29 (o12-40) have fled." in gm.do("next")["text"]
    assert (gm["o40"]["out"], gm["o40"]["fleeing"]) == (True, False)


def test_a_side_that_is_all_fleeing_has_lost_until_it_rallies(gm):
    gm.do(HERO, "add orc x4", "next")
    assert "The fight is over" in gm.do("morale orc roll=6,6")["text"]
    assert "is fleeing" in gm.refused("attack m by=o1")
    assert len(gm.do("rally orc", "auto")["attacks"]) == 4


@pytest.mark.parametrize(("before", "acts_in"), [([], 2), (["next"], 2), (["next"] * 3, 3)])
def test_the_surprised_are_helpless_until_the_round_ends(gm, before, acts_in):
    gm.do(HERO, "add orc as=o", *before, "surprise o")
    assert "surprised" in gm.refused("attack o by=m avoid")
    while (turn := gm.do("next"))["active"] != "o":
        pass
    assert (turn["round"], gm["o"]["conditions"]) == (acts_in, {})


def test_one_who_arrives_later_is_unknown_until_then_and_acts_in_that_round(gm):
    gm.do(HERO, "add Troll arrives=2 spd=99", "next")
    assert (gm.show()["order"], "Troll" in gm.log("--players")) == (["m"], False)
    assert "due in round 2" in gm.refused("attack t")
    gm.do("damage all 5")
    turn = gm.do("next")
    assert (turn["active"], "Troll arrives." in gm.log("--players")) == ("t", True)
    assert gm["t"]["life"] == gm["t"]["full_life"]


def test_the_fight_is_not_over_while_some_are_to_come(gm):
    assert "over" not in gm.do(HERO, "add A", "add B arrives=3", "next", "kill a")["text"]


def test_a_minion_falls_to_any_damage_and_the_odds_know_it(gm):
    gm.do(HERO, "add orc x2 minion", "damage o1 0", "damage o2 1", "next")
    assert [gm[each]["status"] for each in ("o1", "o2")] == ["standing", "dead"]
    assert gm.do("odds attack o1")["drops"] == "51/100"


def test_a_reminder_speaks_up_in_its_round_and_only_to_the_gm(gm):
    gm.do(HERO, "add orc", "remind 2 the bridge # falls", "next")
    assert "Reminder: the bridge # falls" in gm.do("auto")["text"]
    assert "bridge" not in gm.log("--players")
    assert "round 2" in gm.refused("remind 2 too late")
