"""Damage, hit locations, what stops working, and healing."""

import pytest

# The first and last roll, the location, its aim and its limit.
HUMAN = [
    (1, 6, "head", 15, 150), (7, 9, "neck", 20, 150), (10, 34, "torso", 0, None),
    (35, 42, "back", 0, None), (43, 51, "abdomen", 5, None), (52, 54, "loins", 10, None),
    (55, 60, "left-arm", 10, 100), (61, 66, "right-arm", 10, 100),
    (67, 71, "left-thigh", 5, 120), (72, 76, "right-thigh", 5, 120),
    (77, 80, "left-shin", 10, 100), (81, 84, "right-shin", 10, 100),
    (85, 86, "left-foot", 15, 60), (87, 88, "right-foot", 15, 60),
    (89, 89, "left-toe-1", 20, 25), (90, 90, "right-toe-1", 20, 25),
    (91, 92, "left-hand", 15, 60), (93, 94, "right-hand", 15, 60),
    (95, 95, "left-finger-1", 20, 25), (96, 96, "right-finger-1", 20, 25),
    (97, 97, "left-thumb", 20, 30), (98, 98, "right-thumb", 20, 30), (99, 100, "face", 20, 150),
]  # fmt: skip


@pytest.mark.parametrize(("first", "last", "location", "aim", "limit"), HUMAN)
def test_each_location_has_its_rolls_aim_and_limit(gm, first, last, location, aim, limit):
    gm.do("add A side=party", "add B life=900")
    for roll in first, last:
        assert gm.do(f"attack b by=a roll=50,{roll}")["location"] == location
    assert gm.do(f"attack b by=a at={location} roll=1")["needed"] == 50 + aim
    gm.do("heal b all", f"damage b {(limit or 800) - 1} at={location}")
    assert gm["b"]["disabled"] == []
    gm.do(f"damage b 1 at={location}")
    assert gm["b"]["disabled"] == ([location] if limit else [])
    assert (gm["b"]["status"] == "unconscious") == (location in ("head", "neck", "face"))


@pytest.mark.parametrize(
    ("attacker", "armour", "rolls", "damage"),
    [
        ("weapons=knife", "", "60,10", 10 + 8 + 10),
        ("weapons=dagger", "", "50,10", 10 + 10),
        ("weapons=sword str=79", "", "73,10", 23 + 30 + 2 + 10),
        ("weapons=sword str=40", "", "73,10", 23 + 30 - 1 + 10),
        ("weapons=sword", "leather-loinguard", "60,10", 40),
        *(("weapons=sword", "leather-loinguard", f"60,{roll}", 25) for roll in (43, 52, 67, 72)),
        ("weapons=sword", "mail-shirt", "60,55", 10),
        ("weapons=sword", "plate-cuirass,mail-shirt", "70,35", 10),
        ("weapons=sword", "mail-shirt,plate-cuirass", "70,35", 10),
        ("weapons=knife", "plate-cuirass", "60,10", 0),
        ("weapons=club class=hebrew-sorcerer str=80", "", "80,10", 5 + 15 + 3 + 10),
    ],
)
def test_damage_is_margin_weapon_and_strength_less_armour(gm, attacker, armour, rolls, damage):
    gm.do(f"add A side=party {attacker}", f"add B armour={armour}")
    blow = gm.do(f"attack b by=a roll={rolls}")
    assert (blow["outcome"], blow["damage"]) == ("hit", damage)
    assert gm["b"]["life"] == 250 - damage
    assert gm["b"]["wounds"] == ({blow["location"]: damage} if damage else {})


@pytest.mark.parametrize(
    ("full", "damage", "life", "status"),
    [
        (250, 229, 21, "standing"),
        (250, 230, 20, "unconscious"),
        (250, 249, 1, "unconscious"),
        (250, 250, 0, "dead"),
        (250, 999, 0, "dead"),
        (21, 1, 20, "unconscious"),
        (20, 19, 1, "standing"),
        (20, 20, 0, "dead"),
    ],
)
def test_a_fighter_falls_at_20_and_dies_at_0(gm, full, damage, life, status):
    gm.do(f"add A life={full}", f"damage a {damage}")
    assert (gm["a"]["life"], gm["a"]["status"]) == (life, status)


def test_the_whole_blow_comes_off_life_however_small_the_part(gm):
    gm.do("add A pc weapons=sword", "add B", "attack b by=a at=left-finger roll=90")
    assert (gm["b"]["life"], gm["b"]["wounds"]) == (190, {"left-finger-1": 60})


def test_an_unnumbered_digit_is_the_first_that_still_works(gm):
    gm.do("add A side=party", "add B", "damage b 25 at=left-finger", "damage b 25 at=left-finger-2")
    assert gm.do("attack b by=a roll=50,95")["location"] == "left-finger-3"
    gm.do("damage b 1 at=left-toe-5")
    gm.refused("damage b 1 at=left-finger-5")


@pytest.mark.parametrize("part", ["arm", "hand", "thumb"])
def test_a_weapon_changes_hands_until_both_are_out(gm, part):
    gm.do("add A pc life=900 weapons=sword,longbow", "add B", f"damage a 100 at=right-{part}")
    assert "both hands" in gm.refused("shoot b by=a")
    assert gm.do("attack b by=a roll=1")["weapon"] == "sword"
    assert gm.do(f"damage a 100 at=left-{part}", "attack b by=a roll=1")["weapon"] == "fists"
    assert "hand" in gm.refused("attack b by=a with=sword")
    assert gm.do(f"heal a all at=left-{part}", "attack b by=a roll=1")["weapon"] == "sword"


def test_a_stopped_leg_shows_as_lame(gm):
    gm.do("add A", "damage a 60 at=left-foot")
    assert "lame" in gm.run("show")


def test_healing_below_the_limit_restores_a_location(gm):
    gm.do("add A", "damage a 160 at=head", "heal a 10 at=head")
    assert gm["a"]["status"] == "unconscious"
    gm.do("heal a 1 at=head")
    assert (gm["a"]["status"], gm["a"]["disabled"], gm["a"]["life"]) == ("standing", [], 101)


def test_healing_mends_stopped_locations_first_and_then_the_worst(gm):
    gm.do("add A", "damage a 30 at=left-thumb", "damage a 20 at=back", "damage a 90 at=torso")
    gm.do("heal a 40")
    assert gm["a"]["wounds"] == {"back": 20, "torso": 80}
    gm.do("heal a 999")
    assert (gm["a"]["life"], gm["a"]["wounds"]) == (250, {})


def test_the_dead_are_healed_only_by_force(gm):
    gm.do("add A", "add B", "damage b 50", "kill a")
    assert "dead" in gm.refused("heal a 30")
    gm.do("heal a,b 30")
    assert (gm["a"]["life"], gm["b"]["life"]) == (0, 230)
    gm.do("heal a 30 force")
    assert (gm["a"]["life"], gm["a"]["status"]) == (30, "standing")


@pytest.mark.parametrize(
    ("body", "roll", "location"),
    [("four-legged", 70, "left-foreleg"), ("winged", 50, "left-wing"), ("serpent", 90, "tail")],
)
def test_other_bodies_have_their_own_locations(gm, body, roll, location):
    gm.do("add A side=party", f"add B body={body}")
    assert gm.do(f"attack b by=a roll=60,{roll}")["location"] == location
    gm.refused("attack b by=a at=left-thumb")
