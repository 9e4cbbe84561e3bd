"""A portrait as rows of styled text, which a screen can wrap and a pipe can take."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from rich.text import Text

from technoir_tui.reports.at_names import for_the_gm
from technoir_tui.reports.table.portraits import Belonging, Portrait, RatedVerb, Trait, portrait
from technoir_tui.reports.views import View
from technoir_tui.rules.goods import favors, gear
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character, PushDice
from technoir_tui.rules.model.vocabulary import SEVERITIES
from technoir_tui.rules.mystery import clues
from technoir_tui.text import counted, listed

RowKind = Literal[
    "verbs",
    "push",
    "kreds",
    "adjective",
    "object",
    "felt",
    "net",
    "connections",
    "debts",
    "favors",
    "offers",
    "programs",
    "about",
    "notes",
    "offstage",
    "lethal",
    "lacks",
]


class Row(NamedTuple):
    """A row of a sheet. Two kinds may share a title, as debts and a lethal roll do."""

    kind: RowKind
    title: str
    words: Text
    aside: Text | None = None  # what qualifies them: a severity, or an object's tags

    @property
    def text(self) -> Text:
        return Text.assemble(self.words, "  ", self.aside) if self.aside else self.words


_SIGNS = {"negative": "!", "positive": "+", "relationship": "~"}
_TITLES = {"negative": "Hurt", "positive": "Is", "relationship": "Feels"}
_STYLES = {"negative": "harm", "positive": "good", "relationship": "bond"}
TURN_MARKS = {
    "down": Text("x", "harm"),
    "acted": Text("✓", "quiet"),
    "up": Text("▸", "accent"),
    "waiting": Text(" ", "quiet"),
    "surprised": Text("z", "quiet"),
}


def pips(dice: PushDice | Portrait) -> Text:
    """● is charged, ○ discharged."""
    total = dice.charged + dice.discharged
    if total > 7:
        return Text.assemble((f"{dice.charged}●", "dice"), f"{dice.discharged}○")
    if not total:
        return Text("-")
    return Text.assemble(("●" * dice.charged, "dice"), "○" * dice.discharged)


def marked(trait: Trait) -> Text:
    """One sign for each die that it cost: !sticky, !!locked. Positive is +, a relationship ~."""
    sign = _SIGNS[trait.polarity]
    signs = sign * SEVERITIES.index(trait.severity)
    label = trait.label if signs or trait.polarity == "negative" else f"({sign}){trait.label}"
    dagger = "†" if trait.injury else ""
    return Text(signs + label + dagger, _STYLES[trait.polarity])


def adjective_row(trait: Trait) -> Row:
    """What someone simply is goes without its severity."""
    facts = _those_that_hold(
        {
            trait.severity: not trait.innate,
            "injury": trait.injury,
            f"on {trait.on}": trait.on,
            "secret": trait.secret,
        }
    )
    label = Text.assemble((trait.label, _STYLES[trait.polarity]))
    return Row("adjective", _TITLES[trait.polarity], label, Text(", ".join(facts), "quiet"))


def _those_that_hold(words: Mapping[str, object]) -> list[str]:
    return [word for word, holds in words.items() if holds]


def joined(parts: Iterable[Text], between: str = ", ") -> Text:
    return Text(between).join(parts)


def object_row(thing: Belonging) -> Row:
    facts = _those_that_hold({"implant": thing.implant, "vehicle": thing.vehicle})
    if thing.riders is not None:
        facts.append(f"aboard: {listed(thing.riders) or 'nobody'}")
    tags = (
        Text(tag, "quiet") if state == "working" else Text(f"{tag} ({state})", "harm")
        for tag, state in thing.tags
    )
    name = f"{thing.name} ({'; '.join(facts)})" if facts else thing.name
    return Row("object", "Has", Text(name), joined(tags))


def standing(who: Character, *, players: bool) -> str:
    facts = ["PC" if who.pc else "NPC"]
    if who.player:
        facts.append(f"played by {who.player}")
    facts += _those_that_hold({"retired": who.retired, "away": who.away, "gone": who.gone})
    if not who.pc and not players:
        facts.append({"unknown": "not met", "known": "met", "hidden": "hidden"}[who.shown])
        if secrecy.public_name(who) != who.name:
            facts.append(f"the players' {secrecy.public_name(who)}")
    if who.push.unseen:
        facts.append(f"{counted(who.push.unseen, 'die', 'dice')} unseen")
    return ", ".join(facts)


def verb_grid(who: Portrait, across: int) -> list[Text]:
    cells = [
        Text.assemble(
            (f"{each.verb.title():<8}{each.rating}", "" if each.rating > 1 else "quiet"),
            ("*", "accent") if each.primed else " ",
        )
        for each in who.verbs
    ]
    return [joined(cells[at : at + across], " ") for at in range(0, len(cells), across)]


def facts(view: View, who: Character, drawn: Portrait) -> list[Row]:
    """The rows after a sheet's objects: the rest of its portrait, and what the story adds."""
    rows = [_feeling(other, adjective) for other, adjective in view.feelings.get(who.id, ())]
    plain: list[tuple[RowKind, str, str]] = [
        ("net", "Net", _net(who)),
        ("connections", "Knows", listed(drawn.connections)),
        ("debts", "Owes", listed(f"{creditor} {kreds}" for creditor, kreds in drawn.debts)),
        ("favors", "Favors", listed(f"{kind} from {giver}" for kind, giver in drawn.favors)),
        ("offers", "Offers", listed(favors.offered_in_words(view.world, who))),
        ("programs", "Trained", ", ".join(drawn.programs)),
        ("about", "About", view.world.description(who.id)),
        ("notes", "Notes", for_the_gm(view.world, who.notes)),
        ("offstage", "Secret", _kept_off_stage(who)),
    ]
    rows += [Row(kind, title, Text(text)) for kind, title, text in plain if text]
    if drawn.owes_lethal:
        rows.append(Row("lethal", "Owes", Text("a lethal roll", "warning")))
    if drawn.lacks:
        rows.append(Row("lacks", "Lacks", Text(listed(drawn.lacks), "warning")))
    return rows


