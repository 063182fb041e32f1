"""Each house rule changes one thing, for one fight, and can be undone."""

import pytest


@pytest.mark.parametrize(
    ("rule", "action", "key", "usually", "by_house_rule"),
    [
        ("missile d20", "shoot b by=a", "needed", 47, 10),
        ("basic on", "attack b by=a with=club", "needed", 48, 47),
        ("basic on", "attack b by=a with=javelin", "needed", 45, 47),
        ("positive-cmf on", "attack b by=a avoid", "needed", 45, 47),
        ("bare-location on", "attack b by=a roll=47,10", "damage", 32, 42),
        ("bare-location on", "attack b by=a roll=47,1", "damage", 2, 2),
        ("location-cap on", "attack b by=a roll=47,97", "damage", 32, 20),
        ("location-cap on", "attack b by=a roll=99,10", "damage", 84, 84),
        ("kill-00 off", "attack b by=a at=torso roll=00", "damage", 220, 85),
        ("kill-00 off", "attack b by=a mod=60 roll=00", "outcome", "kill", "miss"),
    ],
)
def test_a_house_rule_changes_a_blow(gm, rule, action, key, usually, by_house_rule):
    gm.do(
        "add A side=party class=warrior skl=80 str=70 weapons=sword,club,longbow,javelin",
        "add B str=30 armour=helmet",
        "damage b 10 at=left-thumb",
    )
    assert gm.do(action)[key] == usually
    assert gm.do("undo", f"rule {rule}", action)[key] == by_house_rule
    assert gm.do("undo", "undo", action)[key] == usually


def test_the_quick_volley_can_be_the_usual_one(gm):
    gm.do("add a x3 side=party weapons=longbow", "add t x6", "rule volley quick")
    assert gm.do("volley foes by=party roll=4,5,6")["hits"] == 3
    assert gm.do("volley foes by=party method=table roll=6")["hits"] == 2


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ("", "dead"),
        ("size=small", "dead"),
        ("size=large", "standing"),
        ("pc", "standing"),
        ("squad=", "standing"),
    ],
)
def test_a_casualty_is_a_squad_member_of_medium_size_or_less(gm, fields, status):
    gm.do("add a x2 side=party weapons=longbow", "add t x6 as=t", f"set t1 str=50 {fields}")
    gm.do("rule casualties on", "volley foes by=party roll=6,1")
    assert gm["t1"]["status"] == status


def test_a_corrected_table_reaches_a_fight_only_by_reload(gm):
    gm.do("add A pc weapons=sword skl=70", "add B armour=helmet")
    gm.configure("tables/book.toml", '[weapons]\nsword = { type = "blade", bonus = 35 }')
    assert gm.do("attack b by=a roll=50")["damage"] == 30
    assert gm.do("reload", "attack b by=a roll=50")["damage"] == 35
    assert gm["b"]["life"] == 185
