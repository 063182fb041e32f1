"""Poor terminals, and how few bytes are sent to any."""

import re
import subprocess

import pytest

from tests.links.conftest import wait_until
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
    terminal.type("?", "Keys  Actions")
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


def test_a_terminal_that_tells_no_size_is_taken_for_the_usual_one(terminal):
    terminal.resize(0, 0)
    terminal.screen.resize(24, 80)
    terminal.type("ao", "needs")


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

    costs = cost(DOWN, "╭ f1 F1"), cost(" ", "F1: blow"), cost("af8 roll=90,50\r", "F1 hits")
    assert all(each <= most for each, most in zip(costs, (1000, 1500, 3500), strict=True)), costs
