"""Several programs on one fight."""

import fcntl
import os
import re
import signal
import subprocess
import termios

import pytest

from tests.links.conftest import NO_SIGHUP, after, has_its_modes_back, wounds
from tests.terminal import FIRSTSTRIKE


def set_flow(terminal, action):
    its_end = os.open(f"/proc/{terminal.process.pid}/fd/0", os.O_RDWR | os.O_NOCTTY)
    termios.tcflow(its_end, action)
    os.close(its_end)


def stall(terminal):
    """Its link takes no more output, and it has more to send than it can queue."""
    set_flow(terminal, termios.TCOOFF)
    for _ in range(60):
        terminal.send("j")
        terminal.read(0.005)
    return terminal


@pytest.fixture
def stalled(terminal):
    return stall(terminal)


def test_nothing_is_lost_or_doubled_and_nobody_waits_on_a_stalled_screen(stalled, start, duel):
    new, watches = start(duel.path), [start("watch", duel.path) for _ in range(2)]
    command = [*FIRSTSTRIKE, "do", duel.path, *["damage o 1"] * 300]
    tries = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as script:
        while script.poll() is None:  # any of these may find the screen behind, and be refused
            tries += 1
            new.send(f"\x03ntry-{tries}.\r")
            new.read(0.05)
    assert script.returncode == 0
    while "Keys  Screen" not in new.settle():  # the keys that follow a refusal are dropped
        new.send("\x03?")
        assert new.read(30)
    new.send("\x03")
    duel.do("damage m 33")
    life = duel["m"]["life"]
    new.expect(f"{life} left")
    new.type("\x03dm 77\r", f"{life - 77} left")
    for watch in watches:
        watch.expect("for 77")
    noted = re.findall(r"try-\d+", duel.log())
    assert len(noted) == len(set(noted))
    assert wounds(duel) == 300


def test_watch_takes_a_players_seat(start, duel):
    assert "Marcus" in start("watch", duel.path, "--as", "m").text
    assert start("watch", duel.path, "--as", "o", ready="No player character").exit_code() == 1


def test_a_stalled_screen_still_ends_on_a_signal(stalled):
    stalled.process.terminate()
    assert stalled.exit_code() == 128 + signal.SIGTERM
    assert has_its_modes_back(stalled)


def test_a_stalled_screen_ends_when_its_link_is_found_dead_even_without_a_signal(start, duel):
    stalled = stall(start(duel.path, program=after(NO_SIGHUP)))
    stalled.hang_up()
    assert stalled.exit_code() == 128 + signal.SIGHUP


def test_a_stall_is_waited_out_on_a_terminal_that_was_left_non_blocking(start, duel):
    stalled = stall(start(duel.path, program=after("import os; os.set_blocking(1, False)")))
    stalled.send("?")
    set_flow(stalled, termios.TCOON)
    stalled.expect("Keys  Screen")


def test_a_key_typed_at_a_frozen_screen_is_not_run_on_a_fight_that_has_moved_on(terminal, duel):
    terminal.process.send_signal(signal.SIGSTOP)
    os.waitpid(terminal.process.pid, os.WUNTRACED)
    duel.do("note meanwhile")
    terminal.send("u")
    terminal.settle(0.3)  # longer than a screen goes without looking at the file
    terminal.process.send_signal(signal.SIGCONT)
    terminal.expect("had moved on")
    assert "meanwhile" in duel.log()


def test_a_screen_answers_keys_while_another_program_holds_the_fight(terminal, duel):
    with duel.path.open("ab", buffering=0) as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        held.write(b"\n")
        terminal.settle(0.3)
        terminal.type("?", "Actions")
        assert "held" not in terminal.type("q", "Round")
