"""How the server says no: as a page, or as JSON to a script."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from technoir_tui.storage.bugs import report_bug
from technoir_tui.web import pages

# A heading, and what to do about it. No refusal gives any detail of the campaign.
_NOTICES = {
    HTTPStatus.NOT_FOUND: ("No seat here", "Ask your GM for your link. It may have been replaced."),
    HTTPStatus.FORBIDDEN: ("This link only shows the table", "Ask your GM for a seat."),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: ("That is too long", "Send it in smaller parts."),
    HTTPStatus.TOO_MANY_REQUESTS: ("That is too much at once", "Try again in a minute."),
    HTTPStatus.SERVICE_UNAVAILABLE: (
        "The table is paused",
        "The game cannot be reached just now. Nothing is lost.",
    ),
}
_OTHERWISE = ("That did not work", "Open your link again.")


def wants_json(request: Request) -> bool:
    return request.headers.get("accept") == "application/json"


def of_a_line(request: Request, why: str) -> Response:
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    if wants_json(request):
        return JSONResponse({"said": why}, status)
    html = pages.render("pages/notice", heading=why, advice="Go back: your form is as you left it.")
    return HTMLResponse(html, status)


async def of_a_request(request: Request, error: Exception) -> Response:
    status = HTTPStatus.SERVICE_UNAVAILABLE
    if isinstance(error, HTTPException):
        status = HTTPStatus(error.status_code)
    heading, advice = _NOTICES.get(status, _OTHERWISE)
    passing = status in (HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.TOO_MANY_REQUESTS)
    headers = {"Retry-After": "10", "Refresh": "10"} if passing else {}
    if wants_json(request):
        return JSONResponse({"said": f"{heading}. {advice}"}, status, headers)
    html = pages.render("pages/notice", heading=heading, advice=advice)
    return HTMLResponse(html, status, headers)


async def of_a_bug(request: Request, error: Exception) -> Response:
    report_bug(error, "serving a player's page")
    return await of_a_request(request, error)
