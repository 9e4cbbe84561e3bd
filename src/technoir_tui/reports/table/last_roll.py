"""The scene's latest roll and what came of it, as plain values for every screen and page."""

from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

from technoir_tui.reports.chronicle import HEADINGS, Passage
from technoir_tui.reports.views import View
from technoir_tui.rules.model.events import LoggedFacts

ROLLS = ("action", "restoration", "lethal-roll", "plain-roll", "")  # format 1 has no topics
LOOK_BACK = 100  # passages, so that a screen costs no more as the log grows
_GAINS = ("adjective-gained", "harmed", "dying", "died")
_EFFECTS = (*_GAINS, "adjective-changed", "adjective-lost", "object-changed", "healed")
# To the players, a success that was cancelled and one that did something secret look alike.
Verdict = Literal["fails", "is stopped", "succeeds", "leaves no mark"]


class LastRoll(NamedTuple):
    is_action: bool
    text: str
    signed: str  # the PC whose seat rolled it
    facts: LoggedFacts  # the faces and the result, as far as this side may know them
    verdict: Verdict  # of an action
    beaten: tuple[str, ...]  # the targets whose defence did not hold
    sequel: tuple[str, ...]  # sentences on those involved, in the order of play


def last_roll(view: View) -> LastRoll | None:
    since: list[Passage] = []
    for passage in islice(view.passages(), LOOK_BACK):
        if passage.undone:
            continue
        if passage.kind in HEADINGS:
            return None
        if passage.kind == "roll" and passage.topic in ROLLS:
            return _followed_by(since, passage, waits=bool(view.campaign.action or view.waiting))
        since.insert(0, passage)
    return None


def _followed_by(since: list[Passage], roll: Passage, *, waits: bool) -> LastRoll:
    facts = roll.facts or LoggedFacts()
    involved = [each for each in since if each.facts and each.facts.who in (facts.who, *facts.whom)]
    defences = [each.facts for each in since if each.topic == "defence" and each.facts]
    held = [each.whom[1] for each in defences if each.success]
    beaten = tuple(name for name in facts.beaten if name not in held)
    verdict: Verdict = "is stopped" if held else "fails"
    if beaten:
        has_effect = waits or facts.about or any(map(_may_be_an_outcome, involved))
        verdict = "succeeds" if has_effect else "leaves no mark"
    is_action, facts = roll.topic == "action", _as_defended(facts, defences)

    def follows(passage: Passage) -> bool:
        is_effect = _may_be_an_outcome(passage) if is_action else passage.topic in _EFFECTS
        return is_effect or passage.topic in ("defence", "primed")

    sequel = (each.text for each in involved if follows(each))
    return LastRoll(is_action, roll.text, roll.signed, facts, verdict, beaten, tuple(sequel))


def _may_be_an_outcome(passage: Passage) -> bool:
    """Not what the GM wrote by hand, nor what faded at the scene's end, which has no polarity."""
    facts = passage.facts or LoggedFacts()
    if passage.topic in _GAINS:
        return bool(facts.by or facts.of_the_last_roll)
    is_fading = passage.topic == "adjective-lost" and not facts.polarity
    return passage.topic in _EFFECTS and not is_fading


def _as_defended(facts: LoggedFacts, defences: list[LoggedFacts]) -> LoggedFacts:
    """With each rating as its target raised it."""
    answers = list(zip(facts.answers, facts.ratings, strict=True))
    for each in defences:
        if each.ratings and each.whom[1] in facts.whom[: len(answers)]:
            answers[facts.whom.index(each.whom[1])] = each.verb, each.ratings[0]
    verbs, ratings = tuple(verb for verb, _ in answers), tuple(rating for _, rating in answers)
    return replace(facts, answers=verbs, ratings=ratings)
