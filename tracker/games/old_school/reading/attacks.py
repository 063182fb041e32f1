"""Reading a monster's attacks, which a stat block gives as a number, as damage, or as both."""

import re

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.formula import read_formula
from tracker.games.old_school.model import OldSchoolTables
from tracker.games.old_school.notation import MOST_ATTACKS, with_plus
from tracker.games.old_school.reading.gear import weapons_in
from tracker.games.old_school.reading.values import DICE

# In `1d4 + 1 point of Strength` and `1d4 + 1d4 a round`, what is added is no part of the damage.
# Nor is it in `1d8 +2 against giants`.
_BONUS = (
    r"(?:[-+]\d{1,3}(?![\d%d-])| ?[-+] ?\d{1,3}"
    r"(?![\d%d/'-]| ?(?:points?|pts?|levels?|per|vs|versus|against|when|if)\b))"
)
_DAMAGE = re.compile(rf"(?<![\w+-])({DICE}{_BONUS}?)(?![\d%]|-\d| ?(?:rounds?|turns?|/r))")
_FLAT = re.compile(
    r"(\d{1,3})(?:\.0)?(?: ?(?:points?|pts?|hp|damage))?(?= ?$| ?[+(]| (?:plus|each))"
)
_HOW_MANY = re.compile(r"(\d\d?)(?:\.0)?(?: ?x ?| |$)(?!-)")
_TIMES = re.compile(r"\(? ?\bx ?(\d\d?)\b\)?|(?<=\d)x(\d)\b")
_RATE = re.compile(r"([1-9])/([12])(?!\d)(?! [a-z])")
_NO_NAME = re.compile(r"\b(?:by|each|per|damage|dmg|points?|attacks?|type|as|with|an?)\b")
_END_OF_NAME = re.compile(
    r"(?<![\w-])(?:or|plus|and|if|when|for|from|due|because|vs|versus|against|on|to|including"
    r"|str|strength|bonus|ea|apiece|all)(?![\w-])"
)
_FOR_EACH = re.compile(r"\b(?:each|ea|apiece|all|per attack)\b")
_BY_WEAPON = re.compile(r"\b(?:by |as |per )?weapons?(?: type)?(?: ?\(?([-+]) ?(\d\d?)\b(?!-)\)?)?")
_LONGEST_NAME = 3  # words


class _Attack(Struct):
    name: str
    times: int | None
    dice: str
    whole: bool  # nothing else was said of it
    text: str = ""


class Attacks(Struct):
    fields: dict[str, str]
    whole: bool  # the FIELDs say all that the texts did
    sound: bool = True  # there is damage, and the number of attacks agrees with it


