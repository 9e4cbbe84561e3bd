"""`show`: the whole table as plain text."""

from technoir_tui.reports.table import sheets, suspense
from technoir_tui.reports.table.board import Board, board_of
from technoir_tui.reports.views import View
from technoir_tui.rules.model.character import Character
from technoir_tui.text import listed


def as_text(view: View) -> str:
    campaign = view.campaign
    gm = f"{campaign.gm.charged} charged, {campaign.gm.discharged} discharged"
    lines = [
        " · ".join(sheets.whereabouts(campaign)),
        f"GM's dice: {campaign.gm.total if view.players else gm}",
    ]
    if wants := sheets.owed(campaign):
        lines.append(f"Owed: {listed(wants)}")
    if view.players and view.waiting:
        lines.append(suspense.sentence(view.waiting))
    if campaign.contention:
        lines += ["", *_contention(board_of(campaign, campaign.contention))]
    for who in sorted(campaign.characters.values(), key=lambda each: not each.pc):
        lines += ["", *_sheet(view, who)]
    return "\n".join(lines)


def _contention(board: Board) -> list[str]:
    rows = (
        f"  {sheets.TURN_MARKS[each.turn]} {each.who.name} ({each.side}) {each.card}".rstrip()
        for each in board.fighters
    )
    return [f"Contention, round {board.round}", *rows]


def _sheet(view: View, who: Character) -> list[str]:
    rows = (f"  {row.title:<8}{row.text.plain}".rstrip() for row in sheets.sheet(view, who))
    return [f"{who.name} ({sheets.standing(who, players=view.players)})", *rows]
