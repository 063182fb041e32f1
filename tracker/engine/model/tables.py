"""The game's tables, as read from TOML and as copied into a fight."""

from functools import cached_property
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.amounts import read_amount, read_count
from tracker.engine.errors import Refusal

Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Signed = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Percent = Annotated[int, Meta(ge=1, le=100)]
Turns = Annotated[int, Meta(ge=1, le=limits.TURNS)]
D6 = Annotated[int, Meta(ge=1, le=6)]
Text = Annotated[str, Meta(max_length=limits.ACTION_LENGTH)]  # unlike a name, it is kept as written

Mark = Literal["source", "ruling", "placeholder", "own", "typed"]  # typed: for one fight
ArmourClass = Literal["unarmoured", "half", "full"]
ARMOUR_CLASSES: tuple[ArmourClass, ...] = ("unarmoured", "half", "full")
UNARMED = "fists"


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="kebab"):
    """A row of a table. `marks` says where each of its figures comes from."""

    marks: dict[str, Mark] = {}

    @property
    def typed(self) -> bool:
        """Whether the GM made it up in a fight, so that no file has it."""
        return "typed" in self.marks.values()


class WeaponType(Entry, frozen=True):
    counts: tuple[str, ...] = ("skill",)  # the characteristics that lower its THN
    rates: dict[str, Positive] = {}  # points over 50 for each 1 off, where that is not ten
    strength: bool = True  # Strength adds to its damage
    use: Literal["hand", "thrown", "launched", "natural"] = "hand"


class Weapon(Entry, frozen=True):
    type: str
    bonus: Signed
    range: Count = 0  # the longest, in feet; 0 if it never leaves the hand
    hands: Annotated[int, Meta(ge=0, le=2)] = 1


class Armour(Entry, frozen=True):
    takes_off: Count
    covers: tuple[str, ...]  # locations, or "all"
    volley: ArmourClass = "unarmoured"


class FighterClass(Entry, frozen=True):
    prime: bool = False
    magic: bool = False  # its Prime Ability is magic, so Skill helps its spells
    weapons: tuple[str, ...] = ()  # none listed: any


class Size(Entry, frozen=True):
    size: Signed
    pips: Positive


class Location(Entry, frozen=True):
    rolls: tuple[Percent, Percent]
    aim: Signed = 0
    limit: Count = 0  # 0: it never stops working
    digits: Annotated[int, Meta(ge=0, le=20)] = 0
    serves: Literal["", "wits", "left-grip", "right-grip", "walking", "flying"] = ""


class Body(Entry, frozen=True, dict=True):
    locations: dict[str, Location]
    centre: str = "torso"  # where a player character aims unless told
    drawing: str = ""

    def __post_init__(self) -> None:
        rolls = [spot.rolls for spot in self.locations.values()]
        for face in range(1, 101):
            if (held := sum(first <= face <= last for first, last in rolls)) != 1:
                raise ValueError(f"a roll of {face} must fall in one location, not {held}")
        if any(first > last for first, last in rolls):
            raise ValueError("a location's rolls must run from low to high")
        if self.centre not in self.locations:
            raise ValueError(f"its centre, {self.centre}, is not one of its locations")

    @cached_property
    def digits(self) -> dict[str, tuple[str, ...]]:
        """The numbered digits of each location that has them."""
        return {
            name: tuple(f"{name}-{number + 1}" for number in range(spot.digits))
            for name, spot in self.locations.items()
            if spot.digits
        }

    @cached_property
    def parts(self) -> dict[str, str]:
        """Every name that can be aimed at, single digits too, and the location that it is in."""
        return {
            part: name for name in self.locations for part in (name, *self.digits.get(name, ()))
        }

    @cached_property
    def limits(self) -> dict[str, int]:
        return {part: self.location_of(part).limit for part in self.parts}

    @cached_property
    def wits(self) -> frozenset[str]:
        """The parts without which it is unconscious."""
        return frozenset(part for part in self.parts if self.location_of(part).serves == "wits")

    @cached_property
    def by_roll(self) -> tuple[tuple[int, ...], tuple[str, ...]]:
        """The first roll of each location, rising, and the locations in the same order."""
        rows = sorted((spot.rolls[0], name) for name, spot in self.locations.items())
        return tuple(first for first, _ in rows), tuple(name for _, name in rows)

    def location_of(self, part: str) -> Location:
        return self.locations[self.parts[part]]


def check_amounts(**amounts: int | str) -> None:
    """For an entry that is being read. msgspec reports a ValueError with the entry's place."""
    try:
        for name, amount in amounts.items():
            if isinstance(amount, str):
                read_amount(amount, name)
    except Refusal as refusal:
        raise ValueError(str(refusal).removesuffix(".")) from None


