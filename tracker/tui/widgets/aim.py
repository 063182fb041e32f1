"""Whom the action that is being typed would touch."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.engine.model.fighter import Fighter


class Aim(Struct, frozen=True):
    targets: Sequence[Fighter] = ()
    at_risk: Sequence[Fighter] = ()  # from a stray shot
