"""A fighter made only to be looked at, by the rule that would add it to the fight."""

from random import Random

from tracker.actions.action import Desk
from tracker.chance.rollers import MachineDice
from tracker.model.encounter import Encounter
from tracker.model.fields import Template, Values
from tracker.model.fighter import Fighter
from tracker.rules import muster
from tracker.rules.play import Play


def specimen(desk: Desk, values: Values) -> tuple[Encounter, Fighter]:
    """Any dice among the values fall the same way each time, so that the figures hold still."""
    encounter = Encounter()
    encounter.house = desk.fight.encounter.house
    muster.add(Play(encounter, MachineDice(Random(0))), [Template(values)], desk.tables)
    return encounter, encounter.order[0]
