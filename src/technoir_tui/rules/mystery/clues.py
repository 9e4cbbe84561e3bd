"""What the players heard from a lead, written down after the talking."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.mystery import LeadTold, LeadWaived
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.plot_map import Link, Node
from technoir_tui.rules.model.prep import Lead
from technoir_tui.rules.model.world import World


def untold(campaign: Campaign) -> list[Lead]:
    """The leads whose words are still owed, the oldest first."""
    chart, merged = campaign.map, campaign.merged
    return [each for each in chart.untold if merged.get(each.node, each.node) in chart.nodes]


def parts(world: World, lead: Lead) -> tuple[Link | None, list[Node]]:
    """What telling it reveals: its link, and the nodes, of which the lead's own comes last."""
    chart = world.campaign.map
    if not (node := chart.nodes.get(world.same(lead.node))):
        return None, []
    link = chart.links.get(lead.link)
    return link, [chart.nodes[link.other(node.id)], node] if link else [node]


def waive(play: Play, lead: Lead) -> None:
    if not _settle(play.campaign, lead):
        raise MalformedError("That lead is not owed. To take back what it showed: hide link N")
    play.record(LeadWaived())


def _settle(campaign: Campaign, lead: Lead) -> bool:
    """Whether it was owed."""
    if lead not in campaign.map.untold:
        return False
    campaign.map.untold.remove(lead)
    return True


def tell(
    play: Play, lead: Lead, words: str, their_words: str, mentions: list[str], *, had_words: bool
) -> None:
    link, nodes = parts(play, lead)
    again = not _settle(play.campaign, lead) and had_words
    people = play.campaign.characters
    pc, source = people.get(lead.pc), people.get(play.same(lead.connection))
    subjects = tuple(each for each in nodes if not source or each.id != source.id)
    told = LeadTold(pc, source, subjects, words, again, their_words, mentions=tuple(mentions))
    told.link, told.nodes = link.id if link else "", tuple(each.id for each in nodes)
    told.is_a_clue = not lead.connection
    play.record(told)
