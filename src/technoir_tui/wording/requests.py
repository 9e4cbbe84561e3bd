"""Sentences for what a seat asks the GM for."""

from technoir_tui.rules.facts.requests import Declined, Requested
from technoir_tui.wording.catalogue import words

_WANTS = {
    "lead": "{pc} wants a lead from {who}{about}",
    "restore": "{pc} wants to mend {whose} {what}",
    "favor": "{pc} wants a favor from {who}: {what}",
    "buy": "{pc} wants to buy {what}",
}


@words(Requested)
def _requested(fact: Requested) -> str:
    who = fact.who.name if fact.who else ""
    wish = _WANTS[fact.how].format(
        pc=fact.pc.name,
        who=who,
        whose="their own" if fact.who and fact.who.id == fact.pc.id else f"{who}'s",
        about=f", about {fact.subject.name}" if fact.subject else "",
        what=fact.what,
    )
    return f"{wish}: “{fact.words}”" if fact.words else f"{wish}."


@words(Declined)
def _declined(fact: Declined) -> str:
    ending = f": {fact.why}" if fact.why else "."
    return f"{fact.pc.name}'s request is declined{ending}"
