"""Putting adjectives on characters and taking them off."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from technoir_tui.errors import MalformedError
from technoir_tui.rules.knowledge import secrecy
from technoir_tui.rules.knowledge.secrecy import as_players_see
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import DEAD, Adjective, Character, Ref
from technoir_tui.rules.model.events import Facts, Topic
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import Polarity, Severity
from technoir_tui.rules.people import relationships
from technoir_tui.text import listed


def object_name(campaign: Campaign, adjective: Adjective) -> str:
    """Of the object that it sits on, if any."""
    if not adjective.on:
        return ""
    return next((thing.name for _, thing in campaign.objects() if thing.id == adjective.on), "")


def describe(campaign: Campaign, adjective: Adjective) -> str:
    marks: list[str] = [adjective.severity]
    if adjective.secret:
        marks.insert(0, "secret")
    if adjective.injury:
        marks.append("injury")
    elif adjective.polarity == "positive":
        marks.append("positive")
    text = f"{' '.join(marks)}: {adjective.label}"
    thing = object_name(campaign, adjective)
    return f"{text}, on {thing}" if thing else text


def facts_of(campaign: Campaign, who: Character, adjective: Adjective) -> Facts:
    return Facts(
        who=who.name,
        pc=who.pc,
        what=adjective.label,
        severity=adjective.severity,
        polarity=adjective.polarity,
        injury=adjective.injury,
        on=object_name(campaign, adjective),
    )


def _tell(
    play: Play, who: Character, verb: str, adjective: Adjective, topic: Topic, tail: str = ""
) -> None:
    campaign = play.campaign

    def sentence(shown: Adjective) -> str:
        if shown.fate and verb == "takes":
            return f"{who.name} is {shown.fate}.{tail}"
        return f"{who.name} {verb} {describe(campaign, shown)}.{tail}"

    seen = as_players_see(campaign, adjective)
    play.tell(
        sentence(adjective),
        who,
        kind="beat" if adjective.lasting and adjective.negative else "change",
        topic=topic,
        facts=facts_of(campaign, who, adjective),
        public="" if adjective.secret else sentence(seen),
        public_facts=facts_of(campaign, who, seen),
    )


def _topic_of_gain(adjective: Adjective) -> Topic:
    if adjective.fate:
        return "died" if adjective.fate == DEAD else "dying"
    return "harmed" if adjective.lasting and adjective.negative else "adjective-gained"


def gain(play: Play, who: Character, adjective: Adjective, tail: str = "") -> None:
    if held := _fate_held(who, adjective):
        said = f"{who.name} is already {held.fate}.{tail}"
        public = "" if adjective.secret or held.secret else said
        play.tell(said, who, topic="adjective-changed", public=public)
        return
    adjective.injury = adjective.injury or bool(adjective.fate)
    adjective.session = play.campaign.session
    who.adjectives.append(adjective)
    _settle(play, who, adjective, was_wound=False)
    _tell(play, who, "takes", adjective, _topic_of_gain(adjective), tail)
    relationships.bind(play, who, adjective)


def revise(play: Play, who: Character, old: Adjective, new: Adjective) -> None:
    who.adjectives = [new if each is old else each for each in who.adjectives]
    if held := _fate_held(who, new):
        raise MalformedError(f"{who.name} is already {held.fate}. Edit that adjective instead.")
    new.injury = new.injury or bool(new.fate and not old.fate)
    _settle(play, who, new, was_wound=old.injury and old.lasting)
    # To the story, a wound that turns lasting or fatal is a new one.
    topic = _topic_of_gain(new)
    is_news = topic not in (_topic_of_gain(old), "adjective-gained")
    _tell(play, who, "now has", new, topic if is_news else "adjective-changed")
    relationships.bind(play, who, new)


def _fate_held(who: Character, adjective: Adjective) -> Adjective | None:
    """Neither `dying` nor `dead` is held twice, and the dead do not start dying."""
    others = (each for each in who.adjectives if each is not adjective and adjective.fate)
    return next((each for each in others if each.fate in (adjective.fate, DEAD)), None)


def _settle(play: Play, who: Character, adjective: Adjective, *, was_wound: bool) -> None:
    if adjective.injury and not adjective.negative:
        raise MalformedError("Only a negative adjective can be an injury.")
    relationships.check(play, who, adjective)
    if who.pc and adjective.injury and adjective.lasting and not was_wound:
        who.secret_wound = adjective.secret and (who.secret_wound or not who.wounded)
        who.wounded = True
    elif adjective.injury and all(not each.secret for each in who.injuries):
        who.secret_wound = who.secret_lethal = False
    if secrecy.seems_dead(who):
        who.excuse_lethal_roll()
    who.end_dying()
    who.review_injuries()


def lose(play: Play, who: Character, adjective: Adjective, verb: str = "loses") -> None:
    who.drop(adjective)
    _tell(play, who, verb, adjective, "adjective-lost")


def heal(play: Play, who: Character, adjective: Adjective) -> None:
    who.drop(adjective)
    _tell(play, who, "is rid of", adjective, "revived" if adjective.fate == DEAD else "healed")


def rub_out(play: Play, people: list[Character], adjective: Adjective) -> None:
    """From each of these who holds it, or one like it."""
    for who in people:
        if alike := [held for held in who.adjectives if held.label == adjective.label]:
            lose(play, who, next((each for each in alike if each is adjective), alike[0]))


def polarity_of(*, pointed: bool, positive: bool) -> Polarity:
    if pointed:
        return "relationship"
    return "positive" if positive else "negative"


@dataclass(frozen=True)
class Wording:
    """An adjective as the GM gives it. None leaves a part as it was, or as it usually is."""

    text: str = ""
    severity: Severity | None = None
    positive: bool | None = None
    injury: bool | None = None
    secret: bool | None = None
    toward: Sequence[Ref] = ()
    on: str | None = None  # an object's id; empty takes it off its object

    def over(self, old: Adjective) -> Adjective:
        said = {key: getattr(self, key) for key in ("severity", "injury", "secret", "on")}
        said["text"] = self.text or None
        new = old.model_copy(update={key: each for key, each in said.items() if each is not None})
        if self.toward or self.positive is not None:
            new.polarity = polarity_of(pointed=bool(self.toward), positive=bool(self.positive))
            new.toward = [ref.model_copy() for ref in self.toward]
        if self.secret is not None:
            new.offstage = False
        if self.injury is None and not new.negative:
            new.injury = False
        return new


def write(play: Play, who: Character, wording: Wording) -> None:
    """By the GM's word, moving no dice."""
    for owner, thing in play.campaign.objects():
        if thing.id == wording.on and owner is not who:
            raise MalformedError(f"{thing.name} is not {who.name}'s. Name one character.")
    gain(play, who, _worded(play, who, wording, Adjective(text=wording.text)))


