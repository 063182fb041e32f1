"""Choosing the game, and going back over an old-school fight."""

import pytest

from tests.conftest import GM

OPENING = (
    "game adnd",
    "add Mara pc hp=12 thac0=15 weapons=long-sword",
    "add Ogre hd=4+1 ac=5 damage=1d10 roll=1,2,3,4",
    "next roll=1,2",
    "attack o roll=12,5",
    "next",
    "attack m roll=19,10",
)


def test_the_game_is_chosen_before_the_first_fighter_and_can_be_undone(gm):
    gm.do("game bx", "game adnd", "add Orc hd=1")
    assert "fighter" in gm.refused("game bx")
    for game in "adnd", "bx", "mmm":
        gm.do("undo")
        assert gm.show()["game"] == game
    gm.do("redo", "add Orc hd=1 armour=leather")
    assert gm["o"]["ac"] == 7


@pytest.mark.parametrize(("first", "second"), [("mmm", "adnd"), ("adnd", "bx"), ("bx", "mmm")])
def test_what_was_defined_for_one_game_does_not_come_into_the_next(gm, first, second):
    gm.do(f"game {first}", "note ready", "define weapon falx like=dagger", f"game {second}")
    assert "falx" in gm.refused("add Gaul weapons=falx")
    gm.do("add Elf pc armour=shield weapons=dagger", "amend 2 set")
    assert gm["e"].get("ac") == {"adnd": 9, "bx": 8}.get(second)
    gm.do("rewind 3", "add Gaul weapons=falx")


def test_amending_a_sheet_or_a_die_plays_the_rest_again(gm):
    gm.do(*OPENING, "amend 2 hp=8")
    assert (gm["m"]["life"], gm["m"]["conditions"]) == (-2, {"dying": None})
    gm.do("amend 5 roll=8")
    assert gm["o"]["life"] == 11
    gm.do("amend 5 rear")
    assert gm["o"]["life"] < 11
    gm.do("amend 3 ac=0")
    assert gm["o"]["life"] == 11


def test_amending_the_initiative_changes_the_order(gm):
    gm.do(*OPENING[:4], "amend 4 roll=2,1")
    assert (gm.show()["order"], gm.show()["active"]) == (["o", "m"], "o")


def test_erasing_a_blow_ends_the_dying(gm):
    gm.do(*OPENING, "damage m 3", "erase 7")
    assert (gm["m"]["life"], gm["m"]["conditions"]) == (9, {})


def test_the_game_cannot_be_corrected_from_under_its_fighters(gm):
    assert gm.do("game adnd", "note ready", "amend 1 bx") and gm.show()["game"] == "bx"
    gm.do(*OPENING)
    for action in "erase 4", "erase 4 force", "amend 4 bx", "amend 4 mmm force":
        assert "was made for AD&D" in gm.refused(action)


def test_restart_keeps_the_game_and_the_hit_points_and_no_initiative(gm):
    gm.do(*OPENING, "rule initiative each", "restart ./again.fight")
    again = GM("again.fight").show()
    assert (again["game"], again["round"], list(again["fighters"])) == ("adnd", 0, ["o"])
    assert (again["fighters"]["o"]["life"], again["fighters"]["o"]["initiative"]) == (11, None)
