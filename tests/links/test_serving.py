"""Under the driver that `textual serve` gives it, which speaks in packets on pipes."""

import os
import select
import subprocess

from tests.links.conftest import wounds
from tests.terminal import FIRSTSTRIKE

SERVED = {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver", "COLUMNS": "80", "ROWS": "24"}
SERVED |= {"TERM": "dumb", "COLORTERM": ""}  # the server's own terminal does not matter


def test_it_is_shown_and_played_with_no_terminal(duel):
    def expect(text):
        output = b""
        while text.encode() not in output:
            assert select.select([app.stdout], [], [], 30)[0], output
            more = app.stdout.read(1 << 16)
            assert more, output
            output += more
        return output

    def send(keys):
        app.stdin.write(b"D" + len(keys).to_bytes(4, "big") + keys.encode())

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*FIRSTSTRIKE, duel.path], env=os.environ | SERVED, **pipes) as app:
        try:
            assert b"38;5;" in expect("Ogre")
            send("n\x1bdo 5\r")
            expect("899995")
            send("q")
            expect('"exit"')
        finally:
            app.kill()
    assert wounds(duel) == 5
