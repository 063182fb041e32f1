"""Opening a screen on this terminal."""

import gc
import os

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console

from tracker.config.locations import fight_path
from tracker.engine.words import printable
from tracker.storage.fight import Fight
from tracker.tui.painter import Painter
from tracker.tui.router import Router
from tracker.views.lines import as_ascii


def _colours() -> ColorSystem | None:
    console = Console()
    return None if console.no_color else COLOR_SYSTEMS.get(console.color_system or "")


def run_screen(name: str | None, players: bool, unicode: bool) -> int:
    """Run until the GM leaves, and give the exit status."""
    fight = None
    if name is not None:
        fight = Fight.open(fight_path(name)) if players else Fight.open_to_play(fight_path(name))
    # Textual reads this as it loads. Kitty's key protocol would outlive a dropped link.
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
    from tracker.tui.app import FirstStrike

    app = FirstStrike(Router(fight, players, _colours()), Painter(unicode))
    if fight and name and fight.path != fight_path(name):
        again = f"firststrike {fight.path.stem}"
        app.router.session.say(f"A copy of the sample. To come back to it: {again}")
    gc.freeze()
    gc.enable()
    app.play()
    if app.failure:
        app.failure.add_note("First Strike has failed. Every action that was shown is saved.")
        raise app.failure
    session = app.router.session
    if session.workspace_if_open and not players and not app.return_code:
        farewell = printable(session.file_fault or f"Saved as {session.workspace.fight.path}")
        print(farewell if unicode else as_ascii(farewell))
    return app.return_code or 0
