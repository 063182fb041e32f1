"""The library, palette, house rules, help, log, themes and forecast."""

from rich.color import ColorSystem

from tests.analysis.test_workers import children
from tests.links.conftest import wait_until
from tests.screen.conftest import Screen, actions
from tests.terminal import DOWN, ESC, LEFT, RIGHT, UP
from tracker.analysis import forecast


def test_the_library_is_searched_and_shows_a_sheet(screen):
    text = screen.type("Lwolf")
    assert "life" in text
    assert "legionary" not in text.lower()
    assert "Nothing matches" in screen.type("zz\r")


def test_a_kept_fighter_is_in_the_library_at_once(screen):
    assert "Marcus" in screen.type(":keep m\rLyours")


def test_a_bad_table_is_reported_before_it_is_needed(screen, gm):
    gm.configure("tables/book.toml", "weapons = 3")
    screen = Screen(gm.path)
    screen.type("")
    assert "book.toml" in screen.foot.replace(" ", "")
    for key in "N", "L", "+wolf", "?" + LEFT:
        screen.type(ESC + key)


def test_the_palette_finds_an_action_by_what_it_does(screen, gm):
    screen.type("pflee\r")
    assert screen.typed == "out"
    screen.type(ESC + "pnext\r")
    assert gm.show()["active"] == "l"


def test_house_rules_are_changed_on_the_screen_and_saved_in_the_fight(screen, gm):
    screen.type("R\rjj ")
    assert actions(gm)[-2:] == ["rule missile d20", "rule casualties on"]
    assert "d20" in Screen(gm.path).type("R")


def test_every_tab_of_help_can_be_read_to_its_end_with_its_name_in_view(screen):
    screen.size = 60, 16
    screen.type("?")
    seen = set()
    for name in screen.session.modes[-1].tabs:
        assert name in screen.rows[0]
        seen |= {screen.text, screen.type("\x1b[F")}
        screen.type(RIGHT)
    assert len(seen) > 9
    assert "First Strike" in screen.type("?")


def test_the_log_is_searched_and_gone_back_into_and_that_undone(screen, gm):
    screen.type("do1 11\rnthe bridge burns\r" + "do2 1\r" * 40)
    text = screen.type("/BRIDGE")
    assert "the bridge burns" in text
    assert "Orc" not in text
    screen.type("\r")
    assert gm["o2"]["life"] == 860
    screen.type("\r")
    assert (gm["o1"]["life"], gm["o2"]["life"]) == (889, 900)
    screen.type("u")
    assert gm["o2"]["life"] == 860


def test_the_log_scrolls_to_either_end_and_follows_the_file(screen, gm):
    screen.type("do2 1\r" * 40)
    assert "Marcus" not in screen.type("/")
    assert "Marcus" in screen.type("\x1b[H")
    assert "860 left" in screen.type("\x1b[F" + UP + DOWN)
    gm.do("note from elsewhere")
    screen.follow()
    assert "from elsewhere" in screen.type("")
    assert "Nothing matches" in screen.type("zzz\r")


def test_a_theme_is_switched_live_and_remembered(screen, gm):
    dark = screen.shadow.rows[1][0]
    assert "Theme: light" in screen.type(":theme li\r")
    assert Screen(gm.path).shadow.rows[1][0] == screen.shadow.rows[1][0] != dark
    assert screen.app.current_theme.name == "light"


def test_a_terminal_with_sixteen_colours_starts_in_their_theme(gm):
    assert Screen(gm.path, colours=ColorSystem.STANDARD).app.theme == "16-colour"


def test_a_bad_theme_is_reported_and_stops_nothing(screen, gm):
    gm.configure("themes/mine.toml", 'accent = "plaid"')
    gm.configure("theme", "mine")
    screen = Screen(gm.path)
    assert "accent = 'plaid' is not a colour" in screen.foot
    screen.type(":theme light\rT")
    assert "plaid" in screen.foot
    assert "Theme: 16-colour" in screen.foot


def test_a_forecast_shows_progress_then_a_verdict_and_writes_nothing(screen, gm, monkeypatch):
    monkeypatch.setattr(forecast, "USUAL_FIGHTS", 20)
    before = gm.path.read_bytes()
    screen.send("F")
    assert "0 of 20 fights" in screen.text
    assert "The party is" in screen.type("")
    screen.type(ESC)
    assert gm.path.read_bytes() == before


def test_a_cancelled_forecast_leaves_no_process(screen, gm, monkeypatch):
    monkeypatch.setattr(forecast, "USUAL_FIGHTS", 10**6)
    screen.send("F")
    wait_until(children)
    screen.type(ESC + " ")
    assert not children()
    assert gm.show()["active"] == "l"


def test_a_fight_that_is_over_has_no_forecast(screen):
    assert "nothing to forecast" in screen.type(":kill foes\rF")


def test_the_member_of_a_folded_squad_is_shown_in_its_own_place(gm):
    gm.do("add Marcus pc spd=60", "add orc x12", "add gob x12", "set o1 spd=90", "next", "next")
    text = Screen(gm.path).text.partition("╭")[2]
    assert text.index("▸orc") < text.index(" m   Marcus") < text.index(" o2  orc 2")
