"""The parameters that actions take: how each is read and described."""

import re
from collections.abc import Callable, Sequence
from typing import get_args

from msgspec.structs import replace

from tracker.commands import suggestions
from tracker.commands.action import Param, Workspace
from tracker.config import locations
from tracker.engine import limits
from tracker.engine.errors import Unreadable
from tracker.engine.formula import read_formula
from tracker.engine.model.house import HOUSE_RULES, DiceMode, VolleyMethod
from tracker.engine.model.tables import ARMOUR_CLASSES
from tracker.engine.rules.arms import NamedWeapon
from tracker.engine.words import pick, quoted, whole_number


def optional(param: Param) -> Param:
    return replace(param, required=False)


def _number(noun: str, low: int, high: int) -> Callable[[str, Workspace], int]:
    return lambda word, _: whole_number(word, low, high, noun)


def _named_number(name: str, label: str, low: int, high: int, summary: str) -> Param:
    return Param(name, "named", label, summary, _number(f"{name}=", low, high))


def one_of(name: str, options: Sequence[str], summary: str, named: bool = False) -> Param:
    return Param(
        name,
        "named" if named else "word",
        "|".join(options),
        summary,
        lambda word, _: pick(word, options, name),
        lambda _, __: options,
        required=not named,
    )


def _flag(name: str, summary: str) -> Param:
    return Param(name, "flag", summary=summary)


def _faces(word: str, _: Workspace) -> tuple[int, ...]:
    faces = word.split(",")
    if len(faces) > limits.DICE:
        raise Unreadable(f"roll= is over the limit of {limits.DICE} dice.")
    return tuple(map(read_face, faces))


def read_face(word: str) -> int:
    """`00` is 100, as percentile dice are read."""
    return 100 if word == "00" else whole_number(word, 1, limits.NUMBER, "A roll")


def _density(word: str, _: Workspace) -> float:
    number = word.removesuffix("%")
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,6})?", number) or not 0 < float(number) <= 100:
        raise Unreadable(f"density= must be a percentage over 0 and up to 100, not {quoted(word)}.")
    return float(number)


def _count(word: str, _: Workspace) -> int:
    match = re.fullmatch(r"[xX×]([0-9]{1,9})", word)
    if not match:
        raise Unreadable(
            f"{quoted(word)} is not a number such as x6, or a FIELD. Quote a name with spaces."
        )
    if not 1 <= int(match[1]) <= limits.FIGHTERS:
        raise Unreadable(f"{quoted(word)} must be from x1 to the limit of x{limits.FIGHTERS}.")
    return int(match[1])


def _healing(word: str, _: Workspace) -> int | None:
    return None if word.lower() == "all" else whole_number(word, 0, limits.NUMBER, "Healing")


_SET = "A WHO, a list (o1,o4), a run (o1-6), a squad, a side, all, or @o3 for o3's melee"
WHO = Param(
    "who",
    "word",
    "WHO",
    "One fighter: a handle, a name, or the start of one",
    lambda word, workspace: workspace.names.one(word),
    suggestions.anyone,
    required=True,
)
SET = Param(
    "who",
    "word",
    "SET",
    _SET,
    lambda word, workspace: workspace.names.many(word),
    suggestions.anyone,
    required=True,
)
SET_LAST = replace(SET, open_ended=True)
OTHER = replace(WHO, name="other")
WAITING = replace(WHO, required=False, choices=suggestions.waiting)
TARGET = replace(
    WHO,
    name="target",
    summary="The target; without one, the last foe",
    choices=suggestions.foes,
    required=False,
)
MARK = replace(
    SET,
    name="targets",
    label="WHO",
    summary="The target, or with 'mass' a SET; without one, the last foe",
    choices=suggestions.foes,
    required=False,
)
TARGETS = replace(SET_LAST, name="targets", choices=suggestions.masses)
BY = replace(
    WHO, name="by", form="named", summary="Who acts, if it is not their turn", required=False
)
SHOOTERS = replace(
    SET,
    name="by",
    form="named",
    summary="Who shoot; else the active fighter's squad, or its side",
    required=False,
)

