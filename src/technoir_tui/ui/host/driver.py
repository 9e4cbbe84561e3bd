"""What stock Textual gets wrong over SSH. All use of its private names is here."""

# ruff: noqa: E402

import asyncio
import codecs
import os
import sys
from types import ModuleType

# Textual loads its command palette, and a dozen widgets for it, even where it is switched off.
_NO_PALETTE = ModuleType("textual.command")
_ITS_NAMES = "CommandListItem CommandPalette DiscoveryHit Hit Hits Provider SimpleProvider"
vars(_NO_PALETTE).update(dict.fromkeys(_ITS_NAMES.split(), object))
sys.modules.setdefault(_NO_PALETTE.__name__, _NO_PALETTE)

from rich.text import Text
from textual import constants, events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from technoir_tui.storage.bugs import report_bug
from technoir_tui.ui.host.canvas import CLEAR
from technoir_tui.ui.host.decoder import Decoder, Pasted

ESCAPE_SECONDS = 0.05

# No key of ours needs the protocol, and TERM=linux and GNU screen print its request.
vars(constants)["DISABLE_KITTY_KEY"] = True


def key_names(term: str | None) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = dict.fromkeys(map(chr, range(0x80, 0xA0)), ())
    for sequence, keys in ANSI_SEQUENCES_KEYS.items():
        if isinstance(keys, tuple):
            found[sequence] = tuple(each.value for each in keys)
        else:
            found[sequence] = (keys,) if isinstance(keys, str) else ()
    if term != "linux":
        del found["\x1b\t"]  # its Shift+Tab; anywhere else, Escape and then Tab
    # Typed before the terminal is raw, Enter arrives as a line feed.
    return found | {" ": (" ",), "\n": ("enter",)}


KEYS = key_names(os.environ.get("TERM"))


class Driver(LinuxDriver):
    """Reads keys on the event loop, where Textual's parser would type a paste's codes as keys."""

    _keyboard = Decoder(KEYS)
    _pause: asyncio.TimerHandle | None = None

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # One stray byte, such as an old-style mouse report, must not end the game.
        self._decoder = codecs.getincrementaldecoder(self._file.encoding)(errors="replace")  # type: ignore[union-attr]
        self._loop.add_reader(self.fileno, self._read)

    def stop_application_mode(self) -> None:
        self.write(CLEAR)  # GNU screen and the Linux console have no alternate screen to leave
        super().stop_application_mode()

    def disable_input(self) -> None:
        self._loop.remove_reader(self.fileno)
        super().disable_input()

    def run_input_thread(self) -> None:
        pass

    # Nothing here uses the answers, and some terminals print the questions.

    def _request_terminal_sync_mode_support(self) -> None:
        pass

    def _query_in_band_window_resize(self) -> None:
        pass

    def _read(self) -> None:
        try:
            data = os.read(self.fileno, 65536)
        except OSError:
            data = b""
        if data:
            self._post(self._decoder.decode(data), paused=False)
        else:
            self._loop.remove_reader(self.fileno)  # the terminal is gone

    def _post(self, text: str, *, paused: bool) -> None:
        if self._pause:
            self._pause.cancel()
        for each in self._keyboard.read(text, paused=paused):
            event = events.Paste(each.text) if isinstance(each, Pasted) else events.Key(each, None)
            self._app.post_message(event)
        if self._keyboard.undecided:
            self._pause = self._loop.call_later(ESCAPE_SECONDS, lambda: self._post("", paused=True))


class TerminalApp(App[None], inherit_bindings=False):
    """An app that writes to the terminal itself. Textual would send whole rows, a tick later."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        super().__init__(driver_class=Driver, ansi_color=True)

    def send(self, codes: str) -> None:
        if self._driver:
            self._driver.write(codes)

    def _display(self, *_: object) -> None:
        pass

    def _set_pointer_shape(self, shape: str) -> None:
        """There is no mouse, and the Linux console would print the request."""

    def _fatal_error(self) -> None:
        # Textual would print every local variable, secrets included, on the players' screen too.
        error = self._exception
        assert error
        self.panic(Text(report_bug(error, "running the interface")))
