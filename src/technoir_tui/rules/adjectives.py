"""Putting adjectives on characters and taking them off."""

from technoir_tui.errors import MalformedError
from technoir_tui.rules import relationships
from technoir_tui.rules.campaign import Campaign
from technoir_tui.rules.character import DEAD, Adjective, Character
from technoir_tui.rules.play import Play
from technoir_tui.text import listed


def describe(campaign: Campaign, adjective: Adjective) -> str:
    things = (thing.name for _, thing in campaign.objects() if thing.id == adjective.on)
    sort = "injury" if adjective.injury else "positive" if adjective.polarity == "positive" else ""
    marks = " ".join(filter(None, ["secret" * adjective.secret, adjective.severity, sort]))
    return f"{marks}: {adjective.label}" + "".join(f", on {name}" for name in things)


def as_players_see(campaign: Campaign, adjective: Adjective) -> Adjective:
    """It points at `someone`, however many hidden people it names."""
    toward = [ref for ref in adjective.toward if relationships.is_public(campaign, ref)]
    unnamed = [relationships.SOMEONE] if adjective.toward and not toward else []
    return adjective.model_copy(update={"toward": toward + unnamed})


def tell_of(play: Play, who: Character, verb: str, adjective: Adjective, tail: str = "") -> None:
    def sentence(shown: Adjective) -> str:
        if shown.fate and verb == "takes":
            return f"{who.name} is {shown.fate}.{tail}"
        return f"{who.name} {verb} {describe(play.campaign, shown)}.{tail}"

    public = "" if adjective.secret else sentence(as_players_see(play.campaign, adjective))
    beat = adjective.lasting and adjective.negative
    play.tell(sentence(adjective), who, public=public, kind="beat" if beat else "change")


def gain(play: Play, who: Character, adjective: Adjective, tail: str = "") -> None:
    if held := _fate_held(who, adjective):
        said = f"{who.name} is already {held.fate}.{tail}"
        play.tell(said, who, public="" if adjective.secret or held.secret else said)
        return
    adjective.injury = adjective.injury or bool(adjective.fate)
    adjective.session = play.campaign.session
    who.adjectives.append(adjective)
    _settle(play, who, adjective, was_wound=False)
    tell_of(play, who, "takes", adjective, tail)
    relationships.bind(play, who, adjective)


def revise(play: Play, who: Character, old: Adjective, new: Adjective) -> None:
    who.adjectives = [new if each is old else each for each in who.adjectives]
    if held := _fate_held(who, new):
        raise MalformedError(f"{who.name} is already {held.fate}. Edit that adjective instead.")
    new.injury = new.injury or bool(new.fate and not old.fate)
    _settle(play, who, new, was_wound=old.injury and old.lasting)
    tell_of(play, who, "now has", new)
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
        who.wounded = True
    if adjective.fate == DEAD:
        who.adjectives = [each for each in who.adjectives if each is adjective or not each.fate]
    who.review_injuries()


def lose(play: Play, who: Character, adjective: Adjective, verb: str = "loses") -> None:
    who.drop(adjective)
    tell_of(play, who, verb, adjective)


def shake_off(play: Play, who: Character) -> None:
    """All that is fleeting clears."""
    if gone := [each for each in who.adjectives if not each.lasting]:
        who.adjectives = [each for each in who.adjectives if each.lasting]
        who.review_injuries()
        seen = [as_players_see(play.campaign, each) for each in gone if not each.secret]
        told = [f"{who.name} shakes off {listed(e.label for e in some)}." for some in (gone, seen)]
        play.tell(told[0], who, public=told[1] if seen else "")
