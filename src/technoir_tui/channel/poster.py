"""Keeping a linked channel in step: one request at a time, each written down before the next."""

import math
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

from technoir_tui.channel.lines import ChatLine, call_of, lines_of
from technoir_tui.channel.plan import Pause, Planner, Step
from technoir_tui.channel.webhook import (
    RELINK,
    ChannelError,
    DeadWebhookError,
    MessageDeletedError,
    RateLimitError,
    Webhook,
)
from technoir_tui.errors import TechnoirError
from technoir_tui.reports.formats.chat import as_messages
from technoir_tui.seats.onlooker import Onlooker
from technoir_tui.storage.seats import channel
from technoir_tui.storage.seats.channel import Ledger, Link, RecapOrder, after_entry

TICK = 0.2  # seconds between two looks at the files
LONGEST_RETRY = 30.0  # seconds
PATIENCE = 60.0  # seconds for which `send_all` waits out a rate limit, or another program
FOLLOWED = 500  # messages; older ones are left as they are
NOT_LINKED = "No channel is linked. Link one with: technoir discord CAMPAIGN --link"


@dataclass(frozen=True)
class Status:
    linked: bool = True
    on: bool = True
    waiting: int = 0  # lines, and a recap's messages
    trouble: str = ""
    dead: bool = False


@dataclass(frozen=True)
class _Worded:
    """The log as lines, kept until the campaign's files or the ledger's start change."""

    source: object
    lines: list[ChatLine]
    call: str


def link(campaign: Path, address: str) -> str:
    """Check an address and keep it, in place of any other. Gives the webhook's name."""
    onlooker = Onlooker(campaign)
    onlooker.refresh()
    with closing(Webhook(address)) as webhook:
        name = webhook.name()
    made = Link(address=webhook.address, name=name, since=onlooker.last_entry)
    channel.replace_link(campaign, made)
    return name


