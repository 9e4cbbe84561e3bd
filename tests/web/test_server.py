import re
from contextlib import ExitStack

import pytest

from technoir_tui.storage.seats import beacons, keys
from technoir_tui.web import hub, limits
from tests.shell import technoir
from tests.web.served import Served, until

PAGES = ("", "table", "me", "case", "zero", "log")


def seq(game):
    game.table.refresh()
    return game.table.seq


def test_only_a_whole_key_opens_anything(fight, server):
    link = server.link("Ines")
    assert "Ines" in server.get(link).text
    assert server.get(link[:-1]).headers["location"] == f".{link}"
    for wrong in ("/", link[:-2] + "/", link.swapcase(), "/%C3%A9/", "/static/x/..%2Fhub.py"):
        for rest in ("", "table", "events?page=table", "map.svg", "log", "preview?do=pass"):
            answer = server.get(wrong + rest)
            assert (answer.status, "Ines" in answer.text) == (404, False)
    assert server.post(link.swapcase(), "say", text="Hello").status == 404


def test_every_answer_has_the_headers(fight, server):
    link = server.link("Ines")
    answers = [server.get(path) for path in (link, "/", link + "map.svg")]
    answers += [server.post(link, "pass"), server.post(link, "say", text="x" * limits.BODY_BYTES)]
    for answer in answers:
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert answer.headers["referrer-policy"] == "no-referrer"
        assert answer.headers["cache-control"] == "no-store"


def test_no_key_is_in_any_page_export_or_other_file(fight, server):
    paths = [server.link(who) for who in ("Ines", "Bao", "table")]
    server.post(paths[0], "say", text="Hello", ticket="one")
    texts = [server.get(paths[0] + page).text for page in PAGES] + [server.get(paths[2]).text]
    folder = fight.table.path
    texts += [technoir(command, folder) for command in ("export", "log", "show")]
    files = (each for each in folder.rglob("*") if each.is_file())
    texts += [each.read_text() for each in files if each != keys.file_of(folder)]
    assert not [path for path in paths if any(path.strip("/") in text for text in texts)]


def test_a_get_changes_nothing(fight, server):
    link, before = server.link("Ines"), seq(fight)
    for page in (*PAGES, "preview"):
        assert server.get(f"{link}{page}?do=act&verb=fight&targets=Repo+1").status == 200
    assert seq(fight) == before


def test_the_tables_link_only_shows(fight, server):
    link, before = server.link("table"), seq(fight)
    page = server.get(link).text
    assert ("Repo 1" in page, "<form" in page) == (True, False)
    assert server.post(link, "say", text="Hello").status == 403
    assert server.get(link + "me").status == 404
    assert seq(fight) == before


@pytest.mark.parametrize("body", [b"do=undo", b"do=!+say&text=x", b"", b"do=say&text=%ff", b"\xff"])
def test_a_form_that_is_not_a_seats_is_refused(fight, server, body):
    before = seq(fight)
    answer = server.request("POST", server.link("Ines"), body)
    assert (answer.status, seq(fight)) == (422, before)


def test_a_fields_text_is_never_read_as_more_of_the_line(fight, server):
    link, before = server.link("Ines"), seq(fight)
    for target in ("Repo1 dice=66", 'Repo1" dice="66', "Repo1\nundo", "Repo1: dead"):
        assert server.post(link, "act", verb="fight", targets=target).status == 422
    assert seq(fight) == before


def test_a_half_made_form_is_answered_in_the_pages_own_words(fight, server):
    link = server.link("Ines")
    assert "Pick a target" in server.post(link, "act", verb="fight").text
    both = {"verb": "fight", "targets": ["Repo 1", "Repo 2"]}
    assert "pick what lets you reach them" in server.post(link, "act", **both).text
    assert "Repo 2" in server.post(link, "act", via="quick", **both).text


def test_an_object_of_ones_own_keeps_every_tag(server, ashen):
    ashen.play("pc Kit")
    server.post(server.link("Kit"), "buy", object="Bone saw", tags="sharp, very loud")
    tags = [each["name"] for each in ashen.sheet("Kit")["objects"][0]["tags"]]
    assert (tags, ashen.sheet("Kit")["kreds"]) == (["sharp", "very loud"], 8)


