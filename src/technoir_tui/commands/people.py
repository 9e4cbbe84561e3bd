"""Making characters and keeping their sheets."""

import random

from technoir_tui.commands.language import arguments, hints, literals, names
from technoir_tui.commands.language.arguments import ADJECTIVES
from technoir_tui.commands.language.composer import line_of
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.literals import DASH, new_list, new_text
from technoir_tui.commands.language.names import Choice, Reach
from technoir_tui.commands.language.registry import (
    RATINGS,
    ArgumentType,
    Values,
    arg,
    command,
    flag,
    option,
    text,
    word,
)
from technoir_tui.commands.language.tokens import quote
from technoir_tui.errors import MalformedError
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.goods import favors, money
from technoir_tui.rules.knowledge import meeting
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.city import StatBlock, read_favor
from technoir_tui.rules.model.handbook import Program
from technoir_tui.rules.model.vocabulary import MAX_GROUP, VERBS, Verb
from technoir_tui.rules.people import relationships, roster
from technoir_tui.rules.seat import sight
from technoir_tui.rules.story import creation, departures, plans
from technoir_tui.text import listed, starts_a_word


def programs_in_play(desk: Desk, _: Values) -> list[Choice]:
    return [
        Choice(each.name, each, ", ".join(map(str.title, each.verbs)))
        for each in desk.handbook.programs
        if desk.campaign.settings.allow(each.rule)
    ]


def _group_size(said: str) -> int:
    size = said.lstrip("xX×")
    if size not in map(str, range(1, MAX_GROUP + 1)):
        raise MalformedError(f"A group holds 1 to {MAX_GROUP}, written as x3.")
    return int(size)


GROUP_SIZE = word(
    "count",
    ArgumentType("xN", literal=_group_size, free=True),
    "How many",
    pattern=r"[x×]\d+",
    meta="xN",
)


def _stray_word(_: Desk, text: str, choices: list[Choice], _many: bool) -> list[Choice]:
    """After an NPC's name, a word that is no program is most likely the rest of that name."""
    if names.fitting(text, choices):
        return []
    if text.casefold() in VERBS:
        raise MalformedError(f"No program fits {text} (did you mean {text.casefold()}=?).")
    raise MalformedError(
        f"No program fits {text[:40]}, and a name with spaces goes in quotes. The programs are "
        f"{listed(each.name for each in choices)}."
    )


def ideas(programs: list[Program]) -> str:
    words = dict.fromkeys(idea for program in programs for idea in program.adjectives)
    return f"Ideas: {', '.join(words)}"


PROGRAM = ArgumentType("program", programs_in_play)
NPC_PROGRAM = ArgumentType("program", programs_in_play, otherwise=_stray_word)
GUISE = option("as_", arguments.SHOWN_NAME, "Known as", rare=True)


FILL = flag("fill", "Pick the rest")


def still_lacking(desk: Desk, pc: Character) -> list[Reply]:
    """What `fill` could not find."""
    if not (wants := creation.lacks(desk.campaign, pc)):
        return []
    return [Reply(f"{pc.name} still lacks {listed(wants)}: there was no more to pick from.")]


def _fill(desk: Desk, pc: Character) -> None:
    from technoir_tui.rules.story import filling

    if not pc.pc:
        raise MalformedError(f"{pc.name} is an NPC, and `fill` is for a PC's sheet.")
    if not creation.lacks(desk.campaign, pc):
        desk.reply.append(Reply(f"{pc.name} lacks nothing."))
        return
    rng = random.Random(desk.rng.getrandbits(32))  # so that the log keeps one draw, not hundreds
    filling.take(desk, pc, filling.choose(desk, pc, sight.connections_on_offer(desk), rng))
    desk.reply += still_lacking(desk, pc)


def _preview_pc(_: Desk, values: Values) -> list[str]:
    programs = [each for key in ("first", "second", "third") if (each := values[key])]
    verbs = roster.outline(StatBlock(name="-", verbs=creation.verbs_from(programs)))
    return [verbs, ideas(programs)] if programs else []


@command(
    "pc",
    arg("name", arguments.SHOWN_NAME),
    *(
        arg(key, PROGRAM, f"Program {number}", required=False, meta="PROGRAM")
        for number, key in enumerate(("first", "second", "third"), 1)
    ),
    FILL,
    ADJECTIVES,
    example="pc Noor doctor pilot escort: steady, blunt, wry",
    preview=_preview_pc,
)
def pc(
    desk: Desk, name: str, fill: bool | None, adjectives: list[str] | None, **slots: Program | None
) -> None:
    """Make a protagonist from three training programs, or from a name alone to finish later.
    `fill` picks whatever you leave out, with connections and gear."""
    programs = [each for each in slots.values() if each]
    made = creation.make_pc(desk, name, programs, adjectives or [], unfinished=bool(fill))
    if fill:
        _fill(desk, made)


