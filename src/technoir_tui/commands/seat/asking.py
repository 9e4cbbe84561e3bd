"""A seat's requests for a lead and for a restoration."""

from typing import Any

from technoir_tui.commands import healing
from technoir_tui.commands.action import push_of, push_param
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import ArgumentType, Values, arg, option, text
from technoir_tui.commands.seat import fighting
from technoir_tui.commands.seat.desk import seated
from technoir_tui.commands.seat.language import command
from technoir_tui.reports.table import rolls
from technoir_tui.rules.conflict import restoration
from technoir_tui.rules.conflict.restoration import Treatment
from technoir_tui.rules.model.character import Character, Ref
from technoir_tui.rules.seat import requests
from technoir_tui.rules.story import creation


def contacts(desk: Desk, _: Values) -> list[Choice]:
    """Other people are found too, so that the rules can say why they won't do."""
    own = creation.contacts(desk.campaign, seated(desk))
    others = (who for who in desk.campaign.characters.values() if who.known and not who.pc)
    return [
        *(Choice(who.name, who, reach=Reach.UNFIT if who.down else Reach.IN_PLAY) for who in own),
        *(Choice(who.name, who, reach=Reach.UNFIT) for who in others if who not in own),
    ]


def subjects(desk: Desk, _: Values) -> list[Choice]:
    """What is on the players' map, the newest first, and then the people whom they have met,
    with the rank and file last."""
    campaign = desk.campaign
    known = {key: node.name for key, node in reversed(campaign.map.nodes.items())}
    newest_first = reversed(campaign.characters.values())
    people = sorted(newest_first, key=lambda who: bool(who.group))
    known |= {who.id: who.name for who in people if who.known and not who.pc}
    return [Choice(name, Ref(id=key, name=name)) for key, name in known.items()]


@command(
    "ask",
    arg("connection", ArgumentType("connection", contacts)),
    option("about", ArgumentType("person or node", subjects), meta="WHAT"),
    text("text", "Question", meta="WORDS"),
    example="ask marrow about=ledger: Who wants it?",
    undoable=True,
)
def ask(desk: Desk, connection: Character, about: Ref | None, text: str) -> None:
    """Request a lead from a connection of yours. The words are your question."""
    requests.for_a_lead(desk, seated(desk), connection, about, text)


def patients(desk: Desk, _: Values) -> list[Choice]:
    campaign = desk.campaign
    people = [who for who in campaign.characters.values() if who.known and not who.retired]

    def reach(who: Character) -> Reach:
        is_hurt = restoration.ailments(campaign, who) and not who.gone
        return Reach.IN_PLAY if is_hurt else Reach.UNFIT

    return [Choice(who.name, who, reach=reach(who)) for who in people]


def _sources(desk: Desk, values: Values) -> list[Choice]:
    helped = [values["patient"]] if values["patient"] else []
    return fighting.sources(desk, {"targets": helped, "helping": True})


def _treatment(desk: Desk, values: Values) -> Treatment:
    patient, ailment, push = values["patient"], values["ailment"], push_of(values["push"])
    return Treatment(seated(desk), patient, ailment, picked=values["train"], push=push)


def _preview_restore(desk: Desk, values: Values) -> list[str]:
    if not (values["patient"] and values["ailment"]):
        return []
    said = rolls.before_restoration(desk.campaign, _treatment(desk, values))
    if restoration.needs_replacement(values["ailment"]):
        said.append("It is locked, so it also takes a replacement, such as an implant")
    return said


@command(
    "restore",
    arg("patient", ArgumentType("patient", patients)),
    healing.AILMENT,
    push_param(_sources),
    healing.TRAIN,
    example="restore ines ribs +watchful",
    preview=_preview_restore,
    undoable=True,
)
def restore(desk: Desk, **values: Any) -> None:
    """Request a roll to mend someone's lasting hurt. `train=` is a primed verb of theirs."""
    requests.for_a_restoration(desk, _treatment(desk, values))