def _feeling(holder: Character, adjective: Adjective) -> Row:
    """A relationship is locked as a rule, so only another severity is worth a word."""
    words = Text.assemble(f"{holder.name} is ", (adjective.text, "bond"))
    unusual = "" if adjective.severity == "locked" else adjective.severity
    return Row("felt", "Felt", words, Text(unusual, "quiet"))


def _kept_off_stage(who: Character) -> str:
    if who.likeness or any(each.offstage for each in who.adjectives):
        return "changed off stage; `reveal` with `offstage` tells the players"
    return ""


def _net(who: Character) -> str:
    groups, missing = gear.networks(who), gear.lacks_for_interface(who)
    if missing and not who.pc:  # an NPC may be a machine, or have gear that nobody wrote down
        return ""
    text = f"no Interface: lacks {listed(missing)}" if missing else "reaches the Interface"
    if len(groups) > 1:
        apart = " | ".join(", ".join(thing.name for thing in group) for group in groups)
        text += f"; no shared link: {apart}"
    return text


def rated(verb: RatedVerb) -> str:
    return f"{verb.rating} (primed)" if verb.primed else str(verb.rating)


def sheet(view: View, who: Character, drawn: Portrait | None = None) -> list[Row]:
    """`drawn` is their portrait, if the caller has it already."""
    drawn = drawn or portrait(view.campaign, who)
    rows: list[Row] = []
    if drawn.pc:
        dice = f"{drawn.charged} charged, {drawn.discharged} discharged"
        rows += [Row("push", "Push", Text(dice)), Row("kreds", "Kreds", Text(str(drawn.kreds)))]
    if drawn.pc or not view.players:
        verbs = (f"{each.verb.title()} {rated(each)}" for each in drawn.verbs)
        rows.append(Row("verbs", "Verbs", Text(", ".join(verbs))))
    rows += [*map(adjective_row, drawn.adjectives), *map(object_row, drawn.objects)]
    return rows + facts(view, who, drawn)


def owed(campaign: Campaign) -> list[str]:
    """What the rules still ask for."""
    lethal = len(campaign.owing_lethal)
    links = sum(node.owes for node in campaign.map.nodes.values())
    counts = {"lethal roll": lethal, "link": links, "untold lead": len(clues.untold(campaign))}
    wants = [counted(count, what) for what, count in counts.items() if count]
    return ["an outcome", *wants] if campaign.action else wants


def whereabouts(campaign: Campaign) -> list[str]:
    scene = campaign.current_scene
    session = f"session {campaign.session}"
    if campaign.session and not campaign.in_session:
        session += " ended"
    return [campaign.name, session, *([scene.title] if scene and scene.title else [])]
