"""A page fills the screen and takes every key; the host is all that it knows of the app."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from technoir_tui.ui.toolkit.config import Config
from technoir_tui.ui.toolkit.layout import Rows


class Host(Protocol):
    config: Config

    def turn_to(self, page: "Page") -> None: ...

    def soon(self, work: Callable[[], object]) -> None:
        """Run after the keys that are waiting, then redraw. Any thread may ask."""

    def suspend(self) -> AbstractContextManager[None]: ...

    def leave(self) -> None: ...


class Page:
    def __init__(self, host: Host) -> None:
        self.host = host

    def frame(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """`key` is a character, or a name such as `enter` or `ctrl+z`."""

    def paste(self, text: str) -> None:
        pass

    def warm_up(self) -> None:
        """Called once the first frame is up, to load what the first lines will need."""

    def signature(self) -> object:
        """Polled from another thread; when it changes, `follow` is called."""
        return None

    def follow(self) -> None:
        pass

    def complain(self, message: str) -> None:
        pass
