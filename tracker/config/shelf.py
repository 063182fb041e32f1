"""The tables and the library, read when first wanted. Most actions need neither."""

from functools import cached_property

from tracker.config import locations
from tracker.config.library import LibraryEntry, load_library
from tracker.config.tables import load_tables
from tracker.model.errors import BadFile
from tracker.model.tables import Tables


class Shelf:
    @cached_property
    def tables(self) -> Tables:
        return load_tables()

    @cached_property
    def library(self) -> dict[str, LibraryEntry]:
        return load_library()

    def fault_in_own_tables(self) -> str | None:
        """So that a bad table is heard of even by one whose actions did not need it."""
        try:
            if locations.listed(locations.own_tables(), ".toml"):
                self.tables  # noqa: B018
        except BadFile as fault:
            return str(fault)
        return None
