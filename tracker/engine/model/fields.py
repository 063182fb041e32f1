"""The FIELDs of a fighter: one table for the prompt, the form, rosters and the library."""

import re
from collections.abc import Callable, Collection, Iterable
from operator import attrgetter
from typing import Any, get_args
from unicodedata import normalize

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.errors import Unreadable
from tracker.engine.formula import Formula, is_dice, read_formula
from tracker.engine.model.entries import entry_words, keyed, typed_entry
from tracker.engine.model.fighter import FOES, PARTY, Avoids, Fighter, Orders, Sheet
from tracker.engine.model.tables import Effect, Tables
from tracker.engine.words import (
    did_you_mean,
    listing,
    matches,
    pick,
    printable,
    proper_name,
    quoted,
    singulars,
    slug,
    whole_number,
    yes_or_no,
)

Values = dict[str, Any]  # by Field.attribute; None clears a field
Reader = Callable[[str, str, Tables], object]  # from the text and the field's name

RESERVED = frozenset({"avoid", "force", "warn", "mass", "skip", "all", "pc", "hidden", "away"})
# A squad's number comes on top of the length that the GM may give.
_HANDLE = re.compile(rf"[^\W\d_]\w{{0,{limits.HANDLE_LENGTH - 1}}}[0-9]{{0,5}}")
_SIGNS = {"+": 1, "-": -1, "\N{MINUS SIGN}": -1, "\N{EN DASH}": -1}
_NOTHING = {"none", "-"}


class Field(Struct, frozen=True):
    name: str
    attribute: str  # of the Sheet, unless it is a characteristic or in PRESENT
    read: Reader
    summary: str
    long_forms: tuple[str, ...] = ()
    choices: Callable[[Tables], Iterable[str]] = lambda _: ()


class _Figure(Struct, frozen=True):
    """Reads a number within bounds, and perhaps dice that cannot fall outside them."""

    low: int
    high: int
    dice: bool = False

    def __call__(self, text: str, name: str, _: Tables | None = None) -> int | Formula:
        low, high = self.low, self.high
        if low >= 0 and text.startswith("+"):
            raise Unreadable(f"{name} must be a figure here, and {quoted(text)} is a change.")
        if not (self.dice and is_dice(text)):
            return whole_number(text, low, high, name)
        formula = read_formula(text)
        if formula.lowest < low or formula.highest > high:
            raise Unreadable(f"{name} must stay from {low} to {high}, and {quoted(text)} may not.")
        return formula


class Adjustment(Struct, frozen=True):
    """A change to a figure, such as `life=+20`. The result has to stay within the bounds."""

    field: str
    sign: int
    amount: int | Formula
    bounds: tuple[int, int]

    def __str__(self) -> str:
        return f"{'+' if self.sign > 0 else '-'}{self.amount}"


def _items(text: str) -> list[str]:
    items = [item.strip() for item in re.split("[,;]", text)]
    if signed := next((item for item in items if item[:1] in _SIGNS and item[1:2].isalpha()), None):
        raise Unreadable(
            f"A list is given whole, so {quoted(signed)} cannot change it. Name all of it."
        )
    return [item for item in items if item and slug(item) not in _NOTHING]


def _name(text: str, name: str, _: Tables) -> str:
    return proper_name(text, name)


def _side(text: str, name: str, _: Tables) -> str:
    side = slug(proper_name(text, name))
    return FOES if side == "foe" else side


def _flag(text: str, name: str, _: Tables) -> bool:
    return yes_or_no(text, name)


def is_handle(text: str) -> bool:
    return bool(_HANDLE.fullmatch(text))


def _handle(text: str, _name: str, _: Tables) -> str:
    handle = normalize("NFKC", text).casefold()
    if not is_handle(handle):
        raise Unreadable(
            f"A handle is a letter and up to {limits.HANDLE_LENGTH - 1} more letters or digits, "
            f"not {quoted(text)}."
        )
    if handle in RESERVED:
        raise Unreadable(f"{quoted(text)} is a reserved word, and cannot be a handle.")
    return handle


def entry_named(word: str, entries: Collection[str], kind: str) -> str:
    """The entry of a table that a word stands for. The refusal says how to make a new one."""
    if matches(word, entries) or not slug(word):
        return pick(word, entries, kind)
    near = did_you_mean(word, entries)
    like = near.removeprefix("Did you mean ").split(" or ")[0].rstrip("?") or next(
        iter(entries), ""
    )
    new = f"define {kind} {slug(word)[: limits.NAME_LENGTH]}" + f" like={like}" * bool(like)
    hint = near or f"There are {listing(entries, most=6)}." * bool(entries)
    raise Unreadable(f"No {kind} is called {quoted(word)}. {hint} To make one: {new}")


