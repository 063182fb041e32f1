"""The choices that are made for one fight and saved in it."""

from typing import Annotated, Literal, get_args, get_type_hints

from msgspec import Struct

MissileWay = Literal["percentile", "d20", "explore"]
VolleyMethod = Literal["table", "quick"]
DiceMode = Literal["auto", "ask", "players"]


class HouseRules(Struct, frozen=True):
    missile: Annotated[MissileWay, "The dice for a single shot"] = "percentile"
    volley: Annotated[VolleyMethod, "Chainmail's table, or a d6 for each shooter"] = "table"
    casualties: Annotated[bool, "A volley's hit kills a squad member outright"] = False
    clean_miss: Annotated[
        Literal["all", "others", "past-two"], "Who in a melee counts against a clean miss"
    ] = "all"
    basic: Annotated[bool, "Only Skill counts toward a weapon's THN"] = False
    positive_cmf: Annotated[bool, "Avoiding never makes a blow easier"] = False
    bare_location: Annotated[bool, "The +10 damage is for any bare location"] = False
    location_cap: Annotated[bool, "A blow does no more than its location has left"] = False
    kill_00: Annotated[bool, "A roll of 00 kills"] = True
    morale: Annotated[bool, "Morale checks fall due, and auto rolls them"] = True
    dice: Annotated[DiceMode, "Whose real dice the screen asks for"] = "auto"
    seats: Annotated[Literal["act", "look"], "Whether players may act from their seats"] = "act"


class HouseRule(Struct, frozen=True):
    """One of the choices, as the GM types it."""

    attribute: str
    summary: str
    values: dict[str, str | bool]

    def word(self, house: HouseRules) -> str:
        chosen = getattr(house, self.attribute)
        return next(word for word, value in self.values.items() if value == chosen)


def _house_rule(attribute: str, kind: type, summary: str) -> HouseRule:
    if kind is bool:
        return HouseRule(attribute, summary, {"off": False, "on": True})
    return HouseRule(attribute, summary, {word: word for word in get_args(kind)})


HOUSE_RULES = {
    attribute.replace("_", "-"): _house_rule(attribute, *get_args(hint))
    for attribute, hint in get_type_hints(HouseRules, include_extras=True).items()
}
