"""The table of actions: keys, prompt, completion, palette, help, `do` and the manual read it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.commands import combat, history, preparing
from tracker.commands import params as p
from tracker.commands.action import Action, Call, Command, Param, Result, Workspace
from tracker.commands.grammar import parse, with_verb
from tracker.engine.errors import Forbidden
from tracker.engine.rules import (
    conditions,
    healing,
    joining,
    melees,
    table_talk,
    turns,
    volley,
    wounds,
)
from tracker.engine.rules.tactics import auto
from tracker.storage.records import Did

_REPEATED = ("attack", "shoot", "volley", "damage", "heal")
_BLOW = p.AT, p.WITH, p.POWER, p.AVOID, p.MOD, p.BY


def _rule(
    verb: str,
    key: str,
    summary: str,
    example: str,
    rule: Callable[..., object],
    *params: Param,
    **more: Any,
) -> Action:
    return Action(
        verb, key, summary, example, (*params, p.ROLL, p.FORCE), combat.play_rule, rule, **more
    )


def _screen(verb: str, key: str, summary: str, *params: Param) -> Action:
    return Action(verb, key, summary, verb, params, writes=False, at_once=True)


def _repeated(workspace: Workspace) -> Command:
    """The last attack, shot, volley, damage or heal, without its dice or its `force`."""
    for step in reversed(workspace.fight.done):
        if isinstance(step.record, Did) and step.record.action.partition(" ")[0] in _REPEATED:
            command = parse(step.record.action, ACTIONS, workspace)
            return replace(command, text=command.plain_text, roll=(), force=False)
    raise Forbidden("There is no attack, shot, volley, damage or heal to do again.")


def _again(call: Call) -> Result:
    typed = call.command
    command = _repeated(call.workspace)
    text = f"{command.text} {typed.text.removeprefix('again').strip()}".strip()
    command = replace(command, text=text, roll=typed.roll, force=typed.force)
    return combat.play_rule(replace(call, command=command), **command.values)


def _inner(call: Call, text: str) -> Command:
    return parse(with_verb(text, ACTIONS, call.workspace), ACTIONS, call.workspace)


def _odds(call: Call, text: str = "") -> Result:
    from tracker.commands.preview import odds  # exact odds are slow to load, and `do` seldom asks

    return odds(call.workspace, _inner(call, text))


def _compare(call: Call, text: str = "") -> Result:
    from tracker.commands.preview import comparison

    return comparison(call.workspace, _inner(call, text))


# fmt: off
GROUPS: dict[str, tuple[Action, ...]] = {
    "Turns": (
        _rule("next", "space", "End this turn and begin the next",
              "next", turns.next_turn, at_once=True),
        _rule("auto", "A", "Play the non-player turns up to the next player's",
              "auto", auto, p.ONE, at_once=True),
        _rule("rest", "r", "Rest: this turn ends, as the first of two",
              "rest", turns.rest, at_once=True),
        _rule("wait", "w", "Hold this turn, to come in later in the round",
              "wait", turns.wait, at_once=True),
        _rule("resume", "W", "End this turn, and bring in one who waits",
              "resume m", turns.resume, p.WAITING),
        _rule("swap", "", "Exchange two places in the order, for good",
              "swap o1 o2", turns.swap, p.WHO, p.OTHER),
        _rule("segment", "", "Let a segment pass, so that POWER returns",
              "segment", healing.segment),
    ),
    "Blows and shots": (
        _rule("attack", "a", "Strike a blow",
              "attack o1 at=head power=20", combat.strike, p.TARGET, *_BLOW,
              plan=combat.plan_attack),
        _rule("shoot", "s", "Shoot at a fighter, into a melee or at a mass",
              "shoot o1 range=80 by=l", combat.shoot, p.MARK, *_BLOW, p.RANGE, p.CLEAR, p.WARN,
              p.MASS, p.DENSITY, plan=combat.plan_shot),
        _rule("volley", "v", "Two or more shoot together",
              "volley party by=cretan range=120", combat.loose_volley, p.TARGETS, p.SHOOTERS,
              p.RANGE, p.METHOD, p.ARMOUR, plan=volley.plan),
        Action("again", ".", "Repeat the last attack, shot, volley, damage or heal",
               "again", (p.ROLL, p.FORCE), _again, at_once=True),
        Action("odds", "", "The exact odds of an action; nothing changes",
               "odds attack o1 at=head", (p.ACTION,), _odds, writes=False),
        Action("compare", "=", "Rank aims and weapons; see what POWER and avoiding do",
               "compare attack o1", (p.ACTION,), _compare, writes=False),
        _rule("engage", "e", "Put fighters in one melee, or with the active one",
              "engage m,o1-2", melees.engage, p.SET_LAST),
        _rule("leave", "l", "Pull fighters out of their melee",
              "leave m", melees.leave, p.SET_LAST),
    ),
    "Wounds and conditions": (
        _rule("damage", "d", "Deal damage as typed, with no armour counted",
              "damage o1-3 12", wounds.damage, p.SET, p.DAMAGE, p.AT),
        _rule("heal", "h", "Give back life, and mend wounds",
              "heal m 20", healing.heal, p.SET, p.HEALING, p.AT),
        Action("condition", "c", "Give a condition, for some turns or until cured",
               "condition o1 dazed 3 thn=10",
               (p.SET, p.CONDITION, p.TURNS, p.THN, p.EACH_TURN, p.SKIP, p.FORCE),
               combat.condition),
        _rule("cure", "C", "End a condition", "cure o1 dazed", conditions.cure, p.SET, p.BORNE),
        _rule("kill", "", "Kill outright", "kill o3", wounds.kill, p.SET_LAST),
        _rule("out", "", "Take from the order those who flee or surrender",
              "out o2", joining.take_out, p.SET_LAST),
        _rule("back", "", "Bring back those who were out",
              "back o2", joining.bring_back, p.SET_LAST),
    ),
    "Fighters": (
        Action("add", "+", "Add fighters: from the library, or else all 50s",
               "add legionary x6", (p.NAME, p.COUNT, p.FIELDS, p.ROLL, p.FORCE), preparing.add),
        Action("set", "", "Change FIELDs; an empty one goes back to its formula",
               "set m str=80 weapons=axe", (p.SET, p.FIELDS, p.ROLL, p.FORCE),
               preparing.set_fields),
        _rule("remove", "", "Take fighters out of the fight altogether",
              "remove o3", joining.remove, p.SET_LAST),
        _rule("hide", "", "Keep fighters from the players' view",
              "hide o1", partial(joining.set_hidden, hidden=True), p.SET_LAST),
        _rule("reveal", "", "Show hidden fighters to the players",
              "reveal o1", partial(joining.set_hidden, hidden=False), p.SET_LAST),
        Action("import", "", "Add a roster from a CSV, TSV or TOML file",
               "import party.csv", (p.FILE,), preparing.import_roster),
        Action("roster", "", "Write the fighters to a new .csv, .tsv or .toml file",
               "roster fighters.csv", (p.FILE,), history.export_roster, writes=False),
        Action("party", "", "Bring the party, wounds and all, from the last fight",
               "party ambush", (p.optional(p.FIGHT),), preparing.bring_party),
        Action("keep", "", "Keep a fighter in your library",
               "keep m", (p.WHO, p.KEPT_AS, p.FORCE), preparing.keep, writes=False),
        _screen("new", "N", "Write a new fighter's sheet in a form"),
        _screen("edit", "E", "Open a sheet in the form; Enter does so at the cursor",
                p.optional(p.WHO)),
        _screen("library", "L", "Browse and search the library"),
        _screen("fold", "z", "Fold or open the squad at the cursor"),
        _screen("squads", "Z", "Fold or open every squad"),
    ),
    "The story": (
        Action("undo", "u", "Take back the last action", "undo", (), history.undo, at_once=True),
        Action("redo", "U", "Restore what was undone", "redo", (), history.redo, at_once=True),
        Action("rewind", "", "Go back to a step of the log; undo returns",
               "rewind 3", (p.STEP,), history.rewind),
        Action("note", "n", "Write a note that only the GM sees",
               "note the bridge is on fire", (p.TEXT,), combat.play_rule, table_talk.note),
        _rule("roll", "", "Roll any dice", "roll 3d6+2", table_talk.roll, p.FORMULA),
        _screen("search", "/", "Scroll and search the log, or go back to a point"),
        Action("summary", "S", "How the fight has gone for each fighter",
               "summary", (), history.summary, writes=False, at_once=True),
        _screen("forecast", "F", "Play the fight out many times, to see who wins"),
        Action("export", "", "Write the story to a new .txt, .md or .csv file",
               "export story.md", (p.FILE,), history.export_story, writes=False),
    ),
    "The table": (
        _rule("rule", "", "Set a house rule for this fight",
              "rule missile d20", table_talk.set_rule, p.RULE, p.VALUE),
        _screen("house", "R", "See and change the house rules"),
        _rule("dice", "", "Choose whose real dice the screen asks for",
              "dice players", partial(table_talk.set_rule, name="dice"), p.DICE_MODE),
        Action("reload", "", "Bring your corrected tables into this fight",
               "reload", (), preparing.reload),
        Action("saveas", "", "Carry on in a new file, history and all",
               "saveas spare", (p.FIGHT,), history.save_as, writes=False),
        _screen("open", "o", "Open, start, copy or rename a fight", p.optional(p.FIGHT)),
        _screen("theme", "T", "Switch to a theme, or to the next", p.THEME),
        _screen("prompt", ":", "Type any action"),
        _screen("palette", "p", "Search all the actions"),
        _screen("help", "?", "Keys, actions and the reference tables"),
        _screen("quit", "q", "Leave; everything is saved already"),
    ),
}
# fmt: on
ACTIONS = {action.verb: action for group in GROUPS.values() for action in group}
