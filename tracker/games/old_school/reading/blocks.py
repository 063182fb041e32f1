"""Making FIELDs of a fighter's statistics, and deciding what only a whole list can show."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.model.fields import read_field
from tracker.engine.model.notation import Interpretation, Statistic, Understood, Written
from tracker.engine.words import listing
from tracker.games.old_school.model import WORST_AC, OldSchoolTables
from tracker.games.old_school.notation import with_plus
from tracker.games.old_school.reading import values
from tracker.games.old_school.reading.attacks import missiles_among, read_attacks
from tracker.games.old_school.reading.gear import gear_in, weapons_in
from tracker.games.old_school.reading.immunities import immunities
from tracker.games.old_school.reading.labels import GEAR
from tracker.games.old_school.reading.ranks import read_rank
from tracker.games.old_school.reading.values import Read, tidied

_RARELY_ASCENDING = 7  # and under: hardly anything is so easy to hit
_SLOWEST_IN_FEET = 20
_FASTEST_IN_TENS = 60
_LONGEST_FIGURE = 300  # characters
_NOTHING = re.compile(r"(?i)[-—?]*|nil|none|n/?a")
# What a spreadsheet makes of `1-1`, `1/2` or `2-8`.
_DATE = re.compile(r"(?i)\d{4}-\d\d-\d\d.*|\d\d?/\d\d?/\d{4}|\d+-[a-z]{3}(-\d+)?|[a-z]{3}-\d+")
_PLAIN: dict[str, Callable[[str], Read]] = {
    "hd": values.hit_dice,
    "thac0": values.thac0,
    "morale": values.morale,
    "saves": values.saves,
    "save-as": values.save_as,
    "xp": values.experience,
    "<level-and-xp>": values.level_and_experience,
    "size": values.size,
    "level": values.level,
}
_ATTACKS = ("attacks", "damage")
_TO_HIT = ("hd", "level", "thac0")
MEANINGS = {
    *_PLAIN,
    *_ATTACKS,
    *GEAR,
    "class",
    "<rank>",
    "ac",
    "aac",
    "hp",
    "move",
    "<attack-bonus>",
}


def interpret(fighters: Sequence[Written], tables: OldSchoolTables) -> Interpretation:
    reader = _Reader(fighters, tables)
    return Interpretation([reader.read(each) for each in fighters], reader.doubts, reader.choices)


def beyond_doubt(fields: dict[str, str], tables: OldSchoolTables) -> dict[str, str]:
    """The FIELDs refuse an AC over 10 and a very odd rate, unless they are marked as meant."""
    fields = dict(fields)
    if re.fullmatch("1[1-5]", fields.get("ac", "")):
        fields["aac"] = str(tables.basics.ascending - int(fields.pop("ac")))
    if re.fullmatch(r"\d{1,5}", fields.get("move", "")):
        fields["move"] = _as_move(int(fields["move"]) * tables.basics.feet_a_move, tables)
    return fields


def _as_move(feet: int, tables: OldSchoolTables) -> str:
    unit = tables.basics.feet_a_move
    plain = feet % 10 == 0 and (unit == 1 or feet // unit < _FASTEST_IN_TENS)
    return str(feet // unit) if plain else f"{feet}ft"


def _texts(fighters: Sequence[Written], meaning: str) -> Iterator[tuple[Written, str]]:
    for fighter in fighters:
        for each in fighter.statistics:
            if each.meaning == meaning and not _DATE.fullmatch(each.text):
                yield fighter, tidied(each.text[:_LONGEST_FIGURE])


class _Reader:
    """Reads the fighters of one list, which may be of one."""

    def __init__(self, fighters: Sequence[Written], tables: OldSchoolTables) -> None:
        self.tables, self._alone = tables, len(fighters) == 1
        self.doubts: list[str] = []
        self.choices: list[str] = []
        self._ascends = self._is_ascending(fighters)
        self._in_tens = self._moves_in_tens(fighters)
        self._figure, self._attacks = cache(self._read_figure), cache(self._read_attacks)

    def _is_ascending(self, fighters: Sequence[Written]) -> bool:
        """An AC over 10 can only be ascending. It tells for the rest, unless most belie it."""
        read = ((each.name, *values.armour_class(text)) for each, text in _texts(fighters, "ac"))
        unmarked = [(name, ac) for name, ac, paired, _ in read if ac is not None and not paired]
        high = [(name, ac) for name, ac in unmarked if ac > WORST_AC]
        if not high:
            if len(fighters) > 1 and unmarked:
                self.choices.append("AC was read as descending, since none is over 10.")
            return False
        name, ac = high[0]
        example = f"{ac} is descending AC {self.tables.basics.ascending - ac}"
        if len(fighters) == 1:
            self.doubts.append(f"AC is over 10, so it is read as ascending: {example}.")
        elif sum(ac <= _RARELY_ASCENDING for _, ac in unmarked) > len(high):
            self.doubts.append(
                "AC was read as descending, but as ascending where it is over 10: "
                f"{listing(f'{name} {ac}' for name, ac in high)}."
            )
            return False
        else:
            self.doubts.append(
                f"Every AC was read as ascending, since some are over 10: {name}'s {example}."
            )
        return True

    def _moves_in_tens(self, fighters: Sequence[Written]) -> bool:
        """Whether a movement rate without a mark is in tens of feet, as 12 is and 120 is not."""
        read = (values.movement(text) for _, text in _texts(fighters, "move"))
        rates = [rate for rate, mark, _ in read if rate and not mark]
        usual = self.tables.basics.feet_a_move > 1
        slow = sum(rate < _SLOWEST_IN_FEET and rate % 10 > 0 for rate in rates)
        fast = sum(rate >= _FASTEST_IN_TENS for rate in rates)
        in_tens = usual if slow == fast else slow > fast
        if in_tens != usual:
            unit, feet = ("tens of feet", rates[0] * 10) if in_tens else ("feet", rates[0])
            self.doubts.append(f"Movement is read as {unit}: {rates[0]} is {feet} ft.")
        return in_tens

    def read(self, fighter: Written) -> Understood:
        made, noted = Understood({}, fighter.count, []), []
        given = {each.meaning: each.text for each in reversed(fighter.statistics)}
        count = int(fighter.count) if fighter.count.isdecimal() else None
        character = not given.keys().isdisjoint(("class", "level", "<rank>"))
        carried = given.get("<weapons>")
        armed = fighter.armed or bool(carried and weapons_in(carried, self.tables).names)
        attacks = self._attacks(given.get("attacks", ""), given.get("damage", ""), armed)
        for each in fighter.statistics:
            meaning, text = each.meaning, each.text
            if meaning == "<another>":
                self.doubts.append(f"A second creature's figures went into {fighter.name}'s note.")
            if meaning == "attacks" and re.fullmatch(r"\+\d+", text):
                meaning = "<attack-bonus>"
            if meaning not in MEANINGS or (meaning == "level" and _is_a_monster(given)):
                noted.append(each)
                continue
            if _NOTHING.fullmatch(text):
                continue
            if meaning in _ATTACKS:
                fields, whole, sound = attacks
            elif meaning in GEAR:
                fields, whole, sound = self._gear(meaning, text, attacks[0])
                made.fields |= fields
            elif meaning == "<rank>" and "hd" in given and re.fullmatch(r"D\d+", text):
                fields, whole, sound = {}, False, False  # it may as well be a die of damage
            else:
                fields, whole = self._figure(meaning, text, count, character)
                sound = bool(fields)
            # Hit points that are given stand in place of those that come with the hit dice.
            made.fields |= fields if meaning == "hp" else fields | made.fields
            if not sound and (meaning != "attacks" or "damage" not in given):
                made.odd.append(each)
            overruled = any(made.fields[key] != fields[key] for key in fields.keys() - {"weapons"})
            plain_number = meaning == "attacks" and text.isdecimal()
            if overruled or not (sound and (whole or plain_number)):
                noted.append(each)
        if immune := immunities(fighter, character):
            made.fields["immune"] = ",".join(immune)
        return self._finished(made, noted)

    def _finished(self, made: Understood, noted: list[Statistic]) -> Understood:
        if "," in (points := made.fields.get("hp", "")) and not re.fullmatch(r"\d,\d{3}", points):
            made.count = str(points.count(",") + 1)
        if self._alone and "hp" in made.fields and made.fields.keys().isdisjoint(_TO_HIT):
            self.doubts.append("It has no hit dice, level or THAC0, so it fights as 1 hit die.")
        if noted:
            made.fields["note"] = _note(noted)
        return made

    def _checked(self, fields: dict[str, str]) -> dict[str, str]:
        """It raises the refusal of any that its FIELD would not take."""
        for name, text in fields.items():
            read_field(self.tables.fields()[name], text, self.tables)
        return fields

    def _gear(
        self, meaning: str, text: str, attacks: dict[str, str]
    ) -> tuple[dict[str, str], bool, bool]:
        """Damage that is given in dice stands for its blows, whatever it holds."""
        if meaning == "<armour>":
            worn = gear_in(text, self.tables.armour)
            return {"armour": ",".join(worn.names)} if worn.names else {}, worn.whole, worn.sound
        held = weapons_in(text, self.tables)
        names = missiles_among(held.names, self.tables) if "damage" in attacks else held.names
        plain = {with_plus(name)[0] for name in names}
        others = [each for each in attacks.get("weapons", "").split(",") if each not in plain]
        weapons = ",".join(dict.fromkeys(filter(None, (*others, *names))))
        return (
            {"weapons": weapons} if weapons else {},
            held.whole and names == held.names,
            held.sound,
        )

    def _read_attacks(
        self, number: str, damage: str, armed: bool
    ) -> tuple[dict[str, str], bool, bool]:
        if _DATE.fullmatch(number) or _DATE.fullmatch(damage):
            return {}, False, False
        number, damage = (
            "" if _NOTHING.fullmatch(each) else tidied(each) for each in (number, damage)
        )
        try:
            read = read_attacks(
                number[:_LONGEST_FIGURE], damage[:_LONGEST_FIGURE], armed, self.tables
            )
            return self._checked(read.fields), read.whole, read.sound
        except Refusal:
            return {}, False, False

    def _read_figure(
        self, meaning: str, text: str, count: int | None, character: bool
    ) -> tuple[dict[str, str], bool]:
        """Its FIELDs, and whether they say all that it did."""
        if _DATE.fullmatch(text):
            return {}, False
        whole, text = len(text) <= _LONGEST_FIGURE, tidied(text[:_LONGEST_FIGURE])
        try:
            match meaning:
                case "ac" | "aac":
                    fields, rest = self._armour_class(text, meaning == "aac")
                case "hp":
                    fields, rest = values.hit_points(text, count, character)
                case "class" | "<rank>":
                    fields, rest = read_rank(text, self.tables)
                case "move":
                    fields, rest = self._movement(text)
                case "<attack-bonus>":
                    fields, rest = values.attack_bonus(text, self.tables.basics.ascending)
                case _:
                    fields, rest = _PLAIN[meaning](text)
            listed = fields.get("hp", "").count(",") + 1
            if meaning == "hd" and listed > 1 and count not in (None, listed):
                fields, rest = {"hd": fields["hd"]}, text
            return self._checked(fields), whole and not rest.strip(" .,")
        except Refusal:
            return {}, False

    def _armour_class(self, text: str, headed_ascending: bool) -> Read:
        ac, paired, rest = values.armour_class(text)
        if ac is None:
            return {}, text
        ascends = not paired and (headed_ascending or self._ascends or ac > WORST_AC)
        total = self.tables.basics.ascending
        fields = {"aac" if ascends else "ac": str(ac)}
        if (rear := values.rear_armour_class(rest)) is not None:
            fields["rear-ac"] = str(total - rear if ascends else rear)
        return fields, rest

    def _movement(self, text: str) -> Read:
        rate, mark, rest = values.movement(text)
        if rate is None:
            return {}, text
        feet = rate * 10 if mark == '"' or (not mark and self._in_tens) else rate
        return {"move": _as_move(feet, self.tables)}, rest


def _is_a_monster(given: dict[str, str]) -> bool:
    """If so, a level is that of the dungeon where it is met."""
    return "hd" in given and "class" not in given


def _note(statistics: list[Statistic]) -> str:
    note = "; ".join(map(str, statistics))
    return note if len(note) <= limits.ACTION_LENGTH else note[: limits.ACTION_LENGTH - 1] + "…"
