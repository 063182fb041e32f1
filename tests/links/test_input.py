"""Bytes as a poor link delivers them."""

from tests.links.conftest import FULL_LIFE, wounds
from tests.terminal import ESC


def test_a_burst_of_commands_in_one_packet_all_land_once(terminal, duel):
    burst = "".join(f":note quur {n} is quite a long way off\rdo {n}\r" for n in range(1, 101))
    terminal.type(burst, f"{FULL_LIFE - 5050} left")
    terminal.send("q")
    assert terminal.exit_code() == 0
    assert wounds(duel) == 5050
    assert duel.log().count("quur") == 100


def test_esc_then_a_letter_is_two_keys(terminal, duel):
    terminal.type(f"nlost{ESC}do 1\r", f"{FULL_LIFE - 1} left")
    terminal.send(f"nlost{ESC}")
    terminal.type("do 1\r", f"{FULL_LIFE - 2} left")
    terminal.type("nlost", "note lost")
    terminal.send(ESC)
    terminal.expect("note lost", gone=True)
    assert "lost" not in duel.log()


def test_invalid_utf8_and_unknown_sequences_do_no_harm(terminal, duel):
    terminal.type(b"\xff\xfe\x1b[99;9A\x00do\xc3 1\x80\r", f"{FULL_LIFE - 1} left")
    assert (wounds(duel), duel.show()["active"]) == (1, "m")


def test_a_pasted_block_does_no_harm(terminal, duel):
    before, block = duel.path.read_bytes(), "damage is dealt\runder the rules\r" * 20
    terminal.type(f"\x1b[200~{block * 20}\x1b[201~", "Pasted text was ignored")
    terminal.type(block, "dropped")
    terminal.send("\x03q")
    assert terminal.exit_code() == 0
    assert duel.path.read_bytes() == before
