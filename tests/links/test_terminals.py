"""Poor terminals, and how few bytes are sent to any."""

import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from wcwidth import wcwidth

from tests.links.conftest import after, wait_until
from tests.terminal import DOWN, FIRSTSTRIKE


def colour_codes(terminal):
    return b";%b;" % b";".join(re.findall(rb"\x1b\[([\d;]*)m", terminal.raw))


@pytest.mark.parametrize(
    ("env", "used", "unused"),
    [
        ({"COLORTERM": None}, rb";38;5;", rb"[34]8;2;"),
        ({"COLORTERM": None, "TERM": "xterm"}, rb";[39][0-7];", rb";[34]8;"),
        ({"NO_COLOR": "1"}, rb";7;", rb";([349]|10)[0-8];"),
    ],
    ids=["256", "16", "NO_COLOR"],
)
def test_only_the_colours_that_a_terminal_has_are_sent(start, env, used, unused):
    terminal = start("demo", env=env)
    terminal.type("ar1", "hits")
    assert re.search(used, colour_codes(terminal))
    assert not re.search(unused, colour_codes(terminal))


@pytest.mark.parametrize("env", [{"LANG": "C"}, {"LC_ALL": "POSIX"}, {"LANG": "en_GB.ISO-8859-1"}])
def test_a_terminal_without_utf8_is_sent_only_ascii(start, gm, env):
    gm.path = gm.path.with_name("é.fight")
    gm.do("add Thérèse pc spd=70", "add 猫武士", "next")
    terminal = start(gm.path, env=env)
    terminal.type("?", "Keys  Screen")
    terminal.send("\x03q")
    assert terminal.exit_code() == 0
    assert terminal.raw.isascii()


def test_resizing_keeps_what_is_typed_and_a_small_window_recovers(terminal):
    terminal.type("ao at=head", "+15 head")
    terminal.resize(30, 8)
    terminal.expect("too small")
    terminal.resize(120, 40)
    wait_until(lambda: terminal.text.endswith("Esc cancel "), terminal)
    assert "› attack o at=head" in terminal.text.splitlines()[38]
    terminal.type(" roll=99\r", "Marcus hits")


def test_the_prompt_is_painted_whole_however_soon_it_is_opened_again(terminal):
    for number in range(100):
        terminal.type(f"n{number} one two", f"› note {number} one two")
        terminal.type("\x1bbto \r", f"Note: {number} one to two")
        time.sleep(number % 5 / 1000)


def test_keys_do_nothing_while_the_window_is_too_small(terminal, duel):
    before = duel.path.read_bytes()
    terminal.resize(30, 8)
    terminal.expect("too small")
    terminal.send(" udo 5\r")
    terminal.settle()
    terminal.resize(80, 24)
    terminal.expect("Marcus: blow")
    terminal.resize(30, 8)
    terminal.expect("too small")
    terminal.send("q")
    assert terminal.exit_code() == 0
    assert duel.path.read_bytes() == before


def test_the_size_is_the_windows_whatever_the_environment_says(start, duel):
    terminal = start(duel.path, env={"COLUMNS": "70", "LINES": "20"}, ready="q quit")
    assert terminal.text.endswith("q quit ")


@pytest.mark.parametrize("spoil", ["ctrl+l", "a resize that is taken back"])
def test_a_spoilt_screen_is_painted_again(terminal, spoil):
    before = terminal.settle()
    terminal.screen.reset()
    if spoil == "ctrl+l":
        terminal.send("\x0c")
    else:
        terminal.process.send_signal(signal.SIGWINCH)
    wait_until(lambda: terminal.text == before, terminal)


def test_a_terminal_that_tells_no_size_is_taken_for_the_usual_one(terminal):
    terminal.resize(0, 0)
    terminal.screen.resize(24, 80)
    terminal.type("ao", "needs")


def test_it_starts_rests_and_quits_on_a_terminal_that_never_had_a_size(start, duel):
    command = f"stty rows 0 cols 0; exec {shlex.join([*FIRSTSTRIKE, str(duel.path)])}"
    terminal = start("-c", command, program=["sh"], ready="q quit")
    state = Path(f"/proc/{terminal.process.pid}/stat")
    wait_until(lambda: ") S " in state.read_text())
    terminal.send("q")
    assert terminal.exit_code() == 0


