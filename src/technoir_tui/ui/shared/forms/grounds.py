"""What a filled-in form refers to, so that only a change to that refuses it."""

from dataclasses import dataclass

from pydantic import BaseModel

from technoir_tui.commands import waiting
from technoir_tui.commands.language import assistance
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.registry import Command, Values
from technoir_tui.rules.model.character import Character

# These change whenever someone is merely named.
_BOOKKEEPING = {"last_scene", "last_session"}


@dataclass(frozen=True)
class Grounds:
    """A form as it stood on one desk. It is compared only when the campaign has changed."""

    desk: Desk
    command: Command
    source: str
    values: Values
    rolls_ahead: bool  # it shows what its dice will do to the map

    def still_hold_in(self, later: "Grounds") -> bool:
        return self._substance() == later._substance()

    def _substance(self) -> list[object]:
        campaign = self.desk.campaign
        found: list[object] = [self.source, _plain(list(self.values.values()))]
        if self.command.name not in waiting.SETTLING:  # whose facts follow a defence's dice
            found.append(assistance.facts(self.desk, self.command, self.values))
        if self.command.name in waiting.ANSWERS or waiting.moves_on(self.desk, self.source):
            found.append(waiting.identity(campaign))
        if self.rolls_ahead:
            found.append(campaign.map)
        return found


def _plain(value: object) -> object:
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, Character):
        return value.id, value.model_dump(exclude=_BOOKKEEPING)
    return value.model_dump() if isinstance(value, BaseModel) else value
