"""What the server answers. Only a POST changes the campaign, since chat apps fetch links."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote, urlsplit

from starlette.applications import Starlette
from starlette.datastructures import URL
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.types import ASGIApp

from technoir_tui.errors import StorageError, TechnoirError
from technoir_tui.storage.seats.keys import TABLE
from technoir_tui.web import archive, limits, pages, previews, refusals, streams
from technoir_tui.web.address import Listener
from technoir_tui.web.forms import Submission
from technoir_tui.web.headers import with_headers, within_the_limit
from technoir_tui.web.hub import Hub
from technoir_tui.web.limits import Allowance
from technoir_tui.web.pages import Place
from technoir_tui.web.visits import Visit

_Handler = Callable[[Request, Visit], Awaitable[Response]]


def application(campaign: Path, listener: Listener) -> ASGIApp:
    hub = Hub(campaign, listener)
    routes = _Site(hub).routes()
    # Pages link to each other relatively, so a proxy may pass the path of --url on, or strip it.
    if prefix := unquote(urlsplit(listener.base).path):
        routes.insert(0, Mount(prefix, Router([*routes], redirect_slashes=False)))
    app = Starlette(
        routes=routes,
        middleware=[Middleware(GZipMiddleware, compresslevel=5)],
        exception_handlers={
            HTTPException: refusals.of_a_request,
            TechnoirError: refusals.of_a_request,
            Exception: refusals.of_a_bug,
        },
        lifespan=hub.running,
        max_body_size=limits.BODY_BYTES,
    )
    app.router.redirect_slashes = False  # it would name this host, not the proxy
    return with_headers(within_the_limit(app))


class _Site:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._easel = archive.Easel()
        self._requests = Allowance(limits.REQUESTS_A_MINUTE)
        self._lines = Allowance(limits.LINES_A_MINUTE)
        self._searches = Allowance(limits.SEARCHES_A_MINUTE)

    def routes(self) -> list[BaseRoute]:
        behind_a_key: list[tuple[str, _Handler, str]] = [
            ("", _set_right, "GET"),
            ("/events", _events, "GET"),
            ("/changes", _changes, "GET"),
            ("/preview", _preview, "GET"),
            ("/map.svg", self._map, "GET"),
            ("/log", self._log, "GET"),
            ("/", _page, "GET"),
            ("/{page}", _page, "GET"),
            ("/{page}/{rest:path}", _set_right, "GET"),
            ("//{rest:path}", _set_right, "GET"),
            ("/forms/received", _received, "POST"),
            ("/", self._submit, "POST"),
            ("/{page}", self._submit, "POST"),
        ]
        return [
            Route("/static/{edition}/{name}", _asset),
            *(
                Route("/{key}" + path, self._admitting(handler), methods=[method])
                for path, handler, method in behind_a_key
            ),
        ]

    def _admitting(self, handler: _Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            hub, key = self._hub, _word(request.path_params["key"])
            await hub.catch_up()
            if not hub.links.keys:  # no key can be told from another
                raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE)
            if (seat := hub.links.holder_of(key)) is None:
                raise refusals.NoSuchLinkError
            _spend(self._requests, key)
            return await handler(request, Visit(hub, key, seat))

        return endpoint

    async def _log(self, request: Request, visit: Visit) -> Response:
        _check_page("log", visit)
        _spend(self._searches, visit.key)
        outlook = await visit.outlook()
        search = archive.LogQuery.read(request.query_params)
        found = await visit.hub.slow_worker.do(
            lambda seats: archive.page_of(seats, outlook, search)
        )
        return HTMLResponse(pages.whole(Place("log"), outlook, visit.ticket, found=found))

    async def _map(self, request: Request, visit: Visit) -> Response:
        name = request.query_params.get("around")
        draw = partial(self._easel.for_a_tv, newest=name) if name else self._easel.whole
        svg = await visit.hub.slow_worker.do(draw)
        return Response(svg, media_type="image/svg+xml")

    async def _submit(self, request: Request, visit: Visit) -> Response:
        if visit.seat == TABLE:
            raise HTTPException(HTTPStatus.FORBIDDEN)
        _spend(self._lines, visit.key)
        body = await _body(request)
        await visit.hub.catch_up()
        if not visit.stands:  # the body may have been slow to come
            raise refusals.NoSuchLinkError
        try:
            said = await _run(visit, Submission.read(body))
        except StorageError:
            raise
        except TechnoirError as error:
            return refusals.of_a_line(request, str(error))
        if refusals.wants_json(request):
            return JSONResponse({"said": " ".join(said)})
        back = URL(f"./{await _page_name(request, visit)}").replace(query=request.url.query)
        return RedirectResponse(back, HTTPStatus.SEE_OTHER)


def _word(text: str) -> str:
    """A key or a page's name, without whatever a chat or a slip has put after it."""
    return re.split(r"[^A-Za-z0-9_-]", text)[0]


