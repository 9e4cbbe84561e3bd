"""The maps' drawings in a mended past: as they were if they can be, and else as they would be."""

from technoir_tui.commands.amending.stage import Take
from technoir_tui.commands.language import resolver
from technoir_tui.reports.map import drawings, maps
from technoir_tui.reports.views import PLAYERS, gm_view, players_view
from technoir_tui.rules.knowledge.secrecy import known_map
from technoir_tui.rules.model.plot_map import PlotMap
from technoir_tui.storage.campaign.state import Document, State

_WORDS = ("name", "description", "notes", "label", "told")


def redrawn(take: Take, before: State, after: State, was: Document, became: Document) -> State:
    """`after` with its drawings in step. The entry first turned `was` into `became`."""
    if take.line.command.slow:
        after = after.with_drawing(after.drawing | _tidied(take, after, was, became))
    elif _same_change(before.document, after.document, was, became):
        return after.with_drawing(became.get("drawing", {}))
    return after.with_drawing(drawings.Drawings().updated(after, before, quick=False))


def _same_change(before: Document, after: Document, was: Document, became: Document) -> bool:
    """Whether the maps change shape just as they did, so that they need not be drawn again."""
    if before.get("map") == after.get("map") or before.get("drawing") != was.get("drawing"):
        return False
    return _shape(after) == _shape(became) != _shape(was) == _shape(before)


def _shape(document: Document) -> Document:
    """The map without its words, which have no bearing on where anything is drawn."""
    chart = document.get("map", {})
    return {"story": chart.get("story")} | {
        part: {key: _without_words(each) for key, each in chart.get(part, {}).items()}
        for part in ("nodes", "links")
    }


def _without_words(item: Document) -> Document:
    return {key: value for key, value in item.items() if key not in _WORDS}


def _tidied(take: Take, state: State, was: Document, became: Document) -> Document:
    """The arrangement that the GM got, since nodes move only when asked to.

    The players' map is tidied afresh if it is not the one that they had, as a hole in the old
    arrangement would show where something was struck.
    """
    values = resolver.resolve(take.desk, take.line.command, take.line.typed)
    players, gently = values["players"], bool(values["gently"])
    key = PLAYERS if players else str(state.campaign.map.story)
    old, made = (each.get("drawing", {}).get(key) for each in (was, became))
    then = PlotMap.model_validate(became.get("map", {}))
    same_graph = maps.graph_of(known_map(then)) == maps.graph_of(known_map(state.campaign.map))
    if made and made != old and (same_graph or not players):
        return {key: made}
    side = players_view if players else gm_view
    return drawings.tidied(side(take.desk, state.drawing, take.desk.log), None, gently=gently)
