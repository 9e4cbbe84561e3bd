"""The players' own case: walking it, searching it and writing in it."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from benchmarks.browser import PHONE
from tests.web.phones import button


@pytest.fixture
def case(fight):
    fight.play("""
        end scene
        node okoro
        node ledger
        connect ines marrow
        lead ines marrow pick=tidewall
        told: They pay in scrip.
        link ledger > tidewall: ruins
        link okoro > ledger: hunts
        link okoro > tidewall: owns
        reveal okoro
        reveal ledger
        reveal link 1
        reveal link 2
    """)
    return fight


def link(page, name):
    return page.get_by_role("link", name=name)


def test_the_case_is_walked_from_the_newest_node(case, visit):
    ines = visit("Ines", "case")
    card = ines.locator("#subject")
    expect(card.locator(".name")).to_have_text("Drowned Ledger")
    link(card, "Drowned Ledger → Tidewall Mutual: ruins.").tap()
    expect(card.locator(".name")).to_have_text("Tidewall Mutual")
    expect(card).to_contain_text("They pay in scrip.")
    expect(card.locator(".ways b")).to_have_text(["Drowned Ledger"])  # the other link is secret

    case.play("reveal link 3")
    expect(card.locator(".ways b")).to_have_count(2)


def test_the_picture_opens_readable_on_the_node_and_leads_to_any_other(case, visit):
    case.play("\n".join(f"node event Far{n}\nreveal far{n}" for n in "abcdefghijklmnop"))
    ines = visit("Ines", "case?about=Tidewall+Mutual")
    link(ines, "The picture").tap()
    expect(ines.locator(".chart .here")).to_be_in_viewport(ratio=0.99)
    expect(ines.locator(".chart .here")).to_contain_text("Tidewall")
    assert ines.locator(".chart svg").evaluate("svg => svg.getScreenCTM().a") >= 1
    link(ines, "Zoom out or in").tap()
    for node in ines.locator(".chart a").all():
        expect(node).to_be_in_viewport(ratio=0.99)
    ines.locator(".chart a", has_text="Drowned").tap()
    expect(ines.locator(".name")).to_have_text("Drowned Ledger")


def test_a_note_is_jotted_for_all_then_corrected_and_removed_by_its_writer(case, visit):
    ines, bao = visit("Ines", "case"), visit("Bao", "case")
    ines.get_by_label("A note on Drowned Ledger").fill("Page 8 is gone")
    button(ines, "Jot").tap()
    expect(bao.locator("#subject")).to_contain_text("Ines, on Drowned Ledger: Page 8 is gone")
    assert link(bao, "correct").count() == 0

    link(ines.locator("#subject"), "correct").tap()
    box = ines.get_by_label("As it should read")
    expect(box).to_have_value("Page 8 is gone")
    box.fill("Page 9 is gone")
    button(ines, "Save").tap()
    expect(bao.locator("#subject")).to_contain_text("Ines, on Drowned Ledger: Page 9 is gone")
    expect(ines.get_by_role("alert")).to_contain_text("corrected")
    expect(box).to_have_value("Page 9 is gone")

    ines.get_by_text("Remove it", exact=True).tap()
    button(ines, "Yes, remove it").tap()
    expect(ines.locator("main")).to_contain_text("It has been removed")
    expect(bao.locator("main")).not_to_contain_text("is gone")


def test_a_hit_opens_the_log_or_the_journal_at_its_place(fight, server, visit):
    for words in ("The café's key is red.", "Bao has it."):
        server.post(server.link("Ines"), ".", text=words)
    lines = [f"say Drip {number}." for number in range(90)]
    lines.insert(20, "say A red door, and no key.")
    for later in (85, 80, 75):  # so the hit lies three sessions back
        lines.insert(later, "session")
    fight.play("\n".join([*lines, "say A red herring.", ". The red key is the GM's."]))
    ines = visit("Ines", "case")
    ines.get_by_label("Search the log").fill("key, RED")
    button(ines, "Search").tap()
    expect(ines.locator(".hits p")).to_have_text(
        ["The café's key is red.", "A red door, and no key."]
    )

    link(ines, "A red door").tap()
    expect(ines.locator("#here")).to_be_in_viewport()
    expect(ines.locator("#here")).to_contain_text("A red door")
    expect(ines.locator("#here + li")).to_contain_text("Drip 19.")
    top = int(re.search(r"Drip (\d+)", ines.locator(".passages li").first.inner_text())[1])
    link(ines, "Newer").tap()
    expect(ines.locator(".passages")).to_contain_text(f"Drip {top + 1}.")

    ines.go_back()
    ines.go_back()
    link(ines, "café").tap()
    expect(ines.locator(".passages p")).to_have_text(["Bao has it.", "The café's key is red."])
    expect(link(ines.locator("#here"), "correct")).to_be_visible()


def test_only_a_web_address_can_be_tapped(fight, visit):
    ines = visit("Ines")
    fight.play('say Plans (https://example.org/a?b=1&c="2), not javascript:alert(1) or <a href=x>y')
    address = ines.locator("#story .passages a")
    expect(address).to_have_attribute("href", 'https://example.org/a?b=1&c="2')
    assert "noreferrer" in address.get_attribute("rel")  # the page's own address is the key


def test_times_are_the_phones(fight, visit):
    fight.play("say Before.")
    ines = visit("Ines", device=PHONE | {"timezone_id": "Asia/Kathmandu"})  # 5:45 ahead of UTC
    fight.play("say After.")
    expect(ines.locator("#story")).to_contain_text("After.")
    fight.table.refresh()
    for index, record in zip((0, 1), fight.table.log.backward(), strict=False):
        there = datetime.fromtimestamp(record.entry.time.timestamp() + 345 * 60, UTC)
        expect(ines.locator("#story time").nth(index)).to_have_text(f"{there:%H:%M}")


def test_a_turn_and_a_defence_change_the_title_and_buzz_once(fight, visit):
    fight.play("pass ines")
    bao = visit("Bao", "me")
    bao.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => buzzes++; }")
    expect(bao).to_have_title(re.compile("^Me"))
    fight.play("act repo2 fight bao dice=421")
    expect(bao).to_have_title(re.compile("^● Your defence"))
    fight.play("say Rain.")
    expect(bao.locator("#latest")).to_have_text("Rain.")
    assert bao.evaluate("buzzes") == 1

    bao.clock.install()
    bao.evaluate("""() => {
        Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    fight.play("cancel")
    bao.clock.run_for(5000)  # a tab in the background looks now and then
    expect(bao).to_have_title(re.compile("^● .*You are up"))
    assert bao.evaluate("buzzes") == 2


def test_a_whisper_folds_away_and_only_peoples_own_words_run_right_to_left(fight, visit):
    fight.play("rename bao ليلى\nadj ليلى sticky: cut\nsay مرحبا!\nwhisper ines: Run.")
    ines = visit("Ines")
    expect(ines.locator("#story p", has_text="ليلى takes")).to_have_css("unicode-bidi", "isolate")
    expect(ines.locator("#story p", has_text="مرحبا")).to_have_css("unicode-bidi", "plaintext")

    ines.get_by_text("The GM whispers").tap()
    fight.play("say Rain.")
    expect(ines.locator("#story")).to_contain_text("Rain.")
    expect(ines.get_by_text("Run.")).to_be_hidden()
    fight.play("whisper ines: Hide.")
    expect(ines.get_by_text("Hide.")).to_be_visible()
