"""Hard medicine, adapted from Justin Alexander's Healer of the Sacred Heat."""

from technoir_tui.rules.model.character import Adjective, Character
from technoir_tui.rules.model.play import Play, facts_about
from technoir_tui.rules.people import adjectives

EXTRA_DICE = 1
SEARED = "seared"


def check(play: Play, ailment: object) -> None:
    sticky = isinstance(ailment, Adjective) and ailment.severity == "sticky"
    play.forbid(not sticky, "Hard medicine treats only a sticky adjective.")


def treat(play: Play, patient: Character, ailment: Adjective, *, success: bool) -> None:
    if success and ailment.injury:
        ailment.injury = False
        patient.review_injuries()
        text = f"{patient.name}'s {ailment.label} no longer counts toward death."
        log = play.note if ailment.secret else play.tell
        log(text, patient, topic="stabilised", facts=facts_about(patient, what=ailment.label))
    elif success:
        adjectives.heal(play, patient, ailment)
    adjectives.gain(play, patient, Adjective(text=SEARED, severity="sticky"))
