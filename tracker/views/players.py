"""What the players may know. It is built up from what is safe, not cut down from the GM's."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.engine.model.encounter import Encounter
from tracker.engine.model.fighter import Fighter
from tracker.engine.model.reports import (
    Damaged,
    Healed,
    Report,
    Stray,
    Struck,
    Told,
    Volleyed,
    Wound,
)
from tracker.engine.rules.melees import contested
from tracker.storage.fight import Step
from tracker.storage.records import Did
from tracker.views.lines import BLANK, Line, dim, line, sentence
from tracker.views.phrases import fallen, in_the, named, useless
from tracker.views.story import Narrator

_PUBLIC = {
    "round", "turn", "passed", "rests", "must-rest", "rested", "waits", "resumes", "turn-lost",
    "added", "revealed", "out", "back", "killed", "left", "condition", "cured", "wore-off",
    "became",
}  # fmt: skip


def visible(fighters: Sequence[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if not fighter.sheet.hidden]


def melees_seen(encounter: Encounter, players: bool) -> Iterator[tuple[int, list[Fighter]]]:
    """Each melee's number and members. To the players, one with only a hidden foe is no melee."""
    for number in sorted(encounter.melees):
        members = encounter.melee_of(next(iter(encounter.melees[number].values())))
        if not players:
            yield number, members
        elif contested(visible(members)):
            yield number, visible(members)


class PlayersNarrator(Narrator):
    """Tells what the party saw: no notes, no foe's numbers, and nobody who is or was hidden."""

    def step(self, step: Step) -> Iterator[Line]:
        if isinstance(step.record, Did):
            yield from super().step(step)

    def name(self, handle: str, with_handle: bool = False) -> Line:
        return named(self.encounter.everyone[handle])

    def _handles(self, handles: Sequence[str]) -> Line:
        return BLANK

    def report(self, report: Report, record: Did) -> list[Line]:
        everyone, secret = self.encounter.everyone, set(record.secret)
        seen = {
            each
            for each in report.mentions()
            if each in everyone and each not in secret and not everyone[each].sheet.hidden
        }
        match report:
            case Told(what, about) if what in _PUBLIC and (seen or not about):
                return [self._told_of(report, tuple(each for each in about if each in seen))]
            case Struck(wound=wound) if seen.issuperset(report.mentions()) and (
                wound is None or wound.who in seen
            ):
                return [self._blow(report)]
            case Struck(by, roll=roll, stray=Stray()) if seen >= {by, roll.target}:
                return [self._blow(replace(report, wound=None))]  # it strayed toward the hidden
            case Struck(wound=Wound() as wound) | Damaged(wound) if wound.who in seen:
                return [self._suffers(wound)]
            case Volleyed(shooters, wounds=wounds):
                loosed = [line("A volley is loosed.")] if seen.intersection(shooters) else []
                return loosed + [self._suffers(wound) for _, wound in wounds if wound.who in seen]
            case Healed(who, amount=amount) if who in seen:
                healed = f" heals {amount}." if everyone[who].of_the_party else " is healed."
                return [self.name(who) + line(healed, "good")]
        return []

    def _told_of(self, told: Told, who: tuple[str, ...]) -> Line:
        """How long a foe's condition will last is one of its numbers."""
        foes = not all(self.encounter.everyone[each].of_the_party for each in who)
        untimed = foes and told.what == "condition"
        return self.told(replace(told, who=who, number=0 if untimed else told.number))

    def _blow(self, struck: Struck) -> Line:
        by, wound = self.name(struck.by), struck.wound
        missed = by + dim(" misses ") + self.name(struck.roll.target)
        if wound is None:
            return missed + dim(".")
        opening = missed + line(", and hits ", "warn") if struck.stray else sentence(by, " hits ")
        return opening + self.name(wound.who) + self._result(wound)

    def _suffers(self, wound: Wound) -> Line:
        return sentence(self.name(wound.who), " is hurt", self._result(wound))

    def _result(self, wound: Wound) -> Line:
        amount = f" for {wound.damage}" if self.encounter.everyone[wound.who].of_the_party else ""
        return sentence(f"{in_the(wound.location)}{amount}.", useless(wound), fallen(wound))


def narrator(encounter: Encounter, players: bool, detail: bool = False) -> Narrator:
    return PlayersNarrator(encounter) if players else Narrator(encounter, detail)
