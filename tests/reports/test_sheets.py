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


def test_two_spaces_in_a_note_are_no_dash_on_a_printed_sheet(game):
    game.play("npc Guard\nadj guard sticky: cut\njot guard: Owes Bao.  Hates it.")
    printed = technoir("export", game.table.path, "--sheets")
    assert "**Hurt:** cut – sticky" in printed
    assert "Owes Bao. Hates it." in printed


def test_a_chat_message_names_no_secret_in_its_error(game):
    game.play("npc Sniper hidden")
    file = game.table.path / "campaign.toml"
    file.write_text(file.read_text().replace('"hidden"', '"hiden"'))
    said = technoir("export", game.table.path, "--format", "chat", status=1)
    assert "technoir check" in said
    assert "Sniper" not in said


def test_what_is_felt_for_someone_has_a_severity_only_if_it_is_unusual(ashen):
    ashen.play("pc Kit\nconnect kit marrow loyal\nadj kit sticky toward=marrow: jealous")
    shown = technoir("show", ashen.table.path).splitlines()
    felt = [line.partition("Kit is")[2].split() for line in shown if "Kit is" in line]
    assert felt == [["loyal"], ["jealous", "sticky"]]


def test_a_handout_has_a_page_for_each_pc_and_nothing_that_is_the_gms(ashen):
    ashen.play("""
        pc "Kit <b>" investigator courier doctor: dogged
        pc Bao
        connect kit marrow loyal
        buy kit specs
        adj kit locked secret: infected
        jot kit: A traitor.
        npc Sniper hidden
    """)
    page = technoir("export", ashen.table.path, "--sheets", "--format", "html")
    kit, bao = page.split('<article class="sheet">')[1:]
    for words in ("Kit &lt;b&gt;", "dogged", "loyal (Mother Marrow)", "gesture input", "shark"):
        assert words in kit
    assert "How to roll" in bao
    assert not any(word in page for word in ("infected", "traitor", "Sniper", "Lacks", "<script"))
    assert "Lacks" not in technoir("export", ashen.table.path, "--sheets")
