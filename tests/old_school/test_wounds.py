"""Hit points, death's door, saving throws, spells, morale, rest and experience."""

from fractions import Fraction

import pytest

from tests.conftest import GM
from tests.old_school.conftest import both_games

PARTY = "add Mara pc hp=12 class=fighter level=3", "add Liriel pc hp=9 class=mage level=5"
ORCS = "add Orc x4 hd=1 hp=8 ac=6 damage=1d8"
ROUND = ("next",) * 2  # with Mara down, Liriel and one foe have turns


def state(gm, handle="m"):
    fighter = gm[handle]
    return fighter["life"], fighter["status"], "dying" in fighter["conditions"]


@pytest.fixture
def down(adnd):
    """Mara has just fallen to -3 on the ogre's turn."""
    adnd.do(*PARTY, "add Ogre hd=4", "rule reroll-initiative off", "next roll=1,2", "next", "next")
    adnd.do("damage m 15")
    return adnd


@pytest.mark.parametrize(
    ("setting", "damage", "after"),
    [
        (["game adnd"], 11, (1, "standing", False)),
        (["game adnd"], 12, (0, "unconscious", True)),
        (["game adnd"], 21, (-9, "unconscious", True)),
        (["game adnd"], 22, (-10, "dead", False)),
        (["game adnd"], 99, (-10, "dead", False)),
        (["game adnd", "rule deaths-door off"], 12, (0, "dead", False)),
        (["game bx"], 12, (0, "dead", False)),
        (["game bx", "rule deaths-door on"], 13, (-1, "unconscious", True)),
    ],
)
def test_a_player_character_at_no_hit_points(gm, setting, damage, after):
    gm.do(*setting, *PARTY, ORCS, f"damage m {damage}", "damage o1 8", "damage o2 7")
    assert state(gm) == after
    assert (state(gm, "o1"), state(gm, "o2")) == ((0, "dead", False), (1, "standing", False))


def test_the_dying_lose_one_a_round_and_die_at_minus_ten(down):
    down.do(*ROUND * 6)
    assert state(down) == (-9, "unconscious", True)
    down.do(*ROUND)
    assert state(down) == (-10, "dead", False)


@pytest.mark.parametrize(
    ("aid", "after"),
    [
        ("bind m", (-3, "unconscious", False)),
        ("heal m 3", (0, "unconscious", False)),
        ("heal m 4", (1, "standing", False)),
        ("heal m all", (12, "standing", False)),
        ("camp", (-2, "unconscious", False)),
        ("kill m", (-10, "dead", False)),
    ],
)
def test_binding_or_any_healing_stops_it(down, aid, after):
    down.do(aid, *ROUND * 2)
    assert state(down) == after


def test_one_who_is_bound_bleeds_again_when_hurt(down):
    assert "Not dying" in down.refused("bind l")
    assert "dying" in down.run("show")
    down.do("bind m")
    assert "dying" not in down.run("show")
    down.do("damage m 1", *ROUND)
    assert state(down) == (-5, "unconscious", True)


@pytest.mark.parametrize("change", ["rule deaths-door off", "set m pc=no"])
def test_one_who_loses_deaths_door_does_not_gain_by_it(down, change):
    down.do(change, *ROUND)
    assert state(down)[1:] == ("dead", False)


@pytest.mark.parametrize(("aid", "dying"), [("summary", True), ("bind m", False)])
def test_the_party_brings_its_dying_its_game_and_no_initiative(down, aid, dying):
    down.do(aid)
    later = GM("later.fight")
    later.do(f"party {down.path}")
    assert (later.show()["game"], state(later)) == ("adnd", (-3, "unconscious", dying))
    assert later["l"]["initiative"] is None


def test_a_party_does_not_cross_games(down):
    other = GM("other.fight")
    other.do("game bx")
    assert "AD&D" in other.refused(f"party {down.path}")


def test_a_nights_rest(adnd):
    adnd.do(*PARTY, "damage m 8", "camp 3")
    other = GM("other.fight")
    other.do("game bx", *PARTY, "damage m 8", "camp 2 roll=3,2")
    assert (adnd["m"]["life"], other["m"]["life"]) == (7, 9)
    assert "d3" in other.refused("camp roll=4")


def lives(gm):
    return [each["life"] for each in gm.show()["fighters"].values() if each["squad"]]


@pytest.mark.parametrize(("words", "left"), [("half", [1, 5, 5, 1]), ("", [1, 8, 8, 1])])
def test_a_squad_saves_in_one_action(adnd, words, left):
    done = adnd.do(ORCS, f"save orc breath damage=2d6 {words} roll=16,17,20,1,3,4")
    assert [each["saved"] for each in done["saves"].values()] == [False, True, True, False]
    assert lives(adnd) == left


