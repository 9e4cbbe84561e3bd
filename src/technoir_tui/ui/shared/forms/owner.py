"""All that a form asks of the page that opened it."""

from collections.abc import Callable
from typing import Protocol

from technoir_tui.commands.language.desk import Desk
from technoir_tui.ui.toolkit.dialog import DialogOwner

Preset = dict[str, str | list[str]]  # what some fields start with, by their parameters' keys


class FormOwner(DialogOwner, Protocol):
    @property
    def desk(self) -> Desk:
        """To look names up on. It runs no command, and lasts until the campaign changes."""

    @property
    def state_hash(self) -> str: ...

    def disclosures(self) -> list[str]:
        """What the players would learn from the line in hand, beyond its words."""

    def follow(self) -> None:
        """Take in what has been done elsewhere."""

    def rehearse(self, source: str) -> Desk:
        """Run a line on a copy, and save nothing."""

    def run(
        self, source: str, *, expect: str | None = None, then: Callable[[], object] | None = None
    ) -> bool:
        """`expect` is the state that the line was made for. `then` follows once it has run."""

    def open_form(self, name: str, /, **preset: str | list[str]) -> None: ...

    def notify(self, message: str) -> None: ...

    def remember(self, line: str) -> None: ...

    def type_in(self, line: str, *, on_loan: bool = False) -> None: ...
