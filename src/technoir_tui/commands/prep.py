"""Plans, the truth, what the players were told, dossiers, the recap, and the GM's own rolls."""

from dataclasses import replace

from technoir_tui.commands.language import arguments, mentions, names
from technoir_tui.commands.language.arguments import ANYTHING
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.literals import DASH
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import (
    ArgumentType,
    Values,
    arg,
    command,
    flag,
    option,
    text,
)
from technoir_tui.commands.posting import offer_of_recap
from technoir_tui.dice import MAX_DICE, Faces
from technoir_tui.errors import AmbiguousError, MalformedError
from technoir_tui.reports import at_names, briefing, leads
from technoir_tui.reports.briefing import plan_in_words, plan_lines, summary_of
from technoir_tui.reports.leads import GivenLead
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.conflict import pools
from technoir_tui.rules.facts.story import Rewritten
from technoir_tui.rules.model.handbook import RollTable
from technoir_tui.rules.model.prep import MAX_STEPS, Plan
from technoir_tui.rules.model.vocabulary import MAX_CHAT
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.mystery import clues, notes, tables
from technoir_tui.rules.story import plans
from technoir_tui.storage import places
from technoir_tui.text import counted, listed, starts_a_word


def _plans(desk: Desk, _: Values) -> list[Choice]:
    return [Choice(str(each.number), each, each.text) for each in desk.campaign.prep.plans.values()]


def _plan_on(desk: Desk, said: str, choices: list[Choice], _: bool) -> list[Choice]:
    """Nobody remembers a plan's number, so a word of its subjects or of its text finds it too."""
    if said.isdecimal():
        return []
    found = [each for each in choices if starts_a_word(said, plan_in_words(desk, each.value))]
    if len(found) > 1:
        raise AmbiguousError(f"{said} fits plans {names.some_of(found, 'and')}. Give its number.")
    return found


def _scheme_on(desk: Desk, said: str, choices: list[Choice], many: bool) -> list[Choice]:
    schemes = [each for each in choices if each.value.steps]
    return _plan_on(desk, said, schemes, many) or _plan_on(desk, said, choices, many)


PLAN = ArgumentType(
    "plan", _plans, exact=True, listing="`plans` lists those that are open.", otherwise=_plan_on
)
PEOPLE = arguments.things(
    "person or threat", lambda desk, thing: desk.is_person(thing) or plans.has_members(desk, thing)
)
WHICH_PLAN = arg("plan", PLAN, meta="N")


@command(
    "plan",
    option("about", ANYTHING, many=True, meta="WHAT"),
    option("cast", PEOPLE, many=True, meta="WHO"),
    option("steps", arguments.number(1, MAX_STEPS)),
    text("text", "What happens", required=True),
    example="plan about=ledger cast=okoro: He offers to buy it, and cannot say who for.",
    writing="private",
)
def plan(desk: Desk, about: list[Thing], cast: list[Thing], steps: int | None, text: str) -> None:
    """Prepare what may happen; it waits in the Prep tab. With `steps=` it is a scheme, which `tick`
    moves on."""
    plans.add(desk, plans.Draft(text, mentions.ids_in(desk, text), about, cast, steps))


@command("plans", example="plans")
def list_plans(desk: Desk) -> None:
    """List the open plans, by number."""
    desk.reply += plan_lines(desk) or [Reply("There are no plans. Make one: plan: TEXT")]


def _or_none(kind: ArgumentType) -> ArgumentType:
    return replace(kind, literal={DASH: DASH}.get)


def _new_things(said: list[Thing | str]) -> list[Thing] | None:
    return [each for each in said if isinstance(each, Thing)] if said else None


@command(
    "edit plan",
    WHICH_PLAN,
    option("about", _or_none(ANYTHING), many=True, meta="WHAT"),
    option("cast", _or_none(PEOPLE), many=True, meta="WHO"),
    option("steps", arguments.number(0, MAX_STEPS)),
    text("text", "What happens"),
    example="edit plan 1 cast=okoro,marrow",
    writing="private",
)
def edit_plan(
    desk: Desk,
    plan: Plan,
    about: list[Thing | str],
    cast: list[Thing | str],
    steps: int | None,
    text: str,
) -> None:
    """Change a plan's words, what it is about, its cast or its steps. A lone `-` clears a list."""
    if text == DASH:
        raise MalformedError(f"A plan needs words. To drop it: remove plan {plan.number}")
    ids = mentions.ids_in(desk, text)
    draft = plans.Draft(text or None, ids, _new_things(about), _new_things(cast), steps)
    plans.edit(desk, plan, draft)


