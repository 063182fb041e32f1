"""Killed at any moment, it has lost no action that it showed.

Each run is five kills, and FIRSTSTRIKE_SOAK multiplies the number of runs.
"""

import os
import re
import subprocess
import time
from random import Random

import pytest

from tests.links.conftest import FULL_LIFE, wounds
from tests.terminal import FIRSTSTRIKE

RUNS, KILLS = range(int(os.environ.get("FIRSTSTRIKE_SOAK", "1"))), 5


def wounds_shown(output):
    return FULL_LIFE - min(map(int, re.findall(rb"\b(\d{6}) left", output)))


@pytest.mark.parametrize("seed", RUNS)
def test_what_the_screen_showed_survives_a_kill(start, duel, seed):
    random = Random(seed)
    for _ in range(KILLS):
        typed = wounds(duel) + 1
        terminal = start(duel.path)
        terminal.type("do 1\r", f"{FULL_LIFE - typed} left")
        for _ in range(random.randrange(1, 40)):
            terminal.send("do 1\r")
            typed += 1
            terminal.read(random.random() * 0.004)
        terminal.process.kill()
        terminal.exit_code()
        assert wounds_shown(terminal.text.encode()) <= wounds(duel) <= typed


@pytest.mark.parametrize("seed", RUNS)
def test_what_a_script_printed_survives_a_kill(duel, seed):
    random, command = Random(seed), [*FIRSTSTRIKE, "do", duel.path, *["damage o 1"] * 5000]
    for _ in range(KILLS):
        with subprocess.Popen(command, stdout=subprocess.PIPE) as script:
            output = script.stdout.readline()
            time.sleep(random.random() * 0.03)
            script.kill()
            output += script.stdout.read()
        assert wounds(duel) - wounds_shown(output) in (0, 1)
