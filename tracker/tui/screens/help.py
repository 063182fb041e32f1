"""Help: the keys, the marks, the actions, the fields and the reference tables."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from tracker.commands import help
from tracker.tui.screens.mode import Session
from tracker.tui.screens.page import Page
from tracker.views.legend import legend_lines
from tracker.views.lines import Line
from tracker.views.reference import REFERENCE


class Help(Page):
    def __init__(self, session: Session) -> None:
        def reference(name: str) -> Iterator[Line]:
            return REFERENCE[name](session.workspace.tables)

        own: dict[str, Callable[[], Iterable[Line]]] = {
            "Keys": partial(help.key_lines, session.settings.keys),
            "Screen": legend_lines,
            "Actions": help.action_lines,
            "Fields": help.field_lines,
        }
        super().__init__(
            session, own | {name.title(): partial(reference, name) for name in REFERENCE}
        )
