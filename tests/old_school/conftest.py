import pytest

both_games = pytest.mark.parametrize("game", ["adnd", "bx"])


@pytest.fixture
def adnd(gm):
    gm.do("game adnd")
    return gm


@pytest.fixture
def bx(gm):
    gm.do("game bx")
    return gm


def shown(gm, sheets, key):
    """One figure of `show --json` for a fighter made of each of these FIELDs."""
    gm.do(*(f"add Sample{n} as=s{n} hp=5 {sheet}" for n, sheet in enumerate(sheets, 1)))
    fighters = gm.show()["fighters"]
    return {sheet: fighters[f"s{n}"][key] for n, sheet in enumerate(sheets, 1)}


def turns(gm, count):
    """Whose turn each of so many `next`s begins."""
    return [gm.do("next")["active"] for _ in range(count)]
