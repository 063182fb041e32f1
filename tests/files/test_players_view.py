import re

import pytest

SECRET = re.compile("sicarius|zq|blowpipe|cabal", re.IGNORECASE)
CAST = (
    "add Marcus pc life=900 weapons=sword,longbow first-strike=100",
    "add Brute as=b life=7777 first-strike=4321 blows=654 power=8888 weapons=longbow",
    "add Sicarius as=zq side=cabal life=900 first-strike=50 weapons=dagger,blowpipe",
)
DEEDS = (
    "next", "shoot zq roll=90,20", "next", "attack zq at=torso roll=90", "next",
    "attack m at=torso roll=90", "damage zq,b 13", "heal zq,b 2", "condition zq,b,m dazed 47",
    "cure zq dazed", "engage zq,b,m", "leave zq", "volley m by=zq,b force", "swap zq b",
    "shoot m by=zq force roll=90,20", "out zq", "back zq", "set zq str=60", "auto",
)  # fmt: skip


def seen(gm):
    """All that the players can be given."""
    shows = [gm.run("show", "--players", *options) for options in ([], ["--json"])]
    logs = [
        gm.log("--players", "--detail", "--format", each) for each in ("text", "markdown", "csv")
    ]
    return "".join(shows + logs)


def test_a_hidden_fighter_is_nowhere_whatever_it_does(gm):
    gm.do(*CAST[:2], f"{CAST[2]} hidden")
    for action in (*DEEDS, "kill zq", "remove zq", "undo", "rewind 9", "undo"):
        gm.do(action)
        assert not SECRET.search(seen(gm)), action
    assert "Marcus is hurt in the torso" in seen(gm)


def test_hiding_takes_away_the_past_too_and_undo_restores_it(gm):
    gm.do(*CAST, *DEEDS)
    before = seen(gm)
    assert "Sicarius hits Marcus" in before
    for action in ("hide zq", "remove zq"):
        gm.do(action)
        assert not SECRET.search(seen(gm))
    gm.do("undo", "undo")
    assert seen(gm) == before


@pytest.mark.parametrize("taken_back", ["undo", f"rewind {3 + len(DEEDS)}", "hide zq"])
def test_revealing_tells_nothing_of_what_was_done_unseen(gm, taken_back):
    gm.do(*CAST[:2], f"{CAST[2]} hidden", *DEEDS)
    before = gm.log("--players")
    gm.do("reveal zq")
    assert gm.log("--players") == f"{before}Sicarius is revealed.\n"
    gm.do(taken_back)
    assert not SECRET.search(seen(gm))


def test_the_hidden_members_of_a_squad_are_not_counted(gm):
    gm.do("add orc x8 as=o hidden", "reveal o1-5", "undo", "reveal o1-2", "kill orc")
    assert gm.log("--players").splitlines()[-1] == "orc 1 and orc 2 are dead."
    assert list(gm.show("--players")["fighters"]) == ["o1", "o2"]


def test_a_fight_against_only_a_hidden_foe_shows_no_melee_and_the_next_turn(gm):
    gm.do(CAST[0], "add Sicarius as=zq hidden first-strike=200", "next", "attack m")
    state = gm.show("--players")
    assert (state["active"], state["melees"]) == ("m", [])


def test_what_only_the_gm_knows_is_left_out(gm):
    secret = type(gm)("cabal.fight")
    secret.do(
        *CAST[:2], "note Sicarius waits", "roll 1d1+4320", "set b squad=cabal", "rule basic on"
    )
    assert not SECRET.search(seen(secret))
    assert "4321" not in seen(secret)


def test_a_foe_has_words_and_a_friend_has_numbers(gm):
    gm.do(*CAST[:2], "damage b,m 333 at=torso", "heal b,m 111", "condition b dazed 47")
    gm.do("attack b by=m at=torso roll=99")
    foe = re.findall(r"(?m)^.*Brute.*$", gm.log("--players"))
    assert not any(re.search(r"\d", row) for row in foe)
    assert not re.search("7777|4321|654|8888", seen(gm))
    fighters = gm.show("--players")["fighters"]
    assert not re.search(r"\d", str(fighters["b"]))
    assert (fighters["b"]["health"], fighters["m"]["life"]) == ("scratched", 678)


def test_a_shot_that_strays_into_the_hidden_is_told_as_a_miss(gm):
    gm.do(
        "add Teucer pc weapons=longbow", "add orc as=o", "add Shade side=party hidden", "engage o,s"
    )
    assert gm.do("shoot o by=t roll=1,99,90,20")["struck"] == "s"
    assert gm.log("--players").endswith("Teucer misses orc.\n")


def test_how_long_a_foes_condition_lasts_is_not_shown(gm):
    gm.do("add orc as=o", "condition o bleeding 7")
    assert gm.run("show", "--players").rstrip().endswith("bleeding")
