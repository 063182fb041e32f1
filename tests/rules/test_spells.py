"""Spells and items."""

import pytest

from tests.conftest import GM

FLAME = "cast flame o1-2 power=20 damage=2d10"


@pytest.fixture(autouse=True)
def fighters(gm):
    gm.do(
        "add Sara pc spd=90 skl=80 class=shaman power=50 items=potion:2",
        "add Tom pc spd=70 power=90",
        "add orc x2 as=o armour=plate-cuirass",
        "next",
    )


@pytest.mark.parametrize(("face", "life"), [(46, 250), (47, 243), (100, 243)])
def test_a_spell_needs_fifty_less_skill_and_costs_its_power_either_way(gm, face, life):
    done = gm.do(f"{FLAME} roll={face}" + ",3,4" * (life < 250))
    assert (done["needed"], gm["o1"]["life"], gm["o2"]["life"]) == (47, life, life)
    assert (gm["s"]["power"], gm["s"]["blows_left"]) == (30, gm["s"]["full_blows"])
    assert done["text"].startswith("Sara casts flame on")


def test_skill_counts_only_for_a_class_of_magic(gm):
    assert gm.do("set t skl=90 class=warrior", f"odds {FLAME} by=t")["needed"] == 50


def test_it_takes_the_turns_blows(gm):
    gm.do(FLAME)
    assert "no blows left" in gm.refused("attack o1")
    assert "used this turn" in gm.refused("cast flame o1")


def test_one_typed_in_full_is_remembered_even_if_it_failed(gm):
    gm.do(f"{FLAME} roll=1", "next", "cast fl o2 roll=90,5,5")
    assert (gm["o2"]["life"], gm["t"]["power"]) == (240, 70)


def test_each_caster_keeps_its_own_version(gm):
    gm.do(FLAME, "next", "cast flame o1 damage=1d2")
    assert [gm.do(f"odds cast flame o1 by={each} force")["amount"].keys() for each in "st"] == [
        set(map(str, range(2, 21))),
        {"1", "2"},
    ]


def test_a_name_may_be_typed_with_spaces(gm):
    assert gm.do("cast fire bolt o1")["name"] == "fire-bolt"


def test_help_goes_to_the_caster_and_harm_to_its_last_foe(gm):
    assert gm.do("cast ward roll=99")["targets"] == ["s"]
    assert gm.do("odds attack s by=o1")["needed"] == 65
    assert gm.do("attack o2 by=t roll=1", "next", "cast fire")["targets"] == ["o2"]


def test_a_spell_of_sleep_makes_its_targets_helpless(gm):
    gm.do("cast slumber orc roll=99,3")
    assert gm["o2"]["conditions"] == {"sleeping": 3}
    assert "sleeping" in gm.refused("attack s by=o1")


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("cast frost o1", "say what it does"),
        ("cast frost o1 power=60 damage=1", "Sara has 50"),
        ("cast frost o1 turns=3 each-turn", "damage or healing to repeat"),
        ("cast slumber", "Name who"),
        ("use potion by=t", "Sara has (by=s)"),
    ],
)
def test_refusals_name_their_cause(gm, action, cause):
    assert cause in gm.refused(action)


def test_the_helpless_cast_nothing(gm):
    gm.do("condition t stunned")
    assert "stunned" in gm.refused("cast mend by=t")


def test_the_odds_of_a_spell(gm):
    gm.do("set o1 life-left=40")
    odds = gm.do(f"odds {FLAME}")
    assert (odds["works"], odds["drops"]) == ("27/50", {"o1": "27/5000", "o2": "0"})


def test_potions_are_counted_and_come_to_the_next_fight_with_the_spells(gm):
    gm.do("damage t 100", "use pot t roll=1,1,1,1", "next", FLAME)
    assert (gm["t"]["life"], gm["s"]["items"]) == (194, {"potion": 1})
    later = GM("later.fight")
    later.do("party test", "use potion t by=s", "add wolf", "cast flame w by=t roll=99,1,1")
    assert "has no potion" in later.refused("use potion by=s")


def test_an_item_that_nothing_describes_is_not_used_up_for_nothing(gm):
    gm.do("set s items=salve:2,potion:+1")
    assert "give heal=" in gm.refused("use salve")
    gm.do("damage s 50", "use salve heal=10", "use salve by=s force")
    assert (gm["s"]["items"], gm["s"]["life"]) == ({"potion": 3, "salve": 0}, 260)


