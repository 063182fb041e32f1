"""Typing an action: its preview and odds, completion, history, editing and pasting."""

import pytest

from tests.screen.conftest import Screen, actions
from tests.terminal import DOWN, ESC, LEFT, UP


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_the_number_needed_and_the_odds_follow_the_typing(screen, gm):
    before = gm.path.read_bytes()
    for more, whole in ("ao1", "attack o1"), (" at=head", "attack o1 at=head"):
        screen.type(more)
        needed = gm.do(f"odds {whole}")["needed"]
        assert f"needs {needed} " in screen.foot
        assert f"hits {101 - needed}%" in screen.foot
    assert "+15 head" in screen.foot
    assert "◎" in screen.row("Orc 1")
    assert gm.path.read_bytes() == before


def test_the_preview_is_worked_out_again_when_the_fight_moves_on(screen, gm):
    screen.type("ao1")
    gm.do("condition m shaky thn=7")
    assert "+7 shaky" in screen.follow()


def test_a_melee_is_marked_before_a_shot_into_it(screen):
    screen.type("em,o1,o2\r so1")
    assert ["!" in screen.row(name) for name in ("Marcus", "Orc 2", "Orc 3")] == [True, True, False]
    assert "◎" in screen.row("Orc 1")
    assert "Marcus" in screen.foot


@pytest.mark.parametrize(
    ("keys", "foot"),
    [
        ("do1 12", "→ Orc 1"),
        ("+wolf", "from the library"),
        ("+Zed", "Not in the library"),
        ("azz ", "Nobody is called 'zz'"),
        ("c", "condition SET NAME [TURNS]"),
        (":", "Type an action"),
    ],
)
def test_the_prompt_says_what_would_happen(screen, keys, foot):
    screen.type(keys)
    assert foot in screen.foot


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        (":dam\t", "damage"),
        (":re\t\t", "resume"),
        ("a\t", "attack o1"),
        ("a\t\t\t\x1b[Z", "attack o2"),
        ("ao1 wi\td\t", "attack o1 with=dagger"),
        ("ao1 at=ri\t", "attack o1 at=right-"),
        ("do1,x\t5", "damage o1,x 5"),
        ("+wol\tweapons=sword,dag\t", "add wolf weapons=sword,dagger"),
        (":rule mis\td\t", "rule missile d20"),
        ("=x at=hea\t", "compare x at=head"),
        (":odds sh\t", "odds shoot"),
        (":odds att o1 at=hea\t", "odds att o1 at=head"),
        (":odds o1 at=hea\t", "odds o1 at=head"),
        (":odds odds sh\t", "odds odds sh"),
        (":import ./ro\tp\t", "import ./rosters/party.csv"),
        (":import ~/ro\t", "import ~/rosters/"),
    ],
)
def test_tab_completes(screen, home, keys, typed):
    (home / "rosters").mkdir()
    (home / "rosters" / "party.csv").touch()
    screen.type(keys.replace("=x", ":compare x"))
    assert screen.typed == typed


def test_a_folder_that_cannot_be_listed_completes_nothing(screen):
    screen.type(f":import {'x' * 300}/\t")
    assert screen.typed.endswith("x/")


def test_history_brings_back_what_begins_alike_even_after_a_restart(screen, gm):
    screen.type("do1 1\rho1 1\rdo2 2\r")
    screen = Screen(gm.path)
    for keys, typed in ("d" + UP, "damage o2 2"), (UP * 5, "damage o1 1"), (DOWN * 2, "damage"):
        screen.type(keys)
        assert screen.typed == typed


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        ("\x17", "note one"),
        (LEFT * 3 + "\x0b", "note one"),
        (LEFT * 3 + "\x15", "two"),
        ("\x1b[1;5D\x7f-", "note one-two"),
        ("\x01\x1b[3~\x04vo\x05!", "vote one two!"),
        ("\x1b[H\x1b[1;5Cs", "notes one two"),
    ],
)
def test_the_line_is_edited_as_in_a_shell(screen, keys, typed):
    screen.type("none two" + keys)
    assert screen.typed == typed


def test_a_long_line_scrolls_to_keep_the_cursor_in_view(screen):
    screen.type("n" + "猫" * 100 + "end")
    assert screen.typed.endswith("猫end")


@pytest.mark.parametrize("word", ["enter", "escape", "up", "tab", "ctrl+q"])
def test_a_pasted_word_is_text_even_if_it_names_a_key(screen, word):
    screen.type("n" + pasted(word))
    assert screen.typed == f"note {word}"


def test_pasted_lines_are_never_run(screen, gm):
    before = actions(gm)
    assert "Pasted text was ignored" in screen.type(pasted("uuu\r"))
    assert "Only the first pasted line" in screen.type(":" + pasted("kill o1\rkill o2\r"))
    assert screen.typed == "kill o1"
    assert "over the limit" in screen.type(pasted("x" * 20_000))
    screen.type(ESC)
    assert actions(gm) == before