def _spend(allowance: Allowance, key: str) -> None:
    if not allowance.take(key):
        raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS)


def _check_page(page: str, visit: Visit) -> str:
    if page not in pages.open_to(seated=visit.seat != TABLE):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return page


async def _page_name(request: Request, visit: Visit) -> str:
    page = request.path_params.get("page") or pages.first_for(await visit.outlook())
    return _check_page(page, visit)


async def _body(request: Request) -> bytes:
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            return await request.body()
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT) from None


async def _run(visit: Visit, form: Submission) -> list[str]:
    form.check()
    line = await visit.hub.worker.do(lambda seats: form.line_to_run(seats, visit.seat))
    return await visit.hub.run(visit.seat, line, form.ticket)


async def _received(request: Request, visit: Visit) -> Response:
    """Whether a form that got no answer was run. This runs nothing."""
    form = Submission.read(await _body(request))
    ran = await visit.hub.worker.do(lambda seats: form.has_run(seats, visit.seat))
    return JSONResponse({"received": ran})


async def _set_right(request: Request, visit: Visit) -> Response:
    """A good key with something amiss after it leads to the page that was meant."""
    meant = _word(request.path_params.get("page", ""))
    page = meant if meant in pages.open_to(seated=visit.seat != TABLE) else ""
    return RedirectResponse(f"{refusals.way_to_root(request)}{visit.key}/{page}")


async def _page(request: Request, visit: Visit) -> Response:
    asked = request.path_params.get("page", "")
    if asked not in ("", *pages.open_to(seated=True), *pages.open_to(seated=False)):
        return await _set_right(request, visit)
    page, outlook = await _page_name(request, visit), await visit.outlook()
    about = request.query_params.get("about") or outlook.case.newest
    return HTMLResponse(pages.whole(Place(page, about), outlook, visit.ticket))


def _followed(request: Request, visit: Visit) -> tuple[Place, str]:
    """What a browser shows, and the digest of what it has of that."""
    query = request.query_params
    page = _check_page(query.get("page", ""), visit)
    if not visit.hub.has_room_for(visit.seat):
        raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS)
    return Place(page, query.get("about", "")), query.get("seen", "")


async def _events(request: Request, visit: Visit) -> Response:
    return streams.stream(visit, *_followed(request, visit))


async def _changes(request: Request, visit: Visit) -> Response:
    wait = bool(request.query_params.get("wait"))
    return streams.poll(visit, *_followed(request, visit), wait=wait)


async def _preview(request: Request, visit: Visit) -> Response:
    if visit.seat == TABLE:
        raise HTTPException(HTTPStatus.FORBIDDEN)
    query = request.scope["query_string"]
    preview = await visit.hub.worker.do(lambda seats: previews.of(seats, visit.seat, query))
    return HTMLResponse(pages.render("preview", preview=preview))


async def _asset(request: Request) -> Response:
    if not (asset := pages.assets().get(request.path_params["name"])):
        raise HTTPException(HTTPStatus.NOT_FOUND)
    # Pages ask for it by its edition, so it can be kept for good.
    lasting = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(asset.data, media_type=asset.media_type, headers=lasting)