AT = Param(
    "at",
    "named",
    "LOCATION",
    "A hit location, such as head or left-finger-2",
    choices=suggestions.parts,
)
WITH = Param(
    "with",
    "named",
    "WEAPON",
    "A weapon that it carries; else the first that suits",
    lambda word, workspace: NamedWeapon(word, workspace.tables),
    choices=suggestions.weapons,
    keyword="weapon",
)
POWER = _named_number(
    "power", "N", 0, limits.NUMBER, "POWER to spend, in tens; each ten is 1 off the THN"
)
AVOID = _flag("avoid", "The target avoids: its CMF is added, and it loses a blow")
MOD = _named_number("mod", "N", -999, 999, "Added to the number needed, so plus is harder")
RANGE = _named_number(
    "range", "FEET", 1, limits.NUMBER, "The distance, which each shooter remembers"
)
CLEAR = _named_number("clear", "N", -999, 999, "Added to the percentage for a clean miss")
WARN = _flag("warn", "The shooter calls a warning to those in the melee")
MASS = _flag("mass", "At a mass: a flat penalty at any range, and a victim by pips")
DENSITY = Param(
    "density", "named", "PERCENT", "How full the mass's area is; 25 if not given", _density
)
METHOD = one_of(
    "method", get_args(VolleyMethod), "Chainmail's table, or a d6 for each shooter", named=True
)
ARMOUR = one_of(
    "armour", ARMOUR_CLASSES, "The targets' class, if not by what they wear", named=True
)

DAMAGE = Param(
    "amount",
    "word",
    "N",
    "Points of damage, taken as typed",
    _number("Damage", 0, limits.NUMBER),
    required=True,
)
HEALING = Param(
    "amount", "word", "N|all", "Points to heal", _healing, lambda _, __: ("all",), required=True
)
CONDITION = Param(
    "name",
    "word",
    "NAME",
    "One of the usual conditions, or any word",
    choices=lambda workspace, _: workspace.catalogue.tables().conditions,
    required=True,
    cut_short=True,
)
BORNE = replace(
    CONDITION,
    cut_short=False,
    summary="A condition that they have",
    choices=suggestions.conditions_borne,
)
TURNS = Param(
    "turns",
    "word",
    "TURNS",
    "How many of the bearer's turns it lasts",
    _number("Turns", 1, limits.TURNS),
)
THN = _named_number("thn", "N", -999, 999, "Added to the numbers that the bearer needs")
EACH_TURN = _named_number(
    "damage", "N", 0, limits.NUMBER, "Damage as each of the bearer's turns begins"
)
SKIP = _flag("skip", "The bearer loses its turns; this needs TURNS")

NAME = Param(
    "name",
    "word",
    "NAME",
    "A library entry, or any name",
    choices=lambda workspace, _: workspace.catalogue.library(),
    required=True,
    cut_short=True,
)
COUNT = Param("count", "word", "xN", "How many, as a squad", _count)
FIELDS = Param("values", "fields", "FIELD...", "Such as str=70 weapons=sword,dagger pc")
KEPT_AS = Param("name", "named", "NAME", "Its name in the library, if not its own")
TEXT = Param("text", "rest", "TEXT", "The rest of the line, as typed", required=True)
FILE = Param(
    "path",
    "rest",
    "FILE",
    "The rest of the line, as typed",
    lambda word, _: locations.typed_path(word),
    required=True,
)
FIGHT = Param(
    "path",
    "rest",
    "FIGHT",
    "A fight's name or path",
    lambda word, _: locations.fight_path(word),
    suggestions.fights,
    required=True,
)
ACTION = Param("text", "rest", "ACTION", "An attack, shot or volley; without a verb, an attack")
FORMULA = Param(
    "formula", "word", "DICE", "Such as 3d6+2", lambda word, _: read_formula(word), required=True
)
STEP = Param(
    "to",
    "word",
    "STEP",
    "A step's number in the log; 0 is the empty fight",
    _number("A step", 0, 10**9 - 1),
    required=True,
)
RULE = replace(
    one_of("house rule", list(HOUSE_RULES), "A house rule"), label="NAME", keyword="name"
)
VALUE = Param(
    "value",
    "word",
    "VALUE",
    "One of its choices",
    choices=suggestions.rule_choices,
    required=True,
)
DICE_MODE = one_of(
    "value", get_args(DiceMode), "The machine rolls; or it asks for all dice, or for the players'"
)
THEME = Param("theme", "word", "NAME", "One of ours or of yours", choices=suggestions.themes)
ONE = optional(one_of("one", ["one"], "Only the active fighter's turn"))

# Many actions take these two, so usage lines leave them out.
ROLL = Param("roll", "named", "DICE", "", _faces)
FORCE = _flag("force", "")
