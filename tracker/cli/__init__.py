"""The command line. Each subcommand loads only what it uses, and only a screen loads Textual."""

import gc
import sys
from typing import TYPE_CHECKING, Any

import click

from tracker import __version__
from tracker.cli import shell, streams

if TYPE_CHECKING:
    from tracker.storage.fight import Fight
    from tracker.views.seats.view import View

DEMO = "ambush"
_MOST_FIGHTS = 10_000_000


class _Commands(click.Group):
    """A first word that is no subcommand is a fight to open, and a refusal is exit status 1."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, args if args[0] in self.commands else ["open", *args])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        fights = map(CompletionItem, shell.fight_names(ctx, None, incomplete))
        return [*super().shell_complete(ctx, incomplete), *fights]

    def invoke(self, ctx: click.Context) -> Any:
        from tracker.engine.errors import Refusal

        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            streams.warn(str(refusal))
            ctx.exit(1)


def _opened(name: str, to_play: bool = False) -> "Fight":
    from tracker.config.locations import fight_path
    from tracker.storage.fight import Fight

    path = fight_path(name)
    fight = Fight.open_to_play(path) if to_play else Fight.open(path)
    if fight.path != path:
        streams.warn(f"A sample is never changed. This copy of it is {fight.path}.")
    if fight.journal.torn:
        streams.warn(fight.torn_notice)
    return fight


def _view(name: str, players: bool = False, player: str | None = None) -> "View":
    from tracker.views.seats.viewpoint import seat_at, view_of

    fight = _opened(name)
    return view_of(fight, seat_at(fight, players, player))


def _screen(name: str | None, players: bool = False, player: str | None = None) -> None:
    from tracker.tui.start import run_screen

    sys.exit(run_screen(name, players, player, streams.has_unicode()))


_fight = click.argument("fight", shell_complete=shell.fight_names)
_as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_seed = click.option("--seed", type=int, help="Roll the same dice each time.")
_players = click.option("--players", is_flag=True, help="Only what the players may know.")
_as = click.option(
    "--as", "player", metavar="HANDLE", help="Only what that fighter's player knows."
)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[FIGHT | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="firststrike %(version)s")
@click.pass_context
def commands(context: click.Context) -> None:
    """First Strike, a combat tracker for Man, Myth & Magic.

    FIGHT is a path such as ambush.fight, or a bare name kept in your data folder. It opens
    full-screen, and is made if it is new. With none, you get the list of fights and samples.
    """
    if context.invoked_subcommand is None:
        _screen(None)


@commands.command("open")
@_fight
def open_fight(fight: str) -> None:
    """Open a fight, even one named like a command."""
    _screen(fight)


@commands.command()
@click.argument("sample", default=DEMO)
def demo(sample: str) -> None:
    """Open a fresh copy of a sample fight."""
    from tracker.config import locations
    from tracker.engine.words import pick

    samples = {path.stem: path for path in locations.samples()}
    _screen(str(samples[pick(sample, samples, "sample")]))


@commands.command()
@_fight
@_as
def watch(fight: str, player: str | None) -> None:
    """Follow a fight live, as the players may see it."""
    _screen(fight, players=True, player=player)


@commands.command()
@_fight
@click.argument("actions", nargs=-1)
@_as_json
@_seed
def do(fight: str, actions: tuple[str, ...], as_json: bool, seed: int | None) -> None:
    """Run actions, or lines of standard input, in a fight.

    Quote each action: firststrike do duel "add Marcus pc" "add wolf x3" next. The first refusal
    stops it with exit status 1; the actions before it are kept.
    """
    from random import Random

    from tracker.commands.grammar import script_line
    from tracker.commands.perform import perform
    from tracker.commands.table import ACTIONS
    from tracker.commands.workspace import Workspace
    from tracker.engine.errors import Refusal
    from tracker.engine.rollers import MachineDice
    from tracker.views.lines import plain

    workspace = Workspace(_opened(fight, to_play=True), MachineDice(Random(seed)))
    _collect_garbage_again()
    for place, text in [("", action) for action in actions] or streams.script():
        try:
            result = perform(workspace, text if actions else script_line(text, ACTIONS))
        except Refusal as refusal:
            raise Refusal(f"{place}{refusal}") from None
        if as_json:
            encounter = workspace.fight.encounter
            turn = {
                "round": encounter.round,
                "active": encounter.active and encounter.active.handle,
            }
            told = {"text": "\n".join(map(plain, result.lines)), "warnings": result.warnings}
            streams.print_json(result.data | turn | told)
        else:
            streams.print_lines(result.lines)
        for warning in result.warnings:
            streams.warn(warning)
    if fault := workspace.catalogue.fault_in_own_tables():
        streams.warn(f"{fault} The fight played on with the entries that it had copied.")


@commands.command()
@_fight
@_as_json
@_players
@_as
def show(fight: str, as_json: bool, players: bool, player: str | None) -> None:
    """Print how a fight stands."""
    from tracker.views.state import state_json, state_lines

    view = _view(fight, players, player)
    if as_json:
        streams.print_json(state_json(view))
    else:
        streams.print_lines(state_lines(view))


@commands.command()
@_fight
@click.option("--format", type=click.Choice(["text", "markdown", "csv"]), default="text")
@click.option("--detail", is_flag=True, help="Add each number's reasons and each hit of a volley.")
@_players
@_as
def log(fight: str, format: str, detail: bool, players: bool, player: str | None) -> None:
    """Print the story of a fight."""
    from tracker.views.log import log_text

    streams.export(log_text(_view(fight, players, player), format, detail), format)


@commands.command()
@_fight
@click.option("--format", type=click.Choice(["csv", "tsv", "toml"]), default="csv")
def roster(fight: str, format: str) -> None:
    """Print a fight's fighters, as 'import' reads them."""
    from tracker.commands.actions.files import roster_of

    streams.export(roster_of(_opened(fight).encounter, format), format)


