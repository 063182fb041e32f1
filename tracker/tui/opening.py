"""What each of the screen's own actions opens. None of it is loaded before the first frame."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tracker.config import themes
from tracker.model.errors import BadFile, Forbidden
from tracker.model.words import pick
from tracker.tui.mode import Mode
from tracker.tui.session import Session

Loader = Callable[[], Callable[..., Mode]]


def _prompt() -> Callable[..., Mode]:
    from tracker.tui.prompt import Prompt

    return Prompt


def _help() -> Callable[..., Mode]:
    from tracker.tui.help import Help

    return Help


def _palette() -> Callable[..., Mode]:
    from tracker.tui.palette import Palette

    return Palette


def _search() -> Callable[..., Mode]:
    from tracker.tui.logbook import Logbook

    return Logbook


def _library() -> Callable[..., Mode]:
    from tracker.tui.library import Library

    return Library


def _new() -> Callable[..., Mode]:
    from tracker.tui.form import new_form

    return new_form


def _edit() -> Callable[..., Mode]:
    from tracker.tui.form import edit_form

    return edit_form


def _house() -> Callable[..., Mode]:
    from tracker.tui.house import House

    return House


def _forecast() -> Callable[..., Mode]:
    from tracker.tui.forecasting import Forecasting

    return Forecasting


def _fights() -> Callable[..., Mode]:
    from tracker.tui.fights import Fights

    return Fights


_MODES: dict[str, Loader] = {
    "prompt": _prompt, "help": _help, "palette": _palette, "search": _search, "library": _library,
    "new": _new, "edit": _edit, "house": _house, "forecast": _forecast,
}  # fmt: skip


def _push(load: Loader, session: Session, **values: object) -> None:
    session.modes.append(load()(session, **values))


def _open(session: Session, path: Path | None = None) -> None:
    if path is None:
        _push(_fights, session)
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
    session.say(f"Theme: {session.theme}")
    themes.remember_theme(session.theme)


def _quit(session: Session) -> None:
    session.check_before_leaving()
    for mode in session.modes[::-1]:
        mode.close()


OPENERS: dict[str, Callable[..., None]] = {
    **{verb: partial(_push, load) for verb, load in _MODES.items()},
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
    for load in *_MODES.values(), _fights:
        load()
        yield
    if session.desk_if_open:
        session.desk.shelf.tables  # noqa: B018
        yield
        session.desk.shelf.library  # noqa: B018
