"""Words that mean the same in every campaign: on and off, verbs, ratings and the dash."""

import re

from technoir_tui.errors import MalformedError
from technoir_tui.rules.model.vocabulary import MAX_RATING, VERBS, Verb
from technoir_tui.text import listed

YES, NO = ("yes", "on", "true"), ("no", "off", "false")


def switch(text: str) -> bool:
    if text.casefold() not in YES + NO:
        raise MalformedError(f"{text[:30] or 'Nothing'} is neither on nor off, yes nor no.")
    return text.casefold() in YES


def verb(text: str) -> Verb:
    found = [each for each in VERBS if text and each.startswith(text.casefold())]
    if not found:
        raise MalformedError(f"{text[:30]} is not a verb. Choose from {listed(VERBS, 'or')}.")
    return found[0]  # no two verbs start with the same letter


def rating(text: str) -> tuple[Verb, int]:
    name, _, number = text.partition("=")
    if not re.fullmatch(f"[1-{MAX_RATING}]", number):
        raise MalformedError(f"A verb is rated 1 to {MAX_RATING}, as in {verb(name)}=3.")
    return verb(name), int(number)


# In an edit, nothing means no change, so a lone dash means nothing.
DASH = "-"


def new_text(said: str | None) -> str | None:
    if not said:
        return None
    return "" if said == DASH else said


def new_list(said: list[str] | None) -> list[str] | None:
    if not said:
        return None
    return [each for each in said if each and each != DASH]
