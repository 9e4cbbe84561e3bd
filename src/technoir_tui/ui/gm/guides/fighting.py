"""Forms for actions and their aftermath: the roll, the defence, the outcome, restoration."""

from functools import cached_property
from itertools import islice

from technoir_tui.commands.action import OUTCOME, outcome_of
from technoir_tui.commands.language.desk import Desk
from technoir_tui.commands.language.names import Choice
from technoir_tui.commands.language.registry import Param
from technoir_tui.commands.waiting import apply_words
from technoir_tui.errors import TechnoirError
from technoir_tui.reports import chronicle
from technoir_tui.reports.chronicle import Passage
from technoir_tui.rules.conflict import actions, contention, outcomes, restoration
from technoir_tui.rules.conflict.optional import mechnoir
from technoir_tui.rules.model.character import Character
from technoir_tui.rules.people import relationships, staging
from technoir_tui.storage.log.queries import Query
from technoir_tui.storage.seats import beacons
from technoir_tui.ui.gm import company
from technoir_tui.ui.shared.forms.fields import Field, TextField
from technoir_tui.ui.shared.forms.guide import Guide, label_of, labels, likely_verb
from technoir_tui.ui.shared.forms.owner import FormOwner
from technoir_tui.ui.shared.forms.picks import Ticks

HABIT_ENTRIES = 60  # how far back the action form looks for an actor's last verb and target


class Rolled(Guide):
    """Hurt dice are ticked, and the line names those that are not."""

    def field(self, param: Param) -> Field | None:
        if param.key != "dice":
            return None
        otherwise = "" if self.campaign.settings.realdice else "; or leave it to roll"
        return TextField(param.label, placeholder=f"action/push/hurt, as 521/64/3{otherwise}")

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        if key != "ignore":
            return None
        # Only what the GM unticked is kept, so another actor's hurt dice start ticked.
        field = self.form.fields[key]
        unticked, field.touched = self.typed(key, field), False
        return [each.label for each in choices if each.label not in unticked]

    def typed(self, key: str, field: Field) -> list[str]:
        if key == "ignore":
            return [each.label for each in field.choices if each.label not in field.value]
        return super().typed(key, field)

    def needs(self) -> list[str]:
        asks = self.campaign.settings.realdice and not self.values.get("unopposed")
        return [*super().needs(), "dice"] if asks else super().needs()


class Act(Rolled):
    heading = "Action"
    first = "verb"
    hidden = ("text", *(each.key for each in OUTCOME))

    def shows(self, key: str) -> bool:
        if key == "via":
            return len(self.values["targets"]) > 1 or relationships.is_crowd(self.values["toward"])
        if key in ("push", "ignore", "dice", "answer"):
            return not self.values["unopposed"]
        return super().shows(key)

    def needs(self) -> list[str]:
        """A crowd's source is asked for once. After that, the rules say what is wrong."""
        who, targets = self.values["who"], self.values["targets"]
        is_exempt = who and mechnoir.outsizes(self.campaign, who, targets)
        asks = self.shows("via") and not is_exempt and self.form.focus != "via"
        return [*super().needs(), "via"] if asks else super().needs()

    def _foes(self) -> list[str]:
        who, campaign = self.values["who"], self.campaign
        fight = campaign.contention_of(who.id) if who else None
        if fight and (mine := fight.fighter(who.id)):
            return [each.id for each in fight.fighters if each.side != mine.side]
        return [key for key, each in campaign.characters.items() if who and each.pc != who.pc]

    def _is_down(self, choice: Choice) -> bool:
        who = self.campaign.characters.get(choice.value.id)
        return bool(who and who.down)

    def _is_likely(self, key: str, choice: Choice) -> bool:
        """The rest are offered under "More"."""
        if choice.label in self.form.fields[key].value:
            return True
        if key == "who" and self._is_down(choice):
            return False
        return not self.campaign.contention or bool(self.campaign.contention_of(choice.value.id))

    def narrow(self, key: str, choices: list[Choice]) -> list[Choice]:
        if key not in ("who", "targets"):
            return choices
        if not self.shows_more:
            choices = [each for each in choices if self._is_likely(key, each)]
        foes = self._foes() if key == "targets" else ()
        crew = {who.id for who in self.campaign.pcs}

        def place(each: Choice) -> tuple[bool, bool, bool]:
            return self._is_down(each), each.value.id not in foes, each.value.id not in crew

        return sorted(choices, key=place)

    @cached_property
    def _last_actions(self) -> dict[str, Passage]:
        """Each actor's latest, of those lately in the log."""
        entries = chronicle.backward(self.desk.log, Query(topics=("action",)), undone=False)
        recent = [each for entry in islice(entries, HABIT_ENTRIES) for each in entry]
        return {each.about[0]: each for each in reversed(recent)}

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        who, fight = self.values["who"], self.campaign.contention
        if key == "who" and fight:
            up = (each.id for each in contention.up_next(self.campaign, fight))
            return labels(choices, up)[:1]
        if key == "verb" and who:
            last = self._last_actions.get(who.id)
            return [last.facts.verb if last and last.facts else likely_verb(self.campaign, who)]
        if key == "targets":
            return self._likely_target([each for each in choices if not self._is_down(each)])
        return super().suggest(key, choices)

    def _likely_target(self, standing: list[Choice]) -> list[str]:
        """The last one again, or another foe. Once the foes are all down, it is nobody."""
        who, foes = self.values["who"], self._foes()
        if not foes:
            actor = self.form.typed.get("who", [])
            return sorted((each.label for each in standing), key=lambda each: each in actor)[:1]
        last = self._last_actions.get(who.id)
        again = [each for each in last.about[1:] if each in foes] if last else []
        return labels(standing, again + foes)[:1]

    def then(self) -> None:
        carry_on(self.form.owner)


