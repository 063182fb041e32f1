"""Standard input, output and error. Imports wait until they are used, to keep `--help` quick."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, TextIO

import click

if TYPE_CHECKING:
    from tracker.lines import Line

_PROGRESS_WIDTH = 30


class OutputFailed(Exception):
    """Standard output took no more. It is no OSError, so nothing takes it for a file's fault."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"Cannot write to standard output: {error.strerror}.")
        self.reader_left = isinstance(error, BrokenPipeError)


class _Output(io.RawIOBase):
    """Standard output or error, unbuffered, so that a fault shows at once and never at exit."""

    def __init__(self, stream: TextIO | None, essential: bool) -> None:
        self._raw: Any = stream and getattr(stream.buffer, "raw", stream.buffer)
        self._essential = essential

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._raw and self._raw.isatty())

    def fileno(self) -> int:
        if not self._raw:
            raise OSError(errno.EBADF, "it is closed")
        return int(self._raw.fileno())

    def write(self, data: Any) -> int:
        unwritten = memoryview(data)
        try:
            while unwritten:
                self.fileno()
                if written := self._raw.write(unwritten):
                    unwritten = unwritten[written:]
                else:
                    time.sleep(0.01)  # it is full, and another program has left it non-blocking
        except OSError as error:
            if self._essential:
                raise OutputFailed(error) from None
        return len(data)


def guard_outputs() -> None:
    """From now on a failed output raises OutputFailed, and a message that cannot be shown is lost.

    The streams themselves are replaced, since click prints help and usage on its own.
    """

    def guarded(stream: TextIO | None, essential: bool) -> TextIO:
        encoding = stream.encoding if stream else "utf-8"
        raw: Any = _Output(stream, essential)
        return io.TextIOWrapper(raw, encoding, "backslashreplace", write_through=True)

    sys.stdout = guarded(sys.stdout, essential=True)
    sys.stderr = guarded(sys.stderr, essential=False)


def has_unicode() -> bool:
    """Python takes the C locale for UTF-8, and sets LC_CTYPE so; the terminal may disagree."""
    names = ("LC_ALL", "LANG") if sys.flags.utf8_mode else ("LC_ALL", "LC_CTYPE", "LANG")
    locale = next(filter(None, map(os.environ.get, names)), "utf8")
    return sys.stdout.encoding == "utf-8" and "utf8" in locale.lower().replace("-", "")


def write(text: str, err: bool = False) -> None:
    """A file or a pipe always gets UTF-8, so that no name is spoilt."""
    from tracker.lines import as_ascii

    if (sys.stderr if err else sys.stdout).isatty() and not has_unicode():
        text = as_ascii(text)
    click.echo(text.encode(), nl=False, err=err)


def export(text: str, format: str) -> None:
    """Print a roster or a story. A file or a pipe gets the bytes that the action's file would."""
    from tracker import files

    if sys.stdout.isatty():
        write(text)
    else:
        click.echo(files.encoded(text, format), nl=False)


def print_lines(lines: Iterable["Line"], err: bool = False) -> None:
    from tracker.lines import plain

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

    for number, line in enumerate(_input_lines(longest=2 * ACTION_LENGTH), start=1):
        if len(line) > ACTION_LENGTH or line.strip()[:1] not in ("", "#"):
            if "\N{REPLACEMENT CHARACTER}" in line:
                raise Unreadable(f"Line {number} is not UTF-8. Save the script as UTF-8.")
            yield f"Line {number}: ", line.rstrip("\n")


def _input_lines(longest: int) -> Iterator[str]:
    from tracker.engine.errors import BadFile

    if not sys.stdin:
        raise BadFile("Cannot read actions from standard input: it is closed.")
    stdin = click.open_file("-", encoding="utf-8-sig", errors="replace")
    try:
        yield from iter(partial(stdin.readline, longest), "")
    except OSError as error:
        raise BadFile(f"Cannot read actions from standard input: {error.strerror}.") from None
