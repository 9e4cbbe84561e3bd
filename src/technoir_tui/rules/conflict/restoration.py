"""Restoration, and the training that comes with it."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from technoir_tui.dice import Faces, Pool, Roll, chance_of_any_above, chance_to_reach
from technoir_tui.errors import AmbiguousError
from technoir_tui.rules.conflict import actions, contention, lethal, pools
from technoir_tui.rules.conflict.optional import mechnoir, medicine
from technoir_tui.rules.conflict.optional.mechnoir import BrokenTag
from technoir_tui.rules.conflict.pools import Push, Stance
from technoir_tui.rules.facts.rolls import HurtDiceLeftOut, Prognosis, Trained, Treated
from technoir_tui.rules.goods import economy, gear
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.character import DEAD, Adjective, Character, Object
from technoir_tui.rules.model.handbook import Gear
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.model.vocabulary import MAX_RATING, Verb
from technoir_tui.rules.people import adjectives, staging, whereabouts
from technoir_tui.text import listed

Ailment = Adjective | BrokenTag
Risk = Literal["dead", "gone"]
REPAIR_VERBS = ("operate", "hack")


@dataclass
class Treatment:
    healer: Character
    patient: Character
    ailment: Ailment
    named_verb: Verb | None = None
    picked: Verb | None = None  # the verb to train
    push: Push = field(default_factory=Push)
    replacement: Object | Gear | None = None  # one that the patient has, or one to buy
    ignored: list[Adjective] = field(default_factory=list)
    put_in: list[Adjective] = field(default_factory=list)
    hard: bool = False

    @property
    def verb(self) -> Verb:
        return self.named_verb or usual_verb(self.ailment)

    @property
    def trains(self) -> Verb | None:
        primed = self.patient.primed
        return self.picked or (primed[0] if len(primed) == 1 else None)

    @property
    def held_back(self) -> list[Adjective]:
        """Those whose dice the players would see. They count only when the GM puts them in."""
        return [
            each
            for each in hindrances(self.healer, self.patient, self.ignored)
            if self.healer.would_betray(each) or self.patient.would_betray(each)
            if not any(each is other for other in (self.ailment, *self.put_in))
        ]

    @property
    def pool(self) -> Pool:
        hurt = len(hindrances(self.healer, self.patient, self.ignored)) - len(self.held_back)
        if isinstance(self.ailment, BrokenTag):
            hurt += 1
        action = self.healer.rating(self.verb) + (medicine.EXTRA_DICE if self.hard else 0)
        return Pool(action, self.push.count, hurt)

    def chance_to_heal(self, campaign: Campaign) -> Fraction:
        return chance_to_reach(self.pool, campaign.settings.healing)

    def chance_to_train(self, verb: Verb) -> Fraction:
        rating = self.patient.rating(verb)
        return chance_of_any_above(self.pool.hurt, rating) if rating < MAX_RATING else Fraction(0)


def usual_verb(ailment: Ailment) -> Verb:
    return "treat" if isinstance(ailment, Adjective) and not ailment.on else "operate"


def ailment_name(ailment: Ailment) -> str:
    return ailment.label if isinstance(ailment, Adjective) else ailment.tag.name


def ailments(campaign: Campaign, patient: Character) -> list[Ailment]:
    """`dying` and `dead` come first, and what needs parts last."""
    found: list[Ailment] = [*patient.harm, *mechnoir.damaged(campaign, patient)]
    return sorted(found, key=lambda each: (not risk(each), needs_parts(each)))


def gravity(ailment: Ailment) -> str:
    """An adjective's severity, or a tag's state."""
    return ailment.severity if isinstance(ailment, Adjective) else ailment.tag.state


def risk(ailment: Ailment) -> Risk | None:
    """What the patient is if the roll fails."""
    if not isinstance(ailment, Adjective) or not ailment.fate:
        return None
    return "gone" if ailment.fate == DEAD else "dead"


def needs_parts(ailment: Ailment) -> bool:
    return isinstance(ailment, BrokenTag) and ailment.tag.state == "destroyed"


def needs_replacement(ailment: Ailment) -> bool:
    return isinstance(ailment, Adjective) and ailment.severity == "locked"


def stance_toward(patient: Character) -> Stance:
    return Stance(helped=[patient.id])


def hindrances(healer: Character, patient: Character, ignored: list[Adjective]) -> list[Adjective]:
    """The healer's and the patient's, so treating yourself counts yours twice."""
    return [
        adjective
        for adjective in healer.adjectives + patient.adjectives
        if adjective.negative and not any(each is adjective for each in ignored)
    ]


def restore(play: Play, treatment: Treatment, faces: list[Faces] | None) -> None:
    campaign, healer, patient = play.campaign, treatment.healer, treatment.patient
    treatment = replace(treatment, push=pools.with_faces(treatment.push, faces))
    _check(play, treatment)
    if treatment.hard:
        contention.begin_turn(play, healer)
    if isinstance(treatment.replacement, Gear):
        gear.buy(play, patient, treatment.replacement, gear.best_terms(campaign, patient))
    campaign.dice_of(healer).recharge()
    economy.discharge(campaign, healer, treatment.push.count)
    left_out = tuple(dict.fromkeys(each.label for each in treatment.held_back))
    roll = pools.roll_pool(play, _pool_for(treatment, faces), faces)
    treated = _as_fact(campaign, treatment, roll)
    play.record(treated)
    if len(roll.hurt) == treatment.pool.hurt and left_out:
        play.record(HurtDiceLeftOut("unknown", healer, len(left_out), left_out))
    _heal(play, treatment, success=treated.success)
    if verb := treatment.trains:
        _train(play, patient, verb, treated)
    if not treated.success:
        actions.prime(play, healer, treatment.verb)
    if treatment.hard:
        contention.end_turn(play, healer)


def _pool_for(treatment: Treatment, faces: list[Faces] | None) -> Pool:
    """To type a face for a die that is held back is to put it in."""
    pool = treatment.pool
    extra = len(Roll.of(faces).hurt) - pool.hurt if faces is not None else 0
    return replace(pool, hurt=pool.hurt + extra) if 0 < extra <= len(treatment.held_back) else pool


def _check(play: Play, treatment: Treatment) -> None:
    _check_means(play, treatment)
    play.forbid(
        needs_replacement(treatment.ailment) and not treatment.replacement,
        f"{ailment_name(treatment.ailment)} is locked, so it needs a replacement: add with=OBJECT.",
    )
    _check_training(play, treatment)


def check_attempt(play: Play, treatment: Treatment) -> None:
    """All but the replacement."""
    _check_means(play, treatment)
    _check_training(play, treatment)


def _check_means(play: Play, treatment: Treatment) -> None:
    healer, patient, ailment = treatment.healer, treatment.patient, treatment.ailment
    play.forbid(patient.gone, f"{patient.name} is gone: their one restoration has failed.")
    actions.check_alive(play, healer)
    offered = pools.sources(play.campaign, healer, stance_toward(patient))
    pools.check_push(play, healer, treatment.push, offered)
    if treatment.hard:
        medicine.check(play, ailment)
    if isinstance(ailment, BrokenTag):
        play.forbid(
            needs_parts(ailment),
            f"{ailment.tag.name} is destroyed, and needs `parts` before a repair.",
        )
        play.forbid(treatment.verb not in REPAIR_VERBS, "A repair takes Operate or Hack.")


def _check_training(play: Play, treatment: Treatment) -> None:
    patient = treatment.patient
    if treatment.picked:
        play.forbid(
            treatment.picked not in patient.primed,
            f"{patient.name}'s {treatment.picked.title()} is not primed.",
        )
    elif len(patient.primed) > 1:
        choices = listed((f"train={verb}" for verb in patient.primed), "or")
        raise AmbiguousError(f"{patient.name} picks a verb to train first: add {choices}.")


def _as_fact(campaign: Campaign, treatment: Treatment, roll: Roll) -> Treated:
    ailment, needed = treatment.ailment, campaign.settings.healing
    return Treated(
        treatment.healer,
        treatment.patient,
        ailment=ailment.model_copy() if isinstance(ailment, Adjective) else ailment.tag.name,
        verb=treatment.verb,
        replacement=treatment.replacement.name if treatment.replacement else "",
        needed=needed,
        roll=roll,
        success=roll.result >= needed,
    )


def _heal(play: Play, treatment: Treatment, *, success: bool) -> None:
    patient, ailment = treatment.patient, treatment.ailment
    if isinstance(ailment, BrokenTag):
        if success:
            mechnoir.set_state(play, patient, ailment.thing, ailment.tag, "working")
        return
    if treatment.hard:
        medicine.treat(play, patient, ailment, success=success)
    elif success:
        adjectives.lose(play, patient, ailment, "healed")
    if not success:
        _fail(play, patient, ailment, replaced=bool(treatment.replacement))


def _fail(play: Play, patient: Character, ailment: Adjective, *, replaced: bool) -> None:
    if risk(ailment) == "gone":
        patient.gone = True
        play.record(Prognosis("gone", patient, ailment))
    elif risk(ailment) == "dead":
        lethal.befall(
            play, patient, ailment.model_copy(update={"text": DEAD, "severity": "locked"})
        )
    elif replaced and needs_replacement(ailment):
        adjectives.revise(play, patient, ailment, ailment.model_copy(update={"severity": "sticky"}))


def _train(play: Play, who: Character, verb: Verb, by: Treated) -> None:
    rating = who.rating(verb)
    if rating < MAX_RATING and by.roll and max(by.roll.hurt, default=0) > rating:
        who.verbs[verb] = rating + 1
        who.primed = [each for each in who.primed if each != verb]
    play.record(Trained(who, verb, who.rating(verb), rose=who.rating(verb) > rating, by=by))


def options(campaign: Campaign, patient: Character, ailment: Ailment) -> list[Treatment]:
    """Treatment by each person who is there and would help, the likeliest first."""
    scene, fight = campaign.scene_of(patient.id), campaign.contention_of(patient.id)
    side = fighter.side if fight and (fighter := fight.fighter(patient.id)) else None
    foes = {each.id for each in fight.fighters if each.side != side} if fight else set()
    there = (who for who in campaign.characters.values() if whereabouts.is_in(campaign, who, scene))
    healers = [who for who in staging.in_plain_view(there) if who.id not in foes]
    return _likeliest_first(campaign, healers, patient, ailment)


def options_elsewhere(campaign: Campaign, patient: Character, ailment: Ailment) -> list[Treatment]:
    """Treatment by the connections whom the crew would have to go and see."""
    scene = campaign.scene_of(patient.id)
    keys = dict.fromkeys(key for pc in campaign.pcs_tonight for key in pc.connections)
    known = (campaign.characters[key] for key in keys)
    healers = [who for who in known if not (who.pc or whereabouts.is_in(campaign, who, scene))]
    return _likeliest_first(campaign, healers, patient, ailment)


def _likeliest_first(
    campaign: Campaign, healers: list[Character], patient: Character, ailment: Ailment
) -> list[Treatment]:
    found = [Treatment(who, patient, ailment) for who in healers if not who.down]
    return sorted(found, key=lambda each: -each.chance_to_heal(campaign))