def edit(play: Play, who: Character, old: Adjective, wording: Wording) -> None:
    revise(play, who, old, _worded(play, who, wording, old))


def _worded(play: Play, who: Character, wording: Wording, old: Adjective) -> Adjective:
    if wording.secret is False:
        play.disclosed.add(who.id)
    if not (wording.toward or wording.injury or wording.on):
        text, toward = relationships.in_brackets(play, [who], wording.text)
        wording = replace(wording, text=text, toward=toward)
    return wording.over(old)


def shake_off(play: Play, who: Character) -> None:
    """All that is fleeting clears, and so does what the players only believe is there."""
    gone = [each for each in who.adjectives if not each.lasting]
    believed = [each for each in secrecy.likeness_of(who).adjectives if not each.lasting]
    if not (gone or believed):
        return
    for sheet in who.versions:
        sheet.adjectives = [each for each in sheet.adjectives if each.lasting]
    who.review_injuries()
    ours = listed(each.label for each in gone or believed)
    theirs = listed(as_players_see(play.campaign, each).label for each in believed)
    play.tell(
        f"{who.name} shakes off {ours}.",
        who,
        topic="adjective-lost",
        facts=Facts(who=who.name, pc=who.pc, what=ours, severity="fleeting"),
        public=f"{who.name} shakes off {theirs}." if theirs else "",
        public_facts=Facts(who=who.name, pc=who.pc, what=theirs, severity="fleeting"),
    )
