"""The way to a database, on 127.0.0.1: it takes time, counts round trips, and can lose connections in silence."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url

from tests.postgres import with_changed


class Network:
    def __init__(self, database_url, delay=0):
        self._far_end = database_url
        # Seconds for a round trip.
        self.delay = delay
        self.trips = 0
        self._open, self._lost = set(), set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = with_changed(self._far_end, host="127.0.0.1", port=self._server.sockets[0].getsockname()[1])
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for client in self._open:
            client.close()

    def forget_connections(self):
        """As a firewall does: what is sent on them vanishes, and neither end is told."""
        self._lost |= self._open

    async def _serve(self, from_client, client):
        address = make_url(self._far_end)
        from_server, server = await asyncio.open_connection(address.host, address.port)
        self._open.add(client)
        last_to = client

        async def carry(source, target):
            nonlocal last_to
            with suppress(ConnectionError):
                while data := await source.read(1 << 20):
                    if client in self._lost:
                        continue
                    if target is server and last_to is client:
                        self.trips += 1
                        await asyncio.sleep(self.delay)
                    last_to = target
                    target.write(data)
            target.close()

        await asyncio.gather(carry(from_client, server), carry(from_server, client))
        self._open.discard(client)
