"""Check an installed program away from the checkout: `python -m tests.installed PROGRAM`."""

import os
import sys
import tempfile
from contextlib import chdir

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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        check(sys.argv[1])
