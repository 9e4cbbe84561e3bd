"""Making characters, and writing over their sheets."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from technoir_tui.errors import MalformedError
from technoir_tui.rules.facts.people import (
    ConnectionChange,
    PcJoined,
    ProgramChange,
    SheetNoted,
    SheetWritten,
)
from technoir_tui.rules.goods.economy import DICE_PER_PC
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character, PushDice
from technoir_tui.rules.model.city import StatBlock
from technoir_tui.rules.model.handbook import Program
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import MAX_RATING, VERBS, Verb, in_verb_order
from technoir_tui.rules.people import adjectives, relationships, roster
from technoir_tui.text import counted

PROGRAMS = 3
SAME_PROGRAM = 2
CONNECTIONS = 3
RELATIONSHIPS = 2  # make a PC ready. A third is allowed, but would leave none for a fourth PC
STARTING_KREDS = 10


def verbs_from(programs: Sequence[Program]) -> dict[Verb, int]:
    return {
        verb: min(1 + sum(verb in program.verbs for program in programs), MAX_RATING)
        for verb in VERBS
    }


def make_pc(
    play: Play, name: str, programs: list[Program], words: list[str], *, unfinished: bool
) -> Character:
    names = [program.name for program in programs]
    play.forbid(
        len(programs) not in (0, PROGRAMS) and not unfinished,
        f"A protagonist takes {PROGRAMS} programs, not {len(programs)}; or none now, and each "
        "later with `program`. `fill` picks the rest.",
    )
    _check_programs(play, names)
    play.forbid(len(words) > PROGRAMS, f"Each program gives one adjective: {PROGRAMS} in all.")
    pc = copy_sheet(play, name, verbs_from(programs), words, STARTING_KREDS)
    pc.programs = names
    return pc


def copy_sheet(
    play: Play,
    name: str,
    verbs: Mapping[Verb, int],
    words: list[str],
    kreds: int,
    primed: Collection[Verb] = (),
) -> Character:
    """A PC as they stand on paper, however they got there."""
    roster.check_free(play, name)
    pc = Character(name=name, pc=True, kreds=kreds, push=PushDice(charged=DICE_PER_PC))
    pc.primed = in_verb_order(primed)
    roster.enlist(play.campaign, pc)
    roster.give_stats(play.campaign, pc, StatBlock(name=name, verbs=dict(verbs), adjectives=words))
    play.record(PcJoined(pc, dict(pc.verbs), tuple(words)))
    return pc


def npc_block(
    name: str, programs: Sequence[Program], verbs: Mapping[Verb, int], words: list[str]
) -> StatBlock:
    """One program makes a henchman and three a heavy. A rating that is given overrides them."""
    trained = verbs_from(programs) if programs else {}
    return StatBlock(name=name, verbs={**trained, **verbs}, adjectives=words)


def make_npcs(
    play: Play, block: StatBlock, programs: list[Program], count: int | None, *, hidden: bool
) -> list[Character]:
    made = roster.add_npcs(play, block, count, hidden=hidden)
    for who in made:
        who.programs = [program.name for program in programs]
    return made


def _check_programs(play: Play, names: list[str]) -> None:
    play.forbid(len(names) > PROGRAMS, f"A protagonist takes {PROGRAMS} programs.")
    play.forbid(
        any(names.count(name) > SAME_PROGRAM for name in names),
        "The same program can be taken twice at most.",
    )


def add_program(play: Play, pc: Character, program: Program, word: str) -> None:
    pc.programs.append(program.name)
    _check_programs(play, pc.programs)
    train(pc, program, +1)
    play.record(ProgramChange("trains", pc, program.name, dict(pc.verbs)))
    if word:
        adjectives.gain(play, pc, Adjective.trait(word))


def remove_program(play: Play, pc: Character, program: Program) -> None:
    if program.name not in pc.programs:
        raise MalformedError(f"{pc.name} has not trained as {program.name}.")
    pc.programs.remove(program.name)
    train(pc, program, -1)
    play.record(ProgramChange("drops", pc, program.name, dict(pc.verbs)))


def train(pc: Character, program: Program, step: int) -> None:
    for verb in program.verbs:
        pc.verbs[verb] = min(max(pc.rating(verb) + step, 1), MAX_RATING)


@dataclass(frozen=True)
class SheetEdit:
    """What the GM writes over on a sheet. None leaves a part as it is."""

    verbs: Mapping[Verb, int]
    primed: Collection[str] | None = None
    kreds: int | None = None
    player: str | None = None
    favors: list[str] | None = None
    notes: str | None = None


def edit_sheet(play: Play, who: Character, edit: SheetEdit) -> None:
    who.verbs.update(edit.verbs)
    primed = None
    if edit.primed is not None:
        who.primed = in_verb_order(edit.primed)
        primed = tuple(who.primed)
    if edit.kreds is not None:
        who.kreds = edit.kreds
    if edit.player is not None:
        who.player = edit.player
    if edit.verbs or (primed, edit.kreds, edit.player) != (None, None, None):
        play.record(SheetWritten(who, dict(edit.verbs), primed, edit.kreds, edit.player))
    if edit.favors is not None:
        who.favors = list(edit.favors)
        play.record(SheetNoted("favors", who, tuple(who.favors)))
    if edit.notes is not None:
        who.notes = edit.notes
        play.record(SheetNoted("notes", who, (who.notes,)))


def contacts(campaign: Campaign, pc: Character) -> list[Character]:
    """A PC's connections, without their fellow PCs."""
    return [who for key in pc.connections if not (who := campaign.characters[key]).pc]


