"""Whole screens against the pictures in `snapshots/`.

After a change that is meant, `FIRSTSTRIKE_SNAPSHOTS=write pytest` takes them again.
"""

import os
from pathlib import Path

import pytest

from docs.tools.screenshot import exported
from tests.screen.conftest import Screen

FOLDER = Path(__file__).parent / "snapshots"
SCENES = {
    "attack": ((80, 24), False, "ao1 roll=90,50\rao2 at=he"),
    "wide-light": ((120, 40), False, "ao1 roll=90,50\r:theme light\rj"),
    "form-16-colour": ((80, 24), False, ":theme 16\rE\t\t\t"),
    "players": ((80, 24), True, ""),
}


def picture(screen):
    async def export():
        pictures.append(exported(screen.app))

    pictures = []
    screen.run(export())
    return pictures[0]


@pytest.mark.parametrize("name", SCENES)
def test_the_screen_looks_as_it_did(screen, gm, name):
    size, players, keys = SCENES[name]
    screen = Screen(gm.path, size, players)
    screen.type(keys)
    kept = FOLDER / f"{name}.svg"
    if os.environ.get("FIRSTSTRIKE_SNAPSHOTS") == "write":
        kept.write_text(picture(screen), "utf-8")
    assert picture(screen) == kept.read_text("utf-8"), screen.text
