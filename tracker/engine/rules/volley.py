"""Volleys, by Chainmail's table or by a d6 for each shooter."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from tracker.engine.errors import Forbidden
from tracker.engine.model.encounter import Encounter, as_added
from tracker.engine.model.fighter import Fighter
from tracker.engine.model.house import VolleyMethod
from tracker.engine.model.reports import Volleyed, Wound
from tracker.engine.model.tables import ARMOUR_CLASSES, ArmourClass, VolleyTable
from tracker.engine.rules import attack, endurance, turns, wounds
from tracker.engine.rules.arms import Arms, usual
from tracker.engine.rules.dice import Ask, Dice, DwindlingPips
from tracker.engine.rules.referee import Referee
from tracker.engine.rules.shot import cannot_shoot, unengaged

Archer = tuple[Fighter, Arms]


def split(shooters: int, table: VolleyTable, method: VolleyMethod) -> list[int]:
    """The fewest groups that fit the table, as equal as can be, the larger first."""
    if method == "quick":
        return [1] * shooters
    largest, _, _ = table.rows[-1]
    groups = ceil(shooters / largest)
    size, larger = divmod(shooters, groups)
    return [size + 1] * larger + [size] * (groups - larger)


def roll_group(
    table: VolleyTable, method: VolleyMethod, size: int, dice: Dice, by: Fighter | None = None
) -> tuple[int, int]:
    """One group's d6, and its hits."""
    if method == "quick":
        high_from, low, high = table.quick_from, 0, 1
    else:
        high_from = table.high_from
        _, low, high = next(row for row in table.rows if size <= row[0])
    face = dice.roll(Ask("volley", 6, (high_from,), by, (), size))
    return face, min(high if face >= high_from else low, size)


class Volley(Struct, frozen=True):
    """A volley that has been declared, and has changed nothing yet."""

    archers: Sequence[Archer]
    left_out: int
    targets: Sequence[Fighter]
    feet: int | None
    method: VolleyMethod
    armour: ArmourClass
    table: VolleyTable
    small: bool

    def groups(self) -> list[int]:
        return split(len(self.archers), self.table, self.method)

    def confirm(self, dice: Dice) -> tuple[int, bool]:
        """Against a small target, the d6 for one hit and whether the hit counts."""
        standing = len(self.targets)
        face = dice.roll(Ask("small-target", 6, (standing + 1,), self.archers[0][0], (), standing))
        return face, face <= standing


def armour_class(encounter: Encounter, targets: Sequence[Fighter]) -> ArmourClass:
    """The commonest among them, or the heavier of two as common. Each has its heaviest piece's."""
    pieces = encounter.tables.armour
    weights = Counter(
        max((ARMOUR_CLASSES.index(pieces[name].volley) for name in each.sheet.armour), default=0)
        for each in targets
    )
    return ARMOUR_CLASSES[max(weights, key=lambda weight: (weights[weight], weight))]


def _unready(encounter: Encounter, fighter: Fighter, arms: Arms, feet: int | None) -> str | None:
    if not turns.has_turn_unused(encounter, fighter):
        return f"{fighter.name} has used its turn"
    return endurance.unable(fighter) or cannot_shoot(fighter, arms, feet or fighter.range)


def _comrades(encounter: Encounter) -> list[Fighter]:
    """The active fighter's squad, or without one its side."""
    sheet = turns.active(encounter).sheet
    return [
        each
        for each in encounter.fighters
        if each.sheet.side == sheet.side and sheet.squad in (None, each.sheet.squad)
    ]


