"""Reports as sentences."""

from collections.abc import Iterator, Sequence

from tracker.fight import Step
from tracker.model.encounter import Encounter
from tracker.model.reports import (
    Damaged,
    Healed,
    Report,
    Roll,
    Stray,
    Struck,
    Told,
    Volleyed,
    Wound,
)
from tracker.model.words import counted, slug
from tracker.store.records import Did
from tracker.views.lines import BLANK, Line, Span, joined, line
from tracker.views.phrases import runs, side_style, spoken, sum_of

# Each sentence and its style. {s} and {is} agree with the number of fighters in {who}.
_SENTENCES: dict[str, tuple[str, str]] = {
    "round": ("Round {number}", "bold accent"),
    "turn": ("{who}'s turn.", "dim"),
    "passed": ("{who} is {text}; the turn passes.", "dim"),
    "rests": ("{who} rests, with {number} more to go.", "dim"),
    "must-rest": ("{who} is out of blows, and must rest {number} turns.", "warn"),
    "rested": ("{who} rests, and is fresh again.", "dim"),
    "waits": ("{who} waits.", ""),
    "resumes": ("{who} comes in.", ""),
    "turn-lost": ("{who} waited too long; the turn is lost.", "warn"),
    "added": ("{who} join{s} the fight.", ""),
    "average": ("{text} is not in the library, so its characteristics are all 50s.", "dim"),
    "edited": ("{who}: {text}", ""),
    "removed": ("{who} {is} removed.", ""),
    "swapped": ("{who} swap places.", ""),
    "hidden": ("{who} {is} hidden from the players.", ""),
    "revealed": ("{who} {is} revealed.", ""),
    "out": ("{who} {is} out of the fight.", ""),
    "back": ("{who} {is} back in the fight.", ""),
    "killed": ("{who} {is} dead.", "bad"),
    "engaged": ("{who} {is} in a melee.", ""),
    "left": ("{who} leave{s} the melee.", ""),
    "condition": ("{who} {is} {text}{turns}.", ""),
    "cured": ("{who} {is} no longer {text}.", ""),
    "wore-off": ("{who} is no longer {text}.", "dim"),
    "segment": ("A segment passes, and POWER returns.", ""),
    "note": ("Note: {text}", "accent"),
    "rolled": ("Rolled {text} = {number}", "bold"),
    "rule": ("House rule: {text}.", ""),
    "reloaded": ("The tables are read again.", ""),
    "forced": ("Forced: {text}.", "warn"),
    "won": ("The fight is over: only the side '{text}' is standing.", "bold accent"),
}
_NAMED = 4  # more than this many are given as handles


