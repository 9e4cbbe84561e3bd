"""A page driven by keys, drawn after each one, without the cost of a Textual app."""

import queue
import re
from contextlib import nullcontext

from rich.cells import cell_len

from technoir_tui.errors import TechnoirError
from technoir_tui.ui.gm.game import Game as GamePage
from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.marks import actions_at
from tests.support import Game, script_lines

SIGNS = ("only you", "players see")


def keys_in(script):
    """`<enter>` is a named key, and anything else is typed as it stands."""
    return [name or char for name, char in re.findall(r"<([a-z0-9+]+)>|(.)", script)]


class Screen:
    def __init__(self, page, size=(80, 24), config=None):
        self.config = config or Config()
        self.size = size
        self.left = False
        self.bells = 0
        self.pressed = 0
        self.clipboard = ""
        self._waiting = queue.SimpleQueue()
        self._idle = None
        self.page = page(self)
        self._settle()

    @classmethod
    def of(cls, game, **options):
        """The GM's page, with "Previously" put away."""
        screen = cls.opening(game, **options)
        if screen.page.panel:
            screen._do(screen.page.press, "escape")
        return screen

    @classmethod
    def opening(cls, game, **options):
        return cls(lambda host: GamePage(host, game.table), **options)

    def turn_to(self, page):
        self.page = page

    def soon(self, work):
        self._waiting.put(work)

    def when_idle(self, work):
        self._idle = work

    def pause(self):
        """The keys stop for long enough that the sign catches up."""
        work, self._idle = self._idle, None
        if work:
            work()
        self._settle()
        return self

    def suspend(self):
        return nullcontext()

    def bell(self):
        self.bells += 1

    def copy_to_clipboard(self, text):
        self.clipboard = text

    def leave(self):
        self.left = True

    def _do(self, work, *arguments):
        try:
            work(*arguments)
        except TechnoirError as error:
            self.page.complain(error)
        self.rows = self.page.frame(*self.size)

    def _settle(self):
        self._do(lambda: None)
        while not self._waiting.empty() or self._is_working():
            self._do(self._waiting.get(timeout=60))

    def _is_working(self):
        page = self.page
        return isinstance(page, GamePage) and (page.background.busy or page.mend_preview.busy)

    def press(self, script):
        for key in keys_in(script):
            self.pressed += 1
            self._do(self.page.press, key)
            self._settle()
        return self

    def type(self, line):
        """The line as it stands, and Enter."""
        for key in line:
            self._do(self.page.press, key)
        self.pressed += len(line)
        return self.press("<enter>")

    def to_field(self, label):
        for _ in range(20):
            if f"▸{label}" not in self.text:
                self.press("<down>")
        assert f"▸{label}" in self.text
        return self

    def paste(self, text):
        self._do(self.page.paste, text)
        return self

    def click(self, words, below=0):
        """On the first place that shows these words, from that row down."""
        y = next(y for y, line in enumerate(self.lines) if y >= below and words in line)
        x = cell_len(self.lines[y].partition(words)[0])
        self._do(self.page.click, actions_at(self.rows, x, y))
        self._settle()
        return self

    def wheel(self, step):
        self._do(self.page.scroll, step)
        self._settle()
        return self

    def follow(self):
        self._do(self.page.follow)
        self._settle()
        return self

    @property
    def lines(self):
        return [row.plain.rstrip() for row in self.rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The text without its line breaks and padding."""
        return " ".join(self.text.split())

    @property
    def prompt(self):
        return self.lines[-3].removesuffix(self.sign).rstrip()[3:]

    @property
    def sign(self):
        return next((each for each in SIGNS if self.lines[-3].endswith(each)), "")

    @property
    def hint(self):
        return self.lines[-2].strip()


class Typist(Game):
    """A game whose lines are typed into the prompt."""

    def __init__(self, game):
        super().__init__(game.table)
        self.screen = Screen.opening(game)

    def play(self, script):
        said = []
        for line in script_lines(script):
            assert not self.screen.type(line).page.error, self.screen.page.error
            said += [event.text for event in self.table.log.head().entry.events]
        return "\n".join(said)