@commands.command()
@_fight
@click.option("-n", "fights", type=click.IntRange(1, _MOST_FIGHTS), help="How many times [1000].")
@click.option("--jobs", type=click.IntRange(1, 256), help="At most so many processes [all cores].")
@_seed
@_as_json
def forecast(
    fight: str, fights: int | None, jobs: int | None, seed: int | None, as_json: bool
) -> None:
    """Play a fight out many times, to see who wins."""
    from contextlib import closing

    from tracker.analysis.forecast import Forecast
    from tracker.views.forecast import forecast_json, forecast_lines

    encounter = _opened(fight).encounter
    _collect_garbage_again()
    with closing(Forecast(encounter, fights, seed, jobs, here=True)) as running:
        while not running.done:
            streams.show_progress(f"{running.tally.fights} of {running.fights} fights")
            running.collect()
        streams.show_progress("")
    if as_json:
        streams.print_json(forecast_json(running))
    else:
        streams.print_lines(forecast_lines(running))


@commands.command()
@click.argument("names", nargs=-1, shell_complete=shell.table_names)
def tables(names: tuple[str, ...]) -> None:
    """Print reference tables: range, volley, locations, weapons, armour, classes."""
    from tracker.config.tables import load_tables
    from tracker.engine.words import pick
    from tracker.views.reference import REFERENCE

    loaded = load_tables()
    for name in [pick(name, REFERENCE, "table") for name in names] or REFERENCE:
        streams.print_lines([*REFERENCE[name](loaded), ()])


@commands.command()
@_fight
@click.argument("new", required=False)
def rescue(fight: str, new: str | None) -> None:
    """Copy all before the damage in a fight to a new one."""
    from tracker.config.locations import SUFFIX, fight_path
    from tracker.engine.words import counted
    from tracker.storage.fight import Fight

    path = fight_path(fight)
    rescued = Fight.rescue(
        path, fight_path(new) if new else path.with_name(f"{path.stem}-rescued{SUFFIX}")
    )
    streams.say(f"Rescued {counted(len(rescued.done), 'action')} into {rescued.path}")


@commands.command()
def paths() -> None:
    """Print where your fights and your own files are kept."""
    from tracker.config import locations
    from tracker.views.lines import table

    places = {
        "fights": locations.data_folder(),
        "tables": locations.own_tables(),
        "library": locations.own_library(),
        "themes": locations.own_themes(),
        "keys": locations.keys_file(),
        "our tables": locations.OUR_TABLES,
        "our themes": locations.OUR_THEMES,
    }
    streams.print_lines(table(("", ""), ((name, str(path)) for name, path in places.items()), "<<"))


def _collect_garbage_again() -> None:
    gc.freeze()
    gc.enable()


def main() -> None:
    gc.disable()  # starting up makes many objects and no garbage
    streams.guard_outputs()
    try:
        commands(prog_name="firststrike")
    except streams.OutputFailed as failure:
        if sys.argv[1:2] == ["do"]:
            streams.warn(f"{failure} The action being printed was done, and no later one.")
        elif not failure.reader_left:  # as `head` does, once it has all that it wants
            streams.warn(str(failure))
        sys.exit(1)
    except OSError as error:  # such as having no descriptor left to load a module with
        sys.exit(f"The system refused: {error}.")
