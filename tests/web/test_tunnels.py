"""The pages behind a tunnel that misbehaves, and links and connections as they really arrive."""

import http.client
import json
import socket
import threading
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from technoir_tui.storage.seats import beacons
from technoir_tui.web import hub, limits, streams
from tests.web.phones import button, lines_by_players
from tests.web.served import SECONDS, Served, until


class Tunnel(ThreadingHTTPServer):
    """It passes an answer on only when it is whole, so no event ever gets through."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.behind, self.base = server, f"http://127.0.0.1:{self.server_port}"
        self.down = False


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        with suppress(OSError, http.client.HTTPException):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {"Accept": self.headers["Accept"]}
            status, media_type, text = 404, "application/json", '{"error": "Tunnel not found"}'
            if not self.server.down:
                answer = self.server.behind.request(self.command, self.path, body, headers)
                status, media_type, text = (
                    answer.status,
                    answer.headers["Content-Type"],
                    answer.text,
                )
            self.send_response(status)
            self.send_header("Content-Type", media_type)
            self.end_headers()
            self.wfile.write(text.encode())

    do_GET = do_POST = relay

    def log_message(self, *_):
        pass


@pytest.fixture
def tunnel(server):
    with Tunnel(server) as tunnel:
        threading.Thread(target=tunnel.serve_forever, args=(0.02,)).start()
        yield tunnel
        tunnel.shutdown()


def test_a_page_follows_the_table_through_a_bad_tunnel(fight, server, tunnel, visit):
    ines = visit("Ines", base=tunnel.base)
    for words in ("Rain.", "More rain."):
        fight.play(f"say {words}")
        expect(ines.locator("#story")).to_contain_text(words)

    ines.get_by_label("Say something").fill("Still here")
    tunnel.down = True
    fight.play("say It ends the poll that was under way.")
    expect(ines.locator("#signal")).to_contain_text("No connection")
    button(ines, "Say").tap()
    expect(ines.get_by_role("alert")).to_contain_text("No answer")
    fight.play("say While it was down.")
    tunnel.down = False
    expect(ines.locator("#story")).to_contain_text("While it was down.")
    expect(ines.locator("#signal")).to_be_empty()
    button(ines, "Say").tap()
    assert until(lambda: lines_by_players(fight)) == ["say Still here"]

    server.link("Ines", "--renew", "ines")
    expect(ines.locator("h1")).to_have_text("No seat here")


def test_a_poll_waits_for_news_and_a_secret_is_none(fight, server, monkeypatch):
    monkeypatch.setattr(hub, "GRACE_SECONDS", 0)
    changes, path = server.link("Ines") + "changes?page=table", fight.table.path
    seen = json.loads(server.get(changes).text)["seen"]
    until(lambda: not beacons.read(path).seats)
    connection = server.connect()
    connection.request("GET", f"{changes}&wait=yes&seen={seen}")
    until(lambda: beacons.read(path).seats)  # the GM sees her as connected
    fight.play(". A secret.")
    server.get(changes)  # by its answer, the poll has met the secret
    fight.play("say Rain.")
    news = json.load(connection.getresponse())
    connection.close()
    assert set(news["regions"]) == {"story", "latest"}

    monkeypatch.setattr(streams, "BEAT_SECONDS", 0.05)
    quiet = server.get(f"{changes}&wait=yes&seen={news['seen']}")
    assert json.loads(quiet.text) == {"seen": news["seen"], "regions": {}}


def test_silent_connections_are_closed_and_a_stream_is_not(fight, server, monkeypatch):
    monkeypatch.setattr(limits, "HEAD_SECONDS", 0.5)
    link = server.link("Ines")
    with server.stream(link, "table") as stream, ExitStack() as stack:
        stream.next()
        answered = server.connect()
        answered.request("GET", link)
        answered.getresponse().read()
        mute, halting = (
            socket.create_connection(("127.0.0.1", server.port), SECONDS) for _ in "12"
        )
        for each in (halting, answered.sock):
            each.sendall(b"GET / HTTP/1.1\r\nHo")
        for each in (mute, halting, answered.sock):
            assert stack.enter_context(each).recv(1) == b""
        fight.play("say Rain.")
        assert stream.regions()["latest"] == "Rain."


def test_the_limit_on_headers_holds_when_they_come_whole(fight, server):
    link = server.link("Ines")

    def status(size):
        return server.request("GET", link, headers={"Cookie": "x" * size}).status

    assert (status(limits.HEAD_BYTES - 500), status(limits.HEAD_BYTES)) == (200, 431)
    assert server.get(f"{link}log?q={'x' * limits.HEAD_BYTES}").status == 431


def test_a_link_with_something_after_it_leads_where_it_was_meant_to(fight, server):
    key = server.link("Ines").rstrip("/")
    meant = {
        "": ("/)", "/%7C%7C", ").", "%7C%7C", "//", "/nonsense/x"),
        "case": ("/case/", "/case)"),
    }
    for page, endings in meant.items():
        for ending in endings:
            asked = f"https://game.example/noir{key}{ending}"
            location = server.get(key + ending).headers["location"]
            assert urljoin(asked.replace(f"{key}//", f"{key}/x/"), location) == (
                f"https://game.example/noir{key}/{page}"
            )
    assert "replaced" not in server.get(server.link("table") + "me").text


@pytest.mark.parametrize("prefix", ["/night%20city", "/caf%C3%A9"])
def test_the_path_of_the_url_may_be_encoded(fight, prefix):
    with Served(fight.table.path, url=f"https://game.example{prefix}") as server:
        link = prefix + server.link("Ines")
        assert server.get(link).status == 200
        assert (
            urljoin(f"{link}case/", server.get(f"{link}case/").headers["location"]) == f"{link}case"
        )


def test_a_notice_is_one_column_on_a_wide_screen_at_any_depth(fight, server, visit):
    page = visit("table", device={"viewport": {"width": 1920, "height": 1080}})
    for path in ("/", "/old-key/", "/old-key/case/"):
        page.goto(server.base + path)
        caption, heading, advice = (each.bounding_box() for each in page.locator("main > *").all())
        assert 600 < caption["x"] == heading["x"] == advice["x"]
        assert caption["y"] < heading["y"] < advice["y"]