@command(
    "sheet",
    arg("name", arguments.SHOWN_NAME),
    RATINGS,
    option("kreds", arguments.KREDS),
    option("primed", arguments.VERB, many=True),
    ADJECTIVES,
    example="sheet Vik fight=4 move=3 kreds=2 primed=hack: scarred, patient",
)
def sheet(
    desk: Desk,
    name: str,
    verbs: dict[Verb, int],
    kreds: int | None,
    primed: list[Verb],
    adjectives: list[str] | None,
) -> None:
    """Copy in a PC from a finished paper sheet. Verbs left out are 1."""
    kreds = creation.STARTING_KREDS if kreds is None else kreds
    creation.copy_sheet(desk, name, verbs, adjectives or [], kreds, primed)


@command(
    "program",
    arg("pc", arguments.PC, "PC"),
    arg("program", PROGRAM),
    text("adjective", kind=arguments.SHORT, meta="ADJ"),
    example="program kit courier: restless",
    preview=lambda _, values: [ideas([values["program"]])] if values["program"] else [],
)
def program(desk: Desk, pc: Character, program: Program, adjective: str | None) -> None:
    """Add one training program, with its adjective."""
    creation.add_program(desk, pc, program, adjective or "")


@command(
    "remove program",
    arg("pc", arguments.PC, "PC"),
    arg("program", PROGRAM),
    example="remove program bao escort",
)
def remove_program(desk: Desk, pc: Character, program: Program) -> None:
    """Take a program back, and the three points it gave."""
    creation.remove_program(desk, pc, program)


def _ready_made(desk: Desk, name: str) -> list[str]:
    """A GM who types a threat's name most likely wants the stats that its city gives it."""
    threats = (each for each in desk.things() if plans.has_members(desk, each))
    fitting = (each.name for each in threats if starts_a_word(name, each.name))
    return [f"For {each} as the city has them: enter {quote(each)}" for each in fitting][:1]


def _preview_npc(desk: Desk, values: Values) -> list[str]:
    if not (programs := values["programs"]):
        return _ready_made(desk, values["name"]) if values["name"] and not values["verbs"] else []
    block = creation.npc_block("-", programs, values["verbs"] or {}, [])
    return [roster.outline(block), ideas(programs)]


@command(
    "npc",
    arg("name", arguments.SHOWN_NAME),
    GROUP_SIZE,
    arg("programs", NPC_PROGRAM, "Programs", required=False, spread=True, meta="PROGRAM"),
    RATINGS,
    flag("hidden"),
    GUISE,
    ADJECTIVES,
    example="npc Guard x3 fight=2 shoot=2: bored",
    preview=_preview_npc,
)
def npc(
    desk: Desk,
    name: str,
    count: int | None,
    programs: list[Program],
    verbs: dict[Verb, int],
    hidden: bool | None,
    as_: str | None,
    adjectives: list[str] | None,
) -> None:
    """Make an NPC or a numbered group. One program makes a henchman and three a heavy. An existing
    group's name adds members to it, with the same stats unless you give others. `as=` is the name
    that the players are to know them by."""
    block = creation.npc_block(name, programs, verbs, adjectives or [])
    made = creation.make_npcs(desk, block, programs, count, hidden=bool(hidden))
    if as_:
        meeting.give_guise(desk, made, new_text(as_) or "", as_a_group=True)


def _relationships(desk: Desk, _: Values) -> list[Choice]:
    taken = relationships.taken(desk.campaign)
    return [
        Choice(each, each, reach=Reach.UNFIT if each in taken else Reach.IN_PLAY)
        for each in relationships.THE_NINE
    ]


RELATIONSHIP = ArgumentType("relationship", _relationships)


def preview_connection(desk: Desk, who: Character | None) -> list[str]:
    offers = favors.offered_in_words(desk, who) if who else []
    about = desk.description(who.id) if who else ""
    lines = [f"Offers {listed(offers)}."] if offers else []
    return [*lines, about] if about else lines


@command(
    "connect",
    arg("pc", arguments.PC, "PC"),
    arg("who", arguments.OTHER, "With"),
    arg("relationship", RELATIONSHIP, required=False),
    example="connect bao okoro trusting",
    preview=lambda desk, values: preview_connection(desk, values["who"]),
)
def connect(desk: Desk, pc: Character, who: Character, relationship: str | None) -> None:
    """Give a PC a connection, and perhaps one of the table's nine relationship adjectives."""
    creation.connect(desk, pc, who, relationship)


@command(
    "remove connection",
    arg("pc", arguments.PC, "PC"),
    arg("who", arguments.OWN_CONNECTION),
    example="remove connection ines marrow",
)
def remove_connection(desk: Desk, pc: Character, who: Character) -> None:
    """End a connection, and the locked relationship that went with it."""
    creation.disconnect(desk, pc, who)
    desk.reply += _left_between(desk, pc, who)