class Poster:
    """Several may run on one campaign. Each reads the ledger and then the log afresh in its turn,
    so that none repeats or takes back what another has sent."""

    def __init__(self, campaign: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._campaign, self._clock = campaign, clock
        self._onlooker = Onlooker(campaign)
        self._pause = Pause()
        self._worded: _Worded | None = None
        self._webhook: Webhook | None = None
        self._failures = 0  # in a row
        self._retry_at = -math.inf
        self.status = Status()
        self.sent = 0  # requests that were answered

    def close(self) -> None:
        if self._webhook:
            self._webhook.close()
            self._webhook = None

    def keep_in_step(self, stop: Event, changed: Callable[[], object] = lambda: None) -> None:
        """Until `stop` is set. `changed` is called whenever `status` has."""
        seen = handled = told = None
        wake_at = -math.inf
        while not stop.is_set():
            files = self._onlooker.signature(), channel.signature(self._campaign)
            # Files that have just changed can wait a tick: the GM's screen is drawing that line.
            if (files == seen and files != handled) or self._clock() >= wake_at:
                handled, wake_at = files, self._clock() + self._step_or_note_trouble()
            if self.status != told:
                told = self.status
                changed()
            seen = files
            stop.wait(min(TICK, wake_at - self._clock()))

    def _step_or_note_trouble(self) -> float:
        try:
            return self.step()
        except TechnoirError as error:
            self.status = replace(self.status, trouble=str(error))
            return LONGEST_RETRY

    def send_all(self, patience: float = PATIENCE) -> None:
        """Without the pause. It raises whatever stands in the way."""
        self._retry_at, self._failures = -math.inf, 0
        sent, deadline = self.sent, self._clock() + patience
        while (wait := self.step(hurry=True)) < math.inf and not self._failures:
            if self.sent > sent:
                sent, deadline = self.sent, self._clock() + patience
            if wait and self._clock() + wait > deadline:
                raise ChannelError("Discord asks for a long pause, or another program is posting.")
            time.sleep(wait)
        if not self.status.linked:
            raise ChannelError(NOT_LINKED)
        if self.status.trouble:
            raise ChannelError(self.status.trouble)

    def order_recap(self, session: int | None) -> int:
        """Ask for a recap, which the next steps send. Gives the count of its messages."""
        if not (link := channel.read_link(self._campaign)):
            raise ChannelError(NOT_LINKED)
        self._onlooker.refresh()
        session = self._onlooker.view().campaign.session if session is None else session
        if not (messages := self._recap(session)):
            raise TechnoirError(f"Nothing has happened in session {session}, so it has no recap.")
        link.recap = RecapOrder(session=session)
        channel.write_link(self._campaign, link)
        return len(messages)

    def _recap(self, session: int) -> list[str]:
        return as_messages(self._onlooker.recap(session), session)

    def step(self, *, hurry: bool = False) -> float:
        """Make one request, if any is due. Gives the seconds until the next may be."""
        with channel.turn_to_post(self._campaign) as is_ours:
            if not is_ours:
                return TICK
            if link := channel.read_link(self._campaign):
                return self._take_turn(link, channel.read_ledger(self._campaign, link), hurry=hurry)
            self.status = Status(linked=False)
            return math.inf

    def _take_turn(self, link: Link, ledger: Ledger, *, hurry: bool) -> float:
        if ledger.dead:
            self.status = Status(trouble=ledger.trouble, dead=True)
            return math.inf
        webhook = self._webhook_of(link)  # slow to make, so not left until the game is under way
        plan = self._plan(link, ledger, hurry=hurry)
        step, unposted = (plan.next_step(), len(plan.unposted)) if link.on else (None, 0)
        if not (step or unposted):
            self._queue_recap(link, ledger)
        waiting = unposted + len(ledger.outbox)
        if ledger.trouble and not (step or waiting):
            ledger.trouble = ""  # what could not be sent has been undone
            channel.write_ledger(self._campaign, link, ledger)
        self.status = Status(on=link.on, waiting=waiting, trouble=ledger.trouble)
        if not (step or ledger.outbox):
            return math.inf if hurry else self._pause.next_due(plan.now) - plan.now
        # A rate limit binds every program, so it is kept by the wall clock. A retry is our own.
        if (rest := max(ledger.not_before - time.time(), self._retry_at - self._clock())) > 0:
            return rest
        self._request(webhook, link, ledger, step)
        return 0.0

    def _webhook_of(self, link: Link) -> Webhook:
        if not self._webhook or self._webhook.address != link.address:
            self.close()
            self._webhook, self._failures, self._retry_at = Webhook(link.address), 0, -math.inf
        return self._webhook

    def _plan(self, link: Link, ledger: Ledger, *, hurry: bool) -> Planner:
        onlooker = self._onlooker
        files = onlooker.signature()
        onlooker.refresh()
        self._keep_place(link, ledger)
        source, worded = (files, ledger.start), self._worded
        if not worded or worded.source != source:
            view = onlooker.view()
            lines = lines_of(view, onlooker.told_after(ledger.start[0] - 1))
            worded = self._worded = _Worded(source, lines, call_of(view))
            self._pause.see(worded.lines, worded.call, self._clock())
        now = math.inf if hurry else self._clock()
        return Planner(ledger, worded.lines, worded.call, self._pause, now)

    def _keep_place(self, link: Link, ledger: Ledger) -> None:
        """Skip what was played while posting was off, and start afresh if the log has shrunk."""
        if link.since != ledger.since:
            ledger.left_out.append((ledger.end, after_entry(link.since)))
            ledger.since = link.since
            channel.write_ledger(self._campaign, link, ledger)
        known = max([ledger.end, *(end for _, end in ledger.left_out)])
        if (last := after_entry(self._onlooker.last_entry)) < known:
            ledger.start, ledger.messages, ledger.left_out = last, [], []
            channel.write_ledger(self._campaign, link, ledger)

    def _queue_recap(self, link: Link, ledger: Ledger) -> None:
        """A recap that was cut off goes on from where it was, if it is asked for again."""
        if not (order := link.recap) or order.mark == ledger.recap:
            return
        is_there = order.session <= self._onlooker.view().campaign.session
        messages = self._recap(order.session) if is_there else []
        if not ledger.outbox or messages[-len(ledger.outbox) :] != ledger.outbox:
            ledger.outbox = messages
        ledger.recap = order.mark
        channel.write_ledger(self._campaign, link, ledger)

    def _request(self, webhook: Webhook, link: Link, ledger: Ledger, step: Step | None) -> None:
        # A message that could not be written down would be sent again and again.
        channel.write_ledger(self._campaign, link, ledger)
        try:
            _send(webhook, ledger, step)
            self.sent, self._failures, ledger.trouble = self.sent + 1, 0, ""
        except RateLimitError:
            pass
        except DeadWebhookError as error:
            ledger.trouble, ledger.dead = f"{error} {RELINK}", True
        except ChannelError as error:
            self._failures += 1
            self._retry_at = self._clock() + min(2 ** min(self._failures, 8), LONGEST_RETRY)
            ledger.trouble = str(error)
        ledger.not_before = time.time() + webhook.rest
        channel.write_ledger(self._campaign, link, ledger)
        self.status = replace(self.status, trouble=ledger.trouble, dead=ledger.dead)


def _send(webhook: Webhook, ledger: Ledger, step: Step | None) -> None:
    """A step, or else the next message of a recap."""
    if not step:
        webhook.post(ledger.outbox[0], notify=True)
        del ledger.outbox[0]
    elif not step.old:
        ledger.messages.append(step.record(webhook.post(step.content)))
        _let_go_of_the_oldest(ledger)
    else:
        _revise(webhook, ledger, ledger.messages.index(step.old), step)


def _revise(webhook: Webhook, ledger: Ledger, index: int, step: Step) -> None:
    old = ledger.messages[index]
    try:
        if step.lines:
            webhook.edit(old.id, step.content)
            ledger.messages[index] = step.record(old.id)
            return
        webhook.delete(old.id)
    except MessageDeletedError:
        if step.lines:  # what a moderator took out stays out
            start = ledger.messages[index - 1].end if index else ledger.start
            ledger.left_out.append((start, old.end))
    del ledger.messages[index]


def _let_go_of_the_oldest(ledger: Ledger) -> None:
    """Stop following old messages. They go in batches, since the log is then read anew."""
    if len(ledger.messages) > FOLLOWED + FOLLOWED // 5:
        ledger.start = ledger.messages[-FOLLOWED - 1].end
        ledger.messages = ledger.messages[-FOLLOWED:]
        ledger.left_out = [each for each in ledger.left_out if each[1] > ledger.start]
