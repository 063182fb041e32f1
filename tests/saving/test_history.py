def test_undo_and_redo_outlive_a_restart_and_say_what_they_did(gm):
    gm.do("add A", "dam a 12")
    assert gm.do("undo")["undid"] == "damage a 12"
    assert gm["a"]["life"] == 250
    assert gm.do("redo")["redid"] == "damage a 12"
    assert gm["a"]["life"] == 238


def test_a_new_action_leaves_nothing_to_redo(gm):
    assert "nothing to undo" in gm.refused("undo")
    gm.do("add A", "damage a 1", "undo", "damage a 2")
    assert "nothing to redo" in gm.refused("redo")


def test_rewinds_can_be_stacked_undone_and_redone(gm):
    gm.do("add A")
    lives = [gm["a"]["life"]]
    for action in ("damage a 1", "damage a 2", "rewind 2", "damage a 4", "rewind 3", "rewind 1"):
        gm.do(action)
        lives.append(gm["a"]["life"])
    assert lives == [250, 249, 247, 249, 245, 249, 250]
    for verb, expected in ("undo", lives[-2::-1]), ("redo", lives[1:]):
        assert [gm.do(verb) and gm["a"]["life"] for _ in expected] == expected


def test_a_rewind_goes_only_backwards(gm):
    gm.do("add A")
    assert "not an earlier one" in gm.refused("rewind 1")
    gm.do("rewind 0")
    assert gm.show()["fighters"] == {}
