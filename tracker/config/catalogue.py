"""The tables and the library, read when first wanted. Most actions need neither."""

from tracker.config import locations
from tracker.config.library import LibraryEntry, load_library
from tracker.config.tables import load_tables
from tracker.engine.errors import BadFile
from tracker.engine.model.tables import Tables


class Catalogue:
    """Today's tables and library, ours and the GM's together."""

    def __init__(self) -> None:
        self._tables: Tables | None = None
        self._library: dict[str, LibraryEntry] | None = None

    def tables(self) -> Tables:
        if self._tables is None:
            self._tables = load_tables()
        return self._tables

    def library(self) -> dict[str, LibraryEntry]:
        if self._library is None:
            self._library = load_library()
        return self._library

    def forget(self) -> None:
        """One of the GM's files has changed, so they are to be read again."""
        self._tables = self._library = None

    def fault_in_own_tables(self) -> str | None:
        """So that a bad table is heard of even by one whose actions did not need it."""
        try:
            if locations.listed(locations.own_tables(), ".toml"):
                self.tables()
        except BadFile as fault:
            return str(fault)
        return None
