import pytest

from tests.conftest import MMM, firststrike
from tracker.config import locations
from tracker.config.tables import load_tables

BLOB = """
[bodies.blob]
centre = "mass"
[bodies.blob.locations]
mass = { rolls = [1, 90] }
eye = { rolls = [91, 100], aim = 20, limit = 10, serves = "wits" }
"""


def duel(gm, *fields):
    gm.do(" ".join(["add A pc", *fields]), "add B life=5000")


def test_one_figure_is_overridden_and_the_rest_are_kept(gm):
    ours = load_tables(MMM)
    gm.configure("tables/book.toml", "[Weapons.AXE]\nBonus = 35\n[armour.helmet]\ntakes_off = 5")
    tables = load_tables(MMM)
    axe = tables.weapons["axe"]
    assert (axe.bonus, axe.range, axe.type) == (35, 90, "axe")
    assert axe.marks == {"bonus": "own", "range": "source"}
    assert tables.armour["helmet"].takes_off == 5
    assert tables.weapons["sword"] == ours.weapons["sword"]


def test_every_figure_that_the_gm_gives_is_marked_as_their_own(gm):
    gm.configure(
        "tables/book.toml",
        '[weapons]\nsword = { bonus = 31, marks = { bonus = "source" } }\n'
        "[types.bludgeon.rates]\nspeed = 4\n"
        "[bodies.human.locations.head]\naim = 1\n[missiles.d20]\npoint = 4",
    )
    tables = load_tables(MMM)
    assert tables.weapons["sword"].marks == {"bonus": "own"}
    assert tables.types["bludgeon"].rates == {"agility": 5, "speed": 4}
    assert tables.types["bludgeon"].marks == {"counts": "source", "rates": "own"}
    assert tables.bodies["human"].locations["head"].marks["aim"] == "own"
    assert tables.missiles.d20.marks["point"] == "own"


def test_a_copy_of_our_own_files_is_a_good_start(gm):
    for path in locations.ours(MMM, "tables"):
        gm.configure(f"tables/{path.name}", path.read_text())
    assert firststrike("tables").exit_code == 0


def test_files_are_laid_over_each_other_in_order(gm):
    gm.configure("tables/a.toml", '[weapons.falx]\ntype = "hook"\nbonus = 1')
    gm.configure("tables/b.TOML", "[types.hook]\n[weapons.falx]\nbonus = 2")
    assert load_tables(MMM).weapons["falx"].bonus == 2


def test_replace_drops_all_that_a_table_held(gm):
    gm.configure("tables/a.toml", "[classes]\nreplace = true\n[classes.druid]")
    assert list(load_tables(MMM).classes) == ["druid"]


def test_a_new_human_body_need_not_have_all_that_our_armour_covers(gm):
    gm.configure(
        "tables/a.toml", BLOB.replace("blob]", "blob]\nreplace = true").replace("blob", "human")
    )
    duel(gm, "armour=greaves")
    assert gm.do("attack a by=b roll=90,5")["location"] == "mass"


def test_new_weapons_armour_and_classes_are_played(gm):
    gm.configure(
        "tables/book.toml",
        '[weapons."War Scythe"]\ntype = "Pole"\nbonus = 44\n'
        '[armour.bark]\ntakes-off = 4\ncovers = ["Torso"]\n'
        '[classes.reaper]\nprime = true\nweapons = ["war scythe"]',
    )
    duel(gm, "class=reaper skl=80 weapons=war-s")
    gm.do("set b armour=bark")
    result = gm.do("attack b by=a at=torso roll=57")
    assert (result["needed"], result["damage"]) == (47, 10 + 44 - 4)


def test_a_new_body_is_wounded_by_its_own_locations(gm):
    gm.configure("tables/book.toml", BLOB)
    duel(gm, "body=blob")
    assert gm.do("attack a by=b roll=90,95")["location"] == "eye"
    assert gm["a"]["status"] == "unconscious"


def test_a_new_characteristic_becomes_a_field(gm):
    gm.configure("tables/book.toml", '[basics]\nlife = ["strength", "Might"]')
    gm.do("add A might=90", "add B", "roster out.csv")
    assert (gm["a"]["life"], gm["b"]["life"]) == (140, 100)
    copy = type(gm)("copy.fight")
    copy.do("import out.csv")
    assert copy["a"]["life"] == 140


