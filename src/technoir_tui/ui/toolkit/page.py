"""A page fills the screen and takes every key; the host is all that it knows of the app."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from technoir_tui.errors import TechnoirError
from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.layout import Rows
from technoir_tui.ui.toolkit.marks import Action

# macOS's Option and an arrow send the very bytes of Escape and then a key.
_BY_WORDS = {
    "escape+b": "alt+left",
    "escape+f": "alt+right",
    "escape+left": "alt+left",
    "escape+right": "alt+right",
}


class Host(Protocol):
    config: Config

    def turn_to(self, page: "Page") -> None: ...

    def soon(self, work: Callable[[], object]) -> None:
        """Run after the keys that are waiting, then redraw. Any thread may ask."""

    def when_idle(self, work: Callable[[], object]) -> None:
        """Run on a thread once the keys have paused, unless other work is asked for first."""

    def suspend(self) -> AbstractContextManager[None]: ...

    def bell(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def leave(self) -> None: ...


class Page:
    def __init__(self, host: Host) -> None:
        self.host = host

    def frame(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    @property
    def is_typing(self) -> bool:
        """Whether the keys go to a text that has been begun."""
        return False

    def keys_meant_by(self, key: str) -> list[str]:
        if key not in _BY_WORDS:
            return [key]
        return [_BY_WORDS[key]] if self.is_typing else key.split("+")

    def press(self, key: str) -> None:
        """`key` is a character, or a name such as `enter` or `ctrl+z`."""

    def paste(self, text: str) -> None:
        pass

    def click(self, actions: Sequence[Action]) -> None:
        """`actions` are those that `marks.clickable` put on the cell."""
        for action in actions:
            action()

    def scroll(self, step: int) -> None:
        """One notch of the wheel: -1 is up, and 1 is down."""

    def warm_up(self) -> None:
        """Called once the first frame is up, to load what the first lines will need."""

    def signature(self) -> object:
        """Polled from another thread; when it changes, `follow` is called."""
        return None

    def follow(self) -> None:
        pass

    def complain(self, error: TechnoirError) -> None:
        """Whatever a key, a click or a paste raised."""
