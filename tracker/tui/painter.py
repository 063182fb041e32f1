"""From frames of styled lines to the fewest bytes that bring a terminal up to date."""

from collections.abc import Sequence
from functools import cache

from rich.color import Color, ColorSystem

from tracker.config.themes import Theme
from tracker.views.lines import Line, as_ascii, cells

Look = tuple[str, str, str, str]  # SGR codes: background, reverse or not, foreground, bold or not
_UNKNOWN: Look = "", "", "", ""
_REVERSE = "7"


class Looks:
    """What each style looks like under a theme, on a terminal with so many colours, or none."""

    def __init__(self, theme: Theme, colours: ColorSystem | None) -> None:
        plain = Color.default()
        self._theme = {
            key: each.downgrade(colours) if colours else plain for key, each in theme.items()
        }
        self._by_style: dict[str, Look] = {}

    def look(self, style: str) -> Look:
        if style not in self._by_style:
            self._by_style[style] = self._work_out(style.split())
        return self._by_style[style]

    def _work_out(self, words: list[str]) -> Look:
        theme, reverse = self._theme, "reverse" in words
        behind = "selection" if "selected" in words else "bar" if "bar" in words else "background"
        usual = theme["bar-text" if behind == "bar" else "text"]
        back = theme[behind]
        fore = next((theme[word] for word in words if word in theme and word != "bar"), usual)
        if behind != "background" and _same(back, theme["background"]):
            fore, reverse = usual, True  # only reverse video shows on every terminal
        elif _same(fore, back):
            fore = usual
        return (
            ";".join(back.get_ansi_codes(foreground=False)),
            _REVERSE if reverse else "27",
            ";".join(fore.get_ansi_codes()),
            "1" if "bold" in words else "22",
        )


def _same(one: Color, other: Color) -> bool:
    return one.get_ansi_codes() == other.get_ansi_codes()


class Painter:
    def __init__(self, unicode: bool) -> None:
        self._unicode = unicode
        self._painted_with: Looks | None = None
        self._shown: Sequence[Line] = ()
        self._look = _UNKNOWN

    def forget(self) -> None:
        """What the terminal shows is no longer known."""
        self._shown, self._look = (), _UNKNOWN

    def paint(self, frame: Sequence[Line], looks: Looks) -> str:
        """Every line of a frame is as wide as the terminal."""
        if looks is not self._painted_with or len(frame) != len(self._shown):
            self._painted_with, self._shown = looks, [()] * len(frame)
        out: list[str] = []
        for y, (row, old) in enumerate(zip(frame, self._shown, strict=True), start=1):
            if row != old:
                self._paint_row(out, y, row, old, looks)
        self._shown = frame
        text = "".join(out)
        return text if self._unicode else as_ascii(text)

    def _paint_row(self, out: list[str], y: int, row: Line, old: Line, looks: Looks) -> None:
        had, x = {}, 1
        for span in old:
            had[x] = span
            x += cells(span[0])
        cursor, x = 0, 1
        for span in row:
            text, style = span
            width = cells(text)
            if width and had.get(x) != span:
                if cursor != x:
                    out.append(f"\x1b[{y};{x}H")
                look = looks.look(style)
                # Spaces show only their background.
                if not (text.isspace() and look[:2] == self._look[:2] and look[1] != _REVERSE):
                    out.append(_change(self._look, look))
                    self._look = look
                out.append(text)
                # Terminals disagree about the width of emoji, so the next span is placed afresh.
                cursor = x + width if width == len(text) else 0
            x += width


@cache
def _change(old: Look, new: Look) -> str:
    codes = ";".join(code for code, was in zip(new, old, strict=True) if code != was)
    return f"\x1b[{codes}m" if codes else ""
