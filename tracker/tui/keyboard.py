"""From the bytes that a terminal sends to keys, however the link has cut them into packets.

The names come from Textual's table. Its parser is not used: that takes Esc and then a letter for
Alt with the letter, and types out the characters of a sequence that it does not know.
"""

import re
from codecs import getincrementaldecoder

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from tracker.tui.mode import Key, Pasted

_ESC = "\x1b"
_TOKEN = re.compile(
    r"""\x1b\[200~ (?P<pasted>.*?) \x1b\[201~
      | (?P<unfinished> \x1b (?: \[200~.* | \[\[ | \[[0-?]* | O )? \Z )
      | \x1b (?: \[\[[A-E] | \[[0-?]*[$@-~] | O[@-~] )
      | .""",
    re.VERBOSE | re.DOTALL,
)
_AFTER_ESC = 0.025  # seconds; a lone Esc is known only by what does not follow it
_AFTER_PART = 3.0  # the rest of a sequence or a paste is surely on its way, however slow the link


class Keyboard:
    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._held = ""

    def read(self, data: bytes) -> list[Key]:
        text, self._held = self._held + self._decode(data), ""
        keys: list[Key] = []
        for token in _TOKEN.finditer(text):
            if token["unfinished"]:
                self._held = token[0]
            elif token["pasted"] is not None:
                keys.append(Pasted(token["pasted"]))
            else:
                keys += _named(token[0])
        return keys

    @property
    def patience(self) -> float | None:
        """How many seconds to wait for the rest of what has begun; None if nothing has."""
        if not self._held:
            return None
        return _AFTER_ESC if self._held == _ESC else _AFTER_PART

    def give_up(self) -> list[Key]:
        """No more is coming. Part of a sequence or of a paste is dropped."""
        held, self._held = self._held, ""
        return ["escape"] if held == _ESC else []


def _named(sequence: str) -> list[str]:
    if sequence == _ESC:
        return ["escape"]
    known = ANSI_SEQUENCES_KEYS.get(sequence) if sequence != " " else None
    if isinstance(known, tuple):
        return [key.value for key in known]
    if isinstance(known, str):  # a character of the keypad
        return [known]
    return [sequence] if len(sequence) == 1 else []