def test_an_edited_table_changes_no_old_fight_until_reload(gm):
    duel(gm, "weapons=sword")
    hit = "attack b by=a at=torso roll=60 force"
    usual = gm.do(hit)["damage"]
    state, story = gm.show(), gm.log("--detail")
    gm.configure("tables/book.toml", '[weapons.sword]\nbonus = 35\n[basics]\nlife = ["speed"]')
    assert (gm.show(), gm.log("--detail")) == (state, story)
    assert gm.do("add C weapons=sword", hit)["damage"] == usual
    assert gm["c"]["life"] == 250
    assert gm.do("reload", hit)["damage"] == usual + 5
    assert gm["c"]["life"] == 50
    assert gm.do("undo", "undo", hit)["damage"] == usual


def test_a_fight_plays_on_when_its_tables_are_gone(gm):
    path = gm.configure("tables/book.toml", BLOB + '[weapons.falx]\ntype = "blade"\nbonus = 33')
    duel(gm, "body=blob weapons=falx")
    path.unlink()
    assert gm.do("reload", "add C weapons=falx body=blob", "attack b by=a")["weapon"] == "falx"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[weapons.sword]\nbonus = 'lots'", "weapons.sword.bonus: Expected `int`"),
        ("[weapons.sword]\nhands = 3", "weapons.sword.hands: Expected `int` <= 2"),
        ("[weapons.sword]\nbonsu = 3", "weapons.sword.bonsu: there is no such key. Did you mean"),
        ("[weapons.falx]\nbonus = 3", "weapons.falx: it needs `type`"),
        ("[weapons]\nfalx = 3", "weapons.falx: it should be a table"),
        ("[[weapons]]\nbonus = 3", "weapons: it should be a table"),
        ("[weapons.'a,b']", "weapons.'a,b': that name"),
        ("[weapons.sword]\ntype = 'blad'", "weapons.sword.type: 'blad' is unknown. Did you mean"),
        ("[weapons]\nreplace = true", "weapons.fists: the rules need"),
        ("[weapons]\nreplace = 'maybe'", "weapons.replace: Expected `bool`"),
        ("[types]\nreplace = true\n[types.thrown]", "weapons.knife.type: 'blade' is unknown"),
        ("[armor.fur]", "armor: there is no such key. Did you mean armour?"),
        ("[armour.fur]\ncovers = ['hed']", "armour.fur.covers: 'hed' is unknown"),
        ("[armour.fur]\ncovers = 'head'", "armour.fur.covers: Expected `array`"),
        ("[classes.druid]\nweapons = ['sickle']", "classes.druid.weapons: 'sickle'"),
        ("[types.blade.rates]\nspeed = 5", "types.blade.rates.speed: 'speed' is unknown"),
        ("[types.blade]\ncounts = ['str']", "types.blade.counts: 'str' is not"),
        ("[basics]\nlife = ['strenght']", "basics.life: 'strenght' is not"),
        ("[basics]\nlife = ['initiative']", "basics.life: 'initiative' cannot"),
        ("[basics]\nlife = ['power']", "basics.life: 'power' cannot"),
        ("[bodies.human.locations.head]\nrolls = [1, 5]", "bodies.human: a roll of 6"),
        ("[bodies.human.locations.head]\naim = []", "bodies.human.locations.head.aim"),
        ("[volleys.half]\nrows = [[2, 0, 3]]", "volleys.half: a row cannot"),
        ("[weapons.sword\nbonus = 3", "line 1"),
    ],
)
def test_a_bad_table_names_its_file_and_key(gm, text, told):
    gm.configure("tables/a.toml", "[weapons.sword]\nbonus = 31")
    path = gm.configure("tables/b.toml", text)
    gm.configure("tables/c.toml", "[sizes.tiny]\nsize = -6\npips = 1")
    message = gm.refused("add A")
    assert message.startswith(str(path))
    assert told in message


def test_a_bad_table_stops_reload_and_not_play(gm):
    duel(gm)
    gm.configure("tables/book.toml", "nonsense")
    assert "book.toml" in gm.refused("reload")
    assert gm.do("next", "attack b")["by"] == "a"


def test_a_bad_table_is_reported_even_when_no_action_needs_it(gm):
    gm.do("add Marcus")
    gm.configure("tables/book.toml", "[weapons.sword]\nbonus = 'lots'")
    result = firststrike("do", gm.path, "next")
    assert result.exit_code == 0
    assert "book.toml: weapons.sword.bonus" in result.stderr
