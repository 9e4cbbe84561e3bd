"""The limit on a request's headers, and the headers that go on every answer."""

from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from technoir_tui.web import limits, refusals

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def within_the_limit(app: ASGIApp) -> ASGIApp:
    """uvicorn counts headers only while they are incomplete, so it misses those that come whole."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or _head_bytes(scope) <= limits.HEAD_BYTES:
            return await app(scope, receive, send)
        error = HTTPException(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
        refusal = await refusals.of_a_request(Request(scope), error)
        return await refusal(scope, receive, send)

    return wrapped


def _head_bytes(scope: Scope) -> int:
    lines = (b"%s: %s\r\n" % (name, value) for name, value in scope["headers"])
    return sum(map(len, (scope["raw_path"], scope["query_string"], *lines)))


def with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
