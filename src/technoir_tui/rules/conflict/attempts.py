"""An action as it is declared, before any die is rolled: its pool, and what answers it."""

from dataclasses import dataclass, field
from fractions import Fraction

from technoir_tui.dice import Faces, Odds, Pool, Roll, odds
from technoir_tui.rules.conflict import pools, vehicles
from technoir_tui.rules.conflict.optional import cards, mechnoir
from technoir_tui.rules.conflict.pools import Push, Source, Stance
from technoir_tui.rules.facts.rolls import HurtDiceLeftOut, Obstacle, RatingKept
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import Adjective, Character
from technoir_tui.rules.model.fact import Fact
from technoir_tui.rules.model.vocabulary import Verb
from technoir_tui.rules.model.world import Thing
from technoir_tui.rules.people import relationships

ANSWERS: dict[Verb, Verb] = {"shoot": "move", "prowl": "detect", "detect": "prowl"}


def usual_answer(campaign: Campaign, verb: Verb, who: Character) -> Verb:
    """At the controls of a vehicle, Operate takes the place of Move."""
    answer = ANSWERS.get(verb, verb)
    if answer == "move" and vehicles.driven_by(campaign, who):
        return "operate"
    return answer


@dataclass
class Attempt:
    actor: Character
    verb: Verb
    targets: list[Character]
    stance: Stance
    answer: Verb | None = None
    rated: int | None = None  # the answering verb's rating, for an improvised NPC
    push: Push = field(default_factory=Push)
    via: Source | None = None
    toward: list[Thing] = field(default_factory=list)
    ignored: list[Adjective] = field(default_factory=list)
    put_in: list[Adjective] = field(default_factory=list)  # on objects that it does not use
    helping: bool = False
    unopposed: bool = False
    called: float | None = None  # a result in place of faces
    obstacle: Obstacle | None = None  # in place of targets

    @property
    def sources(self) -> list[Source]:
        return [*self.push.sources, self.via] if self.via else self.push.sources

    @property
    def crowd_dice(self) -> int:
        """Dice discharged and not rolled: one for several targets, one for pointing at a crowd."""
        crowds = [len(self.targets) > 1, relationships.is_crowd(self.toward)]
        return crowds.count(True)

    def objects_used(self, campaign: Campaign) -> set[str]:
        """Its sources' objects, a rig that the actor is in, and the vehicle that they steer."""
        used = {source.uses for source in self.sources}
        used |= {rig.id for rig in mechnoir.rigs_of(campaign, self.actor)}
        if self.verb == "operate" and (driven := vehicles.driven_by(campaign, self.actor)):
            used.add(driven.id)
        return used

    def possible_hindrances(self, campaign: Campaign) -> list[Adjective]:
        return pools.hindrances(campaign, self.actor, self.stance, self.ignored)

    def hindrances(self, campaign: Campaign) -> list[Adjective]:
        used, possible = self.objects_used(campaign), self.possible_hindrances(campaign)
        at_work = [each for each in possible if not pools.is_idle(each, used, self.put_in)]
        return [each for each in at_work if not self.is_held_back(each)]

    def is_held_back(self, adjective: Adjective) -> bool:
        """The players would see its die, so it counts only when the GM puts it in."""
        put_in = any(each is adjective for each in self.put_in)
        return self.actor.would_betray(adjective) and not put_in

    def pool(self, campaign: Campaign) -> Pool:
        action = self.actor.rating(self.verb) + cards.extra_dice(campaign, self.actor)
        return Pool(action, self.push.count, len(self.hindrances(campaign)))

    def answer_of(self, campaign: Campaign, target: Character) -> Verb:
        return self.answer or usual_answer(campaign, self.verb, target)

    def rating_of(self, campaign: Campaign, target: Character) -> int:
        return self.rated or target.rating(self.answer_of(campaign, target))

    def odds_against(self, campaign: Campaign, target: Character, pool: Pool) -> Odds:
        """Of beating this target, and of paying for a severity on all of them."""
        return self.odds_at(campaign, self.rating_of(campaign, target), pool)

    def odds_at(self, campaign: Campaign, rating: int, pool: Pool) -> Odds:
        count = len(self.targets) or 1
        chances = odds(pool, rating, targets=count)
        if not campaign.settings.anydice:
            return chances
        held, never = campaign.dice_of(self.actor).total, Fraction(0)
        return Odds(*(chances.success if held >= cost * count else never for cost in range(3)))

    def assumptions(self, campaign: Campaign, faces: list[Faces] | None) -> list[Fact]:
        """What the line means beyond what it says, for the hint and the log alike."""
        assumed: list[Fact] = []
        labels = tuple(each.label for each in self.hindrances(campaign))
        if faces is not None and (missing := len(labels) - len(Roll.of(faces).hurt)) > 0:
            assumed.append(HurtDiceLeftOut("no face", self.actor, missing, labels))
        if self.answer and self.rated:
            verb = self.answer
            npcs = (who for who in self.targets if not who.pc)
            if changed := tuple(who for who in npcs if who.rating(verb) != self.rated):
                assumed.append(RatingKept(self.actor, verb, self.rated, changed))
        return assumed
