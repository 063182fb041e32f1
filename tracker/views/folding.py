"""Telling in one line what a squad's members each did alike."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.model.reports import Happening, Moved, Pace, Struck, Told
from tracker.views.seats.view import News, Scene, SeenBlow

_ALIKE: frozenset[Happening] = frozenset(
    {"passed", "rests", "rested", "must-rest", "turn-lost", "wore-off", "fled"}
)


class SquadMoved(Struct):
    """The moves of one fighter, or of several of a squad."""

    pace: Pace
    moves: list[Moved]


Folded = News | SquadMoved


def folded(scene: Scene) -> list[Folded]:
    """The scene's news, with a squad's like doings in a round told where the first of them was.

    Whose turn it is is left out for those who only do such things, but for the last.
    """
    if len(scene.news) < 2 and not any(isinstance(each, Moved) for each in scene.news):
        return list(scene.news)
    strikers = {each.by for each in scene.news if isinstance(each, Struck | SeenBlow)}
    turns = [each for each in scene.news if isinstance(each, Told) and each.what == "turn"]
    told: list[Folded] = []
    groups: dict[Hashable, list[str]] = {}
    places: dict[Hashable, int] = {}
    round_ = 0

    def squad(handle: str) -> str:
        return (sheet.squad if (sheet := scene.cast.get(handle)) else None) or handle

    for news in scene.news:
        match news:
            case Moved(who, pace):
                place = places.setdefault((round_, squad(who), pace), len(told))
                if place == len(told):
                    told.append(SquadMoved(pace, []))
                if isinstance(moved := told[place], SquadMoved):
                    moved.moves.append(news)
            case Told(what, (who,), text, number) if what in _ALIKE:
                key = round_, squad(who), what, text, number
                groups.setdefault(key, []).append(who)
                if places.setdefault(key, len(told)) == len(told):
                    told.append(news)
            case Told("turn", (who,)) if who not in strikers and news is not turns[-1]:
                pass
            case _:
                round_ += isinstance(news, Told) and news.what == "round"
                told.append(news)
    for alike, handles in groups.items():
        if isinstance(first := told[places[alike]], Told):
            told[places[alike]] = replace(first, who=tuple(handles))
    return told
