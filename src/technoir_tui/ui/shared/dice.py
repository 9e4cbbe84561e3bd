"""A roll drawn as dice: each colour apart, and the cancelled ones struck."""

from collections.abc import Sequence

from rich.text import Text

from technoir_tui.dice import Faces
from technoir_tui.reports.table.last_roll import LastRoll
from technoir_tui.rules.conflict import actions
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.fact import mob
from technoir_tui.text import in_runs, listed
from technoir_tui.ui.toolkit.layout import Rows, cut, rule, wrap
from technoir_tui.wording.rolls import does


def waiting_roll(campaign: Campaign, width: int) -> Rows:
    """The action that waits, against its targets' ratings as they now stand."""
    action = actions.waiting_action(campaign)
    doing = does(action.verb, helping=action.helping)
    title = f"{campaign.characters[action.actor].name} {doing} {mob(actions.targets_of(campaign))}"
    heading = rule(width, title, Text("waits", "warning"))
    if not (roll := action.roll):
        return [heading, Text(" Unopposed, so there is no roll.")]
    against = [(each.verb, actions.rating(campaign, each)) for each in action.reactions]
    return [
        heading,
        *_dice(roll.action, roll.push, roll.hurt, _result(roll.result, against), width),
    ]


def last_action(roll: LastRoll, width: int, caption: str = "") -> Rows:
    """An action from the log, as far as its reader may know it."""
    facts = roll.facts
    targets = listed(in_runs(facts.whom, dict(facts.groups)))
    title = f"{facts.who} {does(facts.verb, helping=facts.helping)} {targets}"
    heading = rule(width, caption + title, _verdict(roll))
    if not facts.has_result:
        return [heading]
    against = [pair for pair in zip(facts.answers, facts.ratings, strict=True) if pair[1]]
    result = _result(facts.result, against)
    return [heading, *_dice(facts.action, facts.push, facts.hurt, result, width)]


def _verdict(roll: LastRoll) -> Text:
    if roll.verdict != "succeeds":
        return Text(roll.verdict, "quiet" if roll.beaten else "harm")
    if len(roll.beaten) < len(roll.facts.whom):
        return Text(f"beats {listed(in_runs(roll.beaten, dict(roll.facts.groups)))}", "good")
    return Text("unopposed" if roll.facts.unopposed else "succeeds", "good")


def _result(result: float, against: Sequence[tuple[str, int]]) -> Text:
    ratings = ", ".join(
        f"{verb.title()} {rating}".lstrip() for verb, rating in dict.fromkeys(against)
    )
    return Text(f"{result:g} vs {ratings}" if ratings else f"result {result:g}", "strong")


def _dice(action: Faces, push: Faces, hurt: Faces, result: Text, width: int) -> Rows:
    """A result that was called out has no dice."""
    groups = [
        _colour("action", action, hurt),
        _colour("push", push, hurt),
        _colour("hurt", hurt, ()),
    ]
    row = Text("   ").join([*filter(None, groups), result])
    return cut(wrap(row, width, " "), 2, width)


def _colour(name: str, faces: Faces, cancelled: Faces) -> Text:
    """Brackets repeat the strike, which not every terminal draws."""
    if not faces:
        return Text()
    dice = (
        Text(f"({face})", "undone") if face in cancelled else Text(f" {face} ", f"die.{name}")
        for face in faces
    )
    return Text(" ").join([Text(name, "quiet"), *dice])
