"""Bytes become the same keys however a link cuts them up."""

import asyncio
from contextlib import closing

import pytest
from textual import events
from textual.app import App

from tracker.tui.inputs import Pasted, key_names
from tracker.tui.terminal.keyboard import Keyboard

SILENCE = None  # a wait that is longer than any between the bytes of one key


def keys_of(*packets):
    async def read():
        with closing(Keyboard(App())) as keyboard:
            for packet in *packets, SILENCE:
                for event in keyboard.release_escape() if packet is None else keyboard.read(packet):
                    if isinstance(event, events.Paste):
                        keys.append(Pasted(event.text))
                    elif isinstance(event, events.Key):
                        keys.extend(key_names(event))

    keys = []
    asyncio.run(read())
    return keys


CASES = {
    "plain": (
        "a +é猫\r\t\x7f\x17".encode(),
        ["a", " ", "+", "é", "猫", "enter", "tab", "backspace", "ctrl+w"],
    ),
    "esc": (b"\x1bu\x1b\x1b", ["escape", "u", "escape", "escape"]),
    "esc and marks": (b"\x1b:\x1b1\x1b\r", ["escape", ":", "escape", "1", "escape", "enter"]),
    "arrows": (b"\x1b[A\x1bOB\x1b[1;5D", ["up", "down", "ctrl+left"]),
    "alt": (
        b"\x1b\x1b[A\x1b\x1bOD\x1b[1;3D\x1b[1;9C\x1bb\x1b\x7f\x1b\x08\x1b\x1b[3~",
        ["alt+up", "alt+left", "alt+left", "super+right", "ctrl+left", "ctrl+w", "ctrl+w",
         "alt+delete"],
    ),
    "others": (b"\x1b[[A\x1b[Z\x1b\t\x1bOq", ["f1", "shift+tab", "shift+tab", "1"]),
    "unknown": (b"\x1b[99A\x1b[?1;2c\x1b[9999999u\x1b[<0;3;4M\x1b[Iu", ["u"]),
    "old mouse": (b"\x1b[M uu\x1b[M \xc8uj", ["j"]),
    "invalid": (b"\xffa\xc3\x28", ["a", "("]),
    "paste": (b"\x1b\x1b[200~up\x1bu\r\x1b[201~j", ["escape", Pasted("up\x1bu\r"), "j"]),
    "endless paste": (b"j\x1b[200~undo", ["j"]),
}  # fmt: skip


@pytest.mark.parametrize(("data", "keys"), CASES.values(), ids=CASES)
def test_keys_do_not_depend_on_where_packets_end(data, keys):
    for cut in range(len(data) + 1):
        assert keys_of(data[:cut], data[cut:]) == keys


def test_a_paste_is_never_keys_wherever_it_stalls():
    data = b"\x1b[200~undo\r\x1b[201~"
    for cut in range(2, len(data)):
        assert keys_of(data[:cut], SILENCE, data[cut:]) == [Pasted("undo\r")]
    assert keys_of(data[:1], SILENCE, data[1:]) == ["escape", Pasted("undo\r")]


def test_ctrl_c_abandons_a_paste_whose_end_was_lost():
    assert keys_of(b"\x1b[200~undo", SILENCE, b"u", b"\x03", b"j") == ["ctrl+c", "j"]
