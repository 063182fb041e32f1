"""Recognising what Windows-1252 makes of text that was saved in another code page."""

import re

_LETTER = r"[^\W\d_¹²³¼½¾]"
_SYMBOL = "[³£¥¯¾¼ˆ˜‰§¤¦¨¬±¶¸÷]"
_SIGNS = (
    # Another alphabet: no language has words of nothing but accented letters.
    r"(?<!\w)[¡-ÿ]{3,}(?!\w)|^[À-ÿ]{2}$",
    # Symbols in place of letters. Footnote marks and quotes may stand at a word's edge.
    rf"ƒ|{_LETTER}(?:{_SYMBOL}|¿)|{_SYMBOL}{_LETTER}|[¹‡]{_LETTER}",
    rf"{_LETTER}[•†‚„‹›™©®¢€¡«»²½]{_LETTER}|Ã[¡-¿]",
    # Mac Roman's small é, ä, ü and å become capitals.
    r"[a-z][ŽŠŸŒ]|[A-Z][ŽŠŸŒ][a-z]",
    # Its ó and ñ become dashes, and a dash has more than the end of a word after it.
    r"[a-z](?:—[nsz]|–(?:[ao]s?|[eo]z))\b",
    # Czech ř, č and ě, and Polish ń and ś, become letters that the West does not put together so.
    r"[øØèÈì][áíýšž]|[áíýšž][øèì]|ñ(?:sk|cz)|œ[æc]|Œ[lmnw]",
    # Shift-JIS has two bytes to a character, and the first is mostly one of these.
    r"^(?:[‚ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ].){2,}(?!\w)",
)
_GARBLED = re.compile("|".join(_SIGNS))


def is_garbled(text: str) -> bool:
    return not text.isascii() and bool(_GARBLED.search(text))
