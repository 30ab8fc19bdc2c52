"""The HTTP side of the fake: tokens, hourly allowances, faults and the request log."""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from fake_github import graph, rest
from fake_github.faults import AFTER_HANDLING, DROP, REPLIES, Faults, spoil
from fake_github.world import ACTIONS_TOKEN, World

_DRIPS = 10_000


@dataclass
class Request:
    method: str
    path: str
    token: str
    body: dict
    fault: str | None = None
    status: int | None = None
    points: int = 0

    @property
    def operation(self):
        """A GraphQL query's name, or else the method."""
        named = re.match(r"query (\w+)", self.body.get("query", ""))
        return named[1] if named else self.method


@dataclass
class Allowance:
    limit: int | None
    reset: int
    used: int = 0

    def is_spent(self):
        return self.limit is not None and self.used >= self.limit

    def headers(self):
        if self.limit is None:
            return {}
        values = {"Limit": self.limit, "Remaining": max(0, self.limit - self.used), "Reset": self.reset}
        return {f"X-RateLimit-{name}": str(value) for name, value in values.items()}


class FakeGitHub(World):
    """Serves while it is entered. Its attributes are switches that a test may set at any time."""

    def __init__(self, threads=(), *, port=0):
        super().__init__(threads)
        self.requests = []
        self.faults = Faults()
        self.before_request = None  # called with each Request, to change the world in mid-crawl
        self.enterprise = False  # serve under /api/v3 and /api/graphql
        self.lacking = set()  # fields and arguments to take out of the schema
        self.broken = set()  # Refs of issues whose body always fails to load
        self.reaction_counts_cost = False
        self.timeout_above_nodes = None
        self.points_per_hour = 1000  # None: limits are off, as on some Enterprise servers
        self.requests_per_hour = 1000
        self.limit_error = "RATE_LIMITED"
        self._allowances = {}
        self._late = []
        self.stopping = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._http.github = self

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._http.shutdown()
        self._http.server_close()

    @property
    def api_url(self):
        return f"http://127.0.0.1:{self._http.server_port}{'/api/v3' if self.enterprise else ''}"

    @property
    def points(self):
        return sum(each.points for each in self.requests)

    def environment(self, token=ACTIONS_TOKEN):
        graphql = f"{self.api_url.removesuffix('/v3')}/graphql"
        return {"GITHUB_API_URL": self.api_url, "GITHUB_GRAPHQL_URL": graphql, "GITHUB_TOKEN": token}

    def allowance(self, token, resource):
        key = token, resource
        if key not in self._allowances or self._allowances[key].reset <= self.time():
            self._allowances[key] = Allowance(None, int(self.time()) + 3600)
        self._allowances[key].limit = (
            self.points_per_hour if resource == "graphql" else self.requests_per_hour
        )
        return self._allowances[key]

    def sleep(self, seconds):
        with self.lock:
            super().sleep(seconds)
            self._handle_late()

    def respond(self, request):
        with self.lock:
            self.requests.append(request)
            if self.before_request:
                self.before_request(request)
            self._handle_late()
            fault = request.fault = self.faults.pick(request.method, request.path)
            if fault == "late-502":
                self._late.append((self.time() + self.faults.late_seconds, request))
                reply = REPLIES["502"]
            elif fault in AFTER_HANDLING:
                reply = spoil(fault, self._route(request))
            else:
                reply = REPLIES[fault] if fault else self._route(request)
            request.status = reply and reply[0]
            return reply

    def _handle_late(self):
        while self._late and self._late[0][0] <= self.time():
            self._route(self._late.pop(0)[1])

    def _route(self, request):
        if request.token not in self.tokens:
            return 401, {}, {"message": "Bad credentials"}
        prefix = "/api/v3" if self.enterprise else ""
        if (request.method, request.path) == ("POST", f"{prefix.removesuffix('/v3')}/graphql"):
            resource, (status, headers, body) = "graphql", graph.answer(self, request)
        elif request.path.startswith(prefix):
            resource, (status, headers, body) = (
                "core",
                rest.answer(self, request, request.path[len(prefix) :]),
            )
        else:
            return 404, {}, {"message": "Not Found"}
        return status, {**self.allowance(request.token, resource).headers(), **headers}, body


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # tests kill their clients
            super().handle()

    def _serve(self):
        length = int(self.headers.get("Content-Length", 0))
        sent = self.rfile.read(length)
        token = self.headers.get("Authorization", "").partition(" ")[2]
        request = Request(self.command, self.path, token, json.loads(sent or "{}"))
        reply = self.server.github.respond(request) if len(sent) == length else DROP
        if reply is DROP:
            self.close_connection = True
            return
        status, headers, body = reply
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        padding = _DRIPS if request.fault == "drip" else 0
        usual = {
            "Content-Type": "application/json; charset=utf-8",
            "Content-Length": str(padding + len(data)),
            "Date": formatdate(self.server.github.time(), usegmt=True),
        }
        self.send_response_only(status)
        for name, value in (usual | headers).items():
            self.send_header(name, value)
        self.end_headers()
        for _ in range(padding):
            self.wfile.write(b" ")
            self.server.github.stopping.wait(0.05)
        self.wfile.write(data)
        self.close_connection = "Content-Length" in headers

    do_GET = do_POST = do_PATCH = do_DELETE = _serve
