"""Two fights that differ only in what is secret look the same from a player's seat."""

from random import Random

import pytest

from tests.conftest import GM
from tests.files.test_players_view import seen
from tests.rules.test_any_sequence import COMING_AND_GOING, IN_TURN, random_play
from tracker.commands.completion import complete
from tracker.commands.perform import perform
from tracker.commands.players.allowed import read_line
from tracker.commands.preview import preview
from tracker.commands.workspace import Workspace
from tracker.engine.errors import Refusal
from tracker.engine.model.seat import TABLE, Seat
from tracker.engine.rollers import MachineDice
from tracker.storage.fight import Fight
from tracker.views.log import log_text
from tracker.views.seats.viewpoint import Viewpoint, view_of
from tracker.views.state import state_json
from tracker.web.served import ServedFight, ServedSeat

PARTY = (
    "add Marcus pc life=9000 first-strike=90 weapons=sword,longbow spells=fire-bolt power=99",
    "add Livia pc life=9000 first-strike=70",
)
# What a player might type: some of it sound, and some naming what is in one fight and not another.
TRIES = (
    "attack", "attack o2 at=head", 'shoot "Ogre 2"', "shoot ogre mass", "move", "move -10", "rest",
    "attack b2", "attack Brigand 3", "attack mino", "attack Lamia", "attack night", "shoot cabal",
    "attack o3", "attack @o2", "shoot b1-9", "shoot all", "move bat", "attack o1 with=sli", "next",
    "cast fire", "cast fire all", "cast w", "cast l", "use p", "wield sl",
)  # fmt: skip


class World:
    """A fight whose secrets are drawn from a seed. What happens in the open is given to it.

    All who come to blows stand at one place, since a melee draws even those in view to itself.
    """

    def __init__(self, home, seed):
        self.random = random = Random(seed)
        fight = Fight.open(home / f"{seed}.fight", create=True)
        self.workspace = Workspace(fight, MachineDice(random))
        self.seats = [Viewpoint(fight, TABLE)]
        self.lurk()
        for action in PARTY:
            self.do(action)
        self.seats.append(Viewpoint(fight, Seat("player", self.handle("Marcus"))))
        self.served = ServedFight(fight)
        self.pages = [ServedSeat(self.served, each.seat) for each in self.seats]
        self.player = self.pages[1].workspace
        foes = f"side={random.choice(['foes', 'cabal'])} life={random.randint(9000, 9999)} blows=99"
        foes += random.choice(
            [" armour=jerkin weapons=sling", " spells=ward int=90", " items=potion:1"]
        )
        self.do(f"add Ogre x2 place=0 {foes} first-strike={random.randint(71, 89)} power={seed}")
        count = random.randint(3, 9)
        self.do(f"add Brigand x{count} hidden place=100 {foes} first-strike=60 spd=50")
        self.brigands = random.sample([f"Brigand {n + 1}" for n in range(count)], 3)
        self.brigands.sort()
        self.do("rule kill-00 off")
        self.do("set party blows=99")
        self.do("dice players")

    def do(self, action):
        return perform(self.workspace, action)

    def handle(self, name):
        return next(each.handle for each in self.workspace.encounter.order if each.name == name)

    def lurk(self):
        for name in self.random.sample(["Minotaur", "Lamia", "Oracle x2", "Bat x3"], 2):
            strike = self.random.choice([10, 80, 99])
            self.do(
                f"add {name} hidden place=0 side=night life=9000 blows=99 first-strike={strike}"
            )

    def next(self):
        """The hidden take their turns, and the players are shown the same all the while."""
        self.do("next")
        shown = self.shown()
        while self.workspace.encounter.active.sheet.hidden:
            assert self.shown() == shown
            self.do("next")
        assert self.shown() == shown

    def scheme(self):
        lurker = self.random.choice(self.workspace.encounter.lineup.sides["night"]).handle
        self.do(self.random.choice([
            "note it is a trap", "roll 3d6", f"damage {lurker} 5", f"condition {lurker} dazed 2",
            f"attack Marcus by={lurker} roll=1 force", f'attack "Ogre 2" by={lurker} roll=1 force',
            f"attack Livia by={lurker} roll=1 force", "set ogre skl=+1", "remind 99 ambush",
        ]))  # fmt: skip

    def shown(self):
        views = [each.view() for each in self.seats]
        return [
            (state_json(view), log_text(view, "markdown"), view.upcoming and view.upcoming.name)
            for view in views
        ] + [each.lines() for each in self.pages]

    def offered(self, line):
        """All that the player is told while choosing, and typing that line."""
        player, page = self.player, self.pages[1]
        return (
            told(lambda: preview(player, read_line(line, player)).lines),
            complete(player, line[:-1]),
            [told(page.form, verb, []) for verb in ("attack", "shoot", "move", "cast")],
        )


