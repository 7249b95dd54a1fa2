"""A line to one port of this machine that can stall, and cut answers short."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, is_dead, is_order = self.server, False, False
        with suppress(OSError), socket.create_connection(("127.0.0.1", proxy.target)) as upstream:
            while True:
                source = select.select([self.request, upstream], [], [])[0][0]
                data = source.recv(65536)
                if not data:
                    return
                if proxy.is_stalled or is_dead:
                    is_dead = True  # it stays open, and never carries anything again
                elif source is self.request:
                    is_order = is_order and not data.startswith(b"GET") or data.startswith(b"POST")
                    upstream.sendall(data)
                elif proxy.cuts_now(is_order):
                    self.request.sendall(data[:0 if is_order else len(data) // 2])
                    return
                else:
                    self.request.sendall(data)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    is_stalled = False
    cuts_every = 0

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target, self.port = target, self.server_address[1]
        self.passed, self.cuts = {False: 0, True: 0}, {False: 0, True: 0}

    def cuts_now(self, is_order):
        self.passed[is_order] += 1
        cuts = self.cuts_every and self.passed[is_order] % self.cuts_every == 0
        self.cuts[is_order] += cuts
        return cuts


@contextmanager
def proxy_to(port):
    with Proxy(port) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
