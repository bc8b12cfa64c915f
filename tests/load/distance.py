"""A Discord that is some way off: a proxy on 127.0.0.1 that delays each byte, and each new connection."""

import asyncio
from contextlib import suppress


class Distance:
    """It stands in for a gateway wherever a process is started, as it has a `port` too."""

    def __init__(self, gateway, round_trip):
        self._gateway, self._round_trip = gateway, round_trip
        self._writers = set()

    def __getattr__(self, name):
        return getattr(self._gateway, name)

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()

    async def _serve(self, from_bot, bot):
        from_discord, discord = await asyncio.open_connection("127.0.0.1", self._gateway.port)
        self._writers |= {bot, discord}
        # TCP's handshake and TLS's.
        await asyncio.sleep(2 * self._round_trip)
        await asyncio.gather(self._carry(from_bot, discord), self._carry(from_discord, bot))

    async def _carry(self, source, target):
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while data := await source.read(1 << 20):
                loop.call_later(self._round_trip / 2, target.write, data)
        loop.call_later(self._round_trip / 2, target.close)
