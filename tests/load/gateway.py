"""As much of Discord as a real bot process needs, on 127.0.0.1, and as strict about deadlines and first answers."""

import asyncio
import json
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from email.utils import formatdate
from itertools import count

from aiohttp import web

TOKEN = "loopback-t0ken"
BOT = {"id": "1", "username": "wfrp-bot", "discriminator": "0", "avatar": None, "bot": True}
DEADLINE = 3
_APPLICATION = {"id": "1", "name": "wfrp-bot", "description": "", "icon": None, "owner": BOT, "verify_key": ""}
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_EPOCH = 1_420_070_400
_THINKING, _DEFERRED_UPDATE = 5, 6
_PRIVATE = 64
_numbers = count()


def _json(body, status=200, **headers):
    # discord.py reads JSON only under this exact content type, with no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers)


def _error(status, code=0):
    return _json({"message": "No", "code": code, "retry_after": 0.05}, status, Via="1.1 loopback")


@dataclass
class Seat:
    """A user in a channel of a server."""

    guild: int
    channel: int
    user: int


@dataclass
class Exchange:
    """One interaction. Awaiting it waits for its answer: the first, or what follows a request to wait."""

    id: str
    sent: float
    # The type of its first answer, and how long that took.
    kind: int = 0
    seconds: float = 0
    data: dict = field(default_factory=dict)
    followups: asyncio.Queue = field(default_factory=asyncio.Queue)
    edited_followups: asyncio.Queue = field(default_factory=asyncio.Queue)
    # Set when the bot has tried to acknowledge it, in time or not.
    heard_back: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    answered_after: float = 0
    is_thinking: bool = False

    def __await__(self):
        yield from asyncio.wait_for(self.answered.wait(), 60).__await__()
        return self

    @property
    def text(self):
        return json.dumps(self.data, ensure_ascii=False)

    @property
    def deferred(self):
        return self.kind in (_THINKING, _DEFERRED_UPDATE)

    @property
    def private(self):
        return self.data.get("flags") == _PRIVATE

    @property
    def refused(self):
        return self.private and "⚠" in self.text

    async def outcome(self):
        await self.heard_back.wait()
        if not self.kind:
            return "expired"
        await self.answered.wait()
        return "refused" if self.refused else "served"

    async def followup(self):
        """The next, as an answer that can be read and pressed."""
        return Exchange(self.id, self.sent, data=await asyncio.wait_for(self.followups.get(), 60))

    def answer(self, data):
        self.data, self.answered_after = data, time.perf_counter() - self.sent
        self.answered.set()


