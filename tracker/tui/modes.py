"""The mode that each of the screen's own actions opens. The first frame does not wait for these."""

from collections.abc import Callable

from tracker.tui.fights import Fights, PartySources
from tracker.tui.forecasting import Forecasting
from tracker.tui.form import edit_form, new_form
from tracker.tui.help import Help
from tracker.tui.house import House
from tracker.tui.library import Library
from tracker.tui.logbook import Logbook
from tracker.tui.mode import Mode
from tracker.tui.palette import Palette
from tracker.tui.prompt import Prompt

MODES: dict[str, Callable[..., Mode]] = {
    "prompt": Prompt,
    "help": Help,
    "palette": Palette,
    "search": Logbook,
    "library": Library,
    "new": new_form,
    "edit": edit_form,
    "house": House,
    "forecast": Forecasting,
    "open": Fights,
    "party": PartySources,
}