def test_odds_are_shown_for_every_rating(fight, server):
    preview = server.get(server.link("Ines") + "preview?do=act&verb=fight&targets=Repo+1").text
    # Two dice fail against N unless one is higher or both show N: N * N - 1 of 36 throws.
    assert re.findall(r"<td>(\d+)%", preview) == ["100", "92", "78", "58", "33"]


def test_the_case_has_the_map_and_what_was_told(fight, server):
    fight.play("connect ines marrow\nlead ines marrow dice=3\ntold: They pay in scrip.")
    fight.play("node ledger\nlink ledger > tidewall: ruins\nreveal ledger\nreveal link 1")
    link = server.link("Ines")
    page = server.get(link + "case").text
    assert "They pay in scrip." in page.partition('id="told"')[2].partition("</section>")[0]
    assert "<li>Drowned Ledger → Tidewall Mutual: ruins.</li>" in page
    assert ">ruins<" in server.get(link + "map.svg").text
    fight.play("undo")
    assert "ruins" not in server.get(link + "map.svg").text


def test_a_journal_is_its_writers_alone(fight, server):
    ines, bao = server.link("Ines"), server.link("Bao")
    server.post(ines, ".", text="Bao is the leak.")
    assert all("the leak" in server.get(ines + page).text for page in ("me", "log?in=journal"))
    others = [bao + page for page in (*PAGES, "log?in=journal", "log?q=leak")]
    assert not [
        path for path in [*others, server.link("table")] if "the leak" in server.get(path).text
    ]


def test_a_ticket_runs_once_even_across_a_restart(fight, server):
    link, before = server.link("Ines"), seq(fight)
    roll = {"verb": "fight", "targets": "Repo 1", "ticket": "one"}
    first = server.post(link, "act", **roll)
    assert (first.status, server.post(link, "act", **roll).text) == (200, first.text)
    with Served(fight.table.path) as restarted:
        assert restarted.post(link, "act", **roll).text == first.text
    assert seq(fight) == before + 1


def test_forms_work_without_scripts(fight, server):
    link, before = server.link("Ines"), seq(fight)

    def ticket():
        return re.search(r'name="ticket" value="(.+?)"', server.get(link + "me").text)[1]

    first = ticket()
    for _ in range(2):
        answer = server.request("POST", link + "me", f"do=.&text=Again&ticket={first}")
        assert (answer.status, answer.headers["location"]) == (303, "./me")
    server.request("POST", link + "me", f"do=.&text=Again&ticket={ticket()}")
    assert seq(fight) == before + 2


def test_a_pc_made_while_the_server_runs_has_a_seat(server, ashen):
    ashen.play("pc Kit")
    assert "Training" in server.get(server.link("Kit")).text


@pytest.mark.parametrize("ending", ["renew", "retire"])
def test_a_link_that_ends_takes_its_open_stream_with_it(fight, server, ending):
    old, other = server.link("Ines"), server.link("Bao")
    with server.stream(old, "table") as stream:
        stream.next()
        if ending == "renew":
            assert server.get(server.link("Ines", "--renew", "ines")).status == 200
        else:
            fight.play("retire ines")
        assert server.post(old, "say", text="Still here").status == 404
        fight.play("say Not for her.")
        assert (stream.next()["event"], stream.next()) == ("gone", {})
    assert server.get(other).status == 200


def test_a_stream_sends_only_what_has_changed(fight, server):
    link = server.link("Ines")
    seen = re.search(r'data-seen="(\w+)"', server.get(link + "table").text)[1]
    with server.stream(link, "table", seen) as stream:
        server.get(link)  # by its answer, the stream has looked at the campaign
        fight.play(". A secret.")
        server.get(link)
        fight.play("say Rain.")
        regions = stream.regions()
    assert (set(regions), regions["latest"]) == ({"story", "latest"}, "Rain.")


def test_a_broken_file_gives_a_calm_page_and_then_mends(fight, server):
    link, file = server.link("Ines"), fight.table.path / "campaign.toml"
    whole = file.read_text()
    with server.stream(link, "table") as stream:
        stream.next()
        file.write_text(whole + "\nthe_killer_is = Marrow")
        assert stream.regions() == {
            "call": "<p>The table is paused for a moment. Nothing is lost.</p>"
        }
        answers = [server.get(link + page) for page in (*PAGES, "map.svg", "preview?do=pass")]
        for answer in [*answers, server.post(link, "say", text="Hello")]:
            assert (answer.status, "paused" in answer.text) == (503, True)
            assert not re.search("killer|Marrow|toml", answer.text)
        assert server.get(link.swapcase()).status == 404
        file.write_text(whole)
        assert "You are up" in stream.regions()["call"]


