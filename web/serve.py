"""`python -m web.serve [PORT]`: shows the built site on this machine alone."""

import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from .build import SITE


class Files(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *details: Any) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):  # a cancelled question drops its downloads
            super().handle()


def server(folder: Path, port: int = 0, files: type[Files] = Files) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(files, directory=str(folder)))


def main(port: str = "8000") -> None:
    if not (SITE / "index.html").exists():
        sys.exit("there is no site yet; run `make site`")
    try:
        serving = server(SITE, int(port))
    except (OSError, ValueError, OverflowError) as error:
        sys.exit(f"cannot serve on port {port}: {error}; try `make serve PORT=8001`")
    print(f"Open http://127.0.0.1:{serving.server_port}/ in a browser. Ctrl-C stops.", flush=True)
    with suppress(KeyboardInterrupt):
        serving.serve_forever()


if __name__ == "__main__":
    main(*sys.argv[1:2])