class UsualCondition(Entry, frozen=True, omit_defaults=True):
    thn: Signed = 0
    against: Signed = 0
    damage: Count | Text = 0
    heal: Count | Text = 0
    skip: bool = False

    def __post_init__(self) -> None:
        check_amounts(damage=self.damage, heal=self.heal)


class Effect(Entry, frozen=True, omit_defaults=True):
    """What a spell or an item does. `turns`, `thn`, `against` and `skip` are its condition's."""

    power: Count = 0
    damage: Count | Text = 0
    heal: Count | Text = 0
    condition: str = ""
    turns: Count | Text = 0  # 0: until it is cured
    thn: Signed = 0
    against: Signed = 0
    skip: bool = False
    about: Text = ""

    def __post_init__(self) -> None:
        check_amounts(damage=self.damage, heal=self.heal)
        try:
            if self.turns:
                read_count(str(self.turns), "turns", limits.TURNS)
        except Refusal as refusal:
            raise ValueError(str(refusal).removesuffix(".")) from None
        if not self.condition and (self.turns or self.thn or self.against or self.skip):
            raise ValueError("turns, thn, against and skip are for a condition, so name one")

    @property
    def does_anything(self) -> bool:
        return bool(self.damage or self.heal or self.condition)


class Basics(Entry, frozen=True):
    life: Annotated[tuple[str, ...], Meta(min_length=1)]
    unconscious_at: Count
    thn: Signed
    thn_not_allowed: Signed
    unarmoured_damage: Count
    rest_turns: Turns
    power_a_segment: Count
    spell: Signed = 50  # what a spell needs on d100
    nights_rest: Percent = 10  # of full life


class MissileDice(Entry, frozen=True):
    """What each thing is worth on one kind of missile dice."""

    point: Positive  # points of THN in one point of these dice
    range_step: Signed = 0
    range_thirds: tuple[Signed, Signed, Signed] = (0, 0, 0)
    size_step: Signed = 0  # for each three of the target's size
    into_melee: Signed = 0
    mass_step: Signed = 0
    from_behind: Signed = 0


class VolleyTable(Entry, frozen=True):
    """Chainmail's table for one class of armour."""

    rows: Annotated[tuple[tuple[Positive, Count, Count], ...], Meta(min_length=1)]
    high_from: D6  # this or more reads the row's second figure
    quick_from: D6

    def __post_init__(self) -> None:
        sizes = [most for most, _, _ in self.rows]
        if sizes != sorted(set(sizes)):
            raise ValueError("rows must be for ever more shooters")
        if any(max(low, high) > most for most, low, high in self.rows):
            raise ValueError("a row cannot give more hits than it has shooters")


class Missiles(Entry, frozen=True):
    percentile: MissileDice
    d20: MissileDice
    explore: MissileDice
    first_ranges: tuple[Positive, Positive]  # each doubles every second step
    scatter: Positive
    clean_miss: Count
    clean_miss_each: Count
    clean_miss_least: Count
    small_target: Count


class Volleys(Entry, frozen=True):
    unarmoured: VolleyTable
    half: VolleyTable
    full: VolleyTable


class FieldTable(Entry, frozen=True):
    close: Positive
    run: Count
    run_a_ten: Count
    swift: tuple[str, ...]  # the bodies that run half as far again
    cover: tuple[tuple[Percent, Count], ...]  # each percentage, and what it adds on d20


class MoraleRow(Entry, frozen=True):
    one_in: Positive  # a squad checks each time it has lost another such share
    score: Signed


class MoraleTable(Entry, frozen=True):
    flight_turns: Turns
    unarmoured: MoraleRow
    half: MoraleRow
    full: MoraleRow


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    basics: Basics
    missiles: Missiles
    volleys: Volleys
    field: FieldTable
    morale: MoraleTable
    types: dict[str, WeaponType]
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    classes: dict[str, FighterClass]
    sizes: dict[str, Size]
    bodies: dict[str, Body]
    conditions: dict[str, UsualCondition]
    spells: dict[str, Effect] = {}
    items: dict[str, Effect] = {}

    def overlaid(self, newer: Self) -> Self:
        """These tables, with the entries of `newer` in place of theirs."""
        merged = {name: getattr(self, name) | getattr(newer, name) for name in KEYED_TABLES}
        return replace(newer, **merged)

    def characteristics(self) -> set[str]:
        """Those that any table names."""
        return {
            *self.basics.life,
            *(name for type_ in self.types.values() for name in type_.counts),
        }


KEYED_TABLES = (
    "types",
    "weapons",
    "armour",
    "classes",
    "sizes",
    "bodies",
    "conditions",
    "spells",
    "items",
)
