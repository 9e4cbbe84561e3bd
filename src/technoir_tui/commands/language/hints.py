"""What several commands say before Enter: whom an adjective points at, and what is replaced."""

from collections.abc import Iterable

from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.registry import Values
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.fact import mob
from technoir_tui.rules.model.plot_map import Node
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.people import adjectives, relationships
from technoir_tui.text import listed


def _who(values: Values) -> list[Character]:
    who = values["who"]
    return who if isinstance(who, list) else list(filter(None, [who]))


def held_already(people: list[Character], text: str | None) -> list[str]:
    if not (holders := [who for who in people if text and adjectives.holds(who, text)]):
        return []
    verb = "are" if len(holders) > 1 else "is"
    return [f"{mob(holders)} {verb} already {text}"]


def replaced_notes(holders: Iterable[Character | Node], text: str | None) -> list[str]:
    """A sheet's or a node's notes are where `jot` writes, so new ones would lose those lines."""
    losing = [each.name for each in holders if text and each.notes and each.notes not in text]
    return [f"Replaces your notes on {listed(losing)}; `jot` adds to them"] if losing else []


def about_adjective(desk: Desk, values: Values) -> list[str]:
    holders = _who(values)
    return pointing(desk, holders, values["toward"], values["text"] or "")


def pointing(desk: Desk, holders: list[Character], toward: list[Thing], text: str) -> list[str]:
    """Whom an adjective would point at, where that is assumed or secret."""
    said, refs = [], [thing.ref for thing in toward]
    if not refs:
        _, refs = relationships.in_brackets(desk, holders, text)
        said += [f"A relationship toward {ref.name}" for ref in refs]
    if not refs:
        return _spelt_out(desk, holders, text)
    unnamed = [ref.name for ref in refs if not secrecy.may_name(desk.campaign, ref)]
    if unnamed and any(who.known for who in holders):
        said.append(f'The players read "someone" until you reveal {listed(unnamed)}')
    return said


def _spelt_out(desk: Desk, holders: list[Character], text: str) -> list[str]:
    """Brackets that make no relationship are plain text, even if they hold a secret name."""
    named = relationships.named_in_brackets(desk, text)
    if not named or secrecy.may_name(desk.campaign, named.ref):
        return []
    if not any(who.known for who in holders):
        return []
    return [f'The players will read {named.name}. With toward= they read "someone"']