@command(
    "tick",
    replace(WHICH_PLAN, kind=replace(PLAN, otherwise=_scheme_on)),
    flag("back", "Take a step back"),
    example="tick 1",
    preview=lambda desk, values: [plan_in_words(desk, values["plan"])] if values["plan"] else [],
)
def tick(desk: Desk, plan: Plan, back: bool | None) -> None:
    """Mark a step of a scheme, or with `back` unmark one. The last step brings the plan up."""
    plans.tick(desk, plan, back=bool(back))
    if plan.is_due:
        desk.reply.append(Reply(plan_in_words(desk, plan), f"Plan {plan.number}"))
        desk.reply.append(Reply(plans.ways_on(plan), "Next"))


@command("resolve plan", WHICH_PLAN, example="resolve plan 1", needs_a_number=True)
def resolve_plan(desk: Desk, plan: Plan) -> None:
    """Close a plan that has come to pass."""
    plans.close(desk, plan, "resolved")


@command("remove plan", WHICH_PLAN, example="remove plan 1")
def remove_plan(desk: Desk, plan: Plan) -> None:
    """Drop a plan that will not be used."""
    plans.close(desk, plan, "dropped")


@command(
    "truth",
    text("text", "The truth"),
    example="truth: Tidewall sank the ferry for the insurance.",
    aliases=("edit truth",),
    writing="private",
)
def truth(desk: Desk, text: str) -> None:
    """Keep your answer to the mystery, in the Prep tab. It replaces the last. Alone, it shows
    it."""
    if text:
        notes.set_truth(desk, "" if text == DASH else text, mentions.ids_in(desk, text))
    else:
        written = at_names.for_the_gm(desk, desk.campaign.map.truth)
        desk.reply.append(Reply(written or "None is written yet: truth: TEXT"))


@command("remove truth", example="remove truth")
def remove_truth(desk: Desk) -> None:
    """Leave this story's mystery without an answer again."""
    notes.set_truth(desk, "", [])


def _lead_in(desk: Desk, number: int | None) -> GivenLead:
    if not number:
        if last := next(leads.given(desk, desk.log), None):
            return last
        raise MalformedError("No lead has been given. Roll one first: lead PC CONNECTION")
    if found := leads.in_entry(desk, desk.log, number):
        return found
    raise MalformedError(
        f"Entry {number} is no lead, or was undone or struck. `loose` lists the untold ones, and "
        "the Log tab shows each entry's number."
    )


def _preview_told(desk: Desk, values: Values) -> list[str]:
    lead = _lead_in(desk, values["number"]).lead
    said = leads.described(desk, lead)
    if lead not in desk.campaign.map.untold:
        said += " (told before)"
    return [said]


@command(
    "told",
    arg("number", arguments.ENTRY, "Entry", required=False, meta="N"),
    text("text", "They heard", required=True),
    example="told: It came out of a pump house that is on no map.",
    aliases=("edit told",),
    preview=_preview_told,
    writing="public",
)
def told(desk: Desk, number: int | None, text: str) -> None:
    """Write what the players heard from the last lead, or the lead in entry N. It reveals the
    lead's link and both its ends, with these words for a label. A lone `-` leaves it untold."""
    # Played again, the line must not fall to an earlier lead because its own was struck.
    given = _lead_in(desk, number or desk.recall("lead"))
    desk.keep("lead", given.seq)
    if text == DASH:
        clues.waive(desk, given.lead)
    else:
        shown = [each.id for each in clues.parts(desk, given.lead)[1]]
        theirs, ids = mentions.as_they_read(desk, text, shown), mentions.ids_in(desk, text)
        clues.tell(desk, given.lead, text, theirs, ids, had_words=leads.has_words(desk.log, given))


@command("about", arg("what", ANYTHING), example="about marrow")
def about(desk: Desk, what: Thing) -> None:
    """Show all that is known of a person or a node, on the map or only in a city."""
    from technoir_tui.reports import dossier, views

    view = views.gm_view(desk, desk.drawings, desk.log)
    desk.reply += dossier.as_replies(view, desk.log, what)


