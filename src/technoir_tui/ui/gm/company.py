"""The GM's side of the seats: who is connected or awaited, and what they suggest or ask for."""

from itertools import islice

from rich.text import Text

from technoir_tui.commands import waiting
from technoir_tui.commands.language.desk import Desk
from technoir_tui.rules.conflict import outcomes
from technoir_tui.rules.model.campaign import Campaign, Outcome
from technoir_tui.rules.mystery import clues
from technoir_tui.rules.people.roster import names
from technoir_tui.rules.seat import requests, suspense
from technoir_tui.storage.log import queries
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.seats import beacons
from technoir_tui.storage.seats.beacons import Presence
from technoir_tui.text import listed
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.toolkit import keys
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import ticked

LOOK_BACK = 200  # entries, for the number of a player's roll
FEW = 2  # players, whose names take little more room than their count


def deciding(desk: Desk, present: Presence) -> list[str]:
    """The connected players who can still stop the waiting action, and have not answered."""
    if not (present.seats and (known := suspense.for_players(desk))):
        return []
    return [
        pc.name for pc in desk.campaign.pcs if pc.id in present.seats and pc.name in known.deciding
    ]


def suggested(campaign: Campaign) -> str:
    """The player's words, unless the GM has typed some of their own."""
    action = campaign.action
    if not (action and action.suggestion and action.suggestion.text):
        return ""
    outcome = outcomes.with_intent(action, Outcome())
    return outcomes.in_words(outcome) if outcome.text == action.suggestion.text else ""


def accept_suggestion(game: Workspace) -> None:
    game.run(waiting.apply_line(game.campaign), expect=game.state_hash)


class Company:
    def __init__(self, game: Workspace) -> None:
        self._game = game
        self.present = Presence()

    def read(self) -> Presence:
        """Any thread may ask."""
        return beacons.read(self._game.table.path)

    def follow(self) -> None:
        before, self.present = self.present, self.read()
        if self.present.base and not before.base:
            self._game.notify(f"Serving at {self.present.base}. `invite` shows the links.")
        elif self.present.failure and not (before.failure or self.present.base):
            self._game.notify(f"The server has stopped: {self.present.failure}")
        elif before.base and not self.present.base:
            self._game.notify("The server has stopped. `technoir serve` starts it again.")

    def connected(self, width: int) -> Text:
        """For the top line. Names are cut short before any is left out."""
        pcs = self._game.campaign.pcs
        people = [pc.name for pc in pcs if pc.id in self.present.seats]
        if len(people) == len(pcs) > FEW:
            said = f"all {len(pcs)}, TV" if self.present.tv else f"all {len(pcs)}"
            return Text.assemble(("  on: ", "quiet"), (said, "good"))
        if self.present.tv:
            people.append("TV")
        if self.present.failure and not self.present.base:
            return Text("  server down: invite", "warning")
        if not people:
            return Text("  on: nobody" if self.present.base else "", "quiet")
        first = [name.split()[0] for name in people]
        ways = (", ".join(first), " ".join(name[:3] for name in first), f"{len(people)} seats")
        said = next((each for each in ways if Text(each).cell_len <= width // 4), ways[-1])
        return Text.assemble(("  on: ", "quiet"), (said, "good"))

    def offer(self) -> str:
        """A line for the prompt. `apply` is held back while a player decides on their defence."""
        if deciding(self._game.desk, self.present):
            return ""
        campaign = self._game.campaign
        if campaign.action or campaign.contention:  # where Enter must never grant a request
            return waiting.apply_line(campaign)
        return "" if self._has_just_rolled_a_lead() else self._requested()

    def _has_just_rolled_a_lead(self) -> bool:
        """Its `told` comes first, since those words would go to whichever lead is the last."""
        if not (requests.waiting(self._game.campaign) and clues.untold(self._game.campaign)):
            return False
        recent = (each.entry for each in islice(self._game.table.log.backward(), LOOK_BACK))
        own = next((entry for entry in recent if not entry.author), None)
        return bool(own and any(each.topic == "lead" for each in own.events))

    def _requested(self) -> str:
        """The line that does what the oldest request asks for."""
        if not (asked := requests.waiting(self._game.campaign)):
            return ""
        from technoir_tui.commands.requests import ready_line

        return ready_line(self._game.desk, asked[0])

    def _request_news(self) -> Text:
        if not (asked := requests.waiting(self._game.campaign)):
            return Text()
        from technoir_tui.wording.events import sentence

        accept = keys.name_of(Company.accept, self._game.host.config)
        ways = f"`{accept}`, `grant` or `decline`" if accept else "`grant` or `decline`"
        more = f" · {len(asked) - 1} more" if asked[1:] else ""
        wish = sentence(requests.for_the_gm(self._game.desk, asked[0]))
        return Text.assemble(ticked(f"{ways}{more}: ", "quiet"), (wish, "warning"))

    def news(self) -> Text:
        """What the players have said of the waiting action, or else what they ask for."""
        campaign = self._game.campaign
        if not (action := campaign.action):
            return self._request_news()
        parts = []
        if undecided := deciding(self._game.desk, self.present):
            parts.append(Text(f"Waiting for {listed(undecided)} to defend or accept", "warning"))
        if accepted := [campaign.characters[e.defender] for e in action.reactions if e.accepted]:
            parts.append(Text(f"Accepted by {names(accepted)}", "good"))
        if words := suggested(campaign):
            said = Text.assemble("Suggests ", (words, "strong"))
            accept = keys.name_of(Company.accept, self._game.host.config) or "apply"
            parts += [said, ticked(f"`{accept}` accepts", "quiet")]
        if action.from_seat and (number := self._entry_of_roll()):
            parts.append(ticked(f"`strike {number}` takes it back", "quiet"))
        return Text.assemble((" · ", "quiet")).join(parts)

    def _entry_of_roll(self) -> int:
        recent = islice(queries.search(self._game.table.log, Query(topics=("action",))), LOOK_BACK)
        rolls = (each.entry for each in recent if each and not each.undone)
        return next((entry.seq for entry in rolls if entry.author), 0)

    def can_accept(self) -> bool:
        campaign = self._game.campaign
        return bool(suggested(campaign) or requests.waiting(campaign)) and not self._game.dialog

    @key("game.accept", "ctrl+t", label="accept", when=can_accept, always=True)
    def accept(self) -> None:
        """Apply a player's suggestion as it stands, or put their request's line in the prompt."""
        if suggested(self._game.campaign):
            accept_suggestion(self._game)
        else:
            self._game.type_in(self._requested())
