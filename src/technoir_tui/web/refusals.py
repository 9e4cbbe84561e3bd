"""How the server says no: as a page, or as JSON to a script."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from technoir_tui.storage.bugs import report_bug
from technoir_tui.web import pages

# A heading, and what to do about it. No refusal gives any detail of the campaign.
_NO_SEAT = ("No seat here", "Ask your GM for your link. It may have been replaced.")
_NOTICES = {
    HTTPStatus.NOT_FOUND: ("There is no such page", "Open the link that your GM gave you."),
    HTTPStatus.FORBIDDEN: ("This link only shows the table", "Ask your GM for a seat."),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: ("That is too long", "Send it in smaller parts."),
    HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE: (
        "That request is too long",
        "Open your link again. If that fails, clear this site's cookies.",
    ),
    HTTPStatus.TOO_MANY_REQUESTS: ("That is too much at once", "Try again in a minute."),
    HTTPStatus.SERVICE_UNAVAILABLE: (
        "The table is paused",
        "The game cannot be reached just now. Nothing is lost.",
    ),
}
_OTHERWISE = ("That did not work", "Open your link again.")


class NoSuchLinkError(HTTPException):
    def __init__(self) -> None:
        super().__init__(HTTPStatus.NOT_FOUND)


def wants_json(request: Request) -> bool:
    return request.headers.get("accept") == "application/json"


def way_to_root(request: Request) -> str:
    """Relative, since only the browser knows what a proxy has put before the path."""
    path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    return "../" * (path.count("/") - 1) or "./"


def _notice(request: Request, heading: str, advice: str) -> str:
    return pages.render("pages/notice", heading=heading, advice=advice, root=way_to_root(request))


def of_a_line(request: Request, why: str) -> Response:
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    if wants_json(request):
        return JSONResponse({"said": why}, status)
    return HTMLResponse(_notice(request, why, "Go back: your form is as you left it."), status)


async def of_a_request(request: Request, error: Exception) -> Response:
    status = HTTPStatus.SERVICE_UNAVAILABLE
    if isinstance(error, HTTPException):
        status = HTTPStatus(error.status_code)
    gone = isinstance(error, NoSuchLinkError)
    heading, advice = _NO_SEAT if gone else _NOTICES.get(status, _OTHERWISE)
    passing = status in (HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.TOO_MANY_REQUESTS)
    headers = {"Retry-After": "10", "Refresh": "10"} if passing else {}
    if wants_json(request):
        return JSONResponse({"said": f"{heading}. {advice}", "gone": gone}, status, headers)
    return HTMLResponse(_notice(request, heading, advice), status, headers)


async def of_a_bug(request: Request, error: Exception) -> Response:
    report_bug(error, "serving a player's page")
    return await of_a_request(request, error)
