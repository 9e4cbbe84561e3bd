"""Hard medicine, adapted from Justin Alexander's Healer of the Sacred Heat."""

from technoir_tui.rules.facts.rolls import Prognosis
from technoir_tui.rules.model.character import Adjective, Character
from technoir_tui.rules.model.play import Play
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
        play.record(Prognosis("stabilised", patient, ailment))
    elif success:
        adjectives.lose(play, patient, ailment, "healed")
    adjectives.gain(play, patient, Adjective(text=SEARED, severity="sticky"))
