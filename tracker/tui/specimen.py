"""A fighter made only to be looked at, by the rule that would add it to the fight."""

from random import Random

from tracker.commands.action import Workspace
from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fields import Template, Values
from tracker.engine.model.fighter import Fighter
from tracker.engine.rollers import MachineDice
from tracker.engine.rules import joining
from tracker.engine.rules.referee import Referee


def specimen(workspace: Workspace, values: Values) -> tuple[Encounter, Fighter]:
    """Any dice among the values fall the same way each time, so that the figures hold still."""
    encounter = Encounter()
    encounter.house = workspace.fight.encounter.house
    joining.add(Referee(encounter, MachineDice(Random(0))), [Template(values)], workspace.tables)
    return encounter, encounter.order[0]
