"""A campaign served on 127.0.0.1 from a thread, and a plain HTTP client for it."""

import http.client
import json
import threading
import time
from typing import NamedTuple
from urllib.parse import urlencode

from technoir_tui.web.address import listen
from technoir_tui.web.server import server_for
from tests.shell import technoir

SECONDS = 30  # before a wait fails
FIGHT = """
pc Ines investigator courier doctor: dogged, quick, calm
pc Bao soldier soldier escort: tough, watchful, charming
npc Repo x2 fight=3 shoot=3 move=2: brawny
session
scene: Pier 9
contend ines bao vs repo
"""


def until(condition):
    deadline = time.monotonic() + SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.02)
    return found


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str


class Client:
    def __init__(self, port, campaign):
        self.port, self.campaign = port, campaign
        self.base = f"http://127.0.0.1:{port}"

    def link(self, who, *flags):
        links = json.loads(technoir("seats", self.campaign, "--json", *flags))
        return links["table"] if who == "table" else links["seats"][who]

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=SECONDS)

    def request(self, method, path, body=None, headers=None):
        connection = self.connect()
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())
        finally:
            connection.close()

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, do, **fields):
        body = urlencode({"do": do, **fields}, doseq=True)
        return self.request("POST", path, body, {"Accept": "application/json"})

    def stream(self, path, page, seen=""):
        return Stream(self.connect(), f"{path}events?page={page}&seen={seen}")


class Stream:
    def __init__(self, connection, path):
        self._connection = connection
        connection.request("GET", path)
        self._response = connection.getresponse()
        self.status = self._response.status

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._response.close()
        self._connection.close()

    def next(self):
        """The fields of the next event that is no beat; none once the stream has ended."""
        event = {}
        while line := self._response.readline().decode().rstrip("\r\n"):
            name, _, value = line.partition(": ")
            event[name] = value
        return self.next() if event.get("event") == "beat" else event

    def regions(self):
        return json.loads(self.next()["data"])


class Served(Client):
    def __init__(self, campaign, port=0, url=None):
        listener = listen("127.0.0.1", port, url)
        super().__init__(listener.socket.getsockname()[1], campaign)
        self._server = server_for(campaign, listener)
        self._thread = threading.Thread(target=self._server.run, args=([listener.socket],))
        self._thread.start()
        until(lambda: self._server.started)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._server.config.timeout_graceful_shutdown = 0
        self._server.should_exit = True
        self._thread.join()
