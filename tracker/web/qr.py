"""A link as a QR code, in text."""

from itertools import zip_longest

import segno

_MARGIN = 2  # modules; the standard asks for four, but a screen of 24 lines has no room for them
_CELLS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_rows(link: str) -> list[str]:
    """Two rows of modules to a line. It must be shown dark on light."""
    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=_MARGIN)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(_CELLS[cell] for cell in zip(*pair, strict=True)) for pair in pairs]
