"""A newcomer's whole game on a phone: making a character, asking, and never being misled."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import PHONE
from tests.web.phones import button, choice, lines_by_players
from tests.web.served import until

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}
CREW = """
pc Ines investigator courier doctor fill: dogged, quick, calm
pc Bao soldier soldier escort fill: tough, watchful, charming
npc Repo x2 fight=3 shoot=3 move=2: brawny
npc Vendor
! connect bao vendor
node ledger
reveal ledger
session
scene: Pier 9
"""


@pytest.fixture
def night(ashen):
    ashen.play(CREW)
    return ashen


def tap_in_view(*controls):
    """With no scrolling between them. Gives the number of taps."""
    for each in controls:
        expect(each).to_be_in_viewport(ratio=0.99)
        each.tap()
    return len(controls)


def said(page):
    return page.get_by_role("alert")


def test_a_late_pc_is_made_and_picks_are_taken_back(night, visit):
    night.play("pc Cy")
    cy = visit("Cy", "table")
    expect(cy.locator("#act")).to_have_count(0)
    cy.get_by_role("link", name="Finish your character").tap()
    for program, adjective in (("Soldier", "grim"), ("Pilot", "steady")):
        choice(cy, "program", program).tap()
        cy.get_by_label("The adjective that it left").fill(adjective)
        button(cy, "Train").tap()
    button(cy, "Take back Soldier").tap()
    expect(cy.locator("#programs .list li")).to_have_text([re.compile("Pilot steady")])

    cy.locator("#connect label", has_text="Okoro").tap()
    expect(cy.locator("#connect [name=relationship]:checked")).to_have_count(0)
    choice(cy, "relationship", "").tap()
    button(cy, "Connect").tap()
    cy.locator("#favors summary").tap()
    choice(cy, "kind", "splice").tap()
    button(cy, re.compile("Ask .*Okoro")).tap()
    cy.locator("#buy summary", has_text="Cybernetics").tap()
    choice(cy, "object", "Headjack").tap()
    expect(cy.locator("#till")).to_contain_text("4 Kreds, installed")
    choice(cy, "splice", "no", "checkbox").tap()
    expect(cy.locator("#till")).to_contain_text("9 Kreds, installed")
    cy.locator("#buy summary", has_text="Armor").tap()
    choice(cy, "object", "Ballistic vest").tap()
    expect(cy.locator("#till [name=splice]")).to_have_count(0)
    button(cy, "Buy").tap()
    expect(cy.locator("#shop h2")).to_contain_text("9 Kreds")
    button(cy, "Take back Ballistic vest").tap()
    expect(cy.locator("#shop h2")).to_contain_text("10 Kreds")

    cy.get_by_text("Something of your own").tap()
    cy.get_by_label("What it is").fill("Bone saw")
    cy.get_by_label("Its tags").fill("sharp, loud")
    expect(cy.locator("#buy-own .preview")).to_contain_text("Bone saw: 2 Kreds")
    button(cy, "Pick the rest for me").tap()
    expect(cy.get_by_role("link", name="Ready: to the table")).to_be_visible()
    assert night.sheet("Cy")["programs"][0] == "pilot"


def test_a_pc_who_arrives_during_a_fight_is_made_before_they_roll(night, server):
    night.play("contend ines bao vs repo\npc Cy")
    link = server.link("Cy")
    assert 'data-page="zero"' in server.get(link).text
    assert 'id="act"' not in server.get(link + "table").text

    night.play("join cy with=bao")
    table = server.get(link).text
    assert 'id="act"' in table and "until your first roll" in table


def test_a_lead_takes_three_taps_and_a_refusal_is_for_that_seat(night, visit):
    bao = visit("Bao", device=SMALL_PHONE)
    ask = choice(bao, "connection", "Vendor"), choice(bao, "about", "Drowned Ledger")
    assert tap_in_view(*ask, button(bao, "Ask")) <= 3
    expect(bao.locator("#pending")).to_contain_text("a lead from Vendor, about Drowned Ledger")
    night.play("decline: His shutter is down.")
    expect(bao.locator("#declined")).to_contain_text("His shutter is down.")
    night.play("lead bao vendor\ntold: Try the ferry.")
    expect(bao.locator("#heard")).to_contain_text("Try the ferry.")
    expect(bao.locator("#declined")).to_have_count(0)


def test_a_subject_stays_picked_as_newer_ones_push_it_into_the_fold(night, visit):
    night.play("node vendor\nreveal vendor")
    bao = visit("Bao")
    expect(choice(bao, "about", "Vendor")).to_be_visible()  # his own connection, now on the map
    choice(bao, "about", "Drowned Ledger").tap()
    night.play("\n".join(f"node event Far{each}\nreveal far{each}" for each in "abcd"))
    moved = choice(bao.locator("#ask details"), "about", "Drowned Ledger")
    expect(moved).to_be_checked()
    expect(moved).to_be_visible()


def test_the_gms_answer_reaches_a_player_who_is_far_down_the_shop(night, visit):
    night.play("earn bao 5")
    bao = visit("Bao", "zero", device=SMALL_PHONE)
    bao.locator("#buy summary", has_text="Weapons").tap()
    choice(bao, "object", "Dart gun").tap()
    button(bao, "Ask to buy").tap()
    expect(bao.locator("#pending")).to_be_attached()
    expect(said(bao)).to_contain_text("request")
    night.play("decline: Sold out.")
    expect(said(bao)).to_contain_text("The GM says no: Sold out.")
    night.play("buy bao shotgun")
    expect(said(bao)).to_contain_text("Bao buys Shotgun")
    bao.keyboard.press("Escape")
    expect(said(bao)).to_be_empty()


def test_treat_on_a_hurt_friend_offers_to_mend_them(night, visit):
    night.play("adj bao sticky injury: bleeding\nadj bao sticky: lame")
    ines = visit("Ines", device=SMALL_PHONE)
    ines.get_by_role("link", name="Bao bleeding").tap()
    expect(choice(ines, "verb", "treat")).to_be_checked()
    expect(ines.get_by_text("heals 56%")).to_have_count(1)  # for both hurts
    expect(ines.get_by_text("Roll would heal nothing")).to_be_in_viewport()
    expect(button(ines, "Roll")).to_have_css("border-style", "dashed")
    choice(ines.locator("#act"), "push", "calm", "checkbox").tap()
    button(ines, "Ask to mend bleeding").tap()
    expect(ines.locator("#pending")).to_contain_text("Ines wants to mend Bao's bleeding")
    night.play("grant dice=51/2/11")
    assert (night.adjectives("Bao"), night.dice("Ines")) == ([("lame", "sticky")], (2, 1))


def test_a_roll_with_two_sources_takes_five_taps_and_words_explain_themselves(night, visit):
    night.play("contend ines bao vs repo\nadj bao sticky: limping\nset bao primed=hack")
    bao = visit("Bao", device=SMALL_PHONE)
    sources = [choice(bao.locator("#act"), "push", e, "checkbox") for e in ("tough", "watchful")]
    aim = choice(bao, "verb", "shoot"), choice(bao, "targets", "Repo 1")
    assert tap_in_view(*aim, *sources, button(bao, "Roll")) <= 5
    assert "+tough +watchful" in until(lambda: lines_by_players(night))[0]

    bao.get_by_role("link", name="Me", exact=True).tap()
    meanings = {"sticky": "usually needs a 4", "limping": "cancels", "primed": "may rise by 1"}
    for word, meaning in (meanings | {"Prowl": "sneak", "Push dice": "discharged"}).items():
        button(bao, word).tap()
        expect(said(bao)).to_contain_text(meaning)


def test_the_form_tells_of_the_dead_of_a_second_turn_and_keeps_a_true_draft(night, visit):
    night.play("give bao Pistol: loud\ngive bao Flare: loud\ncontend ines bao vs repo")
    night.play("adj repo2 locked: dead")
    bao = visit("Bao")
    expect(bao.locator("#act-target label", has_text="Repo 2")).to_contain_text("dead")
    choice(bao.locator("#act-push"), "push", "loud", "checkbox").last.tap()
    choice(bao, "targets", "Ines").tap()
    for tab in ("Me", "Table"):
        bao.get_by_role("link", name=tab, exact=True).tap()
    expect(bao.locator("#act-push [value=loud]:checked")).to_have_count(1)
    expect(choice(bao, "helping", "yes", "checkbox")).to_be_checked()
    choice(bao, "targets", "Repo 1").tap()
    expect(choice(bao, "helping", "yes", "checkbox")).not_to_be_checked()

    night.play("act bao shoot repo1 dice=666")
    bao.get_by_label("An adjective").fill("half-typed")
    night.play("cancel")
    expect(bao.locator(".deed")).to_contain_text("it leaves no mark")
    expect(bao.locator("#act-note")).to_contain_text("skips Ines and Repo 1")
    choice(bao, "verb", "shoot").tap()
    button(bao, "Roll").tap()
    expect(bao.locator("#act-note :invalid")).to_be_focused()
    night.play("act bao shoot repo1 dice=666")
    expect(bao.get_by_label("An adjective")).to_have_value("")
    assert lines_by_players(night) == []


def test_a_hidden_foes_attack_is_defended_and_holds_the_others_only_while_it_waits(night, visit):
    night.play("npc Zq shoot=2 hidden\ncontend ines bao vs repo,zq\nact zq shoot bao dice=51")
    ines, bao = visit("Ines"), visit("Bao", device=SMALL_PHONE)
    expect(ines.locator("#call")).to_have_text("Waiting for Bao")
    choice(ines, "verb", "fight").tap()
    choice(ines, "targets", "Repo 1").tap()
    button(ines, "Roll").tap()
    expect(said(ines)).to_contain_text("Wait a moment")
    expect(bao.locator("#call")).to_have_text("Your defence against Someone")
    assert "Zq" not in bao.content()
    tap_in_view(choice(bao.locator("#defend"), "push", "tough", "checkbox"), button(bao, "Defend"))
    expect(ines.locator(".deed")).to_have_text("Someone shoots Bao: it is stopped.")
    expect(said(ines)).to_be_empty()


def test_a_stale_answer_is_not_taken_for_the_next_attack(night, server):
    link, attack = server.link("Bao"), "act repo1 fight bao dice=421"

    def moment():
        return re.search(r'name="moment" value="(.+?)"', server.get(link + "table").text)[1]

    night.play(attack)
    first = moment()
    night.play("say He swings.")
    assert moment() == first
    night.play(f"cancel\n{attack}")
    assert "Pick what helps" in server.post(link, "defend", needs="push", moment=moment()).text
    assert "is over" in server.post(link, "accept", moment=first).text
    assert server.post(link, "accept", moment=moment()).status == 200


def test_a_defence_that_ended_the_action_gets_the_same_answer_if_sent_again(night, server):
    link = server.link("Bao")
    night.play("act repo1 fight bao dice=421")
    moment = re.search(r'name="moment" value="(.+?)"', server.get(link + "table").text)[1]
    form = {"push": "tough", "moment": moment, "ticket": "tap"}
    first = server.post(link, "defend", **form)
    assert first.status == 200 and 'name="moment"' not in server.get(link + "table").text
    assert server.post(link, "defend", **form).text == first.text


def test_a_split_partys_header_names_each_seats_own_scene(night, server):
    night.play("scene with=ines: The pump house")
    for name, title in (("Ines", "The pump house"), ("Bao", "Pier 9")):
        header = server.get(server.link(name) + "table").text.partition("</header>")[0]
        assert f"<b>{title}</b>" in header


def lose_every_answer(page):
    def lose(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch()
        return route.abort()

    page.route(page.url, lose)


def test_after_a_lost_reply_the_same_move_is_a_new_one(night, visit):
    night.play("reveal repo\nset repo1 coax=5\nset ines coax=1\nadj ines sticky: hoarse")
    ines = visit("Ines", "table")
    lose_every_answer(ines)
    for count in (1, 2):
        choice(ines, "verb", "coax").tap()
        choice(ines, "targets", "Repo 1").tap()
        button(ines, "Roll").tap()
        expect(said(ines)).to_have_text("The table did get that.")
        assert len(lines_by_players(night)) == count
        if night.state["action"]:
            night.play("cancel")


def test_a_purchase_that_is_sent_again_after_a_reload_counts_once(ashen, visit):
    ashen.play("pc Kit")
    kit = visit("Kit")
    kit.route("**/forms/received", lambda route: route.abort())
    lose_every_answer(kit)
    kit.locator("#buy summary", has_text="Weapons").tap()
    choice(kit, "object", "Shotgun").tap()
    button(kit, "Buy").tap()
    expect(said(kit)).to_contain_text("No answer")
    kit.unroute(kit.url)
    kit.reload()
    button(kit, "Buy").tap()
    expect(said(kit)).to_contain_text("Kit buys Shotgun")
    assert ashen.sheet("Kit")["kreds"] == 8
