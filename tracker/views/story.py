"""Reports as sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tracker.engine.model.encounter import Encounter
from tracker.engine.model.reports import (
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
from tracker.engine.rules.to_hit import total
from tracker.engine.words import counted, listing, slug
from tracker.storage.fight import Step
from tracker.storage.records import Did
from tracker.views.lines import BLANK, Line, bold, dim, heading, joined, line, sentence
from tracker.views.phrases import fallen, in_the, named, runs, spoken, sum_of, useless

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
    "average": ("{text} is not in the library, so it is all 50s but for what was given.", "dim"),
    "edited": ("{who}: {text}", ""),
    "became": ("{who} is now {text}.", "bold warn"),
    "removed": ("{who} {is} removed.", ""),
    "swapped": ("{who} swap places.", ""),
    "hidden": ("{who} {is} hidden from the players.", ""),
    "revealed": ("{who} {is} revealed.", ""),
    "out": ("{who} {is} out of the fight.", ""),
    "back": ("{who} {is} back in the fight.", ""),
    "killed": ("{who} {is} dead.", "bad"),
    "engaged": ("{who} {is} in a melee.", ""),
    "left": ("{who} leave{s} the melee.", ""),
    "condition": ("{who} {is} {condition}{turns}.", ""),
    "cured": ("{who} {is} no longer {condition}.", ""),
    "wore-off": ("{who} is no longer {condition}.", "dim"),
    "segment": ("A segment passes, and POWER returns.", ""),
    "note": ("Note: {text}", "accent"),
    "rolled": ("Rolled {text} = {number}", "bold"),
    "rule": ("House rule: {text}.", ""),
    "reloaded": ("The tables are read again.", ""),
    "forced": ("Forced: {text}.", "warn"),
    "won": ("The fight is over: only the side '{text}' is standing.", "bold accent"),
}
_NAMED = 6


class Narrator:
    """Tells the GM everything. With `detail`, also each number needed and each hit of a volley."""

    def __init__(self, encounter: Encounter, detail: bool = False) -> None:
        self.encounter, self.detail = encounter, detail

    def step(self, step: Step) -> Iterator[Line]:
        if isinstance(step.record, Did):
            for report in step.record.story:
                yield from self.report(report, step.record)
        else:
            yield line(f"Went back to step {step.record.to}, taking back what followed.", "warn")

    def in_short(self, step: Step) -> list[Line]:
        """Automatic play by its summary and whose turn it left, and anything else in full."""
        record = step.record
        if not isinstance(record, Did) or Told("auto") not in record.story:
            return list(self.step(step))
        ending = record.story[record.story.index(Told("auto")) :]
        if len(ending) == 1 and (active := self.encounter.active):
            ending += (Told("turn", (active.handle,)),)
        return [each for report in ending for each in self.report(report, record)]

    def report(self, report: Report, record: Did) -> list[Line]:
        match report:
            case Struck():
                return list(self._struck(report))
            case Volleyed():
                return [self._volley(report), *(self._volley_detail(report) if self.detail else ())]
            case Damaged(wound, cause):
                why = f" ({spoken(cause)})" if cause else ""
                taken = f" takes {wound.damage}{in_the(wound.location)}{why}."
                return [sentence(self.name(wound.who), taken, _aftermath(wound))]
            case Healed():
                return [self._healed(report)]
            case Told("auto"):
                return [self._auto(record.story)]
        return [self.told(report)]

    def name(self, handle: str, with_handle: bool = False) -> Line:
        """With its handle too, where others have the same name."""
        if (fighter := self.encounter.everyone.get(handle)) is None:
            return line(handle)
        namesakes = (
            () if fighter.sheet.squad else self.encounter.namesakes.get(slug(fighter.name), ())
        )
        if with_handle or len(namesakes) > 1:
            return named(fighter) + dim(f" ({handle})")
        return named(fighter)

    def names(self, handles: Sequence[str], with_handles: bool = False) -> Line:
        """A few by name; many, or several of one squad, by their number and handles."""
        everyone = self.encounter.everyone
        squads = {everyone[each].sheet.squad if each in everyone else None for each in handles}
        squad = squads.pop() if len(squads) == 1 and len(handles) > 2 else None
        if squad or len(handles) > _NAMED:
            many = f"{squad} ×{len(handles)}" if squad else f"{len(handles)} fighters"
            return line(many) + self._handles(handles)
        each = [self.name(handle, with_handles) for handle in handles]
        return joined((joined(each[:-1], (", ", "")), *each[-1:]), (" and ", ""))

    def _handles(self, handles: Sequence[str]) -> Line:
        return dim(f" ({listing(runs(list(handles)), most=8)})")

    def told(self, told: Told) -> Line:
        template, style = _SENTENCES[told.what]
        one = len(told.who) == 1
        words = {
            "text": told.text,
            "condition": spoken(told.text),
            "number": told.number,
            "turns": f" for {counted(told.number, 'turn')}" if told.number else "",
            "s": "s" if one else "",
            "is": "is" if one else "are",
        }
        text = template.removeprefix("{who}").format_map(words)
        return self.names(told.who, told.what == "added") + line(text, style)

    def _against(self, roll: Roll) -> str:
        why = f" ({sum_of(roll.terms)})" if self.detail else ""
        return f"{'00' if roll.face == 100 else roll.face} vs {roll.needed}{why}"

    def _struck(self, struck: Struck) -> Iterator[Line]:
        by, target = self.name(struck.by), self.name(struck.roll.target)
        if mass := struck.mass:
            pick = f"{mass.face} of {mass.pips} pips: " if mass.face else ""
            yield sentence(by, f" shoots at a mass; {pick}", target, " is in the way.")
        how = f" at {struck.range} ft" if struck.range else ""
        how += ", avoiding" if struck.avoided else ""
        if struck.wound and not struck.stray:
            yield by + self._hit(struck.roll, struck.wound, struck.outcome == "kill", how)
        else:
            yield sentence(by, " misses ", target, dim(f"{how}: {self._against(struck.roll)}."))
        if struck.stray:
            yield from self._stray(struck, struck.stray)

    def _hit(self, roll: Roll, wound: Wound, kills: bool, how: str = "") -> Line:
        victim, against = self.name(wound.who), self._against(roll)
        if kills:
            return sentence(line(" kills ", "bold bad"), victim, f" outright{how}: {against}.")
        where = f"'s {spoken(wound.location or 'body')}{how}: "
        return sentence(" hits ", victim, where, dim(f"{against}; "), _arithmetic(wound))

    def _stray(self, struck: Struck, stray: Stray) -> Iterator[Line]:
        clean = f"  Clean miss on {stray.clean_chance} or under: {stray.clean_face}"
        if not ((pick := stray.pick) and stray.roll):
            yield dim(f"{clean}. Nobody is hit.")
            return
        pips = f"{pick.face} of {pick.pips} pips" if pick.face else "The only other"
        strays = line(f"{clean}. It strays. {pips}: ", "warn")
        yield sentence(strays, self.name(stray.roll.target), ".")
        if struck.wound:
            yield sentence("  It", self._hit(stray.roll, struck.wound, struck.outcome == "kill"))
        else:
            yield dim(f"  It misses again: {self._against(stray.roll)}.")

    def _volley(self, volley: Volleyed) -> Line:
        armour = volley.armour if volley.armour == "unarmoured" else f"{volley.armour} armour"
        hits = counted(volley.hits, "hit")
        if volley.small_target:
            hits += f", {volley.confirmed} of them true on so small a target"
        wounds = [wound for _, wound in volley.wounds]
        damage = f", {sum(wound.damage for wound in wounds)} damage." if wounds else "."
        who = sentence(
            "Volley by ", self.names(volley.shooters), " at ", self.names(volley.targets)
        )
        return sentence(who, f", {armour}: ", bold(hits), damage, self._down(wounds))

    def _volley_detail(self, volley: Volleyed) -> Iterator[Line]:
        groups = ", ".join(f"{hits} of {size} on a {face}" for size, face, hits in volley.groups)
        yield dim(f"  Hits by {volley.method}: {groups}.")
        if volley.small_target:
            faces = " ".join(map(str, volley.small_target))
            yield dim(f"  Small target, {len(volley.targets)} or under: {faces}.")
        for by, wound in volley.wounds:
            hit = sentence("  ", self.name(by), " hits ", self.name(wound.who))
            if wound.location:
                yield sentence(hit, f"'s {spoken(wound.location)}: ", _arithmetic(wound))
            else:
                yield hit + line(": a casualty.", "bad")

    def _down(self, wounds: Sequence[Wound]) -> Line:
        down = list(dict.fromkeys(wound.who for wound in wounds if wound.falls))
        return sentence(line(" Down: ", "bold bad"), self.names(down), ".") if down else BLANK

    def _healed(self, healed: Healed) -> Line:
        text = f" heals {healed.amount}{in_the(healed.location)}, to {healed.life}."
        again = "".join(f" The {spoken(part)} works again." for part in healed.restored)
        again += f" Now {healed.rises}." if healed.rises else ""
        return sentence(self.name(healed.who), text, line(again, "good"))

    def _auto(self, story: Sequence[Report]) -> Line:
        """How much was done, what the player characters lost, and who fell."""
        attacks = [report for report in story if isinstance(report, Struck)]
        wounds = [attack.wound for attack in attacks if attack.wound]
        if not attacks:
            return heading("Auto: ") + dim("nobody attacked.")
        taken: Counter[str] = Counter()
        for wound in wounds:
            taken[wound.who] += wound.damage
        everyone = self.encounter.everyone
        hurt = (handle for handle, damage in taken.items() if damage)
        players = (handle for handle in hurt if handle in everyone and everyone[handle].sheet.pc)
        losses = joined(
            (self.name(each) + bold(f" -{taken[each]}") for each in players), (", ", "")
        )
        counts = f"{counted(len(attacks), 'attack')}, {counted(len(wounds), 'hit')}"
        counts += f", {taken.total()} damage{': ' if losses else ''}"
        return sentence(heading("Auto: "), counts, losses, ".", self._down(wounds))


def _arithmetic(wound: Wound) -> Line:
    terms = sum_of(wound.terms).replace(" margin", " over", 1)
    equals = " = " if total(wound.terms) == wound.damage else ", held to "
    return dim(terms + equals) + bold(f"{wound.damage}.") + _aftermath(wound)


def _aftermath(wound: Wound) -> Line:
    return useless(wound) + (fallen(wound) or dim(f" {wound.life} left."))