def read_attacks(number: str, damage: str, armed: bool, tables: OldSchoolTables) -> Attacks:
    """`number` is what follows #AT or Att, which may give the damage too.

    If it is `armed`, its weapons are given elsewhere, and so `by weapon` is damage enough.
    """
    number, damage = number.lower(), damage.lower()
    rate = _RATE.match(number)
    if rate:
        number = number[rate.end() :] if rate[2] == "2" else rate[1] + number[rate.end() :]
    kinds, sole_kinds = _first_routine(number.strip(), flat=False)
    hits, sole_hits = _first_routine(damage, flat=True)
    whole = sole_kinds and sole_hits and all(each.whole for each in (*kinds, *hits))
    whole &= all(each.dice for each in hits)
    if any(each.dice for each in hits):
        blows = hits if any(each.name for each in kinds) else _without_shots(hits, tables)
        made, sound = _paired(kinds, blows, tables)
        whole &= blows == hits and len(made) >= len(hits)
    else:
        made, sound = [each for each in _with_shared_damage(kinds) if each.dice], True
        whole &= len(made) == len(kinds) or not any(each.name for each in kinds)
    blows = _without_shots(made, tables)
    made, whole = blows, whole and blows == made
    fields = {"attacks": rate[0]} if rate and rate[2] == "2" else {}
    if made:
        fields["damage"] = ",".join(
            f"{each.name}:{each.dice}".lstrip(":")
            for each in made
            for _ in range(min(each.times or 1, MOST_ATTACKS + 1))
        )
    elif len(kinds) == 1 and (kinds[0].times or 1) > 1:
        fields["attacks"] = str(kinds[0].times)
    said = f"{number}; {damage}"
    by_weapon = None if made else _BY_WEAPON.search(damage) or _BY_WEAPON.search(number)
    if by_weapon and by_weapon[2]:
        fields["to-damage"] = by_weapon[1].strip("+") + by_weapon[2]
    weapons = (
        weapons_in(_BY_WEAPON.sub("", said), tables).names if re.search("[a-z]{3}", said) else []
    )
    if made:  # beside dice, a plus may as well be the bonus to hit
        weapons = missiles_among([with_plus(name)[0] for name in weapons], tables)
    if weapons:
        fields["weapons"] = ",".join(weapons)
    sound &= bool(made) or not re.search(r"weapons? ?[-+] ?\d*(?:d|\d-)\d", said)  # dice on top
    only_a_number = not damage and not any(each.name for each in kinds) and bool(kinds or rate)
    return Attacks(
        fields,
        whole and sound,
        sound and bool(made or weapons or only_a_number or (by_weapon and armed)),
    )


def missiles_among(weapons: list[str], tables: OldSchoolTables) -> list[str]:
    """A monster's own attacks are all blows, so to shoot it needs these too."""
    uses = ("launched", "thrown")
    return [name for name in weapons if tables.weapons[with_plus(name)[0]].use in uses]


def _with_shared_damage(kinds: list[_Attack]) -> list[_Attack]:
    """In `2 claws/1 bite (1d8 each)`, one bite cannot be all that `each` is said of."""
    if len(kinds) < 2 or (kinds[-1].times or 1) > 1 or not _FOR_EACH.search(kinds[-1].text):
        return kinds
    return [replace(each, dice=each.dice or kinds[-1].dice) for each in kinds]


def _without_shots(attacks: list[_Attack], tables: OldSchoolTables) -> list[_Attack]:
    """A bow that is listed with a sword is used in its place, and is no second blow."""
    if len(attacks) < 2:
        return attacks
    blows = [
        each
        for each in attacks
        if not (each.name and missiles_among(weapons_in(each.name, tables).names, tables))
    ]
    return blows if any(each.dice for each in blows) else attacks


