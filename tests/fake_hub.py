"""A Hugging Face on loopback that refuses every download."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def refusing_hub(status, header="Authorization"):
    """Yields its address, and a list that gains one header of each request."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def refuse(self):
            seen.append(self.headers.get(header))
            self.send_response_only(status)
            self.send_header("Retry-After", "0")
            self.send_header("Content-Length", "0")
            self.end_headers()

        do_GET = do_HEAD = refuse

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", seen
        finally:
            server.shutdown()