def connect(play: Play, pc: Character, other: Character, relationship: str | None) -> None:
    campaign = play.campaign
    if other.id not in pc.connections:
        play.forbid(
            not campaign.session and not other.pc and len(contacts(campaign, pc)) >= CONNECTIONS,
            f"{pc.name} already has the {CONNECTIONS} connections that a PC starts with, and "
            "no `session` has begun.",
        )
        roster.connect(play, pc, other)
    elif not relationship:
        raise MalformedError(f"{other.name} is already {pc.name}'s connection.")
    if relationship:
        if holder := relationships.taken(campaign).get(relationship):
            play.forbid(True, f"The table takes each of the nine once: {holder.name} has that one.")
        bond = Adjective(
            text=relationship, severity="locked", polarity="relationship", toward=[other.ref]
        )
        adjectives.gain(play, pc, bond)


def disconnect(play: Play, pc: Character, other: Character) -> None:
    if other.id not in pc.connections:
        raise MalformedError(f"{other.name} is not {pc.name}'s connection.")
    pc.connections.remove(other.id)
    play.record(ConnectionChange("disconnected", pc, other))
    for adjective in list(pc.adjectives):
        if [ref.id for ref in adjective.toward] == [other.id] and adjective.severity == "locked":
            adjectives.lose(play, pc, adjective)


def words_to_hand_out(campaign: Campaign) -> list[str]:
    """The relationships that are left, but for the one that only a player should choose."""
    return [each for each in relationships.left(campaign) if each != "lustful"]


def missing(campaign: Campaign, pc: Character) -> dict[str, int]:
    """How many of each thing a PC has yet to choose."""
    traits = sum(
        each.polarity == "positive" and each.severity == "locked" for each in pc.adjectives
    )
    from_paper = not pc.programs and any(pc.rating(verb) > 1 for verb in VERBS)
    bonds = {ref.id for adjective in pc.adjectives for ref in adjective.toward}
    share = len(relationships.THE_NINE) // max(len(campaign.pcs), 1)
    spare = len(words_to_hand_out(campaign))
    if bonds or spare > 1:
        spare -= 1  # the last is kept for a PC who has none, such as a late player's
    return {
        "program": 0 if from_paper else PROGRAMS - len(pc.programs),
        "adjective": PROGRAMS - traits,
        "connection": CONNECTIONS - len(contacts(campaign, pc)),
        "relationship": min(min(RELATIONSHIPS, share) - len(bonds), spare),
    }


def lacks(campaign: Campaign, pc: Character) -> list[str]:
    """What session zero still owes a PC."""
    wants = [counted(count, what) for what, count in missing(campaign, pc).items() if count > 0]
    return wants + ([] if pc.objects else ["gear"])
