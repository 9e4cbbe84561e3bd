"""The table's screen: everything that matters is on it, and can be read across a room."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.web.served import until

TV = {"viewport": {"width": 1920, "height": 1080}}
# Each piece of text that is shown: its words, its size on the screen, and whether any is cut off.
TEXTS = """() => {
    const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (walk.nextNode()) {
        const words = walk.currentNode.data.trim(), holder = walk.currentNode.parentElement;
        if (!words || !holder.checkVisibility({visibilityProperty: true})) continue;
        if (holder.closest(".unseen, #latest, title, desc")) continue;
        const range = document.createRange();
        range.selectNode(walk.currentNode);
        const text = range.getBoundingClientRect();
        const panel = holder.closest("main > *, body").getBoundingClientRect();
        const scale = holder.getScreenCTM ? holder.getScreenCTM().a : 1;
        const size = parseFloat(getComputedStyle(holder).fontSize) * scale;
        found.push([words, size, text.bottom > panel.bottom + 1 || text.right > panel.right + 1]);
    }
    return found;
}"""


def readable(tv, least=20):
    """All the words on the screen, none of which may be too small or cut off."""
    texts = tv.evaluate(TEXTS)
    assert [(words, size) for words, size, is_cut in texts if size < least or is_cut] == []
    assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")
    return " ".join(words for words, _, _ in texts)


def brawl(game, guards):
    game.play(f"pc Kit\npc Noor\nnpc Guard x{guards}\njoin guard\njoin kit,noor with=bao")
    everyone = "ines,bao,kit,noor,repo,guard"
    for hurt in (
        "sticky injury: bleeding from the ear",
        "locked injury: shattered",
        "fleeting: dazed",
    ):
        game.play(f"adj {everyone} {hurt}")
    game.play("act repo2 fight bao dice=421//666")


def test_a_whole_fight_fits_with_everyone_hurt(fight, visit):
    tv = visit("table", device=TV)
    first_card = tv.locator("#order .list > li").first
    assert first_card.bounding_box()["width"] > 1920 / 3  # two against two fill the screen too
    readable(tv)

    fight.play("node ledger\nreveal ledger")
    brawl(fight, guards=5)
    expect(tv.locator(".roll")).to_contain_text("Repo 2")
    said = readable(tv)
    assert all(each in said for each in ("Guard 5", "Noor", "Repo 2 fights Bao"))
    assert tv.locator("#order").inner_text().count("shattered") == 11
    assert tv.locator(".chart").count() == 0

    tv.set_viewport_size({"width": 1280, "height": 720})  # as many TVs call the same screen
    until(lambda: not tv.evaluate("order.scrollHeight > order.clientHeight + 1"))
    readable(tv, least=20 * 720 / 1080)


def test_a_fight_too_large_for_any_screen_is_shown_in_turns(fight, visit):
    brawl(fight, guards=40)
    tv = visit("table", device=TV)
    tv.clock.install()
    tv.reload()
    expect(tv.locator("body")).to_have_attribute("data-live", "yes")
    last = tv.locator("#order .list > li").last
    expect(last).not_to_be_in_viewport()
    until(lambda: tv.clock.run_for(7000) or last.bounding_box()["y"] < 900)


@pytest.fixture
def chain(fight):
    """Twenty nodes in a row, of which the players come upon the twelfth last."""
    fight.play("end scene")
    names = [f"Clue{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    fight.play("\n".join(f"node event {name}" for name in names))
    fight.play("\n".join(f"link {a} > {b}: leads on" for a, b in pairwise(names)))
    fight.play(f"reveal {','.join(names[:11] + names[12:])}\nreveal {names[11]}")
    fight.play("\n".join(f"reveal link {number}" for number in range(1, 20)))
    return fight


def test_out_of_a_fight_it_shows_the_map_around_the_newest_node(chain, visit):
    tv = visit("table", device=TV)
    expect(tv.locator(".chart svg")).to_be_visible()
    said = readable(tv)
    assert all(each in said for each in ("around ClueL", "ClueK", "ClueM", "leads on", "Beyond"))
    assert "ClueA" not in tv.locator(".chart").text_content()

    # The first request for the new picture fails, as when a tunnel stumbles.
    tv.route("**/map.svg*", lambda route: route.fulfill(status=502), times=1)
    name = "The Long Night of the Harbor Master's Daughter"
    chain.play(f'node event "{name}"\nlink "{name}" > cluea: began\nreveal link 20')
    chain.play(f'reveal "{name}"')
    expect(tv.locator(".chart")).to_contain_text("ClueA")
    assert "began" in readable(tv)


def test_session_zero_shows_the_city_and_what_the_crew_lacks(ashen, visit):
    ashen.play("pc Kit\npc Noor\npc Ines\npc Bao")
    said = readable(visit("table", device=TV))
    assert (said.count("Port Ashen"), said.count("Still needs")) == (3, 4)
