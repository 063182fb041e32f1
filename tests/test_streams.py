"""Standard streams that are full, closed, broken or sent to a file."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from tests.saving.processes import finished, started

PRINTING = "log test.fight", "show test.fight --json", "roster test.fight", "--help", "--version"


def shell(command):
    """The exit status, output and messages of the program with these words and redirections."""
    script = f'"$0" -m tracker {command}'
    ran = subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, text=True)
    return ran.returncode, ran.stdout, ran.stderr


@pytest.fixture(autouse=True)
def fight(gm):
    gm.do("add Zoë pc", "add wolf")


@pytest.mark.parametrize("command", [*PRINTING, "forecast test.fight -n 9"])
@pytest.mark.parametrize(
    ("output", "cause"), [(">/dev/full", "No space left on device"), (">&-", "it is closed")]
)
def test_output_that_cannot_be_written_is_a_failure(command, output, cause):
    assert shell(f"{command} {output}") == (1, "", f"Cannot write to standard output: {cause}.\n")


def test_do_says_how_far_it_got(gm):
    status, _, warned = shell("do test.fight 'damage z 1' 'damage z 10' >&-")
    assert (status, "was done, and no later one" in warned, gm["z"]["life"]) == (1, True, 249)


@pytest.mark.parametrize(("command", "told"), [("log", False), ("do", True)])
def test_a_reader_that_has_left_is_mentioned_only_if_actions_are_lost(gm, command, told):
    reading, writing = os.pipe()
    os.close(reading)
    status, _, warned = finished(command, gm.path, script="next\nnext\n", stdout=writing)
    os.close(writing)
    assert (status, "Broken pipe" in warned, warned.count("\n")) == (1, told, told)


@pytest.mark.parametrize("errors", ["2>/dev/full", "2>&-"])
def test_without_standard_error_the_status_is_still_true(errors):
    assert shell(f"do test.fight nonsense {errors}") == (1, "", "")
    assert shell(f"log {errors}") == (2, "", "")
    assert shell(f"forecast test.fight -n 9 {errors} <&-")[0] == 0
    with Path("test.fight").open("a") as file:
        file.write("{")  # which is warned of
    assert shell(f"do test.fight 'note on' {errors}") == (0, "Note: on\n", "")


@pytest.mark.parametrize("source", ["<&-", "0>other"])
def test_input_that_cannot_be_read_is_refused(source):
    status, _, warned = shell(f"do test.fight {source}")
    assert (status, warned.partition(":")[0]) == (1, "Cannot read actions from standard input")


def test_output_that_only_partly_fits_is_a_failure(gm):
    with Path("log.txt").open("w") as file:
        status, _, warned = finished(
            "log", gm.path, stdout=file, limits=[(resource.RLIMIT_FSIZE, 9)]
        )
    assert (status, "too large" in warned) == (1, True)


def test_a_pipe_left_non_blocking_gets_everything(gm):
    gm.do(*[f"note {'long ' * 1900}"] * 30)
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with started("log", gm.path, stdout=writing) as process, os.fdopen(reading) as pipe:
        os.close(writing)
        assert pipe.read() == gm.log()
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("action", "command"),
    [
        ("roster a.csv", "roster"),
        ("roster a.tsv", "roster --format tsv"),
        ("roster a.toml", "roster --format toml"),
        ("export a.csv", "log --detail --format csv"),
        ("export a.md", "log --detail --format markdown"),
        ("export a.txt", "log --detail"),
    ],
)
def test_printing_into_a_file_gives_the_bytes_of_the_actions_file(gm, action, command):
    written = Path(gm.do(action)["path"])
    assert shell(f"{command} test.fight > printed") == (0, "", "")
    assert Path("printed").read_bytes() == written.read_bytes()
