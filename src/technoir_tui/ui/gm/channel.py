"""The GM's side of a chat channel: the thread that posts, its lamp, and the form that links it."""

import atexit
import sys
import threading
from contextlib import closing, suppress
from functools import partial

from rich.text import Text

from technoir_tui.channel import poster
from technoir_tui.channel.poster import Poster, Status
from technoir_tui.channel.webhook import ChannelError, address_in
from technoir_tui.errors import TechnoirError
from technoir_tui.storage.bugs import report_bug
from technoir_tui.text import counted
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.toolkit.dialog import TextDialog
from technoir_tui.ui.toolkit.editor import Editor
from technoir_tui.ui.toolkit.layout import Rows, cut, rule, wrap
from technoir_tui.ui.toolkit.marks import CARET

LAST_SECONDS = 3.0  # that quitting waits for the last lines to go out

_HOW = (
    "In Discord, open the channel's settings, then Integrations, Webhooks, New Webhook and Copy "
    "Webhook URL. Paste that here. It is a secret, and is never shown or logged.",
    "From then on the channel gets what the players' log does, five seconds after you type it. "
    "Nothing earlier is posted.",
)


class Channel:
    """The thread opens the campaign for itself, and shares nothing with the page but `status`."""

    def __init__(self, game: Workspace) -> None:
        self._game = game
        self._poster = Poster(game.table.path)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._post, daemon=True)
        self.status = Status()
        self._thread.start()
        atexit.register(self.close)

    def _post(self) -> None:
        bug = ""
        while not self._stop.is_set():
            try:
                self._poster.keep_in_step(self._stop, lambda: self._tell(self._poster.status))
            except Exception as error:
                bug = bug or report_bug(error, "posting to a channel")
                self._tell(Status(trouble=bug))
                self._stop.wait(poster.LONGEST_RETRY)
        with closing(self._poster), suppress(Exception):  # `close` says what is left
            self._poster.send_all(LAST_SECONDS)

    def _tell(self, status: Status) -> None:
        self._game.host.soon(partial(self._show, status))

    def _show(self, status: Status) -> None:
        before, self.status = self.status, status
        if status.dead and not before.dead:
            self._game.complain(ChannelError(status.trouble))
        elif status.trouble and not before.trouble:
            self._game.notify(f"{status.trouble} Play on: the channel will catch up.")
        self._game.redraw()

    def lamp(self) -> Text:
        """For the top line."""
        status = self.status
        if not status.linked:
            return Text()
        if status.dead:
            state = ("stopped", "error")
        elif status.waiting:
            state = (f"{status.waiting} waiting", "warning" if status.trouble else "")
        elif status.trouble:
            state = ("behind", "warning")
        else:
            state = ("on", "good") if status.on else ("off", "quiet")
        return Text.assemble(("  chat: ", "quiet"), state)

    def close(self) -> None:
        """No undo can come now, and the night's last lines should not wait for the next night."""
        atexit.unregister(self.close)
        self._stop.set()
        self._thread.join(LAST_SECONDS)
        status = self._poster.status
        if status.waiting and not status.dead:
            left = counted(status.waiting, "line")
            advice = "Open the campaign again, or run: technoir discord CAMPAIGN --once"
            print(f"The channel has yet to get {left}. {advice}", file=sys.stderr)


class LinkForm(TextDialog):
    """It writes no line, so the address reaches neither the log nor the prompt's history."""

    def __init__(self, game: Workspace, pasted: str = "") -> None:
        super().__init__(game, Editor(pasted))
        self._game = game

    def render(self, width: int, height: int) -> Rows:
        rows = [row for each in _HOW for row in (*wrap(each, width - 2, " "), Text())]
        return cut([rule(width, "Link a Discord channel"), *rows], height, width)

    def line(self, width: int) -> Text:
        dots = "*" * min(len(self.editor.text), max(width - 14, 1))
        return Text.assemble((" Address ", "accent"), dots, (" ", CARET))

    def hint(self) -> str:
        return "Enter checks it with Discord, and posts nothing."

    def press(self, key: str) -> None:
        if key == "enter":
            self._link()
        else:
            super().press(key)

    def _link(self) -> None:
        pasted, game = self.editor.text, self._game
        if game.background.busy:
            raise TechnoirError("A long piece of work is under way. Try again when it is done.")
        self.editor.set("")  # what cannot be seen cannot be mended
        address = address_in(pasted)
        self.finish()
        game.background.start(
            "linking",
            lambda _: poster.link(game.table.path, address),
            lambda name: game.notify(f"Linked to {name}. `post off` stops the posting."),
        )
