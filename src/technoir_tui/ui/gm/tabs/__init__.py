"""The tabs. Each module is imported at its tab's first visit, to start quickly."""

from dataclasses import dataclass
from importlib import import_module

from technoir_tui.ui.gm.tabs.tab import Tab


@dataclass(frozen=True)
class TabName:
    title: str
    module: str
    example: str  # under an empty prompt

    def load(self) -> type[Tab]:
        tab: type[Tab] = import_module(f"{__name__}.{self.module}").TAB
        return tab


_IN_ORDER = (
    TabName(
        "Characters", "characters", "npc Guard x2 fight=2  ·  adj WHO sticky: bruised  ·  . a note"
    ),
    TabName("Contention", "contention", "act WHO VERB TARGET +SOURCE  ·  pass WHO  ·  end scene"),
    TabName("Plot map", "plot", "node event NAME  ·  link A > B: LABEL  ·  lead PC CONNECTION"),
    TabName("Restoration", "restoration", "restore HEALER PATIENT ADJECTIVE"),
    TabName("Log", "log", ". a note of your own  ·  say what the players see too"),
    TabName("City", "city", "seed  ·  lead PC CONNECTION about=NODE  ·  enter THREAT"),
    TabName("Prep", "prep", "plan about=WHAT cast=WHO: TEXT  ·  truth: TEXT  ·  about WHAT"),
)
TABS = {tab.module: tab for tab in _IN_ORDER}
