"""Check an installed program away from the checkout: `python -m tests.installed PROGRAM`."""

import os
import re
import sys
import tempfile
from contextlib import chdir
from urllib.request import urlopen

from tests.terminal import ROOT, Terminal


def check(program):
    for sample in sorted(ROOT.glob("saves/*.fight")):
        with Terminal("demo", sample.stem, program=[program]) as terminal:
            terminal.expect("Round")
            for theme in sorted(ROOT.glob("themes/*.toml")):
                terminal.type(f":theme {theme.stem}\r", f"Theme: {theme.stem}")
            terminal.type("+warhorse name=Bucephalus\r", "joins the fight")
            terminal.send("q")
            assert terminal.exit_code() == 0
        print(f"{sample.stem} plays, in every theme")
    with Terminal("demo", program=[program], env={"FIRSTSTRIKE_PORT": "0"}) as terminal:
        terminal.expect("Round")
        link = re.search(r"http://\S+", terminal.type("Q", "Only this machine"))[0]
        with urlopen(link, timeout=30) as page:
            assert b"Marcus" in page.read()
    print("A player's page is served")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, HOME=home)
        check(sys.argv[1])
