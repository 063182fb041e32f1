"""Spells and items. An item is a spell with a count, no roll and no POWER."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.amounts import Amount, multiplied, percentage
from tracker.engine.errors import Forbidden, Unreadable
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.entries import typed_entry
from tracker.engine.model.events import FoeChanged, ItemsChanged, PowerChanged, SheetChanged
from tracker.engine.model.fighter import Fighter
from tracker.engine.model.reports import Cast
from tracker.engine.model.tables import Effect, Tables, UsualCondition
from tracker.engine.rules import attack, conditions, copying, endurance, healing, saves, wounds
from tracker.engine.rules.measures import measured
from tracker.engine.rules.referee import Referee
from tracker.engine.rules.to_hit import ToHit, plain_roll
from tracker.engine.words import did_you_mean, listing, matches, pick, quoted, slug

Words = Mapping[str, str]  # figures of an Effect, as they were typed


class Working(Struct, frozen=True):
    """A spell or an item's use that has been declared. It has changed nothing yet."""

    by: Fighter
    name: str
    effect: Effect
    targets: list[Fighter]
    needs: ToHit | None  # None: it works without a roll
    item: bool
    tables: Tables
    damage: Amount  # the effect's, for this caster
    save: str


def spells_known(encounter: Encounter, by: Fighter, tables: Tables) -> dict[str, Effect]:
    """Its own first; then those that the GM has typed for others, and those of the tables."""
    known = {name: own or tables.spells[name] for name, own in by.sheet.spells.items()}
    typed = {
        name: own for each in encounter.fighters for name, own in each.sheet.spells.items() if own
    }
    return known | {
        name: each for name, each in (typed | tables.spells).items() if name not in known
    }


def plan_spell(
    referee: Referee, by: Fighter, word: str, words: Words, who: list[Fighter], tables: Tables
) -> Working:
    known = spells_known(referee.encounter, by, tables)
    own = matches(word, by.sheet.spells)
    # With its figures given, a name is whole, unless it is the start of one of the caster's own.
    if own or (not words and matches(word, known)):
        name = pick(word, own or known, "spell")
    elif words:
        name = slug(word)
    else:
        raise Unreadable(
            f"No spell is called {quoted(word)}. {did_you_mean(word, known)}".strip()
            + " For a new one, say what it does: damage=, heal= or condition=."
        )
    fixed = {"levels": "0"} if "damage" in words else {}  # typed damage is not to be multiplied
    effect = typed_entry(Effect, known.get(name), {**fixed, **words}) if words else known[name]
    _check_able(referee, by)
    if effect.power > by.power:
        referee.forbid(f"The {name} spell takes {effect.power} POWER, and {by.name} has {by.power}")
    targets = _targets(referee, by, effect, who, tables)
    encounter, game = referee.encounter, referee.encounter.game
    terms = game.spell_needs(encounter.tables, by.sheet)
    needs = plain_roll(by, terms + conditions.hindrances(by), 100) if terms else None
    damage, save = _at_level(effect, game.level(by.sheet)), _save_kind(encounter, effect, tables)
    return Working(by, name, effect, targets, needs, False, tables, damage, save)


def _at_level(effect: Effect, level: int) -> Amount:
    """Its damage, which may grow with its caster."""
    if not (effect.levels and effect.damage) or percentage(effect.damage):
        return effect.damage
    times = 1 + max(level - 1, 0) // effect.levels
    return multiplied(effect.damage, min(times, effect.most or times))


def _save_kind(encounter: Encounter, effect: Effect, tables: Tables) -> str:
    return effect.save and saves.kind_named(encounter.game, tables, effect.save)


def plan_use(
    referee: Referee, by: Fighter, word: str, words: Words, who: list[Fighter], tables: Tables
) -> Working:
    carried = [name for name, count in by.items.items() if count]
    choices = next((each for each in (carried, by.items, tables.items) if matches(word, each)), ())
    name = pick(word, choices, "item") if choices else slug(word)
    if name not in carried:
        holders = [each for each in referee.encounter.fighters if each.items.get(name)]
        hint = f", only {listing(carried)}" if carried else ""
        hint = f"; {holders[0].name} has (by={holders[0].handle})" if holders else hint
        referee.forbid(f"{by.name} has no {name}{hint}")
    effect = typed_entry(Effect, tables.items.get(name), words) if words else tables.items.get(name)
    if effect is None:
        referee.forbid(f"Nothing says what the {name} does: give heal=, damage= or condition=")
        effect = Effect()
    _check_able(referee, by)
    targets, save = (
        _targets(referee, by, effect, who, tables),
        _save_kind(referee.encounter, effect, tables),
    )
    return Working(by, name, effect, targets, None, True, tables, effect.damage, save)