@pytest.mark.parametrize(
    ("game", "needed"),
    [
        ("adnd", {"poison": 14, "paralysis": 14, "wand": 16, "stone": 15, "spell mod=-2": 15}),
        ("bx", {"poison": 12, "paralysis": 14, "wand": 13, "breath": 15, "spell mod=2": 18}),
    ],
)
def test_the_words_for_a_save(gm, game, needed):
    gm.do(f"game {game}", ORCS)
    assert {kind: gm.do(f"save o1 {kind}")["saves"]["o1"]["needed"] for kind in needed} == needed


def test_a_saves_odds_count_the_half(adnd):
    odds = adnd.do(ORCS, "set o1 hp=3", "odds save o1 breath damage=1d6 half")
    assert Fraction(odds["drops"]["o1"]) == Fraction(16, 20) * Fraction(4, 6) + Fraction(4, 120)


@both_games
def test_a_spell_needs_no_roll_grows_with_its_caster_and_a_save_halves_it(gm, game):
    cast = "cast fireball o1-3 by=l roll=20,1,20,1,1,1,2,2"
    assert len(gm.do(f"game {game}", *PARTY, ORCS, "set l spells=fireball", cast)["dice"]) == 8
    assert lives(gm) == [5, 1, 5, 8]


def test_a_save_stops_a_spells_condition(adnd):
    adnd.do(*PARTY, ORCS, "cast hex o1-2 by=l condition=hexed mod=2 save=spells roll=17,16")
    assert [list(adnd[each]["conditions"]) for each in ("o1", "o2")] == [[], ["hexed"]]
    assert adnd.do("odds attack m by=o2")["needed"] == 19 - 10 + 2


@pytest.mark.parametrize(("game", "due_at"), [("adnd", [2, 4]), ("bx", [1, 4])])
def test_when_a_squad_checks_morale(gm, game, due_at):
    gm.do(f"game {game}", *PARTY, "add Orc x8 hd=1")
    checked = []
    for lost in range(1, 8):
        gm.do(f"kill o{lost}")
        if gm["o8"]["morale_due"]:
            checked.append(lost)
            gm.do("morale orc roll=1,1")
    assert checked == due_at


@pytest.mark.parametrize(("game", "due"), [("adnd", True), ("bx", False)])
def test_a_leaders_fall(gm, game, due):
    gm.do(f"game {game}", *PARTY, ORCS, "add Chief hd=3 leader", "kill c")
    assert gm["o1"]["morale_due"] == due


@pytest.mark.parametrize(("game", "due"), [("adnd", True), ("bx", False)])
def test_in_bx_two_passes_end_the_checks(gm, game, due):
    gm.do(f"game {game}", *PARTY, ORCS, *["morale orc roll=1,1"] * 2, "kill o1-2")
    assert gm["o4"]["morale_due"] == due


@pytest.mark.parametrize(
    ("game", "sheet", "holds", "breaks"),
    [("adnd", "", "10,2", "10,3"), ("bx", "", "6,2", "6,3"), ("bx", "morale=11", "6,5", "6,6")],
)
def test_morale_fails_on_two_dice_over_the_score(gm, game, sheet, holds, breaks):
    gm.do(f"game {game}", *PARTY, f"{ORCS} {sheet}", f"morale orc roll={holds}")
    assert not gm["o1"]["fleeing"]
    gm.do(f"morale orc roll={breaks}")
    assert gm["o1"]["fleeing"]


def test_the_summary_shares_out_the_xp_of_those_who_are_beaten(adnd):
    assert "XP" not in adnd.do(*PARTY, ORCS, "add Ogre as=g hd=4+1", "summary")["text"]
    told = adnd.do("kill g,o1", "out o2", "summary")["text"]
    assert "205 XP, of which 15 for those who fled or gave up: 102 each for 2." in told


@pytest.mark.parametrize("kind", ["csv", "toml"])
def test_a_roster_brings_back_every_figure(down, kind):
    down.do("set o damage=claw:1d3,bite:2-12 saves=9 rear-ac=7 move=9 hd=4+1* size=L attacks=3/2")
    down.do("set l save-as=C5 to-hit=-1 armour=shield weapons=dart", f"roster sheets.{kind}")
    other = GM("other.fight")
    other.do("game adnd", f"import sheets.{kind}")
    assert state(other) == state(down)
    assert [other[each]["fields"] for each in "mlo"] == [down[each]["fields"] for each in "mlo"]
