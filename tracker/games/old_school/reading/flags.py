"""The flags of `add`, such as `pc`, where they stand within a stat line."""

import re

from tracker.games.old_school.reading.ranks import is_rank

FLAG = "(?i:pc|hidden|leader|minion)"
AS_A_WORD = "(?:pc|PC|hidden)"  # the others end names, as in `Orc leader`
_AFTER_A_FIGURE = re.compile(rf"(?:, ({FLAG})|(?<!\D) ((?i:pc)))$|^\S+( hidden)$")


def flags_and_rest(text: str) -> tuple[list[str], str]:
    """`pc, F3` as its flags and its rank. In any other text those words are prose."""
    rest = re.sub(rf"\(?\b{FLAG}\b\)?", "", text).strip(", ")
    if rest and not is_rank(rest):
        return [], text
    return re.findall(rf"\b{FLAG}\b", text.lower()), rest


def without_flags(figure: str) -> tuple[str, str]:
    """`4, pc` as `4` and `pc`."""
    flags = ""
    while found := _AFTER_A_FIGURE.search(figure):
        flag = found[1] or found[2] or found[3]
        figure, flags = figure.removesuffix(flag).rstrip(", "), f"{flag} {flags}"
    return figure, flags
