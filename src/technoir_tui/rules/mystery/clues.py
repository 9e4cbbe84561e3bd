"""What the players heard from a lead, written down after the talking."""

from dataclasses import replace

from technoir_tui.errors import MalformedError
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign, Link, Node
from technoir_tui.rules.model.events import Facts
from technoir_tui.rules.model.play import Play, names_of
from technoir_tui.rules.model.prep import Lead
from technoir_tui.rules.model.world import World, thing_of
from technoir_tui.rules.mystery import notes, revealing
from technoir_tui.text import listed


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
    play.note("The lead goes untold.", kind="plot")


def _settle(campaign: Campaign, lead: Lead) -> bool:
    """Whether it was owed."""
    if lead not in campaign.map.untold:
        return False
    campaign.map.untold.remove(lead)
    return True


def tell(play: Play, lead: Lead, words: str, mentions: list[str]) -> None:
    link, nodes = parts(play, lead)
    again = not _settle(play.campaign, lead)
    things = [thing_of(each) for each in nodes]
    revealing.show(play, things, "known", quietly=True)
    if link:
        link.revealed, link.told = True, words
    people = play.campaign.characters
    pc, source = people.get(lead.pc), people.get(play.same(lead.connection))
    subjects = [each for each in nodes if not source or each.id != source.id]
    ours = Facts(
        who=pc.name if pc else "",
        pc=True,
        whom=(source.name,) if source else (),
        about=subjects[0].name if len(subjects) > 1 else "",
        what=subjects[-1].name if subjects else "",
        words=words,
        again=again,
    )
    theirs = ours if source and source.known else replace(ours, whom=())
    play.report(
        _sentence(ours),
        _sentence(theirs),
        *filter(None, [pc, source, *subjects]),
        kind="plot",
        topic="told",
        facts=ours,
        public_facts=theirs,
    )
    notes.tie(play, mentions)


def _sentence(facts: Facts) -> str:
    hearer = facts.who or "the crew"
    opening = f"{facts.whom[0]} tells {hearer}" if facts.whom else f"Word reaches {hearer}"
    subjects = listed(filter(None, (facts.about, facts.what)))
    return f"{opening} about {subjects}: {facts.words}" if subjects else f"{opening}: {facts.words}"


def would_reveal(world: World, lead: Lead) -> list[str]:
    link, nodes = parts(world, lead)
    names = list(names_of(each for each in nodes if each.shown != "known"))
    if link and not secrecy.is_public_link(world.campaign.map, link):
        names.append(f"link {link.number}")
    return names
