"""What a seat is most likely to do next: the form for it, and the words that say so."""

from dataclasses import dataclass

from technoir_tui.reports.table import suspense
from technoir_tui.reports.table.portraits import Portrait
from technoir_tui.seats.outlook import Dealings, Moves, Outlook, SessionZero
from technoir_tui.text import counted, listed


@dataclass(frozen=True)
class Cue:
    said: str  # lines to type go between backticks
    form: str = ""  # the command whose form Enter opens
    urgent: bool = False  # the table waits for this seat


def cue(outlook: Outlook) -> Cue:
    me, moves = outlook.me, outlook.moves
    if not (me and moves):
        return Cue("")
    if owed := outlook.defence:
        if owed.needed > owed.most:
            return Cue("You cannot stop it. Enter, or `accept`, lets it land.", "accept")
        return Cue("Your call: Enter for the form, `defend +SOURCE` or `accept`.", "defend", True)
    if outlook.waiting and moves.severities:
        again = "another" if outlook.waiting.suggestion else "an"
        return Cue(f"It waits for the GM. Enter suggests {again} adjective.", "suggest")
    if outlook.waiting:
        return Cue(f"The table waits for {suspense.awaited(outlook.waiting)}.")
    if outlook.zero and me.lacks and not outlook.board:
        return _next_in_session_zero(me, outlook.zero)
    if outlook.board or moves.obstacle or not outlook.dealings:
        return _to_roll(moves, outlook)
    return _between_fights(outlook.dealings)


def _between_fights(dealings: Dealings) -> Cue:
    if dealings.contacts:
        mend = "`restore` mends" if dealings.patients else "`say TEXT` speaks"
        return Cue(f"Enter asks a connection for a lead. `act` rolls, and {mend}.", "ask")
    return Cue("Enter rolls an action. `say TEXT` is for the table, `. TEXT` for you.", "act")


def _to_roll(moves: Moves, outlook: Outlook) -> Cue:
    if moves.obstacle:
        return Cue(moves.obstacle)
    if moves.is_up:
        return Cue("You are up: Enter for the form, `act VERB TARGET` or `pass`.", "act", True)
    if outlook.board and (up := outlook.board.up):
        return Cue(f"Up next: {listed(up, 'or')}.", "act")
    return Cue("Enter rolls an action.", "act")


def _next_in_session_zero(me: Portrait, zero: SessionZero) -> Cue:
    if any(each.open for each in zero.programs):
        return Cue("Enter picks a program, and `fill` the rest. F6 shows all there is.", "program")
    if zero.adjectives_owed:
        return Cue("Enter adds the adjective that you left out.", "program")
    if any(each.open and not (each.mine or each.pc) for each in zero.connections):
        return Cue("Enter picks a connection. F6 shows their favors.", "connect")
    if me.objects and zero.may_feel and any(e.open and e.mine for e in zero.connections):
        return Cue("Enter adds what you feel for a connection.", "connect")
    purse = counted(me.kreds, "Kred")
    return Cue(f"Enter buys gear, with {purse}; a `favor` may help. `remove` takes back.", "buy")
