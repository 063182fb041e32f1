"""Lines of styled text. A style is a few words, such as `bold accent`; text is never markup.

One of the words may be a tag, such as `@part:head`, which says what a click on the span means.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes

from tracker.engine.words import printable

Span = tuple[str, str]  # text, style
Line = tuple[Span, ...]

BLANK: Line = ()
_WORDS = re.compile(r" +|[^ ]+")
_EMOJI_JOINERS = re.compile("[\u200d\ufe0f\U0001f3fb-\U0001f3ff]")
_ASCII = str.maketrans(
    "━╌─│╭╮╰╯█▓▒░▇▆▅▄▃▂▁▀●○▶›◎✗×·…±↑↓←→▸",
    "=.-|++++#%:.#==+-._\"*o>-@Xx..~^v<>+",
)  # fmt: skip


def line(text: str, style: str = "") -> Line:
    return ((text, style),)


def dim(text: str) -> Line:
    return ((text, "dim"),)


def bold(text: str) -> Line:
    return ((text, "bold"),)


def sentence(*parts: str | Line) -> Line:
    """One line of plain text and styled pieces."""
    spans: list[Span] = []
    for part in filter(None, parts):
        spans += ((part, ""),) if isinstance(part, str) else part
    return tuple(spans)


def plain(spans: Line) -> str:
    """Its text alone, safe to send to a terminal."""
    return printable("".join(text for text, _ in spans)).rstrip()


def as_ascii(text: str) -> str:
    """For a terminal without UTF-8. Each character keeps its width, so columns stay aligned."""
    text = text.translate(_ASCII)
    return (
        text if text.isascii() else "".join(c if c.isascii() else "?" * cell_len(c) for c in text)
    )


def steady(text: str) -> str:
    """The text with each compound emoji cut to its first character, and still as wide.

    Terminals disagree about the width of `⚔️` or `👨‍👩‍👧`, but not about that of `⚔` or `👨`.
    """
    if not _EMOJI_JOINERS.search(text):
        return text
    return "".join(
        set_cell_size(_EMOJI_JOINERS.split(text[start:end])[0], width)
        for start, end, width in split_graphemes(text)[0]
    )


@lru_cache(maxsize=4096)
def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(spans: Line) -> int:
    return sum([cells(text) for text, _ in spans])


def padded(text: str, width: int) -> str:
    """Exactly so wide: filled with spaces, or cut with an ellipsis."""
    text = printable(text)
    if (room := width - cells(text)) >= 0:
        return text + " " * room
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


@lru_cache(maxsize=1024)
def fit(spans: Line, width: int, fill: Span = (" ", "")) -> Line:
    """Exactly so wide, with nothing in it that a terminal would obey."""
    fitted: list[Span] = []
    for text, style in spans:
        text = printable(text)
        if (size := cells(text)) > width:
            return (*fitted, (padded(text, width), style))
        fitted.append((text, style))
        width -= size
    return (*fitted, (fill[0] * width, fill[1]))


def restyled(spans: Line, style: str) -> Line:
    return tuple((text, f"{own} {style}") for text, own in spans)


def tag_at(spans: Line, x: int) -> str:
    """The tag of the span that covers this cell, without its `@`; empty if there is none."""
    for text, style in spans if x >= 0 else ():
        if (x := x - cells(text)) < 0:
            return style.partition("@")[2].partition(" ")[0]
    return ""


def joined(parts: Iterable[Line], between: Span) -> Line:
    spans: list[Span] = []
    for part in filter(None, parts):
        spans += (between, *part) if spans else part
    return tuple(spans)


def wrap(spans: Line, width: int, indent: int = 2) -> list[Line]:
    """Break it between words. The lines after the first are indented."""
    if width_of(spans) <= width:
        return [spans]
    rows: list[list[Span]] = [[]]
    room = width
    for word, style in _pieces(spans, max(width - indent, 2)):
        if (size := cells(word)) > room:
            if word.isspace():
                room = 0
                continue
            rows.append([(" " * indent, "")])
            room = width - indent
        row = rows[-1]
        if row and row[-1][1] == style:
            word = row.pop()[0] + word
        row.append((word, style))
        room -= size
    return [tuple(row) for row in rows]


def _pieces(spans: Line, longest: int) -> Iterator[Span]:
    for text, style in spans:
        for word in _WORDS.findall(printable(text)):
            for piece in chop_cells(word, longest) if 2 * len(word) > longest else (word,):
                yield piece, style


def wrap_all(lines: Iterable[Line], width: int, indent: int = 2) -> list[Line]:
    return [row for each in lines for row in wrap(each, width, indent)]


def flowed(parts: Iterable[Line], width: int, gap: int = 3) -> list[Line]:
    """Several parts to a line, where they fit. None is broken, however long."""
    rows: list[Line] = []
    used = 0
    for part in filter(None, parts):
        size = width_of(part)
        if rows and used + gap + size <= width:
            rows[-1] += ((" " * gap, ""), *part)
            used += gap + size
        else:
            rows.append(part)
            used = size
    return rows


def with_commas(parts: Iterable[Line]) -> list[Line]:
    """Each but the last with a comma after it, for `flowed`."""
    items = list(filter(None, parts))
    return [each + dim(",") for each in items[:-1]] + items[-1:]


def table(heads: Sequence[str], rows: Iterable[Sequence[str | Span]], align: str) -> list[Line]:
    """Columns, each aligned by its letter in `align`: `<` or `>`."""
    grid = [[(head, "dim") for head in heads]] if any(heads) else []
    grid += [[(cell, "") if isinstance(cell, str) else cell for cell in row] for row in rows]
    widths = [max((cells(row[at][0]) for row in grid), default=0) for at in range(len(align))]

    def placed(cell: Span, width: int, side: str) -> Span:
        gap = " " * (width - cells(cell[0]))
        return (gap + cell[0] if side == ">" else cell[0] + gap) + "  ", cell[1]

    lines = [tuple(map(placed, row, widths, align)) for row in grid]
    return [(*row[:-1], (row[-1][0].rstrip(), row[-1][1])) for row in lines]


def heading(text: str) -> Line:
    return line(text, "bold accent")


def side_by_side(*columns: tuple[Sequence[Line], int]) -> list[Line]:
    """Blocks of lines, each with its width."""
    height = max(len(block) for block, _ in columns)
    return [
        sum((fit(block[y] if y < len(block) else BLANK, width) for block, width in columns), BLANK)
        for y in range(height)
    ]


def bar(share: float, width: int, style: str) -> Line:
    """Never empty while there is any, and never full while any is missing."""
    filled = round(share * width)
    if 0 < share < 1:
        filled = min(max(filled, 1), width - 1)
    filled = min(max(filled, 0), width)
    return ("━" * filled, style), ("╌" * (width - filled), "border")


def sparkline(heights: Sequence[float]) -> str:
    top = max(heights, default=0) or 1
    return "".join("▁▂▃▄▅▆▇█"[round(7 * height / top)] for height in heights)


def percent(share: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{share:.1%}".replace(".0%", "%")
