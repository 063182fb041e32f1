import os
import shutil
import signal
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.terminal import Terminal

FULL_LIFE = 900_000
NO_SIGHUP = "import signal as s; s.pthread_sigmask(s.SIG_BLOCK, [s.SIGHUP, s.SIGCONT])"
DUEL = (
    "add Marcus pc as=m spd=70 weapons=sword",
    f"add Ogre as=o life={FULL_LIFE}",
    "rule kill-00 off",
    "next",
)


def wait_until(condition, *terminals, seconds=30):
    """The terminals are read meanwhile, so that their programs are not held up."""
    deadline = time.monotonic() + seconds
    while not (met := condition()):
        assert time.monotonic() < deadline, "\n".join(each.text for each in terminals)
        for terminal in terminals:
            terminal.read(0)
        time.sleep(0.01)
    return met


def living(leader):
    """The processes of the session that this one began, even after it has gone itself."""
    found = []
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getsid(int(path.name)) == leader and ") Z " not in (path / "stat").read_text():
                found.append(int(path.name))
    return found


def end_session(leader):
    for process in living(leader):
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)
    wait_until(lambda: not living(leader))


def after(setup):
    """The program, with some Python run first."""
    return [sys.executable, "-c", f"{setup}\nfrom tracker.cli import main\nmain()"]


def has_its_modes_back(terminal):
    return termios.tcgetattr(terminal.master) == terminal.modes_before


def wounds(gm):
    return FULL_LIFE - gm["o"]["life"]


@pytest.fixture
def duel(gm):
    gm.do(*DUEL)
    return gm


@pytest.fixture
def start():
    """Starts a program on a terminal and waits for its screen. None outlives the test."""
    with ExitStack() as stack:

        def start(*args, ready="Round ", **options):
            terminal = stack.enter_context(Terminal(*args, **options))
            stack.callback(end_session, terminal.process.pid)
            terminal.expect(ready)
            return terminal

        yield start


@pytest.fixture
def tmux():
    """The command for a server of our own. A socket's path must be short."""
    if not (program := shutil.which("tmux")):
        pytest.skip("tmux is not installed")
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "-f", os.devnull, "-S", f"{folder}/socket"]
        yield command
        with suppress(subprocess.CalledProcessError):
            listing = [*command, "list-panes", "-aF", "#{pid} #{pane_pid}"]
            for leader in subprocess.check_output(listing, stderr=subprocess.DEVNULL).split():
                end_session(int(leader))


@pytest.fixture
def terminal(start, duel):
    return start(duel.path)
