"""The story in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import assert_never

from tracker.engine.model.reports import (
    Damaged,
    Healed,
    Roll,
    Stray,
    Struck,
    Told,
    Volleyed,
    Wound,
)
from tracker.engine.rules.to_hit import total
from tracker.engine.words import counted
from tracker.views.lines import BLANK, Line, bold, dim, joined, line, sentence
from tracker.views.phrases import fallen, in_the, named, runs, spoken, sum_of, useless
from tracker.views.seats.view import (
    News,
    Scene,
    SeenBlow,
    SeenHealing,
    SeenVolley,
    SeenWound,
    WentBack,
)
from tracker.views.sentences import wording

_NAMED = 6
_RUNS = 8


class Narrator:
    """Puts one scene into words. `detail` adds the reasons for each number, and a volley's hits."""

    def __init__(self, scene: Scene, detail: bool = False) -> None:
        self.scene, self.detail = scene, detail

    def lines(self) -> list[Line]:
        return [each for news in self.scene.news for each in self.tell(news)]

    def tell(self, news: News) -> list[Line]:
        match news:
            case Struck():
                return list(self._struck(news))
            case Volleyed():
                return [self._volley(news), *(self._volley_detail(news) if self.detail else ())]
            case Damaged(wound, cause):
                why = f" ({spoken(cause)})" if cause else ""
                taken = f" takes {wound.damage}{in_the(wound.location)}{why}."
                return [sentence(self.name(wound.who), taken, _aftermath(wound))]
            case Healed():
                return [self._healed(news)]
            case Told(what, who):
                told = self.names(who, with_handles=what == "added") + line(*wording(news))
                return [told + self._auto() if what == "auto" else told]
            case WentBack(to):
                return [line(f"Went back to step {to}, taking back what followed.", "warn")]
            case SeenBlow():
                return [self._seen_blow(news)]
            case SeenWound(who):
                return [sentence(self.name(who), " is hurt", _seen_result(news))]
            case SeenVolley():
                return [line("A volley is loosed.")]
            case SeenHealing(who, amount):
                healed = " is healed." if amount is None else f" heals {amount}."
                return [self.name(who) + line(healed, "good")]
            case _:
                assert_never(news)

    def name(self, handle: str, with_handle: bool = False) -> Line:
        scene = self.scene
        if (sheet := scene.cast.get(handle)) is None:
            return line(handle)
        if scene.step is not None and (with_handle or handle in scene.namesakes):
            return named(sheet) + dim(f" ({handle})")
        return named(sheet)

    def names(self, handles: Sequence[str], with_handles: bool = False) -> Line:
        """A few by name; many, or several of one squad, by their number and handles."""
        cast = self.scene.cast
        squads = {cast[each].squad if each in cast else None for each in handles}
        squad = squads.pop() if len(squads) == 1 and len(handles) > 2 else None
        if squad or len(handles) > _NAMED:
            many = line(f"{squad} ×{len(handles)}" if squad else f"{len(handles)} fighters")
            typed = ", ".join(runs(handles, _RUNS)).replace(", and ", " and ")
            return many if self.scene.step is None else many + dim(f" ({typed})")
        each = [self.name(handle, with_handles) for handle in handles]
        return joined((joined(each[:-1], (", ", "")), *each[-1:]), (" and ", ""))

    def _seen_blow(self, blow: SeenBlow) -> Line:
        by, wound = self.name(blow.by), blow.wound
        missed = by + dim(" misses ") + self.name(blow.target)
        if wound is None:
            return missed + dim(".")
        opening = missed + line(", and hits ", "warn") if blow.strayed else sentence(by, " hits ")
        return opening + self.name(wound.who) + _seen_result(wound)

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

    def _auto(self) -> Line:
        """How much was done, what the player characters lost, and who fell."""
        attacks = [report for report in self.scene.news if isinstance(report, Struck)]
        wounds = [attack.wound for attack in attacks if attack.wound]
        if not attacks:
            return dim("nobody attacked.")
        taken: Counter[str] = Counter()
        for wound in wounds:
            taken[wound.who] += wound.damage
        cast = self.scene.cast
        hurt = (handle for handle, damage in taken.items() if damage)
        players = (handle for handle in hurt if handle in cast and cast[handle].pc)
        losses = joined(
            (self.name(each) + bold(f" -{taken[each]}") for each in players), (", ", "")
        )
        counts = f"{counted(len(attacks), 'attack')}, {counted(len(wounds), 'hit')}"
        counts += f", {taken.total()} damage{': ' if losses else ''}"
        return sentence(counts, losses, ".", self._down(wounds))


def _arithmetic(wound: Wound) -> Line:
    terms = sum_of(wound.terms).replace(" margin", " over", 1)
    equals = " = " if total(wound.terms) == wound.damage else ", held to "
    return dim(terms + equals) + bold(f"{wound.damage}.") + _aftermath(wound)


def _aftermath(wound: Wound) -> Line:
    return useless(wound) + (fallen(wound) or dim(f" {wound.life} left."))


def _seen_result(wound: SeenWound) -> Line:
    amount = "" if wound.damage is None else f" for {wound.damage}"
    return sentence(f"{in_the(wound.location)}{amount}.", useless(wound), fallen(wound))