def _class(text: str, _: str, tables: Tables) -> str | None:
    return None if slug(text) in _NOTHING else entry_named(text, tables.classes, "class")


def _weapons(text: str, _: str, tables: Tables) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(entry_named(item, tables.weapons, "weapon") for item in _items(text))
    )


def _armour(text: str, _: str, tables: Tables) -> tuple[str, ...]:
    return tuple(dict.fromkeys(entry_named(item, tables.armour, "armour") for item in _items(text)))


def _body(text: str, _: str, tables: Tables) -> str:
    return pick(text, tables.bodies, "body")


def _size(text: str, name: str, tables: Tables) -> int:
    if text[0].isalpha():
        return tables.sizes[pick(text, tables.sizes, "size")].size
    return whole_number(text, -99, 99, name)


def _avoids(text: str, _name: str, _: Tables) -> str:
    return pick(text, get_args(Avoids), "way of avoiding")


def _orders(text: str, _name: str, _: Tables) -> str:
    return pick(text, get_args(Orders), "order")


def _place(text: str, name: str, _: Tables) -> int:
    if text.startswith("+"):
        raise Unreadable(f"{name} is a point on the field, not a change. Try range={text}.")
    return whole_number(text, -limits.NUMBER, limits.NUMBER, name)


def _cover(text: str, name: str, tables: Tables) -> int:
    shares = {str(share): share for share, _ in tables.field.cover}
    word = {"none": "0", "no": "0", "half": "50"}.get(slug(text), text.removesuffix("%").strip())
    if word != "0" and word not in shares:
        raise Unreadable(f"{name} must be 0, {', '.join(shares)}, not {quoted(text)}.")
    return shares.get(word, 0)


def _morale(text: str, name: str, tables: Tables) -> object:
    return "never" if "never".startswith(slug(text)) else _Figure(2, 12)(text, name, tables)


def _thn(text: str, name: str, tables: Tables) -> dict[str, int | None]:
    """`dagger:` alone gives that weapon back to its formula."""
    typed = {}
    for item in _items(text):
        weapon, colon, number = item.partition(":")
        if not colon:
            raise Unreadable(f"{name} is written like sword:44, not {quoted(item)}.")
        if number.strip().startswith("+"):
            raise Unreadable(
                f"{name} takes the number needed itself, not a change: {quoted(item)}."
            )
        figure = whole_number(number, -999, 999, name) if number.strip() else None
        typed[pick(weapon, tables.weapons, "weapon")] = figure
    return typed


def _counts(text: str, name: str, key: Callable[[str], str]) -> dict[str, object]:
    """`potion:2,rope`. With a sign a count is a change, and `rope:` alone strikes one out."""
    counts: dict[str, object] = {}
    for item in _items(text):
        word, colon, number = (each.strip() for each in item.partition(":"))
        if not colon and re.search(r"^\d|[\s(]x?\d+\)?$", word):
            raise Unreadable(f"{name} is written like potion:2, not {quoted(item)}.")
        number = number if colon else "1"
        counts[key(word)] = _figure_or_change(_COUNT, number, name) if number else None
    return counts


def _ammo(text: str, name: str, tables: Tables) -> object:
    if ":" not in text:
        return _COUNT(text, name, tables)
    if not all(":" in item for item in _items(text)):
        raise Unreadable(f"{name} is written like longbow:20,javelin:2, not {quoted(text)}.")
    return _counts(text, name, lambda word: pick(word, tables.weapons, "weapon"))


def _belongings(text: str, name: str, tables: Tables) -> object:
    def whole(word: str) -> str:
        key = slug(proper_name(word, "An item's name"))
        return next((each for each in (key, *singulars(key)) if each in tables.items), key)

    return _counts(text, name, whole)


def _spells(text: str, _: str, tables: Tables) -> dict[str, Effect | None]:
    """`sleep,flame(power=20 damage=3d10)`: one as the tables have it, and one of its own."""
    spells: dict[str, Effect | None] = {}
    for item in _items(text):
        name, bracket, words = item.partition("(")
        if bracket:
            effect = typed_entry(Effect, None, keyed(words.removesuffix(")").split()))
            spells[slug(proper_name(name, "A spell's name"))] = effect
        else:
            spells[entry_named(name, tables.spells, "spell")] = None
    return spells


