"""Pick the rest for me, on a phone."""

from playwright.sync_api import expect

from tests.web.phones import button


def test_one_tap_makes_a_whole_character(ashen, visit):
    ashen.play("pc Kit")
    kit = visit("Kit")
    button(kit, "Pick the rest for me").tap()
    expect(button(kit, "Pick the rest for me")).to_have_count(0)
    assert "Kit is ready" in ashen.play("checklist")


def test_a_ready_pcs_link_opens_on_their_sheet_until_play_begins(ashen, visit):
    ashen.play("pc Kit fill")
    kit = visit("Kit")
    expect(kit.locator("#sheet")).to_be_visible()
    ashen.play("session")
    kit.reload()
    expect(button(kit, "Roll")).to_be_visible()
