"""The address that the browser opens. It passes everything on to simcord's preview, and adds two things.

The preview never scrolls to an answer, so its page gets `follow.js`. Its clock stands still, so that is put right
before each action.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from importlib.resources import files

import aiohttp
import simcord
from aiohttp import web
from simcord.preview import Preview
from yarl import URL

_SCRIPT = "/follow.js"
# Discord's limit on what one command uploads.
_LARGEST_REQUEST = 26 * 1024 * 1024
# These are about one connection, so each side has its own.
_OWN_HEADERS = {"connection", "content-length", "transfer-encoding", "content-encoding", "keep-alive"}


def seconds_behind(env: simcord.Env) -> float:
    """How far the simulated Discord's clock is behind the real one."""
    return max(0, (datetime.now(UTC) - env.now()).total_seconds())


class _Relay:
    def __init__(self, env: simcord.Env, preview: Preview, session: aiohttp.ClientSession) -> None:
        self._env = env
        self._preview = preview
        self._address = URL(preview.url).origin()
        self._session = session
        self._one_action_at_a_time = asyncio.Lock()
        self.port = 0

    async def handle(self, request: web.Request) -> web.Response:
        if request.path == _SCRIPT:
            script = files(__package__).joinpath("follow.js").read_bytes()
            return web.Response(body=script, content_type="text/javascript")
        if request.path != "/api/action":
            return await self._pass_on(request)
        async with self._one_action_at_a_time:
            # The preview may be busy for another tab. The next action then makes up the time.
            with suppress(simcord.SetupError):
                await self._env.advance_time(seconds_behind(self._env))
            # The page works out “3 seconds ago” from this.
            self._preview.capture_time = self._env.now()
            return await self._pass_on(request)

    def _as_the_previews(self, value: str) -> str:
        """A Host or Origin that names this address, as the preview's own. It refuses any other, as it would have."""
        for host in ("127.0.0.1", "localhost"):
            own = host if self.port == 80 else f"{host}:{self.port}"
            if value in (own, f"http://{own}"):
                return value.replace(own, f"{host}:{self._address.port}")
        return value

    async def _pass_on(self, request: web.Request) -> web.Response:
        sent = {name: value for name, value in request.headers.items() if name.lower() not in _OWN_HEADERS}
        sent = {name: self._as_the_previews(value) for name, value in sent.items()}
        url = self._address.with_path(request.path).with_query(request.query)
        data = await request.read() or None
        async with self._session.request(request.method, url, headers=sent, data=data) as answer:
            body = await answer.read()
        if request.path == "/":
            body = body.replace(b"</body>", f'<script type="module" src="{_SCRIPT}"></script></body>'.encode())
        headers = {name: value for name, value in answer.headers.items() if name.lower() not in _OWN_HEADERS}
        return web.Response(status=answer.status, headers=headers, body=body)


@asynccontextmanager
async def relay(env: simcord.Env, preview: Preview, port: int) -> AsyncIterator[str]:
    """Serve the preview on a loopback port, or on any free one for 0. Yields the address to open."""
    async with aiohttp.ClientSession() as session:
        handler = _Relay(env, preview, session)
        app = web.Application(client_max_size=_LARGEST_REQUEST)
        app.router.add_route("*", "/{path:.*}", handler.handle)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
            _, handler.port = runner.addresses[0]
            yield str(URL(preview.url).with_port(handler.port))
        finally:
            await runner.cleanup()