def _note(text: str, name: str, _: Tables) -> str:
    if len(text) > limits.ACTION_LENGTH:
        raise Unreadable(f"{name} is over the limit of {limits.ACTION_LENGTH} characters.")
    return " ".join(printable(text).split())


def _characteristic(name: str, long_form: str) -> Field:
    read = _Figure(1, limits.CHARACTERISTIC, dice=True)
    return Field(name, long_form, read, f"{long_form.title()}: a number or dice", (long_form,))


_MOST = limits.NUMBER
_SMALL = _Figure(-99, 99)
_COUNT = _Figure(0, _MOST, dice=True)
CHARACTERISTICS = {
    "str": "strength", "spd": "speed", "skl": "skill", "end": "endurance", "int": "intelligence",
    "cou": "courage", "agility": "agility", "sight": "sight", "throwing": "throwing",
}  # fmt: skip
_INSTEAD = "in place of the formula"
_TABLE = (
    Field("name", "name", _name, "What it is called", ("fighter", "character", "character-name")),
    Field("as", "handle", _handle, "Its short handle, which never changes", ("handle",)),
    Field("side", "side", _side, "party for a pc, else foes", ("team",), lambda _: (PARTY, FOES)),
    Field("squad", "squad", _name, "The squad that it folds into"),
    Field("pc", "pc", _flag, "A player character", ("player-character",)),
    Field("hidden", "hidden", _flag, "Kept from the players' view"),
    Field("out", "out", _flag, "Out of the fight, having fled or surrendered"),
    Field("class", "fighter_class", _class, "Its allowed weapons, and whether Skill counts",
          (), attrgetter("classes")),
    *(_characteristic(name, long_form) for name, long_form in CHARACTERISTICS.items()),
    Field("power", "power", _Figure(0, _MOST, dice=True), "Full POWER", ("pow",)),
    Field("weapons", "weapons", _weapons, "A list; the first that suits is used",
          ("weapon",), attrgetter("weapons")),
    Field("armour", "armour", _armour, "A list of pieces", ("armor",), attrgetter("armour")),
    Field("body", "body", _body, "Its table of hit locations", (), attrgetter("bodies")),
    Field("size", "size", _size, "A word, or a number such as -3", (), attrgetter("sizes")),
    Field("pips", "pips", _Figure(1, 999), "Its share of stray shots, if not by size"),
    Field("avoids", "avoids", _avoids, "Whether it avoids the blows that auto deals",
          (), lambda _: get_args(Avoids)),
    Field("range", "range", _Figure(1, _MOST), "Puts it so far from the enemy", ("distance",)),
    Field("place", "place", _place, "Feet along the field: the party at 0, others at 30"),
    Field("move", "move", _Figure(0, _MOST), f"Its run in feet, {_INSTEAD}", ("run",)),
    Field("cover", "cover", _cover, "Its cover against shots, until it moves: 25, 50, 75 or 90%"),
    Field("orders", "orders", _orders, "What auto does with it", (), lambda _: get_args(Orders)),
    Field("morale", "morale", _morale, "It holds on 2d6 at or under this; or never"),
    Field("arrives", "arrives", _Figure(1, _MOST), "The round in which it comes on the field"),
    Field("leader", "leader", _flag, "Its fall makes its side's squads check morale"),
    Field("minion", "minion", _flag, "It falls to the first damage"),
    Field("ammo", "ammo", _ammo, "Missiles left, if counted: 20, or longbow:20,javelin:2",
          ("ammunition",)),
    Field("items", "items", _belongings, "What it has to use: potion:2,oil"),
    Field("spells", "spells", _spells, "A list of those that it knows", (), attrgetter("spells")),
    Field("note", "note", _note, "Anything worth remembering; only the GM sees it", ("notes",)),
    Field("life", "life", _Figure(1, _MOST, dice=True), f"Full Life Points, {_INSTEAD}",
          ("life-points", "lp")),
    Field("first-strike", "first_strike", _Figure(0, _MOST), f"First Strike Capacity, {_INSTEAD}",
          ("first-strike-capacity", "fsc", "initiative")),
    Field("blows", "blows", _Figure(1, 999), f"Blows before rest, {_INSTEAD}",
          ("blows-before-rest",)),
    Field("cmf", "cmf", _Figure(-999, 999), f"CMF, {_INSTEAD}", ("combined-modifier-figure",)),
    Field("thn", "thn", _thn, f"THNs {_INSTEAD}: sword:44,dagger:48", ("to-hit-number",)),
    Field("thac0", "thac0", _SMALL, "For d20 shots: what it needs against AC 0", ("thaco",)),
    Field("ac", "ac", _SMALL, "For d20 shots: its AC", ("armour-class", "armor-class")),
    Field("rear-ac", "rear_ac", _SMALL, "For d20 shots: its AC from behind",
          ("rear-armour-class", "rear-armor-class")),
    Field("bonus", "bonus", _SMALL, "For Explore shots: its bonus to hit"),
    Field("parry", "parry", _SMALL, "For Explore shots: its parry"),
    Field("life-left", "life_left", _Figure(0, _MOST), "Corrects its present life"),
    Field("power-left", "power_left", _Figure(0, _MOST), "Corrects its present POWER"),
    Field("blows-left", "blows_left", _Figure(0, 999), "Corrects its present blows before rest"),
)  # fmt: skip
FIELDS = {field.name: field for field in _TABLE}
FLAGS = ("pc", "hidden", "out", "leader", "minion")

