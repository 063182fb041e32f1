"""What each of the screen's own actions opens. None of it is loaded before the first frame."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path

from tracker.config import themes
from tracker.model.errors import BadFile, Forbidden
from tracker.model.words import pick
from tracker.tui.mode import Mode
from tracker.tui.session import Session
from tracker.views.lines import line

_MODES = {
    "prompt": "prompt.Prompt",
    "help": "help.Help",
    "palette": "palette.Palette",
    "search": "logbook.Logbook",
    "library": "library.Library",
    "new": "form.Form",
    "edit": "form.EditForm",
    "house": "house.House",
    "forecast": "forecasting.Forecasting",
    "fights": "fights.Fights",
}


def _mode_class(verb: str) -> Callable[..., Mode]:
    module, name = _MODES[verb].split(".")
    found: Callable[..., Mode] = getattr(import_module(f"tracker.tui.{module}"), name)
    return found


def _push(verb: str, session: Session, **values: object) -> None:
    session.modes.append(_mode_class(verb)(session, **values))


def _open(session: Session, path: Path | None = None) -> None:
    if path is None:
        _push("fights", session)
    else:
        session.open_fight(path)


def _fold(session: Session, every: bool) -> None:
    if not session.board.order.fold(every):
        raise Forbidden("There is no squad to fold." if every else "The cursor is not on a squad.")


def _theme(session: Session, theme: str | None = None) -> None:
    """Without a name, the next; a bad one is reported and passed over."""
    names = list(themes.theme_paths())
    if theme:
        session.use_theme(pick(theme, names, "theme"))
    else:
        after = names.index(session.theme) + 1 if session.theme in names else 0
        for name in names[after:] + names[:after]:
            try:
                session.use_theme(name)
                break
            except BadFile as fault:
                session.warn(str(fault))
    session.said.append(line(f"Theme: {session.theme}", "dim"))
    themes.remember_theme(session.theme)


def _quit(session: Session) -> None:
    for mode in session.modes[::-1]:
        mode.close()


OPENERS: dict[str, Callable[..., None]] = {verb: partial(_push, verb) for verb in _MODES} | {
    "open": _open,
    "fold": partial(_fold, every=False),
    "squads": partial(_fold, every=True),
    "theme": _theme,
    "quit": _quit,
}


def get_ready(session: Session) -> Iterator[None]:
    """Load, between keys, what the first use of each key would otherwise wait for.

    A bad table or library file of the GM's is reported from here, before any action needs it.
    """
    for verb in _MODES:
        _mode_class(verb)
        yield
    if session.desk_if_open:
        session.desk.shelf.tables  # noqa: B018
        yield
        session.desk.shelf.library  # noqa: B018