def carry_on(game: FormOwner, after: Character | None = None) -> None:
    """Offer each target who can their defence, and then ask for the outcome."""
    desk = game.desk
    if not (action := desk.campaign.action):
        return
    if company.deciding(desk, beacons.read(desk.shelf.folder)):
        return  # from their own seat
    if action.roll and not action.helping and (who := _next_to_defend(desk, after)):
        game.open_form("defend", who=label_of(desk, who.id))
    else:
        game.open_form("apply")


def _next_to_defend(desk: Desk, after: Character | None) -> Character | None:
    targets = sorted(actions.targets_of(desk.campaign), key=lambda who: who.order)
    unasked = (who for who in targets if not after or who.order > after.order)
    return next((who for who in unasked if actions.can_stop(desk, who)), None)


class Defend(Guide):
    heading = "Defence"
    first = "push"
    never_blank = ("who",)

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        return [each.label for each in choices[:1]] if key == "who" else None

    def is_skipped(self) -> bool:
        return not (self.values["push"] or self.values["answer"])

    def notes(self, facts: list[str]) -> list[str]:
        return [*facts, "Enter with nothing ticked lets it stand."] if self.is_skipped() else facts

    def then(self) -> None:
        carry_on(self.form.owner, self.values["who"])


class Apply(Guide):
    heading = "Outcome"
    first = "text"
    order = ("to", "damage", "severity", "text")
    rare = ("positive",)
    never_blank = ("severity",)

    def _targets(self) -> list[Character]:
        return self.values["to"] or actions.targets_of(self.campaign)

    def shows(self, key: str) -> bool:
        action, campaign, damage = self.campaign.action, self.campaign, self.values["damage"]
        if not action:
            return key == "text"
        match key:
            case "to":
                return len(action.reactions) > 1
            case "damage":
                in_reach = any(campaign.vehicles_of(who) for who in self._targets())
                return in_reach and bool(outcomes.spendable(campaign))
            case "severity":
                return not damage
            case "absorb":
                lasting = damage or self.values["severity"] not in (None, "fleeting")
                armored = all(mechnoir.working_armor(campaign, who) for who in self._targets())
                return bool(lasting) and armored
            case "injury":
                return not (damage or action.toward or self.usually("positive"))
        return True

    def narrow(self, key: str, choices: list[Choice]) -> list[Choice]:
        """Under "More" is what cannot be paid for, since the GM may rule that it stands."""
        if key not in ("severity", "damage") or not self.campaign.action or self.shows_more:
            return choices
        dice = outcomes.cost(outcomes.best_severity(self.campaign, len(self._targets())))
        # The first severity is free, and the first degree of damage costs a die.
        return choices[: dice + 1] if key == "severity" else choices[:dice]

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        self._word_the_text_field()
        intended = apply_words(self.campaign).get(key, [])
        if key == "severity" and not any(each.label in intended for each in choices):
            return ["fleeting"]
        return [each.label for each in choices] if key == "to" else intended

    def _word_the_text_field(self) -> None:
        field = self.form.fields["text"]
        field.label = "Tag" if self.values["damage"] else "Adjective"
        if isinstance(field, TextField) and self.campaign.action:
            best = outcomes.best_severity(self.campaign, len(self._targets()))
            could_last = best != "fleeting" and self.values["severity"] == "fleeting"
            field.placeholder = "to make it last: ↑, then s or l" if could_last else ""

    def typed(self, key: str, field: Field) -> list[str]:
        everyone = key == "to" and len(field.value) == len(field.choices)
        return [] if everyone else field.value

    def usually(self, flag: str) -> bool:
        if not (action := self.campaign.action):
            return False
        try:
            unmarked = outcome_of(self.desk, self.values | {flag: None})
            outcome = outcomes.with_intent(action, unmarked)
        except TechnoirError:
            return False
        usual = {
            "injury": outcomes.injures(action, outcome),
            "positive": outcomes.is_positive(action, outcome),
        }
        return usual.get(flag, bool(getattr(outcome, flag)))

    def needs(self) -> list[str]:
        return [] if self.values["clear"] or self.values["absorb"] else ["text"]

    def then(self) -> None:
        if self.campaign.action:
            self.form.owner.open_form("apply")


