"""Photograph the real program: `python -m docs.tools.screenshot` makes the README's picture."""

import os
import tempfile
from itertools import groupby
from xml.sax.saxutils import escape

from rich.cells import cell_len

from tests.terminal import ROOT, Terminal

WIDTH, HEIGHT, MARGIN = 9, 18, 8  # of a cell and around the screen, in pixels
NAMED = {
    "black": "000000", "red": "cd3131", "green": "0dbc79", "brown": "e5e510", "blue": "2472c8",
    "magenta": "bc3fbc", "cyan": "11a8cd", "white": "e5e5e5", "brightblack": "666666",
    "brightred": "f14c4c", "brightgreen": "23d18b", "brightbrown": "f5f543", "brightblue": "3b8eea",
    "brightmagenta": "d670d6", "brightcyan": "29b8db", "brightwhite": "ffffff",
}  # fmt: skip
# Drawn as shapes, as terminals do, since no font can be relied on to fill the cell.
BLOCKS = {block: (1 - (n + 1) / 8, 1, 1) for n, block in enumerate("▁▂▃▄▅▆▇█")}
BLOCKS |= {"━": (0.4, 0.62, 1), "▀": (0, 0.5, 1), "▓": (0, 1, 0.75), "▒": (0, 1, 0.55)}
STROKES = {"─": "M0 9h9", "│": "M4.5 0v18", "╭": "M9 9q-4.5 0-4.5 9", "╮": "M0 9q4.5 0 4.5 9"}
STROKES |= {"╰": "M9 9q-4.5 0-4.5-9", "╯": "M0 9q4.5 0 4.5-9"}


def _look(cell):
    fore = "d0d0d0" if cell.fg == "default" else NAMED.get(cell.fg, cell.fg)
    back = "000000" if cell.bg == "default" else NAMED.get(cell.bg, cell.bg)
    kind = cell.data if cell.data in BLOCKS or cell.data in STROKES else ""
    return (*((back, fore) if cell.reverse else (fore, back)), cell.bold, kind)


def _shapes(x, y, cells, look, page):
    fore, back, bold, kind = look
    left, top, wide = x * WIDTH, y * HEIGHT, len(cells) * WIDTH
    if back != page:
        yield f'<rect x="{left}" y="{top}" width="{wide}" height="{HEIGHT}" fill="#{back}"/>'
    if kind in BLOCKS:
        start, end, opacity = BLOCKS[kind]
        place = f'x="{left}" y="{top + start * HEIGHT:g}"'
        size = f'width="{wide}" height="{(end - start) * HEIGHT:g}"'
        yield f'<rect {place} {size} fill="#{fore}" opacity="{opacity}"/>'
    elif kind:
        place = f"translate({left} {top}) scale({len(cells) if kind == '─' else 1} 1)"
        for n in range(1 if kind == "─" else len(cells)):
            move = f"{place} translate({n * WIDTH} 0)"
            yield f'<path d="{STROKES[kind]}" transform="{move}" stroke="#{fore}" fill="none"/>'
    else:
        style = f'fill="#{fore}"' + ' font-weight="bold"' * bold
        for blank, word in groupby("".join(cell.data for cell in cells), str.isspace):
            text = "".join(word)
            if not blank:
                size = f'textLength="{cell_len(text) * WIDTH}"'
                yield f'<text x="{left}" y="{top + 14}" {size} {style}>{escape(text)}</text>'
            left += cell_len(text) * WIDTH


def as_svg(terminal):
    terminal.settle()
    screen = terminal.screen
    page = _look(screen.buffer[2][0])[1]
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-size="15" '
        'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace">',
        f'<rect width="100%" height="100%" rx="6" fill="#{page}"/>',
        f'<g transform="translate({MARGIN} {MARGIN})">',
    ]
    for y in range(screen.lines):
        x = 0
        for look, run in groupby((screen.buffer[y][x] for x in range(screen.columns)), _look):
            cells = list(run)
            parts += _shapes(x, y, cells, look, page)
            x += len(cells)
    return "\n".join([*parts, "</g></svg>\n"])


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        with Terminal("demo", "battle", size=(120, 36)) as terminal:
            terminal.expect("Round")
            terminal.type("su6", "FRIEND")
            (ROOT / "docs" / "screenshot.svg").write_text(as_svg(terminal), encoding="utf-8")


if __name__ == "__main__":
    main()
