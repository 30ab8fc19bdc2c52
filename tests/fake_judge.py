"""An OpenAI-compatible chat endpoint on loopback, which replies as a test sets.

Its oddities are those of real services, from their docs and source.
"""

import json
import math
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "judge-key-5f1c0b7e"


@dataclass
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def message(self):
        return self.body["messages"][-1]["content"]

    @property
    def tokens(self):
        return sum(len(each["content"].encode()) for each in self.body["messages"]) * 2 // 7

    @property
    def content(self):
        return json.loads(self.message)

    @property
    def candidates(self):
        return {each["id"]: each for each in self.content["candidates"]}


@dataclass
class Raw:
    """A reply of any kind."""

    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    seconds_a_byte: float = 0


def completion(content, finish_reason="stop", prompt_tokens=None, **message):
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
    usage = {"usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 100}} if prompt_tokens else {}
    return Raw(body=json.dumps({"choices": [choice], **usage}).encode())


def error(status, retry_after=None, **fields):
    headers = {} if retry_after is None else {"Retry-After": retry_after}
    return Raw(status, json.dumps({"error": fields}).encode(), headers)


NO_QUOTA = error(429, code="insufficient_quota", message="You exceeded your current quota.")
AZURE_FILTER = error(400, code="content_filter", param="prompt", message="The response was filtered.")
LLAMA_CPP_CONTEXT = error(
    400, type="exceed_context_size_error", message="request exceeds the available context size"
)
WORDINGS = {
    "fenced": lambda text: f"```json\n{text}\n```",
    "think": lambda text: (
        f'<think>Is {{it}} the same? {{"#212": {{"verdict": "noise"}}}}</think>\nHere: {text}'
    ),
    "thought": lambda text: f"<thought>{text.replace('same', 'noise')}</thought>{text}",
    "THINK": lambda text: f"[THINK]{text.replace('same', 'noise')}[/THINK]{text}",
    "prose round it": lambda text: f'For {{"a": 1}}: {text}\nBoth have `tags = {{}}`.',
    "Mistral's parts": lambda text: [
        {"type": "thinking", "thinking": [{"type": "text", "text": text.replace("same", "noise")}]},
        {"type": "text", "text": text[:9]},
        {"type": "text", "text": text[9:]},
    ],
}


def verdicts(given=None, others="noise"):
    """A policy. `given` maps an id to a verdict, or to a verdict and a comment."""

    def reply(request):
        picks = {name: (given or {}).get(name, others) for name in request.candidates}
        pairs = {name: (pick, None) if isinstance(pick, str) else pick for name, pick in picks.items()}
        return {name: {"verdict": verdict, "comment": comment} for name, (verdict, comment) in pairs.items()}

    return reply


class FakeJudge(ThreadingHTTPServer):
    """`reply` is a `Raw`, or a function from a request to a `Raw` or to the verdicts."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.reply = verdicts()
        self.route = "/v1/chat/completions"
        self.first = []  # replies to give before any other
        self.refuses = {}  # each setting, with the words of its rejection
        self.context = math.inf  # as in Ollama, a longer request loses its start, and is still answered
        self.wording = str
        self.seconds = 0

    def respond(self, request):
        time.sleep(self.seconds)
        if request.path != self.route:
            return error(404)
        if "/openai/deployments/" in self.route and request.headers.get("api-key") != KEY:
            return error(401)
        if self.first:
            return self.first.pop(0)
        if refused := sorted(self.refuses.keys() & request.body.keys()):
            return error(400, message=self.refuses[refused[0]])
        reply = self.reply(request) if callable(self.reply) else self.reply
        if isinstance(reply, Raw):
            return reply
        read = request.tokens if request.tokens <= self.context else self.context // 2 + 2
        return completion(self.wording(json.dumps(reply)), prompt_tokens=read)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def environment(self):
        return {"ISSUEKB_JUDGE_URL": self.url, "ISSUEKB_JUDGE_MODEL": "arbiter", "ISSUEKB_JUDGE_KEY": KEY}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Received(self.path, dict(self.headers), json.loads(body or "{}"))
        self.server.requests.append(request)
        raw = self.server.respond(request)
        with suppress(ConnectionError):  # the client may have given up
            self.send_response_only(raw.status)
            for name, value in {"Content-Length": len(raw.body), **raw.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            for part in [bytes([each]) for each in raw.body] if raw.seconds_a_byte else [raw.body]:
                time.sleep(raw.seconds_a_byte)
                self.wfile.write(part)

    do_GET = do_POST
