"""Character sheets and turn order, as styled text that a screen can wrap and a pipe can take."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from rich.text import Text

from technoir_tui.reports.views import View
from technoir_tui.rules.conflict import contention
from technoir_tui.rules.conflict.optional import cards
from technoir_tui.rules.goods import favors, gear
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.model.campaign import Campaign, Contention, Fighter
from technoir_tui.rules.model.character import Adjective, Character, Object, PushDice
from technoir_tui.rules.model.vocabulary import SEVERITIES, VERBS, Verb
from technoir_tui.rules.mystery import clues
from technoir_tui.rules.people import adjectives
from technoir_tui.rules.story import creation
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


def pips(dice: PushDice) -> Text:
    """● is charged, ○ discharged."""
    if dice.total > 7:
        return Text.assemble((f"{dice.charged}●", "dice"), f"{dice.discharged}○")
    if not dice.total:
        return Text("-")
    return Text.assemble(("●" * dice.charged, "dice"), "○" * dice.discharged)


def marked(adjective: Adjective) -> Text:
    """One sign for each die that it cost: !sticky, !!locked. Positive is +, a relationship ~."""
    sign = _SIGNS[adjective.polarity]
    signs = sign * SEVERITIES.index(adjective.severity)
    label = adjective.label if signs or adjective.negative else f"({sign}){adjective.label}"
    dagger = "†" if adjective.injury else ""
    return Text(signs + label + dagger, _STYLES[adjective.polarity])


def adjective_row(campaign: Campaign, adjective: Adjective) -> Row:
    """What someone simply is, being locked and no harm, goes without its severity."""
    thing = adjectives.object_name(campaign, adjective)
    facts = _those_that_hold(
        {
            adjective.severity: not adjective.is_trait,
            "injury": adjective.injury,
            f"on {thing}": thing,
            "secret": adjective.secret,
        }
    )
    label = Text.assemble((adjective.label, _STYLES[adjective.polarity]))
    return Row("adjective", _TITLES[adjective.polarity], label, Text(", ".join(facts), "quiet"))


def _those_that_hold(words: Mapping[str, object]) -> list[str]:
    return [word for word, holds in words.items() if holds]


def joined(parts: Iterable[Text], between: str = ", ") -> Text:
    return Text(between).join(parts)


def object_row(campaign: Campaign, owner: Character, thing: Object) -> Row:
    crew = [campaign.characters[key].name for key in thing.riders]
    facts = _those_that_hold({"implant": thing.implant, "vehicle": thing.vehicle})
    if thing.aboard or (thing.vehicle and thing.crew != [owner.id]):
        facts.append(f"aboard: {listed(crew) or 'nobody'}")
    tags = (
        Text(tag.name, "quiet")
        if tag.state == "working"
        else Text(f"{tag.name} ({tag.state})", "harm")
        for tag in thing.tags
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
    return ", ".join(facts)


def verb_grid(who: Character, across: int) -> list[Text]:
    cells = [
        Text.assemble(
            (f"{verb.title():<8}{who.rating(verb)}", "" if who.rating(verb) > 1 else "quiet"),
            ("*", "accent") if verb in who.primed else " ",
        )
        for verb in VERBS
    ]
    return [joined(cells[at : at + across], " ") for at in range(0, len(cells), across)]


def facts(view: View, who: Character) -> list[Row]:
    """The rows of a sheet after its verbs, adjectives and objects."""
    campaign = view.campaign
    rows = [_feeling(other, adjective) for other, adjective in view.feelings.get(who.id, ())]
    open_favors = (
        f"{favor.kind} from {campaign.characters[favor.connection].name}"
        for favor in favors.open_to(campaign, who)
    )
    plain: list[tuple[RowKind, str, str]] = [
        ("net", "Net", _net(who)),
        ("connections", "Knows", listed(campaign.characters[key].name for key in who.connections)),
        ("debts", "Owes", listed(f"{debt.to.name} {debt.kreds}" for debt in who.debts)),
        ("favors", "Favors", listed(open_favors)),
        ("offers", "Offers", listed(favors.offered_in_words(view.world, who))),
        ("programs", "Trained", ", ".join(who.programs)),
        ("about", "About", view.world.description(who.id)),
        ("notes", "Notes", who.notes),
        ("offstage", "Secret", _kept_off_stage(who)),
    ]
    rows += [Row(kind, title, Text(text)) for kind, title, text in plain if text]
    if who.owes_lethal:
        rows.append(Row("lethal", "Owes", Text("a lethal roll", "warning")))
    if who.pc and not campaign.session and (wants := creation.lacks(campaign, who)):
        rows.append(Row("lacks", "Lacks", Text(listed(wants), "warning")))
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


def rated(who: Character, verb: Verb) -> str:
    return f"{who.rating(verb)} (primed)" if verb in who.primed else str(who.rating(verb))


def sheet(view: View, who: Character) -> list[Row]:
    campaign = view.campaign
    rows: list[Row] = []
    if who.pc:
        dice = f"{who.push.charged} charged, {who.push.discharged} discharged"
        rows += [Row("push", "Push", Text(dice)), Row("kreds", "Kreds", Text(str(who.kreds)))]
    if who.pc or not view.players:
        verbs = (f"{verb.title()} {rated(who, verb)}" for verb in VERBS)
        rows.append(Row("verbs", "Verbs", Text(", ".join(verbs))))
    rows += [adjective_row(campaign, each) for each in in_order(who.adjectives)]
    rows += [object_row(campaign, who, thing) for thing in who.objects]
    return rows + facts(view, who)


def in_order(adjectives: list[Adjective]) -> list[Adjective]:
    return sorted(adjectives, key=lambda each: list(_SIGNS).index(each.polarity))


def side_name(campaign: Campaign, fight: Contention, side: int) -> str:
    crews = {each.side for each in fight.fighters if campaign.characters[each.id].pc}
    if len(crews) == 1:
        return "crew" if side in crews else "opposition"
    return f"side {side}"


def turn_marks(campaign: Campaign, fight: Contention) -> dict[str, Text]:
    """By id: ✓ has acted, ▸ is up next, z sits out the surprise round, and x is down."""
    up = {each.id for each in contention.up_next(campaign, fight)}
    waiting = {each.id for each in contention.waiting(campaign, fight)}

    def mark(key: str) -> Text:
        if campaign.characters[key].down:
            return Text("x", "harm")
        if key in fight.turns.acted:
            return Text("✓", "quiet")
        if key in up:
            return Text("▸", "accent")
        return Text(" " if key in waiting else "z", "quiet")

    return {each.id: mark(each.id) for each in fight.fighters}


def in_turn_order(campaign: Campaign, fight: Contention) -> list[Fighter]:
    if campaign.settings.cards:
        return sorted(fight.fighters, key=cards.place)
    return sorted(fight.fighters, key=lambda fighter: fighter.side)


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
