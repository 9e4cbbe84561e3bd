"""Every key in the program, for the manual and for checking the config file."""

import re
from itertools import chain

from technoir_tui.ui.gm.company import Company
from technoir_tui.ui.gm.dossier_sheet import DossierSheet
from technoir_tui.ui.gm.invitation import InvitationPage
from technoir_tui.ui.gm.navigation import Anywhere, InAnyTab, WhileWaiting
from technoir_tui.ui.gm.prompting.prompt import GmPrompt
from technoir_tui.ui.gm.starting.lobby import Lobby
from technoir_tui.ui.gm.tabs import TABS
from technoir_tui.ui.gm.tabs.city.editor import CityEditor
from technoir_tui.ui.gm.tabs.tab import Tab
from technoir_tui.ui.players.browser import Browser
from technoir_tui.ui.players.seat_keys import AnywhereInASeat, OnASeatsPage
from technoir_tui.ui.players.watch import Watch
from technoir_tui.ui.shared.chooser import Chooser
from technoir_tui.ui.shared.forms.form import Form
from technoir_tui.ui.shared.prompt_page import Closing
from technoir_tui.ui.toolkit import keys
from technoir_tui.ui.toolkit.dialog import Search
from technoir_tui.ui.toolkit.keys import Key
from technoir_tui.ui.toolkit.panel import Panel

# These ids say what their keys do, so the manual gives them no row. The players' arrows do more.
PLAIN_ID = re.compile(
    r"go\..*|(?!watch)\w+\.((page_|move_)?(up|down|left|right)|previous|first|last|quit)"
)


def all_keys() -> dict[str, list[Key]]:
    places: dict[str, tuple[type, ...]] = {
        "Anywhere": (Anywhere, Company, Panel, Closing),
        "In the prompt": (GmPrompt,),
        "In every tab": (WhileWaiting, InAnyTab, Tab),
        **{tab.title: (tab.load(),) for tab in TABS.values()},
        "Forms and lists": (Form, Chooser, Search),
        "The city's editor": (CityEditor,),
        "A dossier": (DossierSheet,),
        "The players' screen": (Browser, Watch),
        "A seat in a terminal": (AnywhereInASeat, OnASeatsPage),
        "Invitations": (InvitationPage,),
        "The list of campaigns": (Lobby,),
    }
    found: dict[Key, str] = {}
    for place, owners in places.items():
        for each in chain.from_iterable(map(keys.keys_of, owners)):
            found.setdefault(each, place)
    return {place: [each for each in found if found[each] == place] for place in places}


def reference() -> str:
    """The tables of docs/keys.md."""
    return "\n\n".join(_section(place, found) for place, found in all_keys().items())


def _section(place: str, found: list[Key]) -> str:
    plain = [each for each in found if PLAIN_ID.fullmatch(each.id)]
    rows = [
        f"| {_names(each)} | {each.does} | `{each.id}` |" for each in found if each not in plain
    ]
    table = "\n".join(["| Key | Does | Id |", "|---|---|---|", *rows])
    also = ", ".join(f"{_names(each)} (`{each.id}`)" for each in plain)
    return f"### {place}\n\n{table}" + (f"\n\nAs their ids say: {also}." if also else "")


def _names(key: Key) -> str:
    return " ".join(f"`{keys.shown(name)}`" for name in key.keys)