def _archers(referee: Referee, called: Sequence[Fighter], feet: int | None) -> list[Archer]:
    """Those who can shoot; if they are too few and it is forced, all who have the weapons."""
    ready, unready, reasons = [], [], []
    for fighter in as_added(each for each in called if each.standing):
        if (arms := usual(referee.encounter, fighter, shot=True)) is None:
            reasons.append(f"{fighter.name} has no missile weapon that it can hold")
        elif reason := _unready(referee.encounter, fighter, arms, feet):
            unready.append((fighter, arms))
            reasons.insert(0, reason)
        else:
            ready.append((fighter, arms))
    too_few = "; ".join([*reasons[:1], f"a volley needs two shooters, and has {len(ready)}"])
    too_few = too_few[0].upper() + too_few[1:]
    if len(ready) + len(unready) < 2:
        raise Forbidden(f"{too_few}.")
    if len(ready) < 2:
        referee.forbid(too_few)
        return ready + unready
    return ready


def plan(
    referee: Referee,
    targets: Sequence[Fighter],
    by: Sequence[Fighter] | None = None,
    range: int | None = None,
    method: VolleyMethod | None = None,
    armour: ArmourClass | None = None,
) -> Volley:
    encounter = referee.encounter
    called = by or _comrades(encounter)
    archers = _archers(referee, called, range)
    one_of_each_side = {fighter.sheet.side: fighter for fighter, _ in archers}
    for fighter in one_of_each_side.values():
        members = unengaged(referee, fighter, targets, "a volley")
    armour = armour or armour_class(encounter, members)
    return Volley(
        archers,
        left_out=sum(each.standing for each in called) - len(archers),
        targets=members,
        feet=range,
        method=method or encounter.house.volley,
        armour=armour,
        table=getattr(encounter.tables.volleys, armour),
        small=len(members) < encounter.tables.missiles.small_target,
    )


def loose(referee: Referee, volley: Volley) -> None:
    """The dice come in this order: all for hits, all for a small target, then each hit's own."""
    groups: list[tuple[int, int, int]] = []
    hitters: list[Archer] = []
    first = 0
    for size in volley.groups():
        leader = volley.archers[first][0]
        face, hits = roll_group(volley.table, volley.method, size, referee.dice, leader)
        groups.append((size, face, hits))
        hitters += volley.archers[first : first + hits]
        first += size
    checks = [volley.confirm(referee.dice) for _ in hitters] if volley.small else []
    confirmed = [each for at, each in enumerate(hitters) if not checks or checks[at][1]]
    referee.tell(
        Volleyed(
            shooters=tuple(fighter.handle for fighter, _ in volley.archers),
            targets=tuple(fighter.handle for fighter in volley.targets),
            method=volley.method,
            armour=volley.armour,
            groups=tuple(groups),
            small_target=tuple(face for face, _ in checks),
            hits=len(hitters),
            confirmed=len(confirmed),
            wounds=tuple(_deal_out(referee, volley, confirmed)),
        )
    )
    for fighter, _ in volley.archers:
        endurance.spend(referee, fighter)
        attack.remember(referee, fighter, fighter.foe, volley.feet or fighter.range)
        turns.use_up_turn(referee, fighter)


def _deal_out(
    referee: Referee, volley: Volley, hitters: Sequence[Archer]
) -> list[tuple[str, Wound]]:
    """Each hit falls on one who still stands. Any left over when none does are lost."""
    dealt = []
    pips = DwindlingPips(volley.archers[0][0], volley.targets)
    for by, arms in hitters:
        if not pips.ask.about:
            break
        victim, _ = pips.pick(referee.dice)
        dealt.append((by.handle, _hit(referee, by, arms, victim)))
        if not victim.standing:
            pips.strike_off(victim)
    return dealt


def _hit(referee: Referee, by: Fighter, arms: Arms, victim: Fighter) -> Wound:
    sheet = victim.sheet
    if referee.encounter.house.casualties and sheet.squad and sheet.size <= 0 and not sheet.pc:
        return wounds.slay(referee, victim)
    margin = referee.dice.roll(Ask("margin", 100, range(2, 101, 2), by, (victim,))) // 2
    body = referee.encounter.body(victim)
    part = wounds.roll_location(body, victim.stopped, referee.dice, by, (victim,))
    return wounds.wound(referee, arms, victim, part, margin)
