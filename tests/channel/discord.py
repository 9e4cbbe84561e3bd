"""A webhook on 127.0.0.1 that keeps to Discord's documentation, and notes every breach of it."""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qs, urlsplit

TOKEN = "zqT0ken_of-the-webhook"
PATH = re.compile(r"/api/webhooks/42/([^/]+)(?:/messages/(\d+))?")


@dataclass
class Answer:
    status: int
    body: object = None
    headers: dict = field(default_factory=dict)


HANG_UP = Answer(0)


class Discord:
    def __init__(self):
        self.messages = {}  # the contents by id, in the channel's order
        self.requests = []  # the method of each
        self.sent = []  # every content that ever came
        self.breaches = []
        self.planned = []  # answers to give in place of the next ones
        self.down = self.deleted = self.forum = False
        self.delay = 0.0  # seconds before each answer
        self.limit = None  # so many requests in so many seconds
        self.after_saving = lambda: None  # called between a post and its answer
        self._ids = count(1001)
        self._window = (0.0, 0)  # when it ends, and the requests made in it
        self._barred_until = 0.0
        self._said_404 = False
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.discord = self
        self._server.handle_error = lambda *_: None  # a killed client is no news
        self.base = f"http://127.0.0.1:{self._server.server_port}"
        self.address = f"{self.base}/api/webhooks/42/{TOKEN}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def contents(self):
        return list(self.messages.values())

    @property
    def text(self):
        return "\n".join(self.contents)

    def answer(self, method, target, headers, body):
        time.sleep(self.delay)
        with self._lock:
            self.requests.append(method)
            self._breach_if(time.monotonic() < self._barred_until, "it did not wait as told")
            self._breach_if(self._said_404, "a dead webhook was used again")
            agent = headers.get("User-Agent", "")
            self._breach_if(not re.match(r"DiscordBot \(\S+, \S+\)", agent), "no User-Agent")
            if self.down:
                return HANG_UP
            answer = self.planned.pop(0) if self.planned else self._serve(method, target, body)
            self._count(answer)
            return answer

    def _breach_if(self, is_breach, what):
        if is_breach:
            self.breaches.append(what)

    def _count(self, answer):
        now = time.monotonic()
        if answer.status == 429:
            told = answer.headers.get("Retry-After") or answer.body["retry_after"]
            self._barred_until = now + float(told)
        if not self.limit:
            return
        most, seconds = self.limit
        ends, made = self._window if now < self._window[0] else (now + seconds, 0)
        self._window = ends, made + 1
        answer.headers["X-RateLimit-Remaining"] = str(most - made - 1)
        answer.headers["X-RateLimit-Reset-After"] = f"{ends - now + 0.0005:.3f}"
        if made + 1 == most:
            self._barred_until = ends

    def _serve(self, method, target, body):
        parts = urlsplit(target)
        query, found = parse_qs(parts.query), PATH.fullmatch(parts.path)
        self._breach_if(not found, "a request went elsewhere")
        if self.deleted or not found:
            self._said_404 = True
            return Answer(404, {"message": "Unknown Webhook", "code": 10015})
        token, message = found.groups()
        if token != TOKEN:
            return Answer(401, {"message": "Invalid Webhook Token", "code": 50027})
        if method == "GET":
            return Answer(200, {"name": "Night Desk", "channel_id": "7", "token": TOKEN})
        if self.forum and "thread_id" not in query:
            return Answer(400, {"message": "A forum needs a thread", "code": 220001})
        if message and message not in self.messages:
            return Answer(404, {"message": "Unknown Message", "code": 10008})
        if method == "DELETE":
            del self.messages[message]
            return Answer(204)
        return self._keep(message, json.loads(body), waits=query.get("wait") == ["true"])

    def _keep(self, message, sent, *, waits):
        content = sent["content"]
        self._breach_if(sent.get("allowed_mentions") != {"parse": []}, "it could ping")
        self._breach_if(not sent.get("flags", 0) & 4, "links would have previews")
        if not content.replace("\u200b", "").strip() or len(content.encode("utf-16-le")) > 4000:
            self.breaches.append("a message was empty or too long")
            return Answer(400, {"message": "Invalid Form Body", "code": 50035})
        number = message or str(next(self._ids))
        self.messages[number] = content
        self.sent.append(content)
        self.after_saving()
        return Answer(200, {"id": number, "content": content}) if message or waits else Answer(204)


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.discord.answer(self.command, self.path, self.headers, body)
        if answer is HANG_UP:
            return
        data = b"" if answer.body is None else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        for name, value in {**answer.headers, "Content-Length": len(data)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_DELETE = _handle

    def log_message(self, *_):
        pass
