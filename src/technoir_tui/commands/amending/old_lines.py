"""A line of an earlier format, which today's rules might play otherwise than it first went."""

import random
from contextlib import suppress
from dataclasses import replace

from technoir_tui.commands.amending.memory import Meaning, SpareIds
from technoir_tui.commands.amending.script import Turn
from technoir_tui.commands.amending.stage import Stage
from technoir_tui.errors import ForbiddenError, TechnoirError
from technoir_tui.storage.campaign.shelf import FolderShelf
from technoir_tui.storage.campaign.state import Document, State


def is_unaffected(turn: Turn, meaning: Meaning, stage: Stage) -> bool:
    """Whether it goes on this stage just as it would on the one that it first had."""
    first = _as_it_was(turn, stage)
    return _result(turn, meaning, first) == _result(turn, meaning, _for_trying(stage))


def house_rules(turn: Turn, meaning: Meaning, stage: Stage) -> FolderShelf:
    """They were not noted, so these are the ones that give what it first gave: today's, or none."""
    if _goods(turn.before) == _goods(turn.after):
        return stage.shelf
    first, differs = _as_it_was(turn, stage), False
    for shelf in (stage.shelf, stage.shelf.under("")):
        with suppress(TechnoirError):  # if none will do, the true play says why
            desk = replace(first, shelf=shelf).replay(turn.entry, meaning).desk
            after = first.state.followed_by(desk.campaign, desk.drawings)
            if _goods(after.document) == _goods(turn.after):
                return shelf
            differs = True
    if differs and not stage.ruling:
        raise ForbiddenError("Its price or its gear would be another, by today's catalogue.")
    return stage.shelf


def _for_trying(stage: Stage) -> Stage:
    """What is played here uses up no chance and no ids."""
    return replace(stage, rng=random.Random(0), spare=SpareIds(stage.spare.serial))


def _as_it_was(turn: Turn, stage: Stage) -> Stage:
    return replace(_for_trying(stage), state=State.read(turn.before, "The log"))


def _result(turn: Turn, meaning: Meaning, stage: Stage) -> object:
    try:
        take = stage.replay(turn.entry, meaning)
    except TechnoirError as error:
        return str(error)
    return take.source, take.desk.events


def _goods(document: Document) -> list[list[object]]:
    """What house rules can decide of the PCs' sheets."""
    pcs = (sheet for sheet in document.get("characters", {}).values() if sheet.get("pc"))
    return [[sheet.get(key) for key in ("kreds", "verbs", "objects")] for sheet in pcs]
