"""The pages as HTML. Each is made of regions, which are sent again one by one as they change."""

import hashlib
import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment
from jinja2.ext import Extension

from technoir_tui import dice, text
from technoir_tui.reports.formats.templating import templates_of
from technoir_tui.reports.table import glossary, suspense
from technoir_tui.rules.conflict import outcomes
from technoir_tui.rules.goods import gear
from technoir_tui.rules.people import relationships
from technoir_tui.rules.story import creation
from technoir_tui.seats.outlook import Outlook
from technoir_tui.web import archive, limits
from technoir_tui.wording.rolls import does

Regions = dict[str, str]  # HTML, by the id of the element that holds it

TV = "tv"
_FRAME = ("masthead", "call", "tabs", "latest", "whisper")
_DOING = ("requests", "action", "requests-in-a-fight")
# A region is a template in templates/regions; templates/pages says where each stands.
_REGIONS = {
    "table": (*_FRAME, "last-roll", "decision", *_DOING, "order", "say", "undo", "story"),
    "me": (*_FRAME, "sheet", "undo", "whispers", "journal"),
    "case": (*_FRAME, "subject", "undo", "map", "people", "told", "story"),
    "map": (*_FRAME, "picture"),
    "note": (*_FRAME, "note"),
    "log": _FRAME,
    "zero": (*_FRAME, "city", "name", "programs", "connections", "favors", "shop", "crew", "undo"),
    TV: ("masthead", "call", "latest", "stage", "last-roll", "order", "story"),
}
_MEDIA = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class Place(NamedTuple):
    page: str
    about: str = ""  # the person, node or note that it is open at


class Asset(NamedTuple):
    data: bytes
    media_type: str


def open_to(*, seated: bool) -> list[str]:
    return [page for page in _REGIONS if (page != TV) == seated]


def first_for(outlook: Outlook) -> str:
    """The page that a bare link opens."""
    if not outlook.me:
        return TV
    is_needed = outlook.is_fighting or outlook.defence
    if outlook.zero and outlook.me.lacks and not is_needed:
        return "zero"
    if outlook.board or outlook.waiting:
        return "table"
    # Whoever is handed a PC before play begins wants to know who they are.
    return "table" if outlook.session or outlook.scene else "me"


def regions(place: Place, outlook: Outlook, ticket: str) -> Regions:
    facts = {**place._asdict(), "at": outlook, "me": outlook.me, "ticket": ticket}
    return {name: render(f"regions/{name}", **facts) for name in _REGIONS[place.page]}


def paused() -> Regions:
    return {"call": render("regions/paused")}


def digest(shown: Regions) -> str:
    return _digest("\0".join(shown.values()).encode())


def whole(place: Place, outlook: Outlook, ticket: str, **more: object) -> str:
    shown = regions(place, outlook, ticket)
    facts = {**place._asdict(), "at": outlook, "regions": shown, "seen": digest(shown)}
    return render(f"pages/{place.page}", **facts, **more)


def render(template: str, **facts: object) -> str:
    return _templates().get_template(f"{template}.html").render(facts).strip()


@cache
def assets() -> dict[str, Asset]:
    return {
        file.name: Asset(_unindented(file.read_text("utf-8")).encode(), media_type)
        for file in sorted((files(__package__) / "static").iterdir(), key=str)
        if (media_type := _MEDIA.get(file.name.rpartition(".")[2]))
    }


def _unindented(source: str) -> str:
    """A file is indented for its reader, and a phone need not fetch that."""
    return re.sub(r"(?m)^ +", "", source)


class _Unindenting(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _unindented(source)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@cache
def _templates() -> Environment:
    environment = templates_of(
        __package__,
        closed=text.closed,
        counted=text.counted,
        listed=text.listed,
        mark=lambda text: _digest(text.encode()),
        minute=archive.minute_of,
        place=archive.place_of,
        percent=dice.percent,
        does=does,
        cost=outcomes.cost,
        awaited=suspense.awaited,
        deed=suspense.deed,
        prospects=suspense.prospects,
    )
    environment.add_extension(_Unindenting)
    environment.globals |= {
        "limits": limits,
        "meaning": glossary.meaning,
        "VEHICLE_PRICE": gear.VEHICLE_PRICE,
        "INSTALLATION": gear.INSTALLATION,
        "PROGRAMS": creation.PROGRAMS,
        "CONNECTIONS": creation.CONNECTIONS,
        "THE_NINE": relationships.THE_NINE,
        "edition": _digest(b"".join(each.data for each in assets().values())),
    }
    return environment
