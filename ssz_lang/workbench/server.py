"""Serves the workbench on this computer. Each WebSocket is one Python process, which ends when it closes."""

from __future__ import annotations

import asyncio
import secrets
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from ssz_lang.content import disk
from ssz_lang.content.fence import manifest_in, pack_root
from ssz_lang.core import limits
from ssz_lang.diagnostics import UsageError
from ssz_lang.workbench import page

HOST = "127.0.0.1"
USUAL_PORT, SPARE_PORTS = 8747, 20  # A browser keeps unsaved work by port, so the same one is tried first.
MOST_PROCESSES = 40
LONGEST_CALL = 3 * limits.ARCHIVE_BYTES
LONGEST_REPLY = 8 * limits.PAGE_CHARACTERS
HEADERS = {"Cache-Control": "no-cache", "X-Frame-Options": "DENY", "X-Content-Type-Options": "nosniff"}
FILES = {"main.js": "text/javascript", "main.css": "text/css"}


class Opening(NamedTuple):
    """The folder that is served, and any file in it that was named."""

    root: Path
    file: str = ""

    @classmethod
    def of(cls, path: Path) -> Opening:
        """A pack is served whole, since any of its rooms may need the rest."""
        if not disk.exists(path):
            raise UsageError(f"there is no file or folder called {path}")
        path = disk.real(path)
        if path.is_dir():
            return cls(path if manifest_in(path) else pack_root(path) or path)
        if path.suffix.lower() not in disk.CONTENT_SUFFIXES:
            raise UsageError(
                f"{path.name} is not a script; start the workbench in a folder, and open it there"
            )
        root = pack_root(path) or path.parent
        return cls(root, path.relative_to(root).as_posix())


def application(root: Path, token: str) -> Starlette:
    """The page holds nothing of the author's. All that does goes through a socket, which needs the token."""
    text, running = page.text(sha256(bytes(root)).hexdigest()[:16]), set[WebSocket]()

    async def index(_: Request) -> Response:
        return HTMLResponse(text, headers=HEADERS)

    async def built(request: Request) -> Response:
        name = request.url.path[1:]
        return FileResponse(page.BUILT / name, media_type=FILES[name], headers=HEADERS)

    async def python(connection: WebSocket) -> None:
        given = connection.query_params.get("token", "").encode(errors="replace")
        is_own_page = connection.headers.get("origin") == f"http://{connection.headers['host']}"
        if (
            not (is_own_page and secrets.compare_digest(given, token.encode()))
            or len(running) >= MOST_PROCESSES
        ):
            return await connection.close()
        running.add(connection)
        try:
            await connection.accept()
            await _relay(connection, root)
        finally:
            running.discard(connection)

    routes = [
        Route("/", index),
        *(Route(f"/{name}", built) for name in FILES),
        WebSocketRoute("/python", python),
    ]
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"], www_redirect=False)
    return Starlette(routes=routes, middleware=[hosts])


async def _relay(connection: WebSocket, root: Path) -> None:
    priority = "background" if "background" in connection.query_params else "usual"
    # With -P, a Python file that lies in the folder is never imported.
    command = sys.executable, "-P", "-m", "ssz_lang.workbench.worker", str(root), priority
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, limit=LONGEST_REPLY)

    async def calls() -> None:
        assert process.stdin
        async for call in connection.iter_text():
            process.stdin.write(call.encode() + b"\n")

    async def replies() -> None:
        assert process.stdout
        with suppress(WebSocketDisconnect):
            async for reply in process.stdout:
                await connection.send_text(reply.decode())
            await connection.close()

    tasks = [asyncio.create_task(calls()), asyncio.create_task(replies())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        with suppress(ProcessLookupError):
            process.kill()
        await asyncio.gather(*tasks, process.wait(), return_exceptions=True)


def _listener(port: int | None) -> socket.socket:
    for tried in range(USUAL_PORT, USUAL_PORT + SPARE_PORTS) if port is None else [port]:
        with suppress(OSError):
            return socket.create_server((HOST, tried))
    raise UsageError(f"port {tried} is in use, or is not yours to use; choose another with --port")


def serve(opening: Opening, port: int | None, announce: Callable[[str], object]) -> None:
    """Runs until Ctrl-C. `announce` is given the address once it can be opened."""
    page.require_built()
    token, listener = secrets.token_urlsafe(24), _listener(port)
    config = uvicorn.Config(
        application(opening.root, token),
        log_level="error",
        lifespan="off",
        ws_max_size=LONGEST_CALL,
        ws_ping_interval=None,  # A tab that the browser has put to sleep keeps its processes.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    query = {"token": token} | ({"file": opening.file} if opening.file else {})
    announce(f"http://{HOST}:{listener.getsockname()[1]}/?{urlencode(query)}")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