def test_a_dumb_terminal_is_pointed_to_do(start, home):
    terminal = start("a.fight", env={"TERM": "dumb"}, ready="TERM=dumb")
    assert terminal.exit_code() == 1
    assert b"firststrike do" in terminal.raw
    assert b"\x1b" not in terminal.raw
    assert not list(home.rglob("*.fight"))


def test_no_report_is_asked_for_but_clicks_and_pastes(terminal):
    terminal.settle()
    assert set(re.findall(rb"\x1b\[\?(\d+)h", terminal.raw)) == {b"1049", b"1000", b"1006", b"2004"}
    assert not re.search(rb"\x1b\[>|\$p", terminal.raw)


def test_the_mouse_can_be_turned_off(start, duel):
    assert b"\x1b[?1000h" not in start(duel.path, env={"FIRSTSTRIKE_MOUSE": "0"}).raw


def test_compound_emoji_keep_the_borders_straight_in_tmux(start, tmux, gm):
    names = "⚔️ Ajax", "👨‍👩‍👧 Clan", "👍🏽 Tom", "1️⃣ One"
    gm.do(*(f'add "{name}" as=n{at} side={"ab"[at % 2]}' for at, name in enumerate(names)), "next")
    terminal = start("new-session", *FIRSTSTRIKE, gm.path, program=tmux)
    terminal.type("jjn⚔️ x", " x ")
    shown = subprocess.check_output([*tmux, "capture-pane", "-p"], text=True).splitlines()
    boxed = [row for row in shown if row.startswith(("╭", "│", "╰"))]
    assert any("⚔" in row for row in boxed)
    assert {(sum(map(wcwidth, row)), row[-1] in "╮│╯") for row in boxed} == {(80, True)}


def test_under_gnu_screen_nothing_of_the_fight_is_left_after_quitting(start, duel, home):
    if not shutil.which("screen"):
        pytest.skip("GNU screen is not installed")
    play = f"{shlex.join([*FIRSTSTRIKE, str(duel.path)])}; read line"
    with tempfile.TemporaryDirectory() as sockets:  # a socket's path must be short
        options = "-c", "/dev/null", "-S", "test"
        terminal = start(*options, "sh", "-c", play, program=["screen"], env={"SCREENDIR": sockets})
        try:
            assert "Ogre" not in terminal.type("q", "Saved as")
            terminal.type("\x01:hardcopy -h history\r", "written")
            assert b"Saved as" in (home / "history").read_bytes()
            assert b"Ogre" not in (home / "history").read_bytes()
        finally:
            terminal.send("\r")
            terminal.exit_code()


@pytest.mark.parametrize("args", [[], ["demo"], ["watch", "a.fight"], ["a.fight"]])
def test_without_a_terminal_it_points_to_do_and_makes_no_file(home, args):
    ran = subprocess.run([*FIRSTSTRIKE, *args], input="", capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "firststrike do" in ran.stderr
    assert not list(home.rglob("*.fight"))


def test_an_idle_screen_sends_nothing(terminal):
    terminal.type("ao", "mean damage")
    terminal.expect("Esc cancel")
    terminal.settle()
    assert terminal.read(1) == b""


def test_keys_cost_few_bytes_among_a_hundred_fighters(start, gm):
    adds = (f"add F{n} as=f{n} spd={200 - n} side={'ab'[n % 2]} life=3000" for n in range(100))
    gm.do(*adds, "next")
    terminal = start(gm.path, size=(120, 40), ready="q quit")

    def cost(keys, shown):
        terminal.settle()
        before = len(terminal.raw)
        terminal.type(keys, shown)
        terminal.settle()
        return len(terminal.raw) - before

    costs = cost(DOWN, "╭─ f1 F1"), cost(" ", "F1: blow"), cost("af8 roll=90,50\r", "F1 hits")
    assert all(each <= most for each, most in zip(costs, (1000, 1400, 3000), strict=True)), costs


def test_the_first_frame_does_not_wait_for_the_table_of_actions(start, duel):
    missing = after("import sys; sys.modules['tracker.commands.table'] = None")
    terminal = start(duel.path, program=missing, ready="tracker.commands.table")
    assert b"Ogre" in terminal.raw
