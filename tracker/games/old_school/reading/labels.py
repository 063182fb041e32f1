"""The words with which stat lines and lists label a monster's figures."""

import re
from functools import lru_cache

# By meaning. A meaning is a FIELD's name, or else is in angle brackets.
_SPELLINGS = {
    "ac": "ac, armor class, armour class, dac, descending ac, ac desc, ac descending",
    "aac": "aac, ascending ac, ascending armor class, ascending armour class, ac asc, ac ascending",
    "hd": "hd, hit dice, hit die",
    "hp": "hp, hps, hit points, hit point, hits, htk, max hp, hp max, max hit points",
    "thac0": "thac0, thaco, to hit ac 0",
    "<attack-bonus>": "ab, bab, attack bonus, atk bonus, att bonus, base attack bonus",
    "attacks": "#at, #att, #atk, #atks, #attacks, # of attacks, at, att, atts, atk, atks, attack, "
    "attacks, no of attacks, no attacks, no att, number of attacks, attacks/round",
    "damage": "d, da, dg, dm, dam, dmg, damage, damage/attack, damage/attacks, dmg/att, dam/att",
    "move": "mv, mov, move, movement, movement rate, speed, spd",
    "morale": "ml, mor, mrl, morale",
    "saves": "sv, save, saves, saving throw, saving throws",
    "save-as": "save as, saves as",
    "xp": "xp, xpv, exp, xp value, experience, experience points",
    "<level-and-xp>": "cl/xp, level/xp, lvl/xp, level/xp value, challenge level/xp, hde/xp",
    "size": "sz, size",
    "level": "level, lvl, lv",
    "class": "class",
    "<weapons>": "weapon, weapons, wpn, wpns, armed with",
    "<armour>": "armor, armour",
}
GEAR = ("<weapons>", "<armour>")  # in a list, these are read as any roster's are
# These end the figure before them, and go into the note.
_OTHERS = (
    "al, align, alignment, sa, sd, sq, special, special attacks, special attack, special defenses, "
    "special defences, special abilities, mr, magic resistance, int, intelligence, na, no enc, "
    "no appearing, number appearing, #app, tt, tc, treasure, treasure type, hoard class, "
    "climate/terrain, organization, activity cycle, diet, "
    "frequency, in lair, % in lair, equipment, spells, str, dex, con, wis, cha, init, initiative"
)
# Unlike Move and D, these are no words of prose, and so need no punctuation before them.
_UNMISTAKABLE = (
    "ac aac hd hp thac0 thaco mv ml xp sv sz al dmg dam att atk na tt sa sd mr clxp "
    "armorclass armourclass hitdice savingthrows specialattacks specialdefenses"
)


@lru_cache(maxsize=1024)
def _squeezed(label: str) -> str:
    return re.sub(r"[^\w#]", "", label.lower())


def _pattern(spelling: str) -> str:
    """It may have a full stop after any word or letter: `No. of Attacks`, `H.D.`."""
    words = re.findall(r"\w+|\S", spelling)
    return r"\.? ?".join(r"\.?".join(word) if len(word) == 2 else re.escape(word) for word in words)


_MEANINGS = {
    spelling: meaning
    for meaning, spellings in (_SPELLINGS | {"": _OTHERS}).items()
    for spelling in spellings.split(", ")
}
_BY_WORD = {_squeezed(spelling): meaning for spelling, meaning in _MEANINGS.items()}
HEADINGS = {
    word: meaning
    for word, meaning in _BY_WORD.items()
    if meaning not in ("", *GEAR) and word != "d"
} | {"currenthp": "hp-left", "hpcurrent": "hp-left", "hpnow": "hp-left", "acaac": "ac"}
LABEL = re.compile(
    r"(?i)(?<![\w#/'’])(?P<label>"
    + "|".join(map(_pattern, sorted(_MEANINGS, key=len, reverse=True)))
    + r")(?:\.? ?(?P<colon>[:=]) ?|\.? |(?<=\w\w)(?=[-+]?\d))"
)


def meaning_of(label: str) -> str:
    return _BY_WORD[_squeezed(label)]


def is_unmistakable(label: str) -> bool:
    return label.startswith("#") or _squeezed(label) in _UNMISTAKABLE.split()
