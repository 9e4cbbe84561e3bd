"""Discord's webhooks: which addresses are taken, the four requests, and what their answers mean.

The address is the only credential, so no error here quotes it, or keeps a cause that might.
"""

import math
import re
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import parse_qs, urlsplit

import httpx

from technoir_tui import __version__
from technoir_tui.errors import MalformedError, TechnoirError
from technoir_tui.text import clean_name, clean_text

TIMEOUT = 10.0  # seconds
LONGEST_ADDRESS = 1_000
RELINK = "Link another with `post on`, or in the shell with: technoir discord CAMPAIGN --link"
_PATH = re.compile(r"[\w/.~-]*/webhooks/\d+/[\w.-]+", re.ASCII)
_NO_PREVIEWS, _NO_NOTIFICATION = 4, 4096
_MESSAGE_DELETED, _NEEDS_A_THREAD, _WRONG_TOKEN = 10008, 220001, 50027
_UNTOLD_WAIT = 5.0  # seconds, after a 429 that gives none


class ChannelError(TechnoirError):
    """A request came to nothing. It may be tried again."""

    label = "The channel:"


class RateLimitError(ChannelError):
    """`Webhook.rest` says for how long."""


class MessageDeletedError(ChannelError):
    """By a moderator."""


class DeadWebhookError(ChannelError):
    """It must not be used again."""


def address_in(pasted: str) -> str:
    """A webhook's address, without what pasting adds, and with no query but its thread."""
    text = clean_text(pasted).strip("<>\"'` ")
    if not text:
        raise MalformedError("No address was given. Paste the webhook's URL.")
    try:
        parts = urlsplit(text)
        host, _ = parts.hostname, parts.port  # reading the port checks it
    except ValueError:
        host = None
    is_one_word = len(text) <= LONGEST_ADDRESS and len(text.split()) == 1
    if not (is_one_word and host and "@" not in parts.netloc):
        raise _no_address()
    if not _PATH.fullmatch(path := parts.path.rstrip("/")):
        raise _no_address()
    if parts.scheme != "https" and not (parts.scheme == "http" and _is_loopback(host)):
        raise MalformedError("A webhook's address must start with https://, as it is a secret.")
    thread = parse_qs(parts.query).get("thread_id", [""])[0]
    if not re.fullmatch("[0-9]*", thread):
        raise MalformedError("The thread_id in a webhook's address is a number.")
    return f"{parts.scheme}://{parts.netloc}{path}" + (f"?thread_id={thread}" if thread else "")


def _no_address() -> MalformedError:
    return MalformedError(
        "That is no webhook's address, which ends in /webhooks/ID/TOKEN. Discord gives it in the "
        "channel's settings: Integrations, Webhooks, Copy Webhook URL."
    )


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


class Webhook:
    def __init__(self, address: str) -> None:
        self.address = address_in(address)
        self.rest = 0.0  # the seconds that the last answer asked for, before another request
        self._base, _, thread = self.address.partition("?thread_id=")
        self._thread = {"thread_id": thread} if thread else {}
        try:
            self._client = httpx.Client(
                headers={"User-Agent": f"DiscordBot (technoir-tui, {__version__})"},
                timeout=TIMEOUT,
                follow_redirects=False,
                trust_env=self._base.startswith("https"),  # a proxy would read a plain address
            )
        except (ImportError, OSError, ValueError, httpx.InvalidURL):
            raise ChannelError(
                "This shell's HTTPS_PROXY, ALL_PROXY or SSL_CERT_FILE cannot be used. "
                "Unset it, and start again."
            ) from None

    def close(self) -> None:
        self._client.close()

    def name(self) -> str:
        """This posts nothing."""
        webhook = self._ask("GET", "", {})
        if "channel_id" not in webhook:
            raise ChannelError("That address answers, but not as a webhook does.")
        return clean_name(str(webhook.get("name") or ""))[:80] or "the webhook"

    def post(self, content: str, *, notify: bool = False) -> str:
        """Gives the message's id."""
        flags = _NO_PREVIEWS if notify else _NO_PREVIEWS | _NO_NOTIFICATION
        message = self._ask("POST", "", self._thread | {"wait": "true"}, _body(content, flags))
        if not re.fullmatch(r"[\w-]+", number := str(message.get("id") or ""), re.ASCII):
            raise ChannelError("Discord did not say that it had kept the message.")
        return number

    def edit(self, message: str, content: str) -> None:
        self._ask("PATCH", f"/messages/{message}", self._thread, _body(content, _NO_PREVIEWS))

    def delete(self, message: str) -> None:
        self._ask("DELETE", f"/messages/{message}", self._thread)

    def _ask(
        self, method: str, path: str, query: dict[str, str], body: object = None
    ) -> dict[str, Any]:
        self.rest = 0.0
        try:
            answer = self._client.request(method, self._base + path, params=query, json=body)
        except httpx.TimeoutException:
            raise ChannelError("Discord did not answer in time.") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
            raise ChannelError("Discord cannot be reached.") from None
        said = _fields_of(answer)
        self.rest = _rest_after(answer, said)
        if not answer.is_success:
            raise _refusal(answer.status_code, said.get("code"), about_a_message=bool(path))
        return said


def _body(content: str, flags: int) -> dict[str, object]:
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": flags}


def _fields_of(answer: httpx.Response) -> dict[str, Any]:
    """There are none in a 204, or in a proxy's own page."""
    with suppress(ValueError):
        if isinstance(said := answer.json(), dict):
            return said
    return {}


def _rest_after(answer: httpx.Response, said: dict[str, Any]) -> float:
    headers = answer.headers
    if answer.status_code == httpx.codes.TOO_MANY_REQUESTS:
        told = _seconds(said.get("retry_after")) or _seconds(headers.get("Retry-After"))
        return told or _UNTOLD_WAIT
    if headers.get("X-RateLimit-Remaining") == "0":
        return _seconds(headers.get("X-RateLimit-Reset-After"))
    return 0.0


def _seconds(given: Any) -> float:
    with suppress(TypeError, ValueError):
        if 0 < (seconds := float(given)) < math.inf:
            return seconds
    return 0.0


def _refusal(status: int, code: object, *, about_a_message: bool) -> ChannelError:
    if status == httpx.codes.TOO_MANY_REQUESTS:
        return RateLimitError("Discord asks for a pause. Try again in a moment.")
    if code == _MESSAGE_DELETED and about_a_message:
        return MessageDeletedError("The message has been deleted.")
    if code == _WRONG_TOKEN or status == httpx.codes.UNAUTHORIZED:
        return DeadWebhookError("Discord does not know that webhook's token.")
    if status == httpx.codes.NOT_FOUND:
        return DeadWebhookError("The webhook has been deleted.")
    if code == _NEEDS_A_THREAD:
        return DeadWebhookError(
            "The channel is a forum, so the address must end in ?thread_id= and a post's ID."
        )
    if httpx.codes.is_redirect(status):
        return ChannelError("The address answers with a redirect, which is never followed.")
    detail = f"HTTP {status}, code {code}" if isinstance(code, int) else f"HTTP {status}"
    if httpx.codes.is_server_error(status):
        return ChannelError(f"Discord is in trouble ({detail}).")
    return ChannelError(f"Discord refused the request ({detail}).")
