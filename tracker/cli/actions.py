"""The subcommand that runs actions."""

import click

from tracker.cli import shared, streams


@click.command()
@shared.fight
@click.argument("actions", nargs=-1)
@shared.as_json
@shared.seed
@shared.player
def do(
    fight: str, actions: tuple[str, ...], as_json: bool, seed: int | None, player: str | None
) -> None:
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
    from tracker.lines import plain
    from tracker.views.seats.viewpoint import seat_at

    opened = shared.opened(fight, to_play=player is None)
    workspace = Workspace(opened, MachineDice(Random(seed)), seat_at(opened, False, player))
    shared.collect_garbage_again()
    for place, text in [("", action) for action in actions] or streams.script():
        try:
            line = text if actions else script_line(text, ACTIONS, opened.encounter.game)
            result = perform(workspace, line)
        except Refusal as refusal:
            raise Refusal(f"{place}{refusal}") from None
        if as_json:
            encounter = workspace.encounter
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
    if player is None and (fault := workspace.catalogue.fault_in_own_tables()):
        streams.warn(f"{fault} The fight played on with the entries that it had copied.")
