"""The real server and a real browser, for tests, benchmarks and the manual's picture."""

import json
import shutil
import subprocess
from contextlib import closing

from tests.terminal import FIRSTSTRIKE

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}


class Served:
    """`firststrike serve` on loopback, with its links."""

    def __init__(self, fight, port=0):
        command = [*FIRSTSTRIKE, "serve", str(fight), "--json", "--port", str(port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        links = json.loads(self.process.stdout.readline() or self.process.stderr.read())
        self.table, self.seats = links["table"], links["seats"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        assert self.stop() == b""

    def stop(self):
        """What it had written on standard error."""
        self.process.kill()
        return self.process.communicate()[1] if not self.process.stderr.closed else b""


def chromium(playwright):
    return closing(playwright.chromium.launch(executable_path=CHROMIUM))
