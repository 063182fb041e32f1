"""However the program ends, the terminal is restored and no process is left."""

import os
import shlex
import signal

import pytest

from tests.links.conftest import NO_SIGHUP, after, has_its_modes_back, living, wait_until, wounds
from tests.terminal import FIRSTSTRIKE

ENDLESS_FORECAST = "import tracker.analysis.forecast as f; f.USUAL_FIGHTS = 10**7"


def assert_restored(terminal):
    assert has_its_modes_back(terminal)
    for ours, usual in (
        ("1049h", "1049l"),
        ("25l", "25h"),
        ("2004h", "2004l"),
        ("7l", "7h"),
        ("1000h", "1000l"),
    ):
        last = [terminal.raw.rfind(f"\x1b[?{mode}".encode()) for mode in (ours, usual)]
        assert 0 <= last[0] < last[1], usual


def test_quitting_says_where_the_fight_is(terminal, duel):
    terminal.send("do 5\rq")
    assert terminal.exit_code() == 0
    assert_restored(terminal)
    assert f"Saved as {duel.path}".encode() in terminal.raw
    assert wounds(duel) == 5


def test_quitting_without_the_file_does_not_claim_that_it_is_saved(terminal, duel):
    duel.path.unlink()
    terminal.type("q", "leave without it")
    terminal.send("q")
    assert terminal.exit_code() == 0
    assert b"Saved as" not in terminal.raw


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_restores_the_terminal_with_a_true_exit_code(terminal, number):
    terminal.type("ao", "needs")
    terminal.process.send_signal(number)
    assert terminal.exit_code() == 128 + number
    assert_restored(terminal)


def test_being_stopped_and_continued_does_not_spoil_the_terminal(terminal):
    terminal.process.send_signal(signal.SIGSTOP)
    terminal.process.send_signal(signal.SIGCONT)
    terminal.type("ao", "needs")
    terminal.send("\x03q")
    assert terminal.exit_code() == 0
    assert_restored(terminal)


@pytest.fixture
def shell(start):
    return start("--norc", "-ib", program=["bash"], env={"PS1": "ready> "}, ready="ready>")


def test_started_in_the_background_it_plays_once_brought_forward(shell, duel):
    shell.type(f"{shlex.join([*FIRSTSTRIKE, str(duel.path)])} &\r", "Stopped")
    shell.type("fg\r", "Round")
    shell.type("do 5\r", "899995 left")
    shell.type("q", "Saved as")
    shell.type("echo $((6 * 7))$?\r", "420")


@pytest.mark.parametrize("number", [signal.SIGTSTP, signal.SIGSTOP])
def test_stopped_from_outside_it_is_painted_and_plays_once_brought_forward(shell, duel, number):
    shell.type(f"{shlex.join([*FIRSTSTRIKE, str(duel.path)])}\r", "q quit")
    os.killpg(os.tcgetpgrp(shell.master), number)
    shell.expect("Stopped")
    shell.screen.reset()
    shell.type("fg\r", "First Strike")
    shell.type("ao", "needs")
    shell.type("\x03q", "Saved as")


@pytest.mark.parametrize("method", ["press", "show", "calculate", "calculation_due"])
def test_an_unexpected_error_is_reported_on_a_restored_terminal(start, duel, method):
    broken = after(f"import tracker.tui.router as r; r.Router.{method} = lambda *_, **__: 1 / 0")
    terminal = start(duel.path, program=broken, ready="")
    wait_until(lambda: b"\x1b[?2004h" in terminal.raw, terminal)
    terminal.send("j")
    assert terminal.exit_code() == 1
    assert_restored(terminal)
    report = terminal.raw.rpartition(b"\x1b[?1049l")[2]
    assert b"ZeroDivisionError" in report
    assert b"Every action that was shown is saved" in report


@pytest.mark.parametrize(
    "setup",
    [
        "",
        "import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)",
        NO_SIGHUP,
    ],
    ids=["usual", "SIGHUP ignored", "SIGHUP never comes"],
)
def test_after_a_hang_up_no_process_lingers_not_even_a_forecasts(start, gm, setup):
    terminal = start("demo", program=after(f"{ENDLESS_FORECAST}\n{setup}"))
    terminal.type("F", "of 10000000 fights")
    wait_until(lambda: len(living(terminal.process.pid)) > 1, terminal)
    terminal.hang_up()
    assert terminal.exit_code() == 128 + signal.SIGHUP
    wait_until(lambda: not living(terminal.process.pid))


def test_an_idle_screen_ends_on_a_hang_up_that_sends_no_signal(start, duel):
    terminal = start(duel.path, program=after(NO_SIGHUP), ready="q quit")
    terminal.hang_up()
    assert terminal.exit_code() == 128 + signal.SIGHUP


def test_a_forecasts_workers_end_when_the_screen_is_killed(start):
    terminal = start("demo", program=after(ENDLESS_FORECAST))
    terminal.type("F", "of 10000000 fights")
    wait_until(lambda: len(living(terminal.process.pid)) > 1, terminal)
    terminal.process.kill()
    wait_until(lambda: not living(terminal.process.pid))
