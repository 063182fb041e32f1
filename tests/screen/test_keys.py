"""What keys do in a fight, and how few it takes."""

import pytest

from tests.screen.conftest import Screen, actions
from tests.terminal import DOWN, ESC


@pytest.mark.parametrize(
    ("keys", "count", "action"),
    [
        (" ", 1, "next"),
        ("ao2\r", 4, "attack o2"),
        ("do2 12\r", 7, "damage o2 12"),
        ("+wolf x6\r", 9, "add wolf x6"),
        ("Lwolf\rx6\r", 9, "add Wolf x6"),
        ("co2 daz 3\r", 10, "condition o2 daz 3"),
        ("r", 1, "rest"),
    ],
)
def test_common_actions_take_few_keys(screen, gm, keys, count, action):
    screen.type(keys)
    assert (len(keys), actions(gm)[-1]) == (count, action)


def test_the_same_foe_again_is_two_keys(screen, gm):
    assert "a Enter attacks o2 again" in screen.type("ao2 roll=2\r")
    screen.type("a\r")
    assert actions(gm)[-1] == "attack"
    assert gm.show()["melees"] == [["m", "o2"]]


def test_undo_is_one_key_and_says_what_it_took_back(screen, gm):
    assert "Undid: damage o1-3 20" in screen.type("do1-3 20\ru")
    assert gm["o3"]["life"] == 900
    assert "Redid: damage o1-3 20" in screen.type("U")
    screen.type(".")
    assert gm["o3"]["life"] == 860


@pytest.mark.parametrize(
    ("keys", "fault"),
    [("do1 1x", "'1x'"), ("do1 -5", "'-5'"), ("+orc x0", "'x0'"), ('+"Big', "quote"),
     ("aorc", "o1 (Orc 1), o2"), ("al", "Livia")],
)  # fmt: skip
def test_a_refusal_names_the_fault_and_leaves_the_text(screen, gm, keys, fault):
    before = gm.path.read_bytes()
    screen.type(keys + "\r")
    assert fault in screen.foot
    assert screen.typed.endswith(keys[1:])
    assert gm.path.read_bytes() == before


def test_keys_after_a_refusal_are_dropped_and_the_text_can_be_mended(screen, gm):
    assert "3 keys typed after it: dropped." in screen.type("do1 1x\r uu")
    screen.type("\x7f2\r")
    assert actions(gm)[-2:] == ["next", "damage o1 12"]


def test_a_key_that_does_nothing_says_so(screen):
    assert "The key 'y' does nothing. ? lists the keys." in screen.type("y")


def test_cr_and_lf_are_one_enter_even_in_two_packets(screen, gm):
    screen.type("do1 1\r\ndo1 2\ndo1 3\r")
    assert "First Strike" in screen.type("\n")
    assert gm["o1"]["life"] == 894


def test_the_cursor_is_not_the_target(screen, gm):
    assert "╭─ o1 Orc 1" in screen.type(DOWN + "j")
    screen.type("ao3 roll=90\r")
    assert [gm[each]["life"] == 900 for each in ("o1", "o3")] == [True, False]


def test_active_next_and_target_stay_in_view_among_thirty(gm):
    gm.do(*(f"add F{n} as=f{n} spd={99 - n} side={'ab'[n % 2]}" for n in range(30)), "next")
    screen = Screen(gm.path)
    for turn in range(30):
        target = (turn + 15) % 30
        screen.type(f"\x1b[Faf{target} ")
        assert "▶" in screen.row(f" f{turn} ")
        assert "›" in screen.row(f" f{(turn + 1) % 30} ")
        assert "◎" in screen.row(f" f{target} ")
        screen.send(ESC)
        screen.type(" ")


def test_a_squad_folds_into_a_row_and_opens_again(screen):
    assert "not on a squad" in screen.type("z")
    screen.type("jjz")
    assert "3/3" in screen.row("Orc")
    assert "Orc 3" in screen.type("\r")
    assert "3/3" not in screen.row("Orc")
    screen.type("Z")
    assert "3/3" in screen.row("Orc")


def test_the_advice_follows_the_fight(gm):
    screen = Screen(gm.path)
    assert "+ adds by name" in screen.foot
    assert "space begins the round" in screen.type("+A pc spd=60\r+B\r")
    assert "To attack: a, a handle such as b and Enter." in screen.type(" ")
    assert "space passes the turn on" in screen.type("ab roll=2\r")
    assert "The fight is over" in screen.type(":kill b\r")
    assert "Summary" in screen.type("S")


@pytest.mark.parametrize("keys", ["q", ":quit\r", "pquit\r", "N\x11", "a\x11"])
def test_every_way_to_quit_quits(screen, keys):
    screen.type(keys)
    assert screen.router.finished


def test_ctrl_c_cancels_and_never_quits(screen):
    assert "Everything is saved. q quits." in screen.type("ao1\x03\x03")


def test_keys_can_be_rebound(screen, gm):
    gm.configure("keys.toml", 'next = "a"\nundo = "ctrl+z"\nhelp = "f1"')
    screen = Screen(gm.path)
    assert "To attack: :attack, a handle" in screen.foot
    assert "a next" in screen.foot
    assert "Undid: next" in screen.type("a\x1a")
    assert "'space' does nothing. f1 lists the keys" in screen.type(" ")
    assert "a  next" in screen.type("\x1bOP")


@pytest.mark.parametrize("key", ["j", "ctrl+q", "ctrl+l", "enter"])
def test_a_key_that_cannot_be_given_is_reported_and_the_usual_ones_work(screen, gm, key):
    gm.configure("keys.toml", f'next = "{key}"')
    screen = Screen(gm.path)
    assert f"next cannot have the key '{key}'" in screen.foot
    screen.type(" ")
    assert gm.show()["active"] == "l"


def test_whom_an_unfinished_action_is_about_is_shown_already(screen):
    assert "╭─ o2 Orc 2" in screen.type("do2")
    assert "◎" in screen.row("Orc 2")


def test_the_form_spells_out_what_was_cut_short(screen):
    assert "centurion" in screen.type("NMarius\t\tcent\t")