def _outside_brackets(pattern: str, text: str) -> list[str]:
    hidden = re.sub(r"\([^()]*\)?", lambda found: "_" * len(found[0]), text)
    ends = [0, *(at for found in re.finditer(pattern, hidden) for at in found.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(ends[::2], ends[1::2], strict=True))
    return [part for part in parts if part]


def _first_routine(text: str, flat: bool) -> tuple[list[_Attack], bool]:
    """The first choice that does damage, and whether it is the only one."""
    text = re.sub(r"(?<=\d) ?(?:to|-) ?(?=\d)", "-", re.sub(r"[\[\]]", "", text))
    more = "" if flat else r"|(?<=[a-z]) \+ (?=\d [a-z])"  # as in `2 claws + 1 bite`
    routines = [
        [
            _attack(each, flat)
            for each in _outside_brackets(r"/(?!r|turn)|[,;&]| and |(?<=_) \+ " + more, one)
        ]
        for one in _outside_brackets(r"\bor\b", text)
    ]
    harmful = (each for each in routines if any(attack.dice for attack in each))
    return next(harmful, routines[0] if routines else []), len(routines) < 2


def _attack(text: str, flat: bool) -> _Attack:
    """`2 x claw (1d3)`, `1d8 (long sword)`, `1-4 (x2)`, `bite 1d6 + poison` or `2 claws`."""
    times = None
    if repeated := _TIMES.search(text):
        times, text = int(repeated[1] or repeated[2]), _TIMES.sub(" ", text, count=1).strip()
    found = _FLAT.match(text) if flat else None
    if not found and (many := _HOW_MANY.match(text)):
        times, text = int(many[1]), text[many.end() :]
    found = found or _DAMAGE.search(text) or re.search(r"(?<=\()(\d\d?)(?: ?hp)?(?=\)| \+)", text)
    before, after = (text[: found.start()], text[found.end() :]) if found else (text, "")
    if found and re.search(r"\+|\bplus\b|drain|\bif\b", before):  # it is some further effect's
        found, after = None, text
    named = re.match(r"[ (]*([a-z][a-z -]*)?", before if before.strip(" (") else after)
    assert named
    words = _NO_NAME.sub("", _END_OF_NAME.split(named[1] or "")[0]).split()
    name = "-".join(words).strip("-") if len(words) <= _LONGEST_NAME else ""
    if (times or 1) > 1 and name.endswith("s") and not name.endswith("ss"):
        name = re.sub(r"(?<=ch|sh)es$|(?<=hoo)ves$|s$", lambda end: "f" * (end[0] == "ves"), name)
    left = re.findall(r"[^\s():@-]+", _NO_NAME.sub("", f"{before} {after}"))
    dice = str(read_formula(found[1].replace(" ", ""))) if found else ""
    return _Attack(name, times, dice, len(left) == len(re.findall(r"[^-]+", name)), text)


def _paired(
    kinds: list[_Attack], hits: list[_Attack], tables: OldSchoolTables
) -> tuple[list[_Attack], bool]:
    """The damage of each attack, and whether the two lists could be made to agree."""
    each_blow = [kind.name for kind in kinds for _ in range(kind.times or 1)]
    each_hit = [hit for hit in hits for _ in range(hit.times or 1)]
    by_name = [next((hit for hit in hits if _is_of(hit, kind)), None) for kind in kinds]
    pairs: list[tuple[str, _Attack]]
    sound = True
    # Each kind's damage may be given once, under its name: `2 claws, 1 bite` and `1d4 claw, ...`.
    once_each = len({kind.name for kind in kinds}) == len(kinds) and len(each_hit) == len(hits)
    if kinds and all(by_name) and once_each and len({hit.text for hit in hits}) == len(hits):
        pairs = [
            (kind.name, hit)
            for kind, hit in zip(kinds, by_name, strict=True)
            for _ in range(kind.times or 1)
            if hit
        ]
    elif len(each_blow) == len(each_hit):
        pairs = list(zip(each_blow, each_hit, strict=True))
    elif kinds and len(each_hit) == 1 and _FOR_EACH.search(hits[0].text) and not any(by_name):
        pairs = [(name, hits[0]) for name in each_blow]
    elif len(kinds) == len(each_hit) or (kinds and len(each_hit) == 1 == len(kinds)):
        pairs = [
            (kind.name, hit)
            for kind, hit in zip(kinds, each_hit, strict=True)
            for _ in range(kind.times or 1)
        ]
    else:
        counted = any(kind.times for kind in kinds)
        harmful = [hit for hit in each_hit if hit.dice]
        if len(kinds) == 1 == len(harmful):
            harmful *= len(each_blow)
        pairs = [("", hit) for hit in harmful[: len(each_blow) if counted else None]]
        a_choice = all(weapons_in(hit.text, tables).names for hit in harmful)
        sound = not counted or len(harmful) == len(each_blow)
        sound |= a_choice and len(harmful) > len(each_blow)
    made = [_Attack(name or hit.name, 1, hit.dice, True) for name, hit in pairs if hit.dice]
    return made, sound


def _is_of(hit: _Attack, kind: _Attack) -> bool:
    """`1d6 + poison sting` is the damage of `1 stinger`."""
    stem = kind.name.rpartition("-")[2][:4]
    return bool(stem) and stem in (word[:4] for word in re.findall("[a-z]+", hit.text))