def _check_able(referee: Referee, by: Fighter) -> None:
    """It takes the turn's blows, but none of the pool, so one who owes a rest may still do it."""
    encounter = referee.encounter
    if not by.standing or by.helpless or by.fleeing:
        referee.forbid(str(endurance.cannot_strike(encounter, by)))
    elif by is encounter.active and not endurance.has_turn_unused(encounter, by):
        referee.forbid(f"{by.name} has used this turn already")


def is_harmful(effect: Effect, tables: Tables) -> bool:
    """A condition counts as harm unless it can be seen to help."""
    if effect.damage or not effect.condition:
        return bool(effect.damage)
    usual = tables.conditions.get(effect.condition, UsualCondition())
    thn, against = effect.thn or usual.thn, effect.against or usual.against
    return not (effect.heal or usual.heal or thn < 0 or against > 0)


def _targets(
    referee: Referee, by: Fighter, effect: Effect, who: list[Fighter], tables: Tables
) -> list[Fighter]:
    """With nobody named, harm goes to its last foe, and help to itself."""
    if who:
        return wounds.living(referee, who)
    if not is_harmful(effect, tables):
        return [by] if effect.does_anything else []
    if not effect.damage:
        raise Forbidden(f"Name who is to be {effect.condition}.")
    return [attack.last_foe(referee, by)]


def work(referee: Referee, working: Working) -> None:
    """Pay for it and roll for it. What was typed of it is remembered, whether or not it works."""
    by, effect, targets = working.by, working.effect, working.targets
    roll = working.needs.roll(referee.dice, "spell") if working.needs else None
    works = not (roll and working.needs) or roll.face >= working.needs.hits_from
    left = _use_up(referee, working) if working.item else _pay_and_remember(referee, working)
    handles, power = tuple(each.handle for each in targets), 0 if working.item else effect.power
    referee.tell(Cast(by.handle, working.name, handles, works, roll, power, working.item, left))
    if len(targets) == 1 and targets[0].sheet.side != by.sheet.side and by.foe != handles[0]:
        referee.emit(FoeChanged(by.handle, handles[0]))
    if by is referee.encounter.active:
        endurance.end_activity(referee, by)
    referee.attacks += 1
    if works:
        _take_effect(referee, working)


def _use_up(referee: Referee, working: Working) -> int:
    by, name = working.by, working.name
    if working.effect.does_anything:
        copying.define(referee, working.tables, "items", name, working.effect)
    if left := by.items.get(name, 0):
        referee.emit(ItemsChanged(by.handle, by.items | {name: left - 1}))
    return max(left - 1, 0)


def _pay_and_remember(referee: Referee, working: Working) -> int:
    by, name, effect = working.by, working.name, working.effect
    spells = by.sheet.spells | {name: None if effect == working.tables.spells.get(name) else effect}
    if spells != by.sheet.spells:
        sheet = replace(by.sheet, spells=spells)
        copying.copy_entries(referee, working.tables, sheet)
        referee.emit(SheetChanged(by.handle, sheet, by.figures))
    if effect.power:
        referee.emit(PowerChanged(by.handle, max(by.power - effect.power, 0)))
    return 0


def _take_effect(referee: Referee, working: Working) -> None:
    """Its dice are rolled once for all its targets, and armour does not count."""
    by, effect, targets = working.by, working.effect, working.targets
    saved = saves.roll(referee, targets, working.save) if working.save and targets else set()
    if working.damage:
        saves.deal(referee, targets, working.damage, saved, effect.half, by)
    if effect.heal:
        measure = measured(referee, effect.heal, "healing", by, targets)
        for target in targets:
            if target.status != "dead" or not effect.damage:
                referee.tell(
                    replace(healing.mend(referee, target, measure.of(target)), by=by.handle)
                )
    if effect.condition and (
        alive := [each for each in targets if each.status != "dead" and each not in saved]
    ):
        given = conditions.Particulars(
            effect.turns or None,
            effect.thn or None,
            effect.against or None,
            skip=effect.skip or None,
        )
        conditions.afflict(referee, alive, effect.condition, given, working.tables, by)
