"""Who someone is, and whether the players know of them."""

from dataclasses import replace

from technoir_tui.commands.language import arguments
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import (
    ArgumentType,
    Values,
    arg,
    command,
    flag,
)
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.knowledge import meeting
from technoir_tui.rules.knowledge.offstage import unveil
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.people import roster
from technoir_tui.rules.story import merging
from technoir_tui.text import listed

NAMED = arguments.things("character or node")
AT_THE_TABLE = arguments.things("character or node", arguments.at_the_table)


@command(
    "rename",
    arg("who", AT_THE_TABLE),
    arg("new", arguments.SHOWN_NAME, "New name"),
    example="rename repo1 Dutch",
)
def rename(desk: Desk, who: Thing, new: str) -> None:
    """Rename a character or a node. The players keep the old name of one who is not present."""
    roster.rename(desk, who, new)


def _groups(desk: Desk, _: Values) -> list[Choice]:
    groups = dict.fromkeys(who.group for who in desk.campaign.characters.values() if who.group)
    return [Choice(group, group) for group in groups]


@command(
    "rename group",
    arg("group", ArgumentType("group", _groups)),
    arg("new", arguments.SHOWN_NAME, "New name"),
    example="rename group repo Bailiff",
)
def rename_group(desk: Desk, group: str, new: str) -> None:
    """Rename a group, and its numbered members with it."""
    roster.rename_group(desk, group, new)


def _to_reveal(desk: Desk, values: Values) -> list[Choice]:
    """With those who were removed off stage, whom the players still know."""
    gone = [
        Choice(each.name, Thing(key, each.name, "connection"), "removed", reach=Reach.FARTHER)
        for key, each in desk.campaign.remembered.items()
        if not desk.thing(key)
    ]
    return NAMED.choices_for(desk, values) + gone


@command(
    "reveal",
    arg("what", replace(NAMED, choices=_to_reveal), many=True),
    flag("offstage", "What they did off stage", rare=True),
    example="reveal tidewall",
)
def reveal(desk: Desk, what: list[Thing], offstage: bool | None) -> None:
    """Let the players see a node, or bring an NPC before them. With `offstage`, tell them all that
    was done to an NPC behind their backs, and their true name."""
    if offstage:
        unveil(desk, what)
    else:
        meeting.reveal(desk, roster.to_show(desk, what))
    if not desk.facts:
        desk.reply.append(Reply(f"The players already know {listed(e.name for e in what)}."))


@command("hide", arg("what", NAMED, many=True), example="hide repo2")
def hide(desk: Desk, what: list[Thing]) -> None:
    """Keep a node or an NPC from the players, even in a fight."""
    meeting.hide(desk, roster.to_show(desk, what))


@command(
    "merge",
    arg("who", AT_THE_TABLE),
    arg("other", NAMED, "Proves to be"),
    example="merge repo1 okoro",
)
def merge(desk: Desk, who: Thing, other: Thing) -> None:
    """Two entries prove to be one person, who goes on under the second name with all that both
    had."""
    merging.merge(desk, who, other)
