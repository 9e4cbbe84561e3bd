"""The main job in the system's own Firefox, driven by Marionette."""

import shutil
import subprocess

import pytest
from marionette_driver import By
from marionette_driver.geckoinstance import DesktopInstance, GeckoInstance
from marionette_driver.marionette import Marionette
from mozprofile import Profile

from tests.web.phones import lacking
from tests.web.served import SECONDS, until

PREFERENCES = {
    **GeckoInstance.required_prefs,
    **DesktopInstance.desktop_prefs,
    "network.dns.disabled": True,  # so it reaches nothing but our server
    "marionette.port": 0,  # any, which it then writes into its profile
}


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        lacking("Firefox")
    profile = Profile(str(tmp_path / "firefox"), preferences=PREFERENCES, restore=False)
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile.profile]
    port_file = tmp_path / "firefox" / "MarionetteActivePort"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = until(lambda: port_file.exists() and port_file.read_text())
            driver = Marionette("127.0.0.1", port=int(port))
            driver.start_session()
            driver.timeout.implicit = SECONDS
            driver.set_window_rect(width=500, height=900)
            yield Tab(driver)
            driver.delete_session()
        finally:
            process.kill()


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector):
        self.find("body[data-live=yes]:not(.tapped)")
        element = self.find(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", [element])
        element.click()

    def see(self, selector, words):
        script = (
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join()"
        )
        until(lambda: words in self.driver.execute_script(script, [selector]))


def test_a_roll_a_suggestion_and_a_defence(fight, server, firefox):
    fight.play("rule realdice=on\nadj ines sticky: limping")
    firefox.driver.navigate(server.base + server.link("Ines"))
    firefox.tap("[name=verb][value=fight]")
    firefox.tap("[type=radio][name=targets][value='Repo 1']")
    firefox.tap("#act [name=push][value=quick]")
    firefox.see("#act caption", "2 action + 1 push + 1 hurt")
    firefox.find("#act [name=dice]").send_keys("63/5/6")
    firefox.tap("nav [href=me]")
    firefox.find("body.me")
    firefox.driver.go_back()  # the draft must still be there
    firefox.tap("#act .main")

    firefox.see(".result", "Result 5")
    firefox.find("#decision [name=text]").send_keys("winded")
    firefox.tap("#decision [name=severity][value=sticky]")
    firefox.tap("#decision .main")
    firefox.see(".waits", "sticky: winded")
    fight.play("apply")
    assert fight.adjectives("Repo 1") == [("winded", "sticky")]

    firefox.driver.navigate(server.base + server.link("Bao") + "me")
    fight.play("act repo2 fight bao dice=421")  # against his Fight 3
    firefox.see("#call", "Your defence")
    firefox.tap("#call a")
    firefox.tap("#decision [name=push][value=tough]")
    firefox.tap("#decision .main")
    firefox.see(".deed", "Repo 2 fights Bao: it is stopped.")
    assert (fight.state["action"], fight.dice("Bao")) == (None, (2, 1))