def test_the_gm_is_told_who_is_connected(fight, server, monkeypatch):
    monkeypatch.setattr(hub, "GRACE_SECONDS", 0)
    path, ines = fight.table.path, fight.table.campaign.pcs[0].id
    with server.stream(server.link("Ines"), "me"), server.stream(server.link("table"), "tv"):
        until(lambda: beacons.read(path) == beacons.Presence(server.base, {ines}, tv=True))
    until(lambda: beacons.read(path) == beacons.Presence(server.base))


def test_past_a_limit_one_link_is_refused_and_the_others_play_on(fight, server):
    ines, bao = server.link("Ines"), server.link("Bao")
    assert server.post(ines, "say", text="x" * limits.BODY_BYTES).status == 413
    assert server.post(bao, "say", text="語" * limits.TEXT).status == 200
    statuses = [server.post(ines, "nonsense").status for _ in range(limits.LINES_A_MINUTE + 1)]
    assert (statuses[0], statuses[-1]) == (422, 429)
    with ExitStack() as streams:
        for _ in range(limits.STREAMS_A_LINK):
            streams.enter_context(server.stream(ines, "me")).next()
        assert streams.enter_context(server.stream(ines, "me")).status == 429
        assert streams.enter_context(server.stream(bao, "me")).status == 200
        assert server.post(bao, "say", text="Still here").status == 200
    until(lambda: server.request("HEAD", f"{ines}events?page=me").status == 200)


def test_an_allowance_comes_back_after_a_minute():
    allowance = limits.Allowance(2, iter([0, 30, 59, 60, 61, 90]).__next__)
    assert [allowance.take("a") for _ in range(6)] == [True, True, False, True, False, True]


def test_a_search_for_someone_finds_them_under_their_earlier_name(fight, server):
    fight.play("npc Pixie\nreveal pixie\nsay Pixie lights up.\nrename pixie Viper")
    assert "Pixie lights up." in server.get(f"{server.link('Ines')}log?q=Viper").text


def test_the_log_is_searched_and_paged(fight, server):
    fight.play("\n".join(f"say Drip {number}." for number in range(52)) + "\n. Drip, in secret.")
    link = server.link("Ines")

    def drips(query):
        return re.findall(r"<p>Drip(.*?)\.</p>", server.get(f"{link}log?{query}").text)

    assert drips("q=DRIP") == [f" {number}" for number in range(51, 1, -1)]
    assert drips("q=drip&skip=50") == [" 1", " 0"]
    assert drips("q=drip+7&skip=-x") == [" 7"]


def test_a_first_visit_is_within_60_kb_even_uncompressed(server, ashen):
    ashen.play("pc Kit")
    link = server.link("Kit")
    page = server.get(link).text
    assets = [server.get(path) for path in re.findall(r'"\.\.(/static/.+?)"', page)]
    assert {each.status for each in assets} == {200}
    assert len("".join([page, *(each.text for each in assets)]).encode()) <= 60_000


def test_a_proxy_may_keep_or_strip_the_path_of_the_url(fight):
    with Served(fight.table.path, url="https://game.example/noir/") as server:
        link = server.link("Ines")
        assert beacons.read(fight.table.path).base == "https://game.example/noir"
        assert [server.get(start + link).status for start in ("", "/noir")] == [200, 200]


@pytest.mark.parametrize(
    ("line", "said"), [("adj ines locked: dead", "Ines is dead"), ("away ines", "marked away")]
)
def test_a_pc_who_is_out_of_play_is_told_so_in_place_of_a_form(fight, server, line, said):
    table = server.link("Ines") + "table"
    assert 'id="act-verb"' in server.get(table).text
    fight.play(line)
    page = server.get(table).text
    assert said in page and 'id="act-verb"' not in page


def test_a_dead_pcs_deals_say_so_and_offer_nothing(fight, server):
    fight.play("act bao coax repo1 result=1\nadj bao locked: dead")  # the roll ends his making
    page = server.get(server.link("Bao") + "zero").text
    assert "Bao is dead, and can ask for nothing." in page
    assert "Ask to buy" not in page and "no connection who does any" not in page
