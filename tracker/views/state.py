"""The state of a fight for `show`: as JSON for scripts, and as text."""

from typing import Any

from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fields import written_fields
from tracker.engine.model.fighter import Fighter
from tracker.engine.model.house import HOUSE_RULES
from tracker.views.lines import BLANK, Line, heading, line, table
from tracker.views.melees import melee_line
from tracker.views.order import notes
from tracker.views.phrases import health_word, spoken
from tracker.views.players import melees_seen, visible


def active_seen(encounter: Encounter, players: bool) -> Fighter | None:
    active = encounter.active
    return None if active and players and active.sheet.hidden else active


def state_json(encounter: Encounter, players: bool = False) -> dict[str, Any]:
    order = visible(encounter.order) if players else encounter.order
    active = active_seen(encounter, players)
    state: dict[str, Any] = {
        "round": encounter.round,
        "active": active.handle if active else None,
        "order": [fighter.handle for fighter in order if fighter.presence == "in"],
        "melees": [
            [each.handle for each in members] for _, members in melees_seen(encounter, players)
        ],
        "fighters": {each.handle: _fighter_json(encounter, each, players) for each in order},
    }
    if not players:
        state["rules"] = {name: rule.word(encounter.house) for name, rule in HOUSE_RULES.items()}
    return state


def _fighter_json(encounter: Encounter, fighter: Fighter, players: bool) -> dict[str, Any]:
    sheet, figures = fighter.sheet, fighter.figures
    numbered = not players or fighter.of_the_party
    known: dict[str, Any] = {
        "name": sheet.name,
        "side": sheet.side,
        "status": fighter.status,
        "out": fighter.presence == "out",
        "health": health_word(fighter),
        "disabled": sorted(fighter.stopped),
        "conditions": {each.name: each.turns if numbered else None for each in fighter.conditions},
    }
    if numbered:
        known |= {
            "first_strike": figures.first_strike,
            "life": fighter.life,
            "full_life": figures.life,
            "blows_left": fighter.blows_left,
            "full_blows": figures.blows,
            "blows_a_turn": figures.blows_a_turn,
            "rest_left": fighter.rest_left,
            "power": fighter.power,
            "ammo": fighter.ammo,
            "wounds": fighter.wounds,
            "waiting": fighter.waiting,
        }
    if not players:
        known |= {
            "pc": sheet.pc,
            "hidden": sheet.hidden,
            "squad": sheet.squad,
            "range": fighter.range,
            "fields": written_fields(fighter, encounter.tables),
        }
    return known


def state_lines(encounter: Encounter, players: bool) -> list[Line]:
    active = active_seen(encounter, players)
    order = visible(encounter.order) if players else encounter.order
    title = f"Round {encounter.round}" + (f", {active.name}'s turn" if active else "")
    if not order:
        return [heading(title), line("There are no fighters yet.")]

    def row(fighter: Fighter) -> tuple[str, ...]:
        figures, secret = fighter.figures, players and not fighter.of_the_party
        wounds = [f"{spoken(part)} {wound}" for part, wound in fighter.wounds.items() if not secret]
        return (
            ">" if fighter is active else "", fighter.handle, fighter.name, fighter.sheet.side,
            "" if secret else str(figures.first_strike),
            health_word(fighter) if secret else f"{fighter.life}/{figures.life}",
            "" if secret else f"{fighter.blows_left}/{figures.blows}",
            ", ".join([text for text, _ in notes(encounter, fighter, players)] + wounds),
        )  # fmt: skip

    heads = "", "", "Name", "Side", "First Strike", "Life", "Blows", ""
    melees = [
        melee_line(number, members, players) for number, members in melees_seen(encounter, players)
    ]
    lines = [heading(title), *table(heads, map(row, order), "<<<<>>><")]
    return [*lines, BLANK, heading("Melees"), *melees] if melees else lines
