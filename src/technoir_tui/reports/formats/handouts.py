"""The PCs' sheets as a web page to print, which runs no script and fetches nothing."""

from technoir_tui.reports.formats.templating import templates_of
from technoir_tui.reports.table.portraits import portrait
from technoir_tui.rules.goods import favors
from technoir_tui.rules.model.world import World
from technoir_tui.rules.seat import sight


def as_html(world: World) -> str:
    """They are made to be handed out, so they hold only what a seat may see."""
    seen = World(sight.from_the_seats(world), world.shelf)
    campaign = seen.campaign
    offers = {who.name: favors.offered_in_words(seen, who) for who in campaign.characters.values()}
    template = templates_of(__package__).get_template("handouts.html")
    return template.render(
        campaign=campaign.name,
        crew=[portrait(campaign, pc) for pc in campaign.pcs],
        offers=offers,
        settings=campaign.settings,
    )
