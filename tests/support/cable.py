"""A line to a test's server that can be cut, as a phone's Wi-Fi is."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Cable(socketserver.ThreadingTCPServer):
    daemon_threads = plugged = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.ends = port, []

    def finish_request(self, near, _):
        if self.plugged:
            with socket.create_connection(("127.0.0.1", self.port)) as far:
                self.ends += [near, far]
                threading.Thread(target=_pour, args=(near, far), daemon=True).start()
                _pour(far, near)

    def unplug(self):
        self.plugged = False
        for end in self.ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


def _pour(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def cable_to(app):
    with Cable(urlsplit(app.url).port) as cable:
        threading.Thread(target=cable.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{cable.server_address[1]}/", cable
        finally:
            cable.unplug()
            cable.shutdown()
