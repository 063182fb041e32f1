"""Our rule tables, with the GM's own laid over them figure by figure."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import fields as struct_fields

from tracker import files
from tracker.config import locations
from tracker.model.errors import BadFile
from tracker.model.fields import FIELDS, PRESENT
from tracker.model.fighter import Sheet
from tracker.model.tables import Tables
from tracker.model.words import slug, suggestion

Document = dict[str, Any]
_NOT_ENTRIES = ("locations", "rates", "marks")  # tables inside an entry that carry no marks


def load_tables() -> Tables:
    """A bad file of the GM's is refused: playing on without it would give wrong results."""
    merged: Document = {}
    for path in locations.listed(locations.OUR_TABLES, ".toml"):
        merged |= files.parse_toml(path.read_text("utf-8"), path)
    tables = msgspec.convert(merged, Tables)
    documents = {}
    for path in locations.listed(locations.own_tables(), ".toml"):
        documents[path] = _normalised(files.parse_toml(files.read_text(path), path))
        _lay_over(merged, documents[path], depth=0)
        tables = _converted(merged, path)
    for key, word, choices in _references(tables) if documents else ():
        if word not in choices:
            table, name, *_ = key.split(".")
            blamed = [path for path, own in documents.items() if name in own.get(table, ())]
            path = (blamed or list(documents))[-1]
            raise BadFile(
                f"{path}: {key} names '{word}', which is unknown. {suggestion(word, choices)}"
            )
    return tables


def _normalised(value: Any) -> Any:
    """Every key and word in a table is a name, so letter case and spacing do not matter."""
    match value:
        case dict():
            return {slug(key): _normalised(each) for key, each in value.items()}
        case list():
            return [_normalised(each) for each in value]
        case str():
            return slug(value)
    return value


def _lay_over(ours: Document, theirs: Document, depth: int, entry: bool = True) -> None:
    """`replace = true` in a table drops all that it held."""
    if depth and theirs.get("replace") is True:
        ours.clear()
    for key, value in theirs.items():
        if isinstance(value, dict):
            if not isinstance(ours.get(key), dict):
                ours[key] = {}
            _lay_over(ours[key], value, depth + 1, key not in _NOT_ENTRIES)
        elif not depth or key != "replace":
            ours[key] = value
            if depth and entry and isinstance(marks := ours.setdefault("marks", {}), dict):
                marks[key] = "own"


def _converted(merged: Document, path: Path) -> Tables:
    try:
        return msgspec.convert(merged, Tables, strict=False)
    except msgspec.ValidationError as error:
        raise BadFile(f"{path}: {_located(merged, Tables, error)}.") from None


def _located(value: Any, kind: Any, error: Exception, key: str = "") -> str:
    """Say which key is at fault. msgspec's own message writes every key of a dict as `[...]`."""
    inner: list[tuple[str, Any]] = []
    if isinstance(value, dict) and hasattr(kind, "__struct_fields__"):
        inner = [(field.encode_name, field.type) for field in struct_fields(kind)]
    elif isinstance(value, dict) and getattr(kind, "__origin__", None) is dict:
        inner = [(name, kind.__args__[1]) for name in value]
    for name, inner_kind in inner:
        if name in value and name != "marks":
            try:
                msgspec.convert(value[name], inner_kind, strict=False)
            except msgspec.ValidationError as deeper:
                return _located(value[name], inner_kind, deeper, f"{key}.{name}".lstrip("."))
    cause = str(error).partition(" - at `")[0]
    if isinstance(value, dict) and inner and "marks`" in cause:
        stray = next(name for name in value.get("marks", ()) if isinstance(name, str))
        return f"{key}.{stray} should be a table of its own"
    return f"{key or 'top level'}: {cause}"


def _references(tables: Tables) -> Iterator[tuple[str, str, Any]]:
    """Each name that one entry gives of another, with its key and what it may be."""
    spots = {"all"}.union(*(body.locations for body in tables.bodies.values()))
    yield "weapons.fists", "fists", tables.weapons
    yield "types.thrown", "thrown", tables.types
    yield "bodies.human", "human", tables.bodies
    yield "sizes.medium", "medium", tables.sizes
    for name, weapon in tables.weapons.items():
        yield f"weapons.{name}.type", weapon.type, tables.types
    for name, piece in tables.armour.items():
        yield from ((f"armour.{name}.covers", spot, spots) for spot in piece.covers)
    for name, class_ in tables.classes.items():
        yield from ((f"classes.{name}.weapons", each, tables.weapons) for each in class_.weapons)
    # A further characteristic may have any name but that of another field.
    others = {*Sheet.__struct_fields__, *PRESENT, *FIELDS} - {"agility", "sight", "throwing"}
    free = tables.characteristics() - others
    yield from (("basics.life", each, free) for each in tables.basics.life)
    for name, type_ in tables.types.items():
        yield from ((f"types.{name}.counts", each, free) for each in type_.counts)
        yield from ((f"types.{name}.rates", each, type_.counts) for each in type_.rates)
