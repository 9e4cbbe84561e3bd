"""The Undo button, in real Chromium."""

from playwright.sync_api import expect

from tests.web.phones import button


def test_undo_takes_back_a_players_own_words_and_is_not_offered_for_a_turn(fight, visit):
    ines, bao = visit("Ines"), visit("Bao")
    ines.get_by_label("Say something").fill("A slip.")
    button(ines, "Say").tap()
    expect(bao.locator("#story")).to_contain_text("A slip.")
    fight.play("say Rain.")
    expect(ines.locator("#undo")).to_contain_text("Ines: A slip.")
    expect(button(bao, "Undo")).to_have_count(0)

    button(ines, "Undo").tap()
    expect(ines.locator("#answer")).to_have_text("Taken back: Ines: A slip.")
    expect(bao.locator("#story")).not_to_contain_text("A slip.")
    expect(bao.locator("#story")).to_contain_text("Rain.")

    seat = fight.table.seat_of("ines")
    fight.table.run_for(seat, "say Wait.")
    expect(button(ines, "Undo")).to_be_visible()
    fight.table.run_for(seat, "pass")
    expect(button(ines, "Undo")).to_have_count(0)


def test_undo_gives_back_what_a_purchase_cost(ashen, visit):
    ashen.play("pc Kit")
    ashen.table.run_for(ashen.table.seat_of("kit"), "buy specs")
    kit = visit("Kit", "zero")
    expect(button(kit, "Undo")).to_be_in_viewport()
    button(kit, "Undo").tap()
    expect(kit.locator("#answer")).to_contain_text("Taken back: Kit buys Specs")
    assert (ashen.sheet("Kit")["kreds"], ashen.sheet("Kit")["objects"]) == (10, [])
