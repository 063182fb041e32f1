"""What each of the screen's own actions does."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path

from tracker.commands.table import ACTIONS
from tracker.config import themes
from tracker.engine.errors import BadFile, Forbidden
from tracker.engine.words import pick
from tracker.tui.session import Session


def _push(verb: str, session: Session, **values: object) -> None:
    from tracker.tui.modes import MODES

    session.modes.append(MODES[verb](session, **values))


def _open(session: Session, path: str | None = None) -> None:
    if path is None:
        _push("open", session)
    else:
        session.open_fight(Path(path))


def _fold(session: Session, every: bool) -> None:
    if not session.board.order.fold(every):
        raise Forbidden("There is no squad to fold." if every else "The cursor is not on a squad.")


def _theme(session: Session, name: str | None = None) -> None:
    """Without a name, the next; a bad one is reported and passed over."""
    names = list(themes.theme_paths())
    if name:
        session.use_theme(pick(name, names, "theme"))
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
    **{verb: partial(_push, verb) for verb, action in ACTIONS.items() if action.on_screen},
    "party": partial(_push, "party"),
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
    import_module("tracker.tui.modes")
    yield
    if session.workspace_if_open:
        session.workspace.catalogue.tables()
        yield
        session.workspace.catalogue.library()
