"""`restart`, `recap`, and the summary's plot."""

import pytest

from tests.conftest import GM, firststrike

PREPARED = (
    "add Marcus pc as=m spd=90 life=300 weapons=sword",
    "add Livia pc as=l spd=80 life=100 weapons=sword",
    'add "orc" x3 name=Orc as=o life=1d20+30 weapons=axe morale=never place=5',
    "add Troll as=t spd=10 life=500 weapons=club morale=never place=5",
    "add Lurker as=k hidden life=777 spd=5 place=5 weapons=dagger",
    "note the well is trapped",
)
FOUGHT = (
    "next",
    "attack o1 roll=00",
    "next",
    "attack t roll=2",
    "attack l by=t roll=00",
    "attack m by=k roll=70,40",
    "note Marcus lied",
    "damage t 123",
    "add Latecomer",
    "remove latecomer",
)


def test_restart_gives_the_foes_as_they_were_prepared(gm):
    gm.do(*PREPARED)
    foes = {who: each for who, each in gm.show()["fighters"].items() if who not in ("m", "l")}
    gm.do("attack o2 by=m roll=00", *FOUGHT)
    played = gm.path.read_bytes()
    assert gm.do("restart")["path"].endswith("test-2.fight")
    copy = GM("test-2.fight")
    assert (copy.show()["fighters"], copy.show()["round"]) == (foes, 0)
    assert gm.path.read_bytes() == played
    assert b"Marcus" not in copy.path.read_bytes()
    assert "the well is trapped" in copy.log()
    assert "Lurker" not in copy.log("--players")
    assert copy.do("add Zeno pc", "next", "auto")["round"]
    assert copy.do("restart")["path"].endswith("test-3.fight")


def test_restart_names_the_copy_or_fills_an_empty_fight_and_replaces_nothing(gm):
    gm.do(*PREPARED, *FOUGHT, "restart tuesday.fight", "add Zeno pc")
    assert "z" in GM("tuesday.fight").show()["fighters"]
    assert "already" in gm.refused("restart tuesday.fight")
    empty = GM("empty.fight")
    empty.do("restart test.fight")
    assert set(empty.show()["fighters"]) == {"o1", "o2", "o3", "t", "k"}


def test_with_nothing_prepared_there_is_nothing_to_restart(gm, home):
    gm.do("add Marcus pc", "next", "add wolf")
    assert "nobody but the party" in gm.refused("restart")
    assert list(home.glob("*.fight")) == [gm.path]


def test_a_recap_tells_who_fell_to_whom_and_how_the_party_stands(gm):
    gm.do(*PREPARED, *FOUGHT)
    recap = gm.run("recap")
    assert recap == gm.run("do", "recap")
    assert "Marcus felled Orc 1." in recap
    assert "Livia fell to Troll in round 1." in recap
    assert "Best moment: in round 1, Marcus felled Orc 1 at a stroke." in recap
    assert "Worst moment: in round 1, Troll hit Livia for 100, a mortal wound." in recap
    assert f"The party: Marcus {gm['m']['life']}/300; Livia dead." in recap
    assert not any(
        secret in recap for secret in ("Lurker", "lied", "trapped", "123", "500", "test")
    )


@pytest.mark.parametrize("foes", [2, 200])
def test_a_recap_is_short_however_large_the_fight(gm, foes):
    gm.do("add Marcus pc", f"add legionary x{foes} side=party", f"add gaul x{foes}")
    firststrike("do", gm.path, "--seed", 1, *["auto one"] * 3, *["auto"] * 6)
    assert 5 <= len(gm.run("recap").splitlines()) <= 12


def test_a_recap_in_markdown_keeps_names_as_text(gm, home):
    gm.do('add "*Bob* [x](y)" pc as=b', "add wolf", "attack b by=w roll=00 force", "recap r.md")
    written = (home / "r.md").read_text()
    assert written == gm.run("recap", "--format", "markdown")
    assert written.startswith("## The party is beaten") and r"\*Bob\* \[x\](y)" in written


def test_the_summary_plots_each_sides_life_by_round(gm):
    gm.do("add Marcus pc life=200", "add Troll life=400", "next", "damage t 100", "next", "next")
    summary = gm.do("damage t 200", "damage m 50", "set m life-left=100", "summary")
    assert summary["life_by_round"] == {"party": [200, 200, 100], "foes": [400, 300, 100]}
    assert "foes  ████ ████       100 now, 25%" in summary["text"]


def test_spells_and_items_are_credited_and_a_foes_spell_is_not_named(gm):
    gm.do(*PREPARED, "set l items=potion:1", "next", "cast fireball orc damage=99 roll=90")
    gm.do("cast hex m damage=50 by=t roll=90", "use potion m heal=20 by=l")
    recap = gm.run("recap")
    assert "Marcus's fireball felled Orc ×3 at once" in recap
    assert "Troll's spell hit Marcus for 50" in recap and "hex" not in recap
    assert "healed 20, thanks to Livia" in recap
    marcus = next(each for each in gm.run("do", "summary").splitlines() if "Marcus" in each)
    assert marcus.split()[-1] == "3"
