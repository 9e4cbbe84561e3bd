"""What follows every move, whichever rule made it."""

from technoir_tui.rules.conflict import contention
from technoir_tui.rules.model.campaign import Campaign
from technoir_tui.rules.model.play import Play
from technoir_tui.rules.people import whereabouts
from technoir_tui.rules.seat import making, requests, seats, sight


def follow(play: Play, before: Campaign) -> None:
    """`before` is the campaign as the move found it, and is left unchanged."""
    contention.mind_changes(play, before)
    whereabouts.note_appearances(play)
    seats.resume_what_was_set_aside(play)
    sight.keep_offers_as_believed(play, before)
    making.follow(play, before)
    requests.follow(play)
