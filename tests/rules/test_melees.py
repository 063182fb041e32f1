"""Melees form, merge and end by themselves."""

import pytest


@pytest.fixture(autouse=True)
def two_melees(gm):
    gm.do("add p x3 as=p side=party", "add o x3 as=o", "attack o1 by=p1 roll=1", "engage p2,o2")


def melees(gm):
    return sorted(" ".join(sorted(members)) for members in gm.show()["melees"])


@pytest.mark.parametrize(
    ("actions", "left"),
    [
        (["attack o1 by=p3 roll=1"], ["o1 p1 p3", "o2 p2"]),
        (["attack o2 by=p1 roll=1"], ["o1 o2 p1 p2"]),
        (["attack o3 by=p3 roll=00"], ["o1 p1", "o2 p2"]),
        (["engage o1,o3", "attack o1 by=p3 roll=00"], ["o2 p2", "o3 p1 p3"]),
        (["engage p1,p2"], ["o1 o2 p1 p2"]),
        (["engage o1,o3", "leave o1"], ["o2 p2", "o3 p1"]),
        (["damage o3 230", "attack o3 by=p3 roll=1"], ["o1 p1", "o2 p2"]),
        *(
            ([action], ["o2 p2"])
            for action in ("kill o1", "damage p1 230", "out o1", "remove p1", "leave p1")
        ),
        (["set o1 side=party"], ["o2 p2"]),
        (["damage o1 230", "heal o1 all"], ["o2 p2"]),
    ],
)
def test_a_melee_holds_two_sides_of_standing_fighters(gm, actions, left):
    gm.do(*actions)
    assert melees(gm) == left


def test_one_side_alone_makes_no_melee(gm):
    assert "two sides" in gm.refused("engage p3")
    assert "Not in a melee" in gm.refused("leave p3")


def test_a_melee_can_be_named_as_a_set(gm):
    gm.do("damage @o1 5")
    hurt = {handle for handle, each in gm.show()["fighters"].items() if each["life"] < 250}
    assert hurt == {"o1", "p1"}
