"""Sessions, scenes and the table's rules."""

from typing import Any

from technoir_tui.commands.language import arguments, literals, mentions
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import ArgumentType, arg, command, option, text
from technoir_tui.commands.posting import offer_of_recap
from technoir_tui.commands.prep import PLAN
from technoir_tui.errors import MalformedError
from technoir_tui.reports import at_names, briefing, views
from technoir_tui.reports.replies import Reply
from technoir_tui.rules.model.campaign import Settings
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.model.prep import Plan
from technoir_tui.rules.people import staging
from technoir_tui.rules.story import plans, scenes, variants
from technoir_tui.storage import places


@command(
    "scene",
    option("with_", arguments.CHARACTER, "Split off", many=True, meta="WHO", rare=True),
    option("plan", PLAN, meta="N"),
    text("title"),
    example="scene: The pump house at dawn",
    aliases=("sc",),
)
def scene(desk: Desk, with_: list[Character], plan: Plan | None, title: str) -> None:
    """Start a scene, which ends the current one. `with=` opens it beside the others instead.
    `plan=` uses up a plan, and brings in its cast."""
    title = mentions.as_they_read(desk, title)
    if not plan:
        scenes.start_scene(desk, title, with_ or None)
        return
    plans.start_scene(desk, plan, title, with_)
    desk.reply.append(
        Reply(at_names.for_the_gm(desk, plan.text, plan.mentions), f"Plan {plan.number}")
    )


@command("end scene", example="end scene", aliases=("es",))
def end_scene(desk: Desk) -> None:
    """End the scene: fleeting adjectives clear, dice recharge, and the wounded owe a roll."""
    scenes.end_scene(desk)


@command("edit scene", text("title", required=True), example="edit scene: The pump house at noon")
def edit_scene(desk: Desk, title: str) -> None:
    """Give the current scene another title."""
    if desk.recall("scene") not in (None, desk.campaign.scene):
        raise MalformedError("It meant another scene than the one that it would retitle.")
    desk.keep("scene", desk.campaign.scene)
    scenes.retitle(desk, mentions.as_they_read(desk, title))


@command(
    "edit campaign",
    text("name", "New name", arguments.SHOWN_NAME, required=True),
    example="edit campaign: The Drowned Ledger",
)
def edit_campaign(desk: Desk, name: str) -> None:
    """Rename the campaign. Its folder keeps its name."""
    scenes.rename_campaign(desk, name)


@command("cut", arg("who", arguments.SHEET), example="cut bao")
def cut(desk: Desk, who: Character) -> None:
    """Go to the open scene that someone is in."""
    staging.cut(desk, who)


@command("session", example="session")
def session(desk: Desk) -> None:
    """Start the next session. Before the first, it is session zero."""
    scenes.start_session(desk)


@command("end session", example="end session")
def end_session(desk: Desk) -> None:
    """End the session and its scenes, sum it up, and say how to send its recap."""
    scenes.end_session(desk)
    counts, *summary = briefing.summary(views.gm_view(desk, desk.drawings, desk.log))
    desk.reply += [counts, briefing.recap_line(desk.log, desk.campaign.session)]
    desk.reply += briefing.sending_lines(places.shell_name(desk.log.folder.parent))
    desk.reply += [*offer_of_recap(desk.shelf.folder), *summary]


SWITCH = ArgumentType(
    "on|off", lambda *_: [Choice("on", True), Choice("off", False)], literals.switch
)


@command(
    "rule",
    *(
        option(name, SWITCH, meta="on|off")
        if field.annotation is bool
        else option(name, arguments.number(1, 6))
        for name, field in Settings.model_fields.items()
    ),
    example="rule cards=on",
    aliases=("rules",),
)
def rule(desk: Desk, **settings: Any) -> None:
    """Switch an optional rule or a disputed ruling. Alone, it lists them."""
    changes = {name: value for name, value in settings.items() if value is not None}
    for name, value in changes.items():
        variants.switch(desk, name, value)
    if not changes:
        for name, field in Settings.model_fields.items():
            setting = variants.setting(name, getattr(desk.campaign.settings, name))
            desk.reply.append(Reply(field.description or "", setting, column=19))
