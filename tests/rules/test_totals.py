"""Dice that are called out as a total."""

import pytest

from tracker.engine.formula import read_formula


@pytest.fixture(autouse=True)
def fighters(gm):
    gm.do("add Sara pc spd=90 power=50 items=potion", "add orc x2 as=o", "next")


@pytest.mark.parametrize("dice", ["3d10", "2d6+3", "4d6kh3", "2d20kl1", "2d6x10", "d8-d4", "d66"])
def test_the_faces_for_a_total_come_to_it(dice):
    formula = read_formula(dice)
    totals = range(formula.lowest - 2, formula.highest + 3)
    found = {total: faces for total in totals if (faces := formula.faces_for(total))}
    assert (min(found), max(found)) == (formula.lowest, formula.highest)
    for total, faces in found.items():
        assert formula.total(faces) == total
        assert all(1 <= face <= sides for face, sides in zip(faces, formula.dice, strict=True))


def test_a_total_serves_an_amount_a_spell_a_check_and_a_correction(gm):
    step = gm.do("damage o1 3d10+2 total=8")["step"]
    gm.do("cast flame o2 total=15 damage=3d10 roll=71")
    assert (gm["o1"]["life"], gm["o2"]["life"]) == (242, 235)
    assert gm.do("morale orc total=5")["morale"][0]["roll"] == 5
    assert "total=9" in gm.refused(f"amend {step} roll=9")
    gm.do(f"amend {step} total=30")
    assert gm["o1"]["life"] == 220


def test_a_player_may_give_a_total(gm):
    gm.do("dice players", "damage s 100")
    gm.run("do", "--as", "s", "use potion total=30")
    assert gm["s"]["life"] == gm["s"]["full_life"] - 70


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("damage o1 3d10 roll=8", "total=8"),
        ("damage o1 3d10 roll=8,2", "Give them all"),
        ("morale orc roll=7", "roll=3,4"),
        ("damage o1 3d10 total=31", "3 to 30"),
        ("damage o1 3d10 roll=2 total=9", "not some of each"),
        ("attack o1 total=70", "roll=70"),
        ("damage o1 5 total=5", "left over"),
    ],
)
def test_what_is_neither_every_die_nor_a_total_is_refused(gm, action, cause):
    assert cause in gm.refused(action)
