"""Standard input, output and error. Imports wait until they are used, to keep `--help` quick."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from tracker.views.lines import Line

_PROGRESS_WIDTH = 30


def has_unicode() -> bool:
    """Python takes the C locale for UTF-8, and sets LC_CTYPE so; the terminal may disagree."""
    names = ("LC_ALL", "LANG") if sys.flags.utf8_mode else ("LC_ALL", "LC_CTYPE", "LANG")
    locale = next(filter(None, map(os.environ.get, names)), "utf8")
    return sys.stdout.encoding == "utf-8" and "utf8" in locale.lower().replace("-", "")


def write(text: str, err: bool = False) -> None:
    """A file or a pipe always gets UTF-8, so that no name is spoilt."""
    from tracker.views.lines import as_ascii

    if (sys.stderr if err else sys.stdout).isatty() and not has_unicode():
        text = as_ascii(text)
    click.echo(text.encode(), nl=False, err=err)


def print_lines(lines: Iterable["Line"], err: bool = False) -> None:
    from tracker.views.lines import plain

    write("".join(plain(line) + "\n" for line in lines), err)


def say(text: str, err: bool = False) -> None:
    print_lines([((text, ""),)], err)


def warn(text: str) -> None:
    say(text, err=True)


def show_progress(text: str) -> None:
    """Replace the last such text, on a terminal only. Click's progress bar needs `termios`."""
    if sys.stderr.isatty():
        write(f"\r{text:{_PROGRESS_WIDTH}}\r", err=True)


def print_json(value: object) -> None:
    """Only ASCII is written, so no text of a fight's can reach a terminal as a control."""
    import json

    write(json.dumps(value) + "\n")


def script() -> Iterator[tuple[str, str]]:
    """Each action on standard input as it arrives, with where it stands for a message."""
    from tracker.engine.errors import Unreadable
    from tracker.engine.limits import ACTION_LENGTH

    stdin = click.open_file("-", encoding="utf-8-sig", errors="replace")
    for number, line in enumerate(iter(partial(stdin.readline, 2 * ACTION_LENGTH), ""), start=1):
        if len(line) > ACTION_LENGTH or line.strip()[:1] not in ("", "#"):
            if "\N{REPLACEMENT CHARACTER}" in line:
                raise Unreadable(f"Line {number} is not UTF-8. Save the script as UTF-8.")
            yield f"Line {number}: ", line.rstrip("\n")