class Gateway:
    def __init__(self, skew=0):
        # Seconds by which Discord's clock is ahead of the host's.
        self.skew = skew
        self.sockets, self.exchanges, self.syncs = {}, {}, 0
        # Statuses with which to refuse the next acknowledgements, and to answer the next that are taken all the same.
        self.failures, self.false_alarms = deque(), deque()
        self.cuts_next_followup = False
        # How the next connections to the gateway fail, and the statuses of the next edits and of a sync.
        self.failed_connections, self.failed_edits, self.sync_status = deque(), deque(), 200
        # The sockets of other processes that have identified as the same shard.
        self.twins = []
        # What Discord would take, but has deprecated.
        self.misuses = []
        # Each shard's latest events, and their number, for a resume to replay.
        self._events, self._sequence = defaultdict(lambda: deque(maxlen=100)), defaultdict(int)
        self._sockets_changed = asyncio.Condition()
        self._may_resume = asyncio.Event()
        self._may_resume.set()

    async def __aenter__(self):
        app = web.Application()
        app.add_routes(
            [
                web.get("/", self._socket),
                web.get("/api/users/@me", self._login),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/1/commands", self._sync),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/webhooks/1/{token}", self._followup),
                web.patch("/api/webhooks/1/{token}/messages/@original", self._edit),
                web.patch("/api/webhooks/1/{token}/messages/{id}", self._edit_followup),
            ]
        )
        app.on_response_prepare.append(self._date)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=512).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self.misuses

    def _new_id(self, age=0):
        return str(int((time.time() + self.skew - age - _EPOCH) * 1000) << 22 | next(_numbers) % (1 << 22))

    async def _date(self, _, response):
        if self.skew:
            response.headers["Date"] = formatdate(time.time() + self.skew, usegmt=True)

    def _message(self, data, channel=1):
        blank = dict.fromkeys(("mentions", "mention_roles", "attachments"), ())
        flags = dict.fromkeys(("tts", "mention_everyone", "pinned"), False)
        place = {"id": self._new_id(), "channel_id": str(channel), "author": BOT, "edited_timestamp": None}
        return {"type": 0, "content": "", "embeds": [], **data, **blank, **flags, **place}

    async def connected(self, shard):
        async with self._sockets_changed:
            await self._sockets_changed.wait_for(lambda: shard in self.sockets)

    async def hang_up(self, shard=0):
        """Close a shard's connection. What is sent until `resume` is kept for the replay."""
        self._may_resume.clear()
        await self.sockets.pop(shard).close(code=4000)

    async def resume(self, shard=0):
        self._may_resume.set()
        await asyncio.wait_for(self.connected(shard), 30)

    async def _login(self, request):
        if request.headers["Authorization"] == f"Bot {TOKEN}":
            return _json(BOT)
        return _json({"message": "401: Unauthorized", "code": 0}, 401)

    async def _application(self, _):
        return _json({**_APPLICATION, "bot_public": True, "bot_require_code_grant": False})

    async def _sync(self, _):
        self.syncs += 1
        return _json([]) if self.sync_status == 200 else _error(self.sync_status, 50035)

    def _event(self, shard, name, data):
        self._sequence[shard] += 1
        frame = json.dumps({"op": 0, "t": name, "s": self._sequence[shard], "d": data})
        self._events[shard].append((self._sequence[shard], frame))
        return frame

    async def _socket(self, request):
        failure = self.failed_connections.popleft() if self.failed_connections else None
        if failure == "drop":
            request.transport.close()
        if failure in ("drop", "503"):
            return _error(503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if failure:
            await socket.close(code=4004 if failure == "bad token" else 4000)
            return socket
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            message = frame.json()
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] in (2, 6):
                shard = await (self._identify if message["op"] == 2 else self._replay)(socket, message["d"])
                async with self._sockets_changed:
                    self.sockets[shard] = socket
                    self._sockets_changed.notify_all()
        return socket

    async def _identify(self, socket, data):
        shard = data.get("shard", [0, 1])
        session = {"session_id": str(shard[0]), "resume_gateway_url": f"ws://127.0.0.1:{self.port}/"}
        ready = {"user": BOT, "guilds": [], "shard": shard, "application": {"id": "1", "flags": 0}, **session}
        await socket.send_str(self._event(shard[0], "READY", ready))
        return shard[0]

    async def _replay(self, socket, data):
        await self._may_resume.wait()
        shard = int(data["session_id"])
        for frame in [frame for sequence, frame in self._events[shard] if sequence > data["seq"]]:
            await socket.send_str(frame)
        await socket.send_str(self._event(shard, "RESUMED", {}))
        return shard

    async def all_failures_spent(self):
        async with asyncio.timeout(30):
            while self.failures:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def repeat(self, shard=0):
        """Deliver the latest event a second time."""
        await self.sockets[shard].send_str(self._events[shard][-1][1])

    @staticmethod
    async def _body(request):
        if request.content_type == "application/json":
            return await request.json()
        return json.loads((await request.post())["payload_json"])

    async def _callback(self, request):
        now, body = time.perf_counter(), await self._body(request)
        exchange = self.exchanges[request.match_info["token"]]
        if self.failures:
            status = self.failures.popleft()
            return _error(status, 10062 * (status == 404))
        if exchange.kind:
            return _error(400, 40060)
        exchange.heard_back.set()
        if now - exchange.sent > DEADLINE:
            return _error(404, 10062)
        exchange.kind, exchange.seconds, exchange.data = body["type"], now - exchange.sent, body.get("data") or {}
        exchange.is_thinking = exchange.kind == _THINKING
        if not exchange.deferred:
            exchange.answer(exchange.data)
        if self.false_alarms:
            return _error(self.false_alarms.popleft())
        return _json({"interaction": {"id": exchange.id, "type": 2, "response_message_id": self._new_id()}})

    async def _edit(self, request):
        body, exchange = await self._body(request), self.exchanges[request.match_info["token"]]
        if not exchange.kind:
            return _error(404, 10015)
        if self.failed_edits:
            return _error(self.failed_edits.popleft())
        exchange.is_thinking = False
        if body.get("embeds") or "components" in body:
            # An edit cannot change who sees a message.
            exchange.answer({**body, "flags": exchange.data.get("flags", 0)})
        return _json(self._message({}))

    async def _edit_followup(self, request):
        self.exchanges[request.match_info["token"]].edited_followups.put_nowait(await self._body(request))
        return _json(self._message({}))

    async def _followup(self, request):
        body, exchange = await self._body(request), self.exchanges[request.match_info["token"]]
        if self.cuts_next_followup:
            self.cuts_next_followup = False
            request.transport.close()
            return _error(500)
        if not exchange.kind:
            return _error(404, 10015)
        if exchange.is_thinking:
            self.misuses.append(f"A followup in place of an edit: {body}")
            # Discord takes it for an edit of the private “is thinking…”.
            exchange.is_thinking = False
            if not body.get("embeds"):
                return _json(self._message({}))
            body["flags"] = _PRIVATE
        if exchange.answered.is_set():
            exchange.followups.put_nowait(body)
        else:
            exchange.answer(body)
        return _json(self._message({}))

    async def _send(self, seat, kind, data, shard, age=0, **extra):
        id = self._new_id(age)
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
        frame = self._event(shard, "INTERACTION_CREATE", interaction)
        exchange = self.exchanges[id] = Exchange(id, time.perf_counter() - age)
        if shard in self.sockets:
            for socket in (self.sockets[shard], *self.twins):
                await socket.send_str(frame)
        return exchange

    async def send(self, seat, command, /, *, shard=0, focused=None, age=0, **values):
        """Start a command that is `age` seconds old or, with `focused`, an autocomplete."""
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
            seat, 4 if focused else 2, {"id": "1", "name": name, "type": 1, "options": options}, shard, age
        )

    async def run(self, seat, command, /, **values):
        """A command that must succeed."""
        exchange = await (await self.send(seat, command, **values))
        assert not exchange.refused, exchange.text
        return exchange

    async def click(self, seat, reply, label, age=0, talked_for=0):
        """Start a press of a button, or a pick from a menu. Others have `talked_for` so long since its message."""
        found = []
        for control in (control for row in reply.data["components"] for control in row["components"]):
            values = [option["value"] for option in control.get("options", ()) if option["label"] == label]
            if values or control.get("label", "").partition(" (")[0] == label:
                found.append({"custom_id": control["custom_id"], "component_type": control["type"], "values": values})
        (data,) = found
        message = self._message(reply.data, seat.channel)
        channel = {"id": str(seat.channel), "type": 0, "name": "game", "position": 0, "last_message_id": message["id"]}
        if talked_for:
            message["id"] = self._new_id(talked_for)
        return await self._send(seat, 3, data, 0, age, message=message, channel=channel)

    async def fill(self, seat, box, text):
        """Send in the box that an answer has opened."""
        typed = {"type": 18, "component": {"type": 4, "custom_id": "text", "value": text}}
        return await (await self._send(seat, 5, {"custom_id": box.data["custom_id"], "components": [typed]}, 0))

    async def press(self, seat, reply, label):
        """A press that must succeed."""
        exchange = await (await self.click(seat, reply, label))
        assert not exchange.refused, exchange.text
        return exchange