def told(function, *args):
    try:
        return function(*args)
    except Refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize("seed", range(6))
def test_secrets_make_no_difference_to_what_a_seat_is_shown(home, seed):
    random, worlds = Random(seed), [World(home, 2 * seed), World(home, 2 * seed + 1)]
    for turn in range(40):
        deed = random.choice([
            "next", "next", 'attack "Ogre 1" by=Marcus roll=60 force', "leave Marcus",
            'attack Livia by="Ogre 2" roll=70,20 force', "damage Livia 3", "condition ogre hex 900",
        ])  # fmt: skip
        for world in worlds:
            for _ in range(world.random.randrange(3)):
                world.scheme()
            if turn % 15 == 5:
                world.do(f'reveal "{world.brigands[turn // 15]}"')
            elif deed == "next":
                world.next()
            elif (
                deed != "leave Marcus"
                or world.workspace.encounter.everyone[world.handle("Marcus")].melee
            ):
                world.do(deed)
        assert worlds[0].shown() == worlds[1].shown(), (turn, deed)
        for line in random.sample(TRIES, 3):
            assert worlds[0].offered(line) == worlds[1].offered(line), (turn, line)
        line = random.choice(["attack o2 roll=70", "attack roll=3", "odds o1", "undo"])
        first, second = (told(perform, each.player, line) for each in worlds)
        assert first == second, (turn, line)


@pytest.mark.parametrize("seed", range(6))
def test_with_nothing_hidden_the_players_see_the_true_turn_handles_and_melees(gm, seed):
    actions = [each for each in IN_TURN + COMING_AND_GOING if not each.startswith("hide")]
    table = None
    for workspace in random_play(gm.path, seed, [*actions, "undo"], 150):
        table = table or Viewpoint(workspace.fight, TABLE)
        theirs, ours = state_json(table.view()), state_json(workspace.view)
        for state in theirs, ours:
            state["melees"] = sorted(map(sorted, state["melees"]))
        for key in "round", "active", "order", "melees":
            assert theirs[key] == ours[key], workspace.fight.done[-1].action


def test_a_lone_brigand_has_no_number_and_the_gm_is_told_what_the_players_call_each(gm):
    gm.do("add Brigand x6 hidden side=cabal", "reveal b6")
    assert (
        gm.show("--players")["fighters"]["b1"].items()
        >= {"name": "Brigand", "side": "foes"}.items()
    )
    gm.do("reveal b3")
    assert gm.log("--players") == "Brigand is revealed.\nBrigand 2 is revealed.\n"
    assert "seen as 2" in next(row for row in gm.run("show").splitlines() if " b3 " in row)


def test_those_hidden_as_soon_as_they_are_added_were_never_seen(gm):
    gm.do("add Brigand x6", "hide b1-5")
    assert "6" not in seen(gm)


@pytest.mark.parametrize("edit", ["name=Vampire", "side=party", "pc"])
def test_no_edit_rewrites_what_the_players_were_told(gm, edit):
    gm.do(*PARTY, 'add "Old man" as=o', "attack o by=m roll=90", "heal o 7", "condition o hex 9")
    before = gm.log("--players")
    gm.do(f"set o {edit}")
    assert gm.log("--players") == before


def test_a_player_knows_their_own_fighter_in_full_even_when_it_is_hidden(gm):
    gm.do(*PARTY, "set m str=77", "next", "hide m")
    assert gm.show("--as", "m")["fighters"]["m"]["fields"]["str"] == "77"
    assert list(gm.show("--as", "l")["fighters"]) == ["l"]


def test_another_seat_neither_acts_nor_completes_what_it_cannot_see(gm):
    gm.do(*PARTY, "add Shade hidden side=night")
    workspace = Workspace(Fight.open(gm.path), None, TABLE)
    assert complete(workspace, "set ").words == ["m", "l", "all", "party"]
    with pytest.raises(Refusal, match="Only the GM"):
        perform(workspace, "damage s 1")


def test_the_gms_name_for_the_fight_is_not_the_players(gm):
    trap = GM("trap.fight")
    trap.do(*PARTY)
    assert (view_of(Fight.open(trap.path)).title, view_of(Fight.open(trap.path), TABLE).title) == (
        "trap",
        "",
    )