@command(
    "recap",
    text("text", "Summary"),
    example="recap: The ferry came in empty, and now everyone wants its book.",
    aliases=("edit recap",),
    writing="public",
)
def recap(desk: Desk, text: str) -> None:
    """Sum up for the players; it opens the recap and `previously`. It replaces your summary of this
    session or, between sessions, of the last. Alone, it shows it."""
    session, old = desk.campaign.session, summary_of(desk.log, desk.campaign.session)
    if not text:
        written = at_names.named(desk, old).text if old else ""
        desk.reply.append(Reply(written or "None is written yet: recap: TEXT"))
    elif text == DASH:
        remove_recap(desk)
    elif old:
        desk.amendment = (old.seq, "correct", text)
        their_words = mentions.as_they_read(desk, text)
        desk.record(
            Rewritten(
                "recap", session, text, their_words, mentions=tuple(mentions.ids_in(desk, text))
            )
        )
    else:
        notes.recap(desk, text, mentions.as_they_read(desk, text), mentions.ids_in(desk, text))
    if text not in ("", DASH) and not desk.campaign.in_session:
        desk.reply += offer_of_recap(desk.shelf.folder)
        desk.reply += briefing.sending_lines(places.shell_name(desk.log.folder.parent))
    if len(text) > MAX_CHAT:
        desk.reply.append(
            Reply(
                f"It is saved, but a chat message holds {MAX_CHAT:,} characters, and it has "
                f"{len(text):,}. Markdown and HTML take it whole."
            )
        )


@command("remove recap", example="remove recap")
def remove_recap(desk: Desk) -> None:
    """Take out your summary of this session."""
    session = desk.campaign.session
    if not (old := summary_of(desk.log, session)):
        raise MalformedError(f"Session {session} has no summary. Write one: recap: TEXT")
    desk.amendment = (old.seq, "remove", "")
    desk.record(Rewritten("recap", session))


def _jotted_on(desk: Desk, said: str) -> Thing:
    """A part of a name means a node of the map before anything else."""
    choices = arguments.PLOTTABLE.choices_for(desk, {})
    on_map = [each for each in choices if each.value.id in desk.campaign.map.nodes]
    named = any(each.label == said for each in choices)
    among = on_map if names.fitting(said, on_map) and not named else choices
    thing: Thing = desk.find(said, among, "person or node").value
    return thing


@command(
    "jot",
    arg("node", replace(arguments.PLOTTABLE, literal=str), "On", meta="WHAT"),
    text("text", "Note", required=True),
    example="jot ledger: page 9 is missing",
    ties=True,
)
def jot(desk: Desk, node: str, text: str) -> None:
    """Add a private fact to a person's or a node's dossier."""
    notes.jot(desk, _jotted_on(desk, node), text, mentions.ids_in(desk, text))


@command(
    "edit jot",
    arg("what", ANYTHING, "On"),
    text("text", "Notes", required=True),
    example="edit jot ledger: pages 9 and 10 are missing",
    writing="private",
)
def edit_jot(desk: Desk, what: Thing, text: str) -> None:
    """Write the notes on a person or a node afresh."""
    notes.rewrite(desk, what, "" if text == DASH else text, mentions.ids_in(desk, text))


@command("remove jot", arg("what", ANYTHING, "On"), example="remove jot ledger")
def remove_jot(desk: Desk, what: Thing) -> None:
    """Throw away the notes on a person or a node."""
    notes.rewrite(desk, what, "", [])


def _tables(desk: Desk, _: Values) -> list[Choice]:
    return [
        Choice(each.name, each, counted(len(each.rows), "row")) for each in desk.handbook.tables
    ]


_DICE_COUNT = arguments.unless_a_word(arguments.number(1, MAX_DICE))


def _no_such_table(_: Desk, said: str, choices: list[Choice], _many: bool) -> list[Choice]:
    if names.fitting(said, choices):
        return []
    known = listed(each.name for each in choices)
    raise MalformedError(
        f"There is no table {said[:30]}. There are {known}; `house table` adds one."
    )


@command(
    "roll",
    arg(
        "what",
        ArgumentType(
            "table", _tables, _DICE_COUNT, free=True, whole=True, otherwise=_no_such_table
        ),
        "Dice or table",
        required=False,
        meta="N|TABLE",
    ),
    option("faces", arguments.FACES, "Real dice", keyword="dice"),
    text("question"),
    example="roll likely: Is the door locked?",
)
def roll(
    desk: Desk, what: int | RollTable | None, faces: list[Faces] | None, question: str
) -> None:
    """Roll for yourself: one die, N dice, or on a table. `yes`, `likely` and `unlikely` answer a
    question, `twist` brings trouble, `move` is an NPC's next in a fight, and `name` a stranger.
    The players see nothing."""
    if isinstance(what, RollTable):
        tables.roll(desk, what, faces, question)
    else:
        pools.roll_plain(desk, what, faces, question)
