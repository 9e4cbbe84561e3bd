"""Character sheets and turn order, as styled text that a screen can wrap and a pipe can take."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rich.text import Text

from technoir_tui.reports.views import View
from technoir_tui.rules import cards, contention, creation, favors, gear, relationships
from technoir_tui.rules.campaign import Campaign, Contention, Fighter
from technoir_tui.rules.character import Adjective, Character, Object, PushDice
from technoir_tui.rules.mechnoir import ARMOR
from technoir_tui.rules.vocabulary import SEVERITIES, VERBS
from technoir_tui.text import counted, listed

RowKind = Literal[
    "verbs",
    "purse",
    "adjective",
    "object",
    "connections",
    "debts",
    "favors",
    "programs",
    "lethal",
    "other",
]


class Row(NamedTuple):
    """A row of a sheet. Two kinds may share a title, as debts and a lethal roll do."""

    kind: RowKind
    title: str
    text: Text


_SIGNS = {"negative": "!", "positive": "+", "relationship": "~"}
_STYLES = {"negative": "harm", "positive": "good", "relationship": "bond"}


def pips(dice: PushDice) -> Text:
    """● is charged, ○ discharged."""
    if dice.total > 7:
        return Text.assemble((f"{dice.charged}●", "dice"), f"{dice.discharged}○")
    return Text.assemble(
        ("●" * dice.charged, "dice"), "○" * dice.discharged or "-" * (not dice.total)
    )


def marked(adjective: Adjective) -> Text:
    """One sign for each die that it cost: !sticky, !!locked. Positive is +, a relationship ~."""
    sign = _SIGNS[adjective.polarity]
    signs = sign * SEVERITIES.index(adjective.severity)
    label = adjective.label if signs or adjective.negative else f"({sign}){adjective.label}"
    return Text(signs + label + "†" * adjective.injury, _STYLES[adjective.polarity])


def spelled(campaign: Campaign, adjective: Adjective) -> Text:
    on = [f"on {thing.name}" for _, thing in campaign.objects() if thing.id == adjective.on]
    facts = [adjective.severity, "injury" * adjective.injury, *on, "secret" * adjective.secret]
    return Text.assemble(
        (adjective.label, _STYLES[adjective.polarity]),
        ("  " + ", ".join(filter(None, facts)), "quiet"),
    )


def joined(parts: Iterable[Text], between: str = ", ") -> Text:
    return Text(between).join(parts)


def object_line(campaign: Campaign, owner: Character, thing: Object) -> Text:
    crew = [campaign.characters[key].name for key in thing.crew]
    facts = ["implant"] * thing.implant + ["vehicle"] * thing.vehicle
    if thing.vehicle and thing.crew != [owner.id]:
        facts.append(f"aboard: {listed(crew) or 'nobody'}")
    tags = (
        Text(tag.name, "quiet")
        if tag.state == "working"
        else Text(f"{tag.name} ({tag.state})", "harm")
        for tag in thing.tags
    )
    return Text.assemble(thing.name, f" ({'; '.join(facts)})" if facts else "", "  ", joined(tags))


def damage(campaign: Campaign, who: Character) -> list[Text]:
    """Vehicles in brief, damage first: each tag that is disabled (!) or destroyed (!!)."""
    found = []
    for thing in campaign.vehicles_of(who) if campaign.settings.mechnoir else ():
        armor = [tag.state == "working" for tag in thing.tags if tag.name.casefold() == ARMOR]
        found += [
            Text(("!" if tag.state == "disabled" else "!!") + tag.name, "harm")
            for tag in thing.tags
            if tag.state != "working" and tag.name.casefold() != ARMOR
        ]
        if armor:
            found.append(Text(f"armor {sum(armor)}/{len(armor)}", "" if all(armor) else "harm"))
        found.append(Text(f"in {thing.name}", "quiet"))
    return found


def standing(who: Character, *, players: bool) -> str:
    facts = ["PC" if who.pc else "NPC", *([f"played by {who.player}"] if who.player else [])]
    facts += ["retired"] * who.retired + ["gone"] * who.gone
    if not who.pc and not players:
        facts.append({"unknown": "not met", "known": "met", "hidden": "hidden"}[who.shown])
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


def adjective_title(adjective: Adjective) -> str:
    return {"negative": "Hurt", "positive": "Is", "relationship": "Feels"}[adjective.polarity]


def facts(view: View, who: Character) -> list[Row]:
    """The rows of a sheet after its verbs, adjectives and objects."""
    campaign = view.campaign
    rows = [
        Row("other", "Felt", _feeling(other, adjective))
        for other, adjective in relationships.felt_toward(campaign, who.id)
    ]
    open_favors = (
        f"{favor.kind} from {campaign.characters[favor.connection].name}"
        for favor in favors.open_to(campaign, who)
    )
    plain: list[tuple[RowKind, str, str]] = [
        ("other", "Net", _net(who)),
        ("connections", "Knows", listed(campaign.characters[key].name for key in who.connections)),
        ("debts", "Owes", listed(f"{debt.to.name} {debt.kreds}" for debt in who.debts)),
        ("favors", "Favors", listed(open_favors)),
        ("other", "Offers", listed(favors.offered_in_words(view.world, who))),
        ("programs", "Trained", ", ".join(who.programs)),
        ("other", "About", view.world.description(who.id)),
        ("other", "Notes", who.notes),
    ]
    rows += [Row(kind, title, Text(text)) for kind, title, text in plain if text]
    if who.owes_lethal:
        rows.append(Row("lethal", "Owes", Text("a lethal roll", "warning")))
    if who.pc and not campaign.session and (wants := creation.lacks(campaign, who)):
        rows.append(Row("other", "Lacks", Text(listed(wants), "warning")))
    return rows


def _feeling(holder: Character, adjective: Adjective) -> Text:
    severity = Text(f"  {adjective.severity}", "quiet")
    return Text.assemble(f"{holder.name} is ", (adjective.text, "bond"), severity)


def _net(who: Character) -> str:
    groups, missing = gear.networks(who), gear.lacks_for_interface(who)
    if not groups and not who.pc:
        return ""
    text = f"no Interface: lacks {listed(missing)}" if missing else "reaches the Interface"
    if len(groups) > 1:
        apart = " | ".join(", ".join(thing.name for thing in group) for group in groups)
        text += f"; no shared link: {apart}"
    return text


def sheet(view: View, who: Character) -> list[Row]:
    campaign = view.campaign
    rows: list[Row] = []
    if who.pc:
        dice = f"{who.push.charged} charged, {who.push.discharged} discharged"
        rows += [Row("purse", "Push", Text(dice)), Row("purse", "Kreds", Text(str(who.kreds)))]
    if who.pc or not view.players:
        verbs = (f"{v.title()} {who.rating(v)}{' (primed)' * (v in who.primed)}" for v in VERBS)
        rows.append(Row("verbs", "Verbs", Text(", ".join(verbs))))
    rows += [
        Row("adjective", adjective_title(each), spelled(campaign, each))
        for each in in_order(who.adjectives)
    ]
    rows += [Row("object", "Has", object_line(campaign, who, thing)) for thing in who.objects]
    return rows + facts(view, who)


def in_order(adjectives: list[Adjective]) -> list[Adjective]:
    return sorted(adjectives, key=lambda each: list(_SIGNS).index(each.polarity))


def side_name(campaign: Campaign, fight: Contention, side: int) -> str:
    crews = {each.side for each in fight.fighters if campaign.characters[each.id].pc}
    if len(crews) == 1:
        return "crew" if side in crews else "opposition"
    return f"side {side}"


def turn_mark(campaign: Campaign, fight: Contention, fighter: Fighter) -> Text:
    """✓ has acted, ▸ is up next, z sits out the surprise round."""
    if fighter.id in fight.turns.acted:
        return Text("✓", "quiet")
    if fighter in contention.up_next(campaign, fight):
        return Text("▸", "accent")
    return Text(" " if fighter in contention.waiting(campaign, fight) else "z", "quiet")


def troubles(campaign: Campaign, who: Character) -> Text:
    """What a fight has done to someone, the worst first; then what they have going for them."""
    fight, order = campaign.contention_of(who.id), in_order(who.adjectives)
    changes = [marked(each) for each in order if not _is_trait(each)]
    traits = [
        each.label
        for each in order
        if _is_trait(each)
        if not each.toward or (fight and any(fight.fighter(ref.id) for ref in each.toward))
    ]
    quiet = [Text(", ".join(traits), "quiet")] * bool(traits)
    return joined([*changes, *damage(campaign, who), *quiet])


def _is_trait(adjective: Adjective) -> bool:
    return adjective.severity == "locked" and not adjective.negative


def in_turn_order(campaign: Campaign, fight: Contention) -> list[Fighter]:
    if campaign.settings.cards:
        return sorted(fight.fighters, key=cards.place)
    return sorted(fight.fighters, key=lambda fighter: fighter.side)


def owed(campaign: Campaign) -> list[str]:
    """What the rules still ask for."""
    lethal = len(campaign.owing_lethal)
    links = sum(node.owes for node in campaign.map.nodes.values())
    counts = {"lethal roll": lethal, "link": links}
    return ["an outcome"] * bool(campaign.action) + [
        counted(count, what) for what, count in counts.items() if count
    ]


def whereabouts(campaign: Campaign) -> list[str]:
    scene = campaign.current_scene
    session = f"session {campaign.session}" + " ended" * bool(
        campaign.session and not campaign.in_session
    )
    return [campaign.name, session, *([scene.title] if scene and scene.title else [])]


def as_text(view: View) -> str:
    campaign = view.campaign
    gm = f"{campaign.gm.charged} charged, {campaign.gm.discharged} discharged"
    lines = [
        " · ".join(whereabouts(campaign)),
        f"GM's dice: {campaign.gm.total if view.players else gm}",
    ]
    if wants := owed(campaign):
        lines.append(f"Owed: {listed(wants)}")
    if fight := campaign.contention:
        lines += ["", f"Contention, round {fight.turns.round}"]
        for fighter in in_turn_order(campaign, fight):
            card = cards.card_name(fighter.card) if campaign.settings.cards else ""
            side = side_name(campaign, fight, fighter.side)
            mark, name = turn_mark(campaign, fight, fighter), campaign.characters[fighter.id].name
            lines.append(f"  {mark} {name} ({side}) {card}".rstrip())
    for who in sorted(campaign.characters.values(), key=lambda each: not each.pc):
        lines += ["", f"{who.name} ({standing(who, players=view.players)})"]
        lines += [f"  {title:<8}{text.plain}".rstrip() for _, title, text in sheet(view, who)]
    return "\n".join(lines)