def _left_between(desk: Desk, pc: Character, who: Character) -> list[Reply]:
    """What outlasts their connection."""
    said = []
    if owed := sum(each.kreds for each in pc.debts if each.to.id == who.id):
        line = line_of("debt", pc=pc.name, who=who.name, kreds="0")
        said.append(f"{pc.name} still owes {who.name} {money.kreds(owed)}. To forgive it: {line}")
    if left := [e.kind for e in favors.open_to(desk.campaign, pc) if e.connection == who.id]:
        said.append(f"{pc.name} can still draw on their {listed(left)}, until `remove favor`.")
    return [Reply(each) for each in said]


@command("checklist", example="checklist")
def checklist(desk: Desk) -> None:
    """Show what each PC still lacks in session zero, and which of the nine are left."""
    campaign = desk.campaign
    for who in campaign.pcs:
        wants = creation.lacks(campaign, who)
        state = f"lacks {listed(wants)}" if wants else "is ready"
        desk.reply.append(Reply(f"{who.name} {state}; {money.kreds(who.kreds)} left."))
    left = relationships.left(campaign)
    desk.reply.append(Reply(f"Relationships left: {', '.join(left) or 'none'}."))


def offer(said: str) -> str:
    """A favor that someone offers, or the dash that clears them all."""
    if said == DASH:
        return said
    try:
        return arguments.short_text(read_favor(arguments.short_text(said)))
    except ValueError as error:
        raise MalformedError(str(error)) from None


def _verb_or_none(said: str) -> str:
    return "none" if said.casefold() == "none" else literals.verb(said)


@command(
    "set",
    arg("who", arguments.CHARACTER, many=True),
    RATINGS,
    option("primed", ArgumentType("verb", arguments.VERB.choices, _verb_or_none), many=True),
    option("kreds", arguments.KREDS),
    option("player", ArgumentType("name", literal=str, free=True)),
    option(
        "favors", ArgumentType("favor", literal=offer, free=True), "Offers", many=True, rare=True
    ),
    FILL,
    GUISE,
    text("notes"),
    example="set bao detect=2 primed=none",
    preview=lambda _, values: hints.replaced_notes(values["who"], values["notes"]),
)
def set_(
    desk: Desk,
    who: list[Character],
    verbs: dict[Verb, int],
    primed: list[str],
    kreds: int | None,
    player: str | None,
    favors: list[str],
    fill: bool | None,
    as_: str | None,
    notes: str,
) -> None:
    """Write over verbs, primes, Kreds, the player's name, the favors offered, or your notes.
    `as=` is the players' name for an NPC. `primed=none` clears the primes, and a lone `-` the rest.
    `fill` picks whatever a PC's sheet lacks."""
    if not (verbs or primed or player or favors or fill or as_ or notes) and kreds is None:
        raise MalformedError("Say what to set, as in set bao fight=4.")
    edit = creation.SheetEdit(
        verbs=verbs,
        primed=primed or None,
        kreds=kreds,
        player=new_text(player),
        favors=new_list(favors),
        notes=new_text(notes),
    )
    for each in who:
        creation.edit_sheet(desk, each, edit)
        if fill:
            _fill(desk, each)
    if as_:
        meeting.give_guise(desk, who, new_text(as_) or "", as_a_group=len(who) > 1)


def _pcs_near_and_far(desk: Desk, _: Values) -> list[Choice]:
    return [Choice(who.name, who, "away" if who.away else "") for who in desk.campaign.pcs]


@command(
    "away",
    arg("pc", ArgumentType("PC", _pcs_near_and_far), "PC"),
    flag("back", "Is back"),
    example="away bao",
)
def away(desk: Desk, pc: Character, back: bool | None) -> None:
    """Mark a player absent, or `back`. The PC keeps their dice, and drops out of lists and of
    `pcs`."""
    departures.set_away(desk, pc, away=not back)


@command("retire", arg("pc", arguments.PC, "PC"), flag("back", "Bring back"), example="retire bao")
def retire(desk: Desk, pc: Character, back: bool | None) -> None:
    """Take a PC out of play, keeping the sheet. Three push dice leave the table with them. `back`
    returns them."""
    (departures.come_back if back else departures.retire)(desk, pc)


@command(
    "remove character",
    arg("who", arguments.SHEET, many=True),
    example="remove character repo",
)
def remove_character(desk: Desk, who: list[Character]) -> None:
    """Delete a sheet. A node of the same name stays on the map."""
    for each in who:
        departures.remove(desk, each)
        for pc in desk.campaign.pcs:
            if owed := sum(debt.kreds for debt in pc.debts if debt.to.id == each.id):
                desk.reply.append(Reply(f"{pc.name} still owes {each.name} {money.kreds(owed)}."))
