"""The GM's side of the seats: who is connected, whom the table waits for, and players' rolls."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from rich.text import Text

from technoir_tui.commands import waiting
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.parser import Line
from technoir_tui.rules import actions, outcomes, sight, suspense
from technoir_tui.rules.campaign import Campaign, Outcome
from technoir_tui.rules.roster import names
from technoir_tui.storage.campaign import presence, queries
from technoir_tui.storage.campaign.presence import Presence
from technoir_tui.storage.campaign.queries import Query
from technoir_tui.text import listed
from technoir_tui.ui.gm.workspace import Workspace
from technoir_tui.ui.toolkit import keys
from technoir_tui.ui.toolkit.dialog import Question
from technoir_tui.ui.toolkit.keys import key
from technoir_tui.ui.toolkit.layout import ticked
from technoir_tui.ui.toolkit.marks import Action

LOOK_BACK = 200  # entries, for the number of a player's roll


def deciding(desk: Desk, present: Presence) -> list[str]:
    """The connected players who can still stop the waiting action, and have not answered."""
    if not (present.seats and (known := suspense.for_players(desk))):
        return []
    return [
        pc.name for pc in desk.campaign.pcs if pc.id in present.seats and pc.name in known.deciding
    ]


def _suggested(campaign: Campaign) -> str:
    """The player's words, unless the GM has typed some of their own."""
    action = campaign.action
    if not (action and action.suggestion and action.suggestion.text):
        return ""
    outcome = outcomes.with_intent(action, Outcome())
    return outcomes.in_words(outcome) if outcome.text == action.suggestion.text else ""


class Company:
    def __init__(self, game: Workspace, has_dialog: Callable[[], bool]) -> None:
        self._game, self._has_dialog = game, has_dialog
        self.present = Presence()

    def read(self) -> Presence:
        """Any thread may ask."""
        return presence.read(self._game.table.path)

    def follow(self) -> None:
        before, self.present = self.present, self.read()
        if self.present.base and not before.base:
            self._game.notify(f"Serving at {self.present.base}. `invite` shows the links.")

    def connected(self, width: int) -> Text:
        """For the top line. Names are cut short before any is left out."""
        pcs = self._game.campaign.pcs
        people = [pc.name for pc in pcs if pc.id in self.present.seats]
        if self.present.tv:
            people.append("TV")
        if not people:
            return Text("  on: nobody" if self.present.base else "", "quiet")
        first = [name.split()[0] for name in people]
        ways = (", ".join(first), " ".join(name[:3] for name in first), f"{len(people)} seats")
        said = next((each for each in ways if Text(each).cell_len <= width // 4), ways[-1])
        return Text.assemble(("  on: ", "quiet"), (said, "good"))

    def offer(self) -> str:
        """The `apply` line for the prompt, held back while a player decides on their defence."""
        if deciding(self._game.desk, self.present):
            return ""
        return waiting.apply_line(self._game.campaign)

    def news(self) -> Text:
        """What the players have said of the waiting action, and what they have yet to."""
        campaign = self._game.campaign
        if not (action := campaign.action):
            return Text()
        parts = []
        if undecided := deciding(self._game.desk, self.present):
            parts.append(Text(f"Waiting for {listed(undecided)} to defend or accept", "warning"))
        if accepted := [campaign.characters[e.defender] for e in action.reactions if e.accepted]:
            parts.append(Text(f"Accepted by {names(accepted)}", "good"))
        if words := _suggested(campaign):
            said = Text.assemble("Suggests ", (words, "strong"))
            parts += [said, ticked(f"`{self._accept_key()}` accepts", "quiet")]
        if action.from_seat and (number := self._entry_of_roll()):
            parts.append(ticked(f"`strike {number}` takes it back", "quiet"))
        return Text.assemble((" · ", "quiet")).join(parts)

    def _accept_key(self) -> str:
        return keys.shown(keys.keys_of(Company)[0].pressed_as(self._game.host.config)[0])

    def _entry_of_roll(self) -> int:
        recent = islice(queries.search(self._game.table.log, Query(topics=("action",))), LOOK_BACK)
        rolls = (each.entry for each in recent if each and not each.undone)
        return next((entry.seq for entry in rolls if entry.author), 0)

    def can_accept(self) -> bool:
        return bool(_suggested(self._game.campaign)) and not self._has_dialog()

    @key("game.accept", "ctrl+t", label="accept", when=can_accept, always=True)
    def accept(self) -> None:
        """Apply a player's suggestion as it stands. A line being typed stays."""
        self._game.run(waiting.apply_line(self._game.campaign), expect=self._game.state_hash)

    def question(
        self, line: Line, fill: Callable[[str], object], as_it_is: Action
    ) -> Question | None:
        """A player's roll may have come in while this line was typed."""
        campaign = self._game.campaign
        if not (campaign.action and campaign.action.from_seat):
            return None
        if line.command.name in waiting.SETTLING:
            return self._about_set_aside(line, fill, as_it_is)
        if not waiting.moves_on(self._game.desk, line.source):
            return None
        answers: dict[str, Action] = {
            "Settle that first; ↑ brings this line back": partial(fill, self._apply_to_edit())
        }
        if words := _suggested(campaign):
            answers[f"Accept {words}, and go on"] = partial(self._accept_and_run, line)
        answers["Go on, and leave it without an adjective"] = as_it_is
        return Question(f"{self._actor()}'s success still waits", [], answers)

    def _about_set_aside(
        self, line: Line, fill: Callable[[str], object], as_it_is: Action
    ) -> Question | None:
        """Words meant for a secret action must not land on a player's, in front of them all."""
        campaign = self._game.campaign
        if not campaign.set_aside or line.source == waiting.apply_line(campaign):
            return None
        secret = names(sight.parties(campaign, campaign.set_aside[-1]))
        targets = names(actions.targets_of(campaign))
        return Question(
            f"{self._actor()}'s roll has come in",
            [Text(f"The action between {secret} is set aside until it is settled.")],
            {
                "Settle it first; ↑ brings this line back": partial(fill, self._apply_to_edit()),
                f"This line is for {self._actor()}'s roll against {targets}": as_it_is,
            },
        )

    def _actor(self) -> str:
        campaign = self._game.campaign
        return campaign.characters[actions.waiting_action(campaign).actor].name

    def _apply_to_edit(self) -> str:
        return waiting.apply_line(self._game.campaign) or "apply: "

    def _accept_and_run(self, line: Line) -> None:
        self.accept()
        self._game.run(line.source)
