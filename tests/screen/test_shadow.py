"""What is cut from Textual's output makes no difference to what a terminal shows."""

import pyte
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import set_cell_size

from tracker.tui.terminal.shadow import Shadow

COLUMNS, ROWS, HALF = 24, 2, 12
CODES = "39;49", "1;38;5;215;48;5;234", "7;33;49", "38;2;1;7;39;48;2;49;1;7", "91;104", "1;7;39;49"
SPANS = st.tuples(
    st.sampled_from(CODES), st.lists(st.sampled_from([*"aam   ─猫", "e\u0301"])).map("".join)
)
LINES = st.tuples(st.integers(1, ROWS), st.sampled_from([1, HALF + 1]), st.tuples(*[SPANS] * 3))


def frame_of(lines):
    """As Textual writes it, for two widgets side by side."""
    moves = (
        f"\x1b[{y};{x}H"
        + "".join(f"\x1b[{codes}m{set_cell_size(text, 4)}\x1b[0m" for codes, text in spans)
        for y, x, spans in lines
    )
    return "".join(moves) + "\x1b[1;1H"


def seen(screen):
    """A space shows only its background, and a wide character hides the cell after it."""
    for row in range(ROWS):
        cells = [screen.buffer[row][x] for x in range(COLUMNS)]
        for before, cell in zip([None, *cells], cells, strict=False):
            if cell.data == " ":
                yield (cell.fg if cell.reverse else cell.bg), cell.reverse
            elif not (before and before.data == "猫"):
                yield cell


@given(st.lists(st.lists(LINES, min_size=1, max_size=4), min_size=2, max_size=8))
def test_a_terminal_shows_the_same_as_if_it_were_sent_everything(frames):
    shadow = Shadow(COLUMNS, ROWS)
    whole, trimmed = pyte.Screen(COLUMNS + 1, ROWS), pyte.Screen(COLUMNS + 1, ROWS)
    for frame in map(frame_of, frames):
        pyte.Stream(whole).feed(frame)
        pyte.Stream(trimmed).feed(shadow.trim(frame))
        assert list(seen(trimmed)) == list(seen(whole))


def test_only_the_cells_that_change_are_sent():
    shadow = Shadow(COLUMNS, ROWS)
    first, second = (f"\x1b[2;1H\x1b[1;39;49mlife {life}\x1b[0m\x1b[1;1H" for life in (302, 352))
    shadow.trim(first)
    assert shadow.trim(first) == ""
    assert shadow.trim(second) == "\x1b[2;7H5\x1b[1;1H"


def test_a_frame_for_a_larger_window_is_cut_to_this_one():
    frame = "\x1b[1;1H\x1b[39;49mabcdef\x1b[0m\n\x1b[2;1H\x1b[39;49mghi\x1b[0m\x1b[1;1H"
    assert Shadow(3, 1).trim(frame) == "\x1b[1;1H\x1b[49;27;39;22mabc\x1b[1;1H"
