"""The pages in real Chromium, at a phone's size."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import PHONE
from technoir_tui.storage.seats import beacons
from technoir_tui.web import hub
from tests.shell import technoir
from tests.web.phones import button, choice, lines_by_players
from tests.web.served import Served, until


def test_a_roll_a_suggestion_and_a_defence(fight, visit):
    fight.play("rule realdice=on\nadj ines sticky: limping")
    ines, tv = visit("Ines"), visit("table")
    choice(ines, "verb", "fight").tap()
    choice(ines, "targets", "Repo 1").tap()
    choice(ines, "push", "quick", "checkbox").tap()
    expect(ines.locator("#act caption")).to_have_text("2 action + 1 push + 1 hurt")
    ines.get_by_label("The faces").fill("63/5/6")
    button(ines, "Roll").tap()

    expect(tv.locator(".result")).to_have_text("Result 5")
    labels = [each.get_attribute("aria-label") for each in tv.locator(".die").all()]
    assert labels == ["action 6, cancelled", "action 3", "push 5", "hurt 6"]
    ines.get_by_label("An adjective").fill("winded")
    choice(ines, "severity", "sticky").tap()
    button(ines, "Suggest").tap()
    expect(tv.locator(".waits")).to_contain_text("sticky: winded")
    expect(ines.locator("#decision")).to_contain_text("You suggested sticky: winded.")
    assert fight.adjectives("Repo 1") == []
    fight.play("apply")
    assert fight.adjectives("Repo 1") == [("winded", "sticky")]
    expect(ines.locator("#last-roll")).to_contain_text("Repo 1 takes sticky")

    bao = visit("Bao", "me")
    fight.play("act repo2 fight bao dice=421")  # against his Fight 3
    expect(tv.locator("#call")).to_have_text("Waiting for Bao")
    bao.get_by_role("link", name="Your defence").tap()
    expect(bao.locator("#decision")).to_contain_text("1 push die would stop it")
    choice(bao.locator("#defend"), "push", "tough", "checkbox").tap()
    button(bao, "Defend").tap()
    expect(tv.locator(".deed")).to_have_text("Repo 2 fights Bao: it is stopped.")
    assert (fight.state["action"], fight.dice("Bao")) == (None, (2, 1))


def test_a_roll_by_keyboard_alone(fight, visit):
    ines = visit("Ines")
    ines.get_by_role("link", name="You are up").focus()
    for key in ("Enter", "Tab", "ArrowRight", "ArrowRight", "Tab", "Space", "Enter"):
        ines.keyboard.press(key)
    assert until(lambda: lines_by_players(fight))[0].lower().startswith('act fight "repo 1"')


def test_an_update_keeps_input_focus_and_scroll(fight, visit):
    ines = visit("Ines")
    choice(ines, "verb", "hack").tap()
    choice(ines, "targets", "Repo 2").tap()
    ines.get_by_text("Helping, or several").tap()
    box = ines.get_by_label("Say something")
    box.tap()
    ines.keyboard.type("Gt down")
    box.evaluate("box => box.setSelectionRange(1, 1)")
    expect(ines.locator("#act caption")).to_be_visible()
    place = box.bounding_box()["y"]

    fight.play("npc Guard x3\njoin guard\nleave repo1\npass bao\nact repo2 fight ines dice=321")
    expect(ines.locator("#decision")).to_contain_text("Your defence")
    ines.keyboard.type("e")
    expect(box).to_have_value("Get down")
    assert box.bounding_box()["y"] == pytest.approx(place, abs=2)
    expect(choice(ines, "targets", "Repo 2")).to_be_checked()
    expect(ines.get_by_text("I am helping them")).to_be_visible()

    for tab in ("Me", "Table"):
        ines.get_by_role("link", name=tab, exact=True).tap()
    expect(box).to_have_value("Get down")
    expect(choice(ines, "verb", "hack")).to_be_checked()


def test_a_double_tap_and_a_lost_answer_each_count_once(fight, visit):
    ines, posts = visit("Ines"), []
    ines.get_by_label("Say something").fill("Hey.")
    button(ines, "Say").dblclick()
    expect(ines.locator("#story")).to_contain_text("Hey.")

    def lose_the_first_answers(route):
        if route.request.method != "POST":
            return route.fallback()
        posts.append(response := route.fetch())
        return route.abort() if len(posts) <= 3 else route.fulfill(response=response)

    ines.route(ines.url, lose_the_first_answers)
    choice(ines, "verb", "coax").tap()
    choice(ines, "targets", "Repo 1").tap()
    button(ines, "Roll").tap()
    expect(ines.get_by_role("alert")).to_contain_text("No answer")
    button(ines, "Roll").tap()
    expect(choice(ines, "verb", "coax")).not_to_be_checked()
    assert [line.split()[0] for line in lines_by_players(fight)] == ["say", "act"]


def test_a_page_catches_up_after_sleep_and_a_restart(fight, server, visit, monkeypatch):
    monkeypatch.setattr(hub, "GRACE_SECONDS", 0)

    def show(visible):
        ines.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            not visible,
        )

    ines = visit("Ines")
    ines.get_by_label("Say something").fill("Half a")
    show(False)
    until(lambda: not beacons.read(fight.table.path).seats)  # it has given its connection up
    fight.play("say While you slept.")
    show(True)
    expect(ines.locator("#story")).to_contain_text("While you slept.")

    server.stop()
    expect(ines.locator("#signal")).to_contain_text("No connection")
    fight.play("say While it was down.")
    with Served(fight.table.path, server.port):
        expect(ines.locator("#story")).to_contain_text("While it was down.")
        expect(ines.locator("#signal")).to_be_empty()
        expect(ines.get_by_label("Say something")).to_have_value("Half a")
        server.link("Ines", "--renew", "ines")
        expect(ines.locator("h1")).to_have_text("No seat here")


def test_two_make_characters_at_once(ashen, visit):
    ashen.play("pc Kit\npc Noor")
    kit, noor = visit("Kit"), visit("Noor")
    choice(kit, "program", "Courier").tap()
    expect(kit.locator(".raised")).to_have_text(["Fight ↑2", "Move ↑2", "Prowl ↑2"])
    idea = kit.locator("[data-fills]").first
    word = idea.inner_text()
    idea.tap()
    button(kit, "Train").tap()
    expect(noor.locator("#crew")).to_contain_text("Courier")

    for page in (kit, noor):
        page.locator("#connect label", has_text="Marrow").tap()
        choice(page, "relationship", "loyal").tap()
    button(kit, "Connect").tap()
    expect(noor.locator("#connect .preview")).to_contain_text("Kit has that one")
    button(noor, "Connect").tap()
    expect(noor.get_by_role("alert")).to_contain_text("Kit has that one")

    kit.locator("#favors summary").tap()
    choice(kit, "kind", "shark").tap()
    kit.locator("#favors button").tap()
    kit.get_by_text("Weapons", exact=True).first.tap()
    choice(kit, "object", "Shotgun").tap()
    button(kit, "Buy").tap()
    expect(kit.locator("#shop h2")).to_contain_text("18 Kreds")  # 10, a loan of 10, and 2 tags
    assert ashen.adjectives("Kit", "positive") == [(word, "locked")]
    assert ashen.sheet("Noor")["connections"] == []
    described = ashen.table.view().world.description(ashen.table.campaign.pcs[0].connections[0])
    assert described[:30] not in kit.locator("body").text_content()


def test_users_text_stays_text_and_within_the_screen(fight, server, visit):
    name = "<img src=x onerror=alert(1)> & 'W' " + "W" * 50
    fight.play(
        f'rename repo1 "{name}"\nnode event "{name} 2"\nreveal "{name} 2"\nsay </p><script>x('
    )
    ines = visit("Ines", "case")
    expect(ines.locator("#people")).to_contain_text(name)
    ines.get_by_label("Search the log").fill('"><script>')
    button(ines, "Search").tap()
    expect(ines.locator("main")).to_contain_text('Nothing in the log says “"><script>”')
    for page in ("case", "me", "table"):
        ines.goto(server.base + server.link("Ines") + page)
        assert ines.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        assert ines.locator("body script, img[onerror]").count() == 0
    choice(ines, "verb", "coax").tap()
    choice(ines, "targets", name).tap()
    button(ines, "Roll").tap()
    expect(ines.locator("#last-roll")).to_contain_text(name)


def test_a_long_paste_is_refused_whole_and_stays_in_its_box(fight, visit):
    ines, words = visit("Ines", "me"), "Rain. " * 400 + "The end."
    box = ines.get_by_label("Only you and the GM read this")
    box.tap()
    ines.keyboard.insert_text(words)
    button(ines, "Write it down").tap()
    expect(ines.get_by_role("alert")).to_contain_text("2,408 characters, and 2,000 fit")
    expect(box).to_have_value(words)
    assert lines_by_players(fight) == []


def test_a_tv_shows_all_of_a_fight_at_once(fight, visit):
    fight.play("pc Kit\npc Noor\nnpc Guard x5\njoin guard\njoin kit,noor with=bao")
    fight.play("act repo2 fight bao dice=421")
    tv = visit("table")
    tv.set_viewport_size({"width": 1280, "height": 720})
    expect(tv.locator("#order li")).to_have_count(11)
    for part in (tv.locator("#call"), tv.locator(".roll"), *tv.locator("#order li").all()):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_veterans_sheet_keeps_to_one_page_and_to_its_shape_on_a_phone(ashen, browser):
    ashen.play('pc "Maximiliana Wolkenstein-Featherstonehaugh" fill')
    tags = "linked, nerve-linked, cerebral input, encrypted, hidden compartment"
    for letter in "abcdefgh":
        ashen.play(f"give maxi Gadget{letter}: {tags}\nadj maxi sticky: hurt{letter}")
    with browser.new_context(**PHONE) as phone:
        page = phone.new_page()
        page.set_content(technoir("export", ashen.table.path, "--sheets", "--format", "html"))
        assert page.locator(".sheet").bounding_box()["width"] > 700  # 186 mm
        printed = page.pdf(format="Letter")
    assert len(re.findall(rb"/Type /Page\b", printed)) == 2  # the other is "How to roll"
