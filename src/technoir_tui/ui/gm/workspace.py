"""All that a tab, a list or a key may ask of the GM's page. None of them writes to it."""

from typing import Protocol

from technoir_tui.errors import TechnoirError
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.table import Table
from technoir_tui.ui.shared.background import Background
from technoir_tui.ui.shared.forms.owner import FormOwner
from technoir_tui.ui.toolkit.dialog import Dialog
from technoir_tui.ui.toolkit.page import Host
from technoir_tui.ui.toolkit.panel import Panel


class Workspace(FormOwner, Protocol):
    @property
    def host(self) -> Host: ...

    @property
    def table(self) -> Table: ...

    @property
    def campaign(self) -> Campaign: ...

    @property
    def panel(self) -> Panel | None: ...

    @property
    def background(self) -> Background: ...

    @property
    def dialog(self) -> Dialog | None: ...

    def show(self, panel: Panel | None) -> None:
        """Lay an answer over the tab, or take it away."""

    def open(self, dialog: Dialog | None) -> None: ...

    def complain(self, error: TechnoirError) -> None: ...

    def go_to(self, tab: str) -> None:
        """By its name in `TABS`."""

    def label_of(self, key: str) -> str:
        """How a form names a character or a node, among any namesakes."""

    def redraw(self) -> None:
        """For a change that no key or click made."""
