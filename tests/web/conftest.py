import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.browser import PHONE, chromium, launch
from tests.web.phones import lacking
from tests.web.served import FIGHT, Served


@pytest.fixture
def server(ashen, own_home):
    with Served(ashen.table.path) as served:
        yield served
    bugs = own_home / "data" / "technoir" / "bugs.log"
    assert not bugs.exists(), bugs.read_text()


@pytest.fixture
def fight(ashen):
    ashen.play(FIGHT)
    return ashen


# For one module at a time: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    if not chromium():
        lacking("Chromium")
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    """Open a page. No script may fail, break the policy, or fetch from elsewhere."""
    phones, faults = [], []

    def visit(who, page="", *, base=server.base, device=PHONE):
        phone = browser.new_context(**device)  # as a second tab, a page would be slowed down
        phones.append(phone)
        phone.on("weberror", lambda error: faults.append(error.error))
        phone.on("console", lambda said: "Security Pol" in said.text and faults.append(said.text))
        phone.on("request", lambda to: to.url.startswith(base) or faults.append(to.url))
        tab = phone.new_page()
        tab.goto(base + server.link(who) + page)
        expect(tab.locator("body")).to_have_attribute("data-live", "yes")
        return tab

    yield visit
    for phone in phones:
        phone.close()
    assert faults == []
