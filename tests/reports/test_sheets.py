from tests.shell import technoir


def test_a_sheet_spells_out_only_what_is_unusual(game):
    game.play("""
        pc Kit investigator courier doctor: dogged, quick, calm
        adj kit locked: lame
        npc Mainframe hack=4
        give mainframe Core: linked
    """)
    kit, mainframe = technoir("show", game.table.path).split("Mainframe")
    assert [line.split() for line in kit.splitlines() if "locked" in line] == [
        ["Hurt", "lame", "locked"]
    ]
    assert "no Interface" in kit and "Interface" not in mainframe
