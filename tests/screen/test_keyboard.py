"""Bytes become the same keys however a link cuts them up."""

import pytest

from tracker.tui.keyboard import Keyboard
from tracker.tui.mode import Pasted


def keys_of(*packets):
    keyboard = Keyboard()
    return [key for packet in packets for key in keyboard.read(packet)] + keyboard.give_up()


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (
            "a é猫\r\t\x7f\x17".encode(),
            ["a", " ", "é", "猫", "enter", "tab", "backspace", "ctrl+w"],
        ),
        (b"\x1bu\x1b\x1b", ["escape", "u", "escape", "escape"]),
        (b"\x1b\x1b[A\x1bOB\x1b[1;5D", ["escape", "up", "down", "ctrl+left"]),
        (b"\x1b[[A\x1b[Z\x1bOq", ["f1", "shift+tab", "1"]),
        (b"\x1b[99;9A\x1b[<0;3;4M\x1b[Iu", ["u"]),
        (b"\xffa\xc3\x28", ["a", "("]),
        (b"\x1b[200~up\x1bu\r\x1b[201~j", [Pasted("up\x1bu\r"), "j"]),
        (b"j\x1b[200~undo", ["j"]),
    ],
    ids=["plain", "esc", "arrows", "others", "unknown", "invalid", "paste", "endless paste"],
)
def test_keys_do_not_depend_on_where_packets_end(data, keys):
    for cut in range(len(data) + 1):
        assert keys_of(data[:cut], data[cut:]) == keys
