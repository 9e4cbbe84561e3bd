"""`reveal` and `hide`: the GM's own word on which people, nodes and links the players know."""

from technoir_tui.rules.conflict import contention
from technoir_tui.rules.model.campaign import Link
from technoir_tui.rules.model.character import Shown
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.world import Thing, World, thing_of
from technoir_tui.rules.mystery import plot
from technoir_tui.rules.people import roster, whereabouts


def show(play: Play, things: list[Thing], shown: Shown, *, quietly: bool = False) -> None:
    for thing in (each for named in things for each in _meant_by(play, named)):
        who = play.campaign.characters.get(thing.id)
        was_known = who and who.known
        roster.show(play, thing, shown, quietly=quietly)
        if who and who.known != was_known:
            contention.recount(play, who)


def _meant_by(world: World, thing: Thing) -> list[Thing]:
    """A threat that is not on the map stands for its members in play."""
    if thing.kind != "threat" or thing.id in world.campaign.map.nodes:
        return [thing]
    return [thing_of(who) for who in whereabouts.members_of(world, thing.id)] or [thing]


def reveal_link(play: Play, link: Link, *, with_ends: bool) -> None:
    if with_ends:
        ends = (play.campaign.map.nodes[key] for key in (link.start, link.end))
        show(play, [thing_of(node) for node in ends if node.shown != "known"], "known")
    plot.show_link(play, link, revealed=True)
