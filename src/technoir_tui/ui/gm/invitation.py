"""`invite`: a page with one link and its QR code, and nothing else, to turn to a player."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path
from urllib.parse import urlsplit

from rich.text import Text

from technoir_tui.commands.invitations import Invitation
from technoir_tui.storage.seats import beacons
from technoir_tui.ui.toolkit import keys, qr
from technoir_tui.ui.toolkit.keys import DOWN, LEFT, RIGHT, UP, key
from technoir_tui.ui.toolkit.layout import Rows, Window, fit, pad, selectable, ticked, wrap
from technoir_tui.ui.toolkit.marks import clickable
from technoir_tui.ui.toolkit.page import Host, Page

LEAST_LIST = 24  # columns, beside the code
NO_SERVER = (
    "No server runs. Quit and add `--serve`, or run `technoir serve` in another terminal. "
    "The code then shows here."
)
STARTING = "The server is starting. The code shows here in a moment."
STOPPED = "The server has stopped. `technoir serve` starts it again. The cause: {}"
OTHERS = "If a phone cannot open it, `→` tries another address of this machine."
ONLY_HERE = "Only this machine can open it. For phones, serve with `--host 0.0.0.0`."
NO_ROOM = "The QR code needs a larger window."


class InvitationPage(Page):
    def __init__(
        self,
        host: Host,
        folder: Path,
        invitations: list[Invitation],
        first: str | None,
        back: Callable[[], object],
        *,
        starting: bool = False,
    ) -> None:
        super().__init__(host)
        self._folder, self._invitations, self._back = folder, invitations, back
        self._at = next((n for n, each in enumerate(invitations) if each.seat == first), 0)
        self._present = beacons.read(folder)
        self._address = 0  # which of the server's addresses the links start with
        self._window = Window()
        self._no_server = STARTING if starting else NO_SERVER

    def signature(self) -> object:
        return beacons.read(self._folder)

    def follow(self) -> None:
        self._present = beacons.read(self._folder)

    def press(self, key: str) -> None:
        keys.dispatch([self], self.host.config, key)

    def frame(self, width: int, height: int) -> Rows:
        bases = (self._present.base, *self._present.others)
        base = bases[self._address % len(bases)]
        link = base + self._invitations[self._at].path
        # Folded at the edge with no margin, so that it can be copied.
        foot = [Text(link[at : at + width], "strong") for at in range(0, len(link), max(width, 1))]
        room = height - len(foot)
        code = qr.code(link, width - LEAST_LIST, room, ascii=self.host.config.ascii) if base else []
        left = code[0].cell_len if code else 0
        side = self._side(width - left, room, self._advice(has_code=bool(code)))
        pairs = zip_longest(code, side, fillvalue=Text())
        return [*(Text.assemble(fit(one, left), other) for one, other in pairs), *foot]

    def _advice(self, *, has_code: bool) -> str:
        if not self._present.base:
            return (
                STOPPED.format(self._present.failure) if self._present.failure else self._no_server
            )
        if not has_code:
            return NO_ROOM
        with suppress(ValueError):
            if urlsplit(self._present.base).hostname in ("127.0.0.1", "localhost", "::1"):
                return ONLY_HERE
        if self._invitations[self._at].seat:
            return "Whoever has this link plays that PC. Show it to their player alone."
        return "This link only shows the table, as on a TV."

    def _side(self, width: int, height: int, advice: str) -> Rows:
        below = [
            Text(),
            *wrap(ticked(advice), width - 1, "  "),
            *(wrap(ticked(OTHERS), width - 1, "  ") if self.has_other_addresses() else []),
            Text(),
            Text(" ").append(keys.footer([self], self.host.config, width - 1, self.press)),
        ]
        guests = [self._guest(index, width) for index in range(len(self._invitations))]
        shown = self._window.show(guests, min(len(guests), height - len(below) - 3), self._at)
        return pad([Text(), Text("  Invite", "heading"), Text(), *shown, *below], height)

    def _guest(self, index: int, width: int) -> Text:
        guest, present = self._invitations[index], self._present
        row = Text(" ").append(selectable(guest.name, index == self._at, True))
        if guest.seat in present.seats or (present.tv and not guest.seat):
            row.append("  connected", "good")
        return clickable(fit(row, width), partial(self._go, index))

    def _go(self, index: int) -> None:
        self._at = index % len(self._invitations)

    @key("invite.next", *DOWN, "tab", " ", label="next")
    def next(self) -> None:
        """Show the next link."""
        self._go(self._at + 1)

    @key("invite.previous", *UP, "shift+tab")
    def previous(self) -> None:
        """Show the link before."""
        self._go(self._at - 1)

    def has_other_addresses(self) -> bool:
        return bool(self._present.others)

    @key("invite.address", *RIGHT, *LEFT, label="address", when=has_other_addresses)
    def next_address(self) -> None:
        """Start the links with another address of this machine."""
        self._address += 1

    @key("invite.close", "escape", "enter", "q", "ctrl+c", "ctrl+g", label="back")
    def close(self) -> None:
        """Go back to the game."""
        self._back()

    @key("invite.quit", "ctrl+q")
    def quit(self) -> None:
        """Quit."""
        self.host.leave()
