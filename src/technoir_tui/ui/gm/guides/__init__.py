"""Which guide goes with which command. A command without one gets a plain form."""

from typing import TYPE_CHECKING

from technoir_tui.ui.gm.guides import fighting, plotting, sheets
from technoir_tui.ui.shared.forms.guide import Guide

if TYPE_CHECKING:
    from technoir_tui.ui.shared.forms.form import Form

GUIDES = fighting.GUIDES | sheets.GUIDES | plotting.GUIDES


def guide_for(form: "Form") -> Guide:
    return GUIDES.get(form.command.name, Guide)(form)
