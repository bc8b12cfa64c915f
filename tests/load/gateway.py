"""As much of Discord as a real bot process needs, on 127.0.0.1."""

import asyncio
import json
import time
from collections import deque
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

TOKEN = "loopback-t0ken"
BOT = {"id": "1", "username": "wfrp-bot", "discriminator": "0", "avatar": None, "bot": True}
_APPLICATION = {"id": "1", "name": "wfrp-bot", "description": "", "icon": None, "owner": BOT, "verify_key": ""}
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_ids = count(10**18)


def _json(body, status=200, **headers):
    # discord.py reads JSON only under this exact content type, with no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers)


def _message(data, channel=1):
    blank = dict.fromkeys(("mentions", "mention_roles", "attachments"), ())
    flags = dict.fromkeys(("tts", "mention_everyone", "pinned"), False)
    place = {"id": str(next(_ids)), "channel_id": str(channel), "author": BOT, "edited_timestamp": None}
    return {"type": 0, "content": "", "embeds": [], **data, **blank, **flags, **place}


@dataclass
class Seat:
    """A user in a channel of a server."""

    guild: int
    channel: int
    user: int


@dataclass
class Exchange:
    """One interaction. Awaiting it waits for its acknowledgement."""

    sent: float
    acknowledged: asyncio.Future
    followups: asyncio.Queue = field(default_factory=asyncio.Queue)
    seconds: float = 0
    data: dict = field(default_factory=dict)

    def __await__(self):
        yield from asyncio.wait_for(self.acknowledged, 30).__await__()
        return self

    @property
    def text(self):
        return json.dumps(self.data, ensure_ascii=False)

    @property
    def refused(self):
        return self.data.get("flags") == 64 and "⚠" in self.text


class Gateway:
    def __init__(self):
        self.sockets, self.exchanges, self.syncs = {}, {}, 0
        # Statuses with which to refuse the next acknowledgements.
        self.failures = deque()
        self._ready = asyncio.Condition()

    async def __aenter__(self):
        app = web.Application()
        app.add_routes(
            [
                web.get("/", self._socket),
                web.get("/api/users/@me", self._login),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/1/commands", self._sync),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.route("*", "/api/webhooks/1/{token}{message:.*}", self._followup),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=512).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def connected(self, shard):
        async with self._ready:
            await self._ready.wait_for(lambda: shard in self.sockets)

    async def _login(self, request):
        if request.headers["Authorization"] == f"Bot {TOKEN}":
            return _json(BOT)
        return _json({"message": "401: Unauthorized", "code": 0}, 401)

    async def _application(self, _):
        return _json({**_APPLICATION, "bot_public": True, "bot_require_code_grant": False})

    async def _sync(self, _):
        self.syncs += 1
        return _json([])

    async def _socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            message = frame.json()
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] == 2:
                shard = message["d"].get("shard", [0, 1])
                session = {"session_id": "session", "resume_gateway_url": f"ws://127.0.0.1:{self.port}/"}
                ready = {"user": BOT, "guilds": [], "shard": shard, "application": {"id": "1", "flags": 0}, **session}
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
                async with self._ready:
                    self.sockets[shard[0]] = socket
                    self._ready.notify_all()
        return socket

    @staticmethod
    async def _body(request):
        if request.content_type == "application/json":
            return await request.json()
        return json.loads((await request.post())["payload_json"])

    async def _callback(self, request):
        now, body = time.perf_counter(), await self._body(request)
        if self.failures:
            status = self.failures.popleft()
            return _json(
                {"message": "No", "code": 10062 * (status == 404), "retry_after": 0.05}, status, Via="1.1 loopback"
            )
        exchange = self.exchanges[request.match_info["token"]]
        if not exchange.acknowledged.done():
            exchange.seconds, exchange.data = now - exchange.sent, body.get("data") or {}
            exchange.acknowledged.set_result(None)
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _followup(self, request):
        body = await self._body(request)
        self.exchanges[request.match_info["token"]].followups.put_nowait(body)
        return _json(_message({}))

    async def _send(self, seat, kind, data, shard, **extra):
        id = str(next(_ids))
        user = {"id": str(seat.user), "username": f"user{seat.user}", "discriminator": "0", "avatar": None}
        interaction = {
            "id": id,
            "token": id,
            "type": kind,
            "data": data,
            "application_id": "1",
            "version": 1,
            "guild_id": str(seat.guild),
            "channel": {"id": str(seat.channel), "type": 0, "name": "game", "position": 0},
            "member": {"user": user, "roles": [], "joined_at": None, "flags": 0, "permissions": "0"},
            "attachment_size_limit": 10 << 20,
            **extra,
        }
        frame = json.dumps({"op": 0, "t": "INTERACTION_CREATE", "s": 2, "d": interaction})
        exchange = self.exchanges[id] = Exchange(time.perf_counter(), asyncio.get_running_loop().create_future())
        await self.sockets[shard].send_str(frame)
        return exchange

    async def send(self, seat, command, /, *, shard=0, focused=None, **values):
        """Start a command or, with `focused`, an autocomplete."""
        name, *subcommand = command.split()
        options = [
            {
                "name": key,
                "type": _OPTION_TYPES[type(value)],
                "value": value,
                **({"focused": True} if key == focused else {}),
            }
            for key, value in values.items()
        ]
        if subcommand:
            options = [{"name": subcommand[0], "type": 1, "options": options}]
        return await self._send(
            seat, 4 if focused else 2, {"id": "1", "name": name, "type": 1, "options": options}, shard
        )

    async def run(self, seat, command, /, **values):
        """A command that must succeed."""
        exchange = await (await self.send(seat, command, **values))
        assert not exchange.refused, exchange.text
        return exchange

    async def press(self, seat, reply, label):
        buttons = [button for row in reply.data["components"] for button in row["components"]]
        (custom_id,) = (
            button["custom_id"] for button in buttons if button.get("label", "").partition(" (")[0] == label
        )
        data, message = {"custom_id": custom_id, "component_type": 2}, _message(reply.data, seat.channel)
        return await (await self._send(seat, 3, data, 0, message=message))
