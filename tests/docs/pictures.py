"""The manual's pictures, taken of the sample campaign by the system's Chromium."""

import io
import random
import shutil
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.theme import Theme

from benchmarks.browser import PHONE, launch
from technoir_tui import Table
from technoir_tui.ui.gm.starting.samples import SAMPLE
from technoir_tui.ui.toolkit.theme import NOIR
from tests.support import ROOT, Game
from tests.ui.screen import Screen
from tests.web.served import Served

FOLDER = ROOT / "docs" / "pictures"
ROW = 17  # pixels, at which the font's box-drawing characters join
COLOURS = [(20, 22, 27), (240, 98, 98), (126, 198, 120), (229, 192, 100)]
COLOURS += [(97, 160, 239), (208, 130, 221), (86, 200, 214), (216, 220, 226)]
TERMINAL = TerminalTheme(COLOURS[0], COLOURS[7], COLOURS)
PAGE = f"""<!doctype html><style>
body {{ margin: 0; width: max-content; display: flex; background: #14161b; padding: 10px }}
pre {{ margin: 0; color: #d8dce2; font: 15px/{ROW}px "DejaVu Sans Mono", monospace }}
aside {{ width: 270px; margin-left: 14px; color: #e5c064; font: 13px/{ROW - 2}px sans-serif }}
aside p {{ margin: 0 0 2px; padding-left: 8px; border-left: 3px solid; align-content: center }}
</style>"""


def as_html(screen):
    console = Console(record=True, file=io.StringIO(), width=screen.size[0], theme=Theme(NOIR))
    for row in screen.rows:
        console.print(row, no_wrap=True, style="white on black")  # so that reverse has colours
    return console.export_html(theme=TERMINAL, inline_styles=True, code_format="<pre>{code}</pre>")


def legend(screen):
    """Each part's name, beside its rows."""
    last = len(screen.lines)
    log = screen.lines.index("─" * screen.size[0])
    parts = {
        "The scene, your dice, and what is owed": 1,
        "The tabs, on F1 to F7": 1,
        "The open tab. Esc moves into it, and : comes back": log - 2,
        "The last lines of the log": last - log - 3,
        "The prompt, and who would see it": 1,
        "The hint: what Enter will do": 1,
        "The footer: keys, or what to type next": 1,
    }
    names = (f'<p style="height: {n * ROW - 2}px">{escape(name)}</p>' for name, n in parts.items())
    return f"<aside>{''.join(names)}</aside>"


def draw():
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = shutil.copytree(ROOT / "campaigns" / SAMPLE, Path(scratch, SAMPLE))
        game = Game(Table.open(folder, rng=random.Random(1)))
        browser = launch(playwright)

        def save(name, html):
            page = browser.new_page(device_scale_factor=1.5)
            page.set_content(PAGE + html)
            page.locator("body").screenshot(path=FOLDER / f"{name}.png")

        save("map", as_html(Screen.of(game).press("<f3><escape>")))
        typing = Screen.of(game).press("act wren shoot repo2 +sly").pause()
        save("screen", as_html(typing) + legend(typing))
        fight = Screen.of(game).type("act noor fight repo2 +quick 63/5/6")
        save("fight", as_html(fight))
        with Served(folder) as server:
            phone = browser.new_page(**PHONE, device_scale_factor=1.5, color_scheme="dark")
            phone.goto(server.base + server.link("Noor"))
            phone.wait_for_selector("body[data-live=yes]")
            phone.screenshot(path=FOLDER / "phone.png")
        browser.close()


if __name__ == "__main__":
    draw()