class Contend(Guide):
    heading = "Contention"

    def field(self, param: Param) -> Field | None:
        return Ticks(param.label)

    def narrow(self, key: str, choices: list[Choice]) -> list[Choice]:
        ours = {who.id for who in self.values["ones"]} if key == "others" else ()
        return [each for each in choices if each.value.id not in ours]

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        campaign = self.campaign
        cast = staging.cast_of(campaign, campaign.current_scene)
        if key == "ones":
            return labels(choices, (who.id for who in cast if who.pc and not who.retired))
        # The group made last is most likely the one that the fight is with.
        if not (newest := next((who for who in reversed(cast) if not who.pc), None)):
            return []
        group = [who for who in cast if who.group == newest.group] if newest.group else [newest]
        return labels(choices, (who.id for who in group))


class Join(Guide):
    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        if key != "who":
            return None
        outside = [who for who in self.campaign.characters if not self.campaign.contention_of(who)]
        return labels(choices, reversed(outside))[:1] or None


class Restore(Rolled):
    heading = "Restoration"
    first = "healer"
    order = ("patient", "ailment", "healer", "verb", "with_", "train")
    never_blank = ("verb", "train")

    def shows(self, key: str) -> bool:
        ailment = self.values["ailment"]
        return key != "with_" or bool(ailment and restoration.needs_replacement(ailment))

    def narrow(self, key: str, choices: list[Choice]) -> list[Choice]:
        if key == "patient":
            sheets = self.campaign.characters
            return [e for e in choices if restoration.ailments(self.campaign, sheets[e.value.id])]
        return choices

    def folded(self, param: Param, choices: list[Choice]) -> set[str]:
        """The healers on show are those who are there."""
        patient, ailment = self.values["patient"], self.values["ailment"]
        if param.key != "healer" or not (patient and ailment):
            return super().folded(param, choices)
        there = {each.healer.id for each in restoration.options(self.campaign, patient, ailment)}
        return {each.label for each in choices if each.value.id not in there}

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        patient, ailment = self.values["patient"], self.values["ailment"]
        if key == "healer" and patient and ailment:
            options = restoration.options(self.campaign, patient, ailment)
            return labels(choices, (each.healer.id for each in options))[:1] or None
        if key == "verb" and ailment:
            return [restoration.usual_verb(ailment)]
        if key == "train":
            return [each.label for each in choices[:1]]
        return super().suggest(key, choices)

    def needs(self) -> list[str]:
        return [*super().needs(), "with_"]


class Lethal(Guide):
    heading = "Lethal roll"
    first = "dice"

    def suggest(self, key: str, choices: list[Choice]) -> list[str] | None:
        owing = (who.id for who in self.campaign.owing_lethal)
        return labels(choices, owing) if key == "who" else None


class OwnRoll(Guide):
    order = ("what", "question")


GUIDES: dict[str, type[Guide]] = {
    "act": Act,
    "defend": Defend,
    "apply": Apply,
    "contend": Contend,
    "join": Join,
    "restore": Restore,
    "lethal": Lethal,
    "roll": OwnRoll,
}