def test_the_gms_own_spells_go_in_the_tables(gm):
    gm.configure("tables/mine.toml", '[spells."Black Wind"]\npower = 10\ndamage = "1d4 + 1"\n')
    gm.do("cast black wind o1 roll=80,2")
    assert gm["o1"]["life"] == 247


def test_a_roster_and_the_library_keep_a_typed_spell(gm):
    gm.do(FLAME, "keep s name=Witch", "roster all.csv")
    for way in "add witch as=s", "import all.csv":
        other = GM(f"{way[0]}.fight")
        other.do(way, "add wolf as=wo")
        assert other.do("odds cast flame wo by=s")["mean_damage"] == pytest.approx(11 * 0.54)


def test_players_do_not_learn_a_foes_spell_or_a_note(gm):
    gm.do("set s note=cursed-blood", "cast hex t condition=dazed by=o1 roll=99")
    assert "Orc 1 casts a spell on Tom".lower() in gm.log("--players").lower()
    assert "hex" not in gm.log("--players")
    assert "cursed-blood" not in gm.run("show", "--json", "--as", "s")


def test_a_number_for_known_dice_is_for_this_once(gm):
    gm.do(f"{FLAME} roll=1", "damage t 100")
    assert "from now on" not in gm.do("cast fl o2 damage=12 roll=99 force")["text"]
    gm.do("use potion t heal=30 force")
    assert (gm["o2"]["life"], gm["t"]["life"]) == (238, 200)
    assert len(gm.do("odds cast flame o1 force")["amount"]) == 19
    assert len(gm.do("odds use potion force")["amount"]) == 37


def test_a_lasting_change_is_told(gm):
    assert (
        "from now on: power=20 damage=4d10"
        in gm.do(FLAME, "cast flame o1 damage=4d10 force")["text"]
    )
    assert "item potion heal=2d6" in gm.do("use potion heal=2d6 force")["text"]


def test_a_short_name_neither_changes_a_spell_nor_reaches_past_the_casters_own(gm):
    gm.do("cast fireball o1 power=5 damage=3d10")
    assert "name it in full" in gm.refused("cast fire o2 damage=1d4 force")
    assert "only fireball" in gm.refused("cast light o1 force")
    assert gm.do("cast fire o2 power=5 damage=1d4 force")["name"] == "fire"
    assert len(gm.do("odds cast fireball o1 force")["amount"]) == 28
    assert gm.do("cast light o1 by=t")["name"] == "lightning"


@pytest.mark.parametrize("words", ["condition=poisoned each-turn", ""])
def test_a_lasting_poison_hurts_each_turn_and_not_at_once(gm, words):
    cast = f"cast venom o1 damage=5 turns=2 {words}"
    assert "5 damage each turn" in gm.do(f"odds {cast}")["text"]
    assert "5 damage each turn" in gm.do(f"{cast} roll=99")["text"]
    assert gm["o1"]["life"] == 250
    gm.do(*["next"] * 12)
    assert gm["o1"]["life"] == 240


def test_damage_beside_a_condition_is_said_to_come_once(gm):
    cast = "cast venom o1 damage=5 turns=2 condition=poisoned"
    assert "5 damage once" in gm.do(f"odds {cast}")["text"]


def test_later_casts_outlast_the_first_and_follow_its_correction(gm):
    first = gm.do("cast flame o1 damage=7 roll=99")["step"]
    gm.do(*["next"] * 4, "cast f o2 roll=99", f"amend {first} damage=9")
    assert gm["o2"]["life"] == 241
    gm.do(f"erase {first}")
    assert (gm["o1"]["life"], gm["o2"]["life"], gm["s"]["spells"]) == (250, 241, ["flame"])


def test_amending_to_a_known_spell_drops_the_old_ones_figures(gm):
    step = gm.do(f"{FLAME} roll=99,5,5")["step"]
    gm.do(f"amend {step} flare")
    assert gm["o1"]["life"] == 240
    gm.do(f"amend {step} war t")
    assert (gm["t"]["life"], gm["t"]["conditions"]) == (270, {"warded": 4})
    assert "amended: cast ward t" in gm.log()