class Narrator:
    """Tells the GM everything. With `detail`, also each number needed and each hit of a volley."""

    def __init__(self, encounter: Encounter, detail: bool = False) -> None:
        self.encounter, self.detail = encounter, detail

    def step(self, step: Step) -> Iterator[Line]:
        if isinstance(step.record, Did):
            for report in step.record.story:
                yield from self.report(report, step.record)
        else:
            back = f"Went back to step {step.record.to}, taking back what followed."
            yield line(back, "warn")

    def in_short(self, step: Step) -> list[Line]:
        """Automatic play by its summary, and anything else in full."""
        if isinstance(record := step.record, Did) and Told("auto") in record.story:
            last_turn = [each for each in record.story if _is(each, "turn")][-1:]
            ending = record.story[record.story.index(Told("auto")) :]
            shown = [*ending, *(() if _is(ending[-1], "won") else last_turn)]
            return [each for report in shown for each in self.report(report, record)]
        return list(self.step(step))

    def report(self, report: Report, record: Did) -> list[Line]:
        match report:
            case Struck():
                return list(self._struck(report))
            case Volleyed():
                return list(self._volleyed(report))
            case Damaged(wound, cause):
                why = f" ({spoken(cause)})" if cause else ""
                taken = f" takes {wound.damage}{in_the(wound.location)}{why}."
                return [(self.name(wound.who), (taken, ""), *self._after(wound))]
            case Healed():
                return [self._healed(report)]
            case Told("auto"):
                return [self._auto(record.story)]
        return [self.told(report)]

    def name(self, handle: str) -> Span:
        """With its handle, where others have the same name."""
        if (fighter := self.encounter.everyone.get(handle)) is None:
            return handle, ""
        shared = (
            not fighter.sheet.squad and self.encounter.namesakes.get(slug(fighter.name), [])[1:2]
        )
        return f"{fighter.name} ({handle})" if shared else fighter.name, side_style(fighter)

    def names(self, handles: Sequence[str], with_handles: bool = False) -> Line:
        if len(handles) > _NAMED:
            words = runs(list(handles))
            shown = ", ".join(words[:8]) + ", …" * (len(words) > 8)
            return line(f"{len(handles)} fighters ({shown})")
        named: list[Line] = [
            (
                self.name(each),
                (f" ({each})" * (with_handles and self.name(each)[0][-1:] != ")"), "dim"),
            )
            for each in handles
        ]
        return joined((joined(named[:-1], (", ", "")), *named[-1:]), (" and ", ""))

    def told(self, told: Told) -> Line:
        template, style = _SENTENCES[told.what]
        one = len(told.who) == 1
        text = template.removeprefix("{who}").format_map({
            "text": spoken(told.text) if told.what in ("condition", "cured", "wore-off") else told.text,
            "number": told.number,
            "turns": f" for {counted(told.number, 'turn')}" if told.number else "",
            "s": "s" if one else "",
            "is": "is" if one else "are",
        })  # fmt: skip
        return (*self.names(told.who, told.what == "added"), (text, style))

    def _against(self, roll: Roll) -> str:
        why = f" ({sum_of(roll.terms)})" if self.detail else ""
        return f"{'00' if roll.face == 100 else roll.face} vs {roll.needed}{why}"

    def _struck(self, struck: Struck) -> Iterator[Line]:
        by, target = self.name(struck.by), self.name(struck.roll.target)
        if struck.mass:
            pick = f"{struck.mass.face} of {struck.mass.pips} pips: " * bool(struck.mass.face)
            yield by, (f" shoots at a mass; {pick}", ""), target, (" is in the way.", "")
        how = f" at {struck.range} ft" if struck.range else ""
        how += ", avoiding" * struck.avoided
        if struck.wound and not struck.stray:
            yield by, *self._hit(struck.roll, struck.wound, struck.outcome == "kill", how)
        else:
            yield by, (" misses ", ""), target, (f"{how}: {self._against(struck.roll)}.", "dim")
        if struck.stray:
            yield from self._stray(struck, struck.stray)

    def _hit(self, roll: Roll, wound: Wound, kills: bool, how: str = "") -> Line:
        victim = self.name(wound.who)
        if kills:
            return (" kills ", "bold bad"), victim, (f" outright{how}: {self._against(roll)}.", "")
        where = f"'s {spoken(wound.location or 'body')}{how}: "
        return (
            (" hits ", ""),
            victim,
            (where, ""),
            (f"{self._against(roll)}; ", "dim"),
            *self._sum(wound),
        )

    def _sum(self, wound: Wound) -> Line:
        arithmetic = sum_of(wound.terms).replace(" margin", " over", 1)
        exact = sum(value for _, value in wound.terms) == wound.damage
        arithmetic += " = " if exact else ", held to "
        return (arithmetic, "dim"), (f"{wound.damage}.", "bold"), *self._after(wound)

    def _after(self, wound: Wound) -> Line:
        stops = (f" The {spoken(wound.location or '')} is useless." * wound.stops, "bad")
        if wound.falls:
            return stops, (f" {wound.falls.title()}!", "bold bad")
        return stops, (f" {wound.life} left.", "dim")

    def _stray(self, struck: Struck, stray: Stray) -> Iterator[Line]:
        clean = f"  Clean miss on {stray.clean_chance} or under: {stray.clean_face}"
        if not (stray.pick and stray.roll):
            yield line(f"{clean}. Nobody is hit.", "dim")
            return
        pick = (
            f"{stray.pick.face} of {stray.pick.pips} pips" if stray.pick.face else "The only other"
        )
        yield (f"{clean}. It strays. {pick}: ", "warn"), self.name(stray.roll.target), (".", "")
        if struck.wound:
            yield ("  It", ""), *self._hit(stray.roll, struck.wound, struck.outcome == "kill")
        else:
            yield line(f"  It misses again: {self._against(stray.roll)}.", "dim")

    def _volleyed(self, volley: Volleyed) -> Iterator[Line]:
        hits = counted(volley.hits, "hit")
        if volley.small_target:
            hits += f", {volley.confirmed} of them true on so small a target"
        wounds = [wound for _, wound in volley.wounds]
        yield (
            ("Volley by ", ""), *self.names(volley.shooters), (" at ", ""), *self.names(volley.targets),
            (f", {volley.armour}{' armour' * (volley.armour != 'unarmoured')}: ", ""), (hits, "bold"),
            (f", {sum(wound.damage for wound in wounds)} damage." if wounds else ".", ""),
            *self._fallen(wounds),
        )  # fmt: skip
        if not self.detail:
            return
        groups = ", ".join(f"{size} roll {face}: {hits}" for size, face, hits in volley.groups)
        yield line(f"  Hits by {volley.method}: {groups}.", "dim")
        if volley.small_target:
            faces = " ".join(map(str, volley.small_target))
            yield line(f"  Small target, {len(volley.targets)} or under: {faces}.", "dim")
        for by, wound in volley.wounds:
            result = line(": a casualty.", "bad")
            if wound.location:
                result = (f"'s {spoken(wound.location)}: ", ""), *self._sum(wound)
            yield ("  ", ""), self.name(by), (" hits ", ""), self.name(wound.who), *result

    def _fallen(self, wounds: Sequence[Wound]) -> Line:
        fallen = list(dict.fromkeys(wound.who for wound in wounds if wound.falls))
        return ((" Down: ", "bold bad"), *self.names(fallen), (".", "")) if fallen else BLANK

    def _healed(self, healed: Healed) -> Line:
        text = f" heals {healed.amount}{in_the(healed.location)}, to {healed.life}."
        again = "".join(f" The {spoken(part)} works again." for part in healed.restored)
        again += f" Now {healed.rises}." if healed.rises else ""
        return self.name(healed.who), (text, ""), (again, "good")

    def _auto(self, story: Sequence[Report]) -> Line:
        attacks = [report for report in story if isinstance(report, Struck)]
        wounds = [attack.wound for attack in attacks if attack.wound]
        taken: dict[str, int] = {}
        for wound in wounds:
            taken[wound.who] = taken.get(wound.who, 0) + wound.damage
        everyone = self.encounter.everyone
        players = [
            (self.name(handle), (f" -{damage}", "bold"))
            for handle, damage in taken.items()
            if handle in everyone and everyone[handle].sheet.pc
        ]
        counts = f"{counted(len(attacks), 'attack')}, {counted(len(wounds), 'hit')}"
        return (
            ("Auto: ", "bold accent"), (f"{counts}, {sum(taken.values())} damage", ""),
            (": " * bool(players), ""), *joined(players, (", ", "")), (".", ""), *self._fallen(wounds),
        )  # fmt: skip


def in_the(location: str | None) -> str:
    return f" in the {spoken(location)}" if location else ""


def _is(report: Report, what: str) -> bool:
    return isinstance(report, Told) and report.what == what