# The fields that are not on the sheet, and the attribute of the Fighter that each stands for.
# Range and place are only ever given: where a fighter stands is no part of what it is.
PRESENT = {
    "handle": "handle", "range": "", "place": "", "cover": "cover",
    "ammo": "ammo", "items": "items", "out": "out",
    "life_left": "life", "power_left": "power", "blows_left": "blows_left",
}  # fmt: skip


def _squeezed(word: str) -> str:
    return re.sub(r"[\W_]", "", slug(word))


_BY_ANY_NAME = {
    _squeezed(name): field for field in _TABLE for name in (field.name, *field.long_forms)
}


def fields(tables: Tables) -> dict[str, Field]:
    """The usual fields, and one for each further characteristic that a table names."""
    further = sorted(tables.characteristics() - {field.attribute for field in _TABLE})
    return FIELDS | {name: _characteristic(name, name) for name in further}


def find_field(word: str, tables: Tables) -> Field | None:
    """The field with this name or long form, in any case or spacing."""
    return _BY_ANY_NAME.get(_squeezed(word)) or fields(tables).get(slug(word))


def as_offered(name: str) -> str:
    """A field's name as help and completion show it: `str=`, but a flag alone."""
    return name if name in FLAGS else f"{name}="


def read_field(field: Field, text: str, tables: Tables) -> object:
    """The value of a field's text; None if it is empty."""
    return field.read(text.strip(), field.name, tables) if text.strip() else None


def read_typed_field(field: Field, text: str, tables: Tables) -> object:
    """The same for what the GM types, where a sign makes a change of what cannot be negative."""
    text, figure = text.strip(), _COUNT if field.read is _ammo else field.read
    if isinstance(figure, _Figure) and figure.low >= 0 and text[:1] in _SIGNS:
        return _figure_or_change(figure, text, field.name)
    return read_field(field, text, tables)


def _figure_or_change(figure: _Figure, text: str, name: str) -> int | Formula | Adjustment:
    if text[:1] not in _SIGNS:
        return figure(text, name)
    if not text[1:].strip() or (is_dice(text[1:]) and text[0] != "+" and "+" in text):
        raise Unreadable(f"{name} needs one amount after its sign, not {quoted(text)}.")
    amount = _Figure(0, figure.high, dice=True)(text[1:], f"The change to {name}")
    return Adjustment(name, _SIGNS[text[0]], amount, (figure.low, figure.high))


def field_value(field: Field, fighter: Fighter) -> object:
    if field.attribute in PRESENT:
        return getattr(fighter, PRESENT[field.attribute], None)
    if field.attribute == "spells":
        return _spells_written(fighter.sheet.spells)
    if field.attribute in Sheet.__struct_fields__:
        return getattr(fighter.sheet, field.attribute)
    return fighter.sheet.characteristics.get(field.attribute)


def written(value: object) -> str:
    """A field's value, ours or as TOML gives it, as the text that reads back to it."""
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case tuple() | list():
            return ",".join(map(str, value))
        case dict():
            return ",".join(f"{name}:{written(figure)}" for name, figure in value.items())
    return str(value)


def _spells_written(spells: dict[str, Effect | None]) -> tuple[str, ...]:
    return tuple(f"{name}({entry_words(own)})" if own else name for name, own in spells.items())


def written_fields(fighter: Fighter, tables: Tables) -> dict[str, str]:
    """The text of each field in which a fighter differs from a fresh, average one."""
    figures, sheet = fighter.figures, fighter.sheet
    fresh = Fighter("", 0, Sheet("", side=""), figures, figures.life, figures.blows, sheet.power)
    return {
        name: written(value)
        for name, field in fields(tables).items()
        if (value := field_value(field, fighter)) != field_value(field, fresh)
    }
