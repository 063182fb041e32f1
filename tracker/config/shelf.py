"""The tables and the library, read when first wanted. Most actions need neither."""

from functools import cached_property

from tracker.config.library import LibraryEntry, load_library
from tracker.config.tables import load_tables
from tracker.model.tables import Tables


class Shelf:
    @cached_property
    def tables(self) -> Tables:
        return load_tables()

    @cached_property
    def library(self) -> dict[str, LibraryEntry]:
        return load_library()
