"""Which guide goes with which command. A command without one gets a plain form."""

from technoir_tui.ui.gm.guides import cities, fighting, plotting, prepping, sheets
from technoir_tui.ui.shared.forms.guide import Guide

GUIDES = cities.GUIDES | fighting.GUIDES | sheets.GUIDES | plotting.GUIDES | prepping.GUIDES


def guide_for(command: str) -> type[Guide]:
    return GUIDES.get(command, Guide)
