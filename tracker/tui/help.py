"""Help: the keys, the actions, the fields and the reference tables."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from tracker.actions import manual
from tracker.tui.page import Page
from tracker.tui.session import Session
from tracker.views.lines import Line
from tracker.views.reference import REFERENCE


class Help(Page):
    def __init__(self, session: Session) -> None:
        def reference(name: str) -> Iterator[Line]:
            return REFERENCE[name](session.desk.tables)

        own: dict[str, Callable[[], Iterable[Line]]] = {
            "Keys": partial(manual.key_lines, session.keys),
            "Actions": manual.action_lines,
            "Fields": manual.field_lines,
        }
        super().__init__(
            session, own | {name.title(): partial(reference, name) for name in REFERENCE}
        )
