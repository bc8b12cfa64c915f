"""The benchmark's parts that go at a table's pace: an investigation's commands, and a Discord that is 40 ms away."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from tests.load.distance import Distance
from tests.load.gateway import Gateway, Seat
from tests.load.process import running

ROUND_TRIP = 0.040
PAUSE_SECONDS = 20
PAUSES = 5


class Investigation:
    """The commands of one server's investigation. Each leaves the table as it can be run again."""

    def __init__(self, game):
        self.gateway, self.gm, self.player = game.gateway, game.gm, game.players[0]
        self.run = partial(self.gateway.run, self.gm)
        self.press = partial(self.gateway.press, self.gm)

    async def set_up(self):
        """Twenty people, a healer, and an encounter to save."""
        for number in range(20):
            self.sheet = await self.run("foe save", like="Innkeeper", name=f"Guest {chr(65 + number)}")
            await self.introduce()
        await self.run("character edit", character="Hero 0", skills="+Heal")
        await self.run("encounter add", foes="5 orcs, Cult Magus (as Beggar)")
        await self.run("encounter save", name="Mill ambush")
        self.recap = await self.run("recap")
        return self

    async def settled(self, reply):
        """Wait out the link that a journal line gets after its reply."""
        await self.run("table rules")
        return reply

    async def undone(self, command, **options):
        reply = await self.run(command, **options)
        await self.press(reply, "Undo")
        return reply

    async def introduce(self):
        box = await self.press(self.sheet, "Introduce")
        return await self.settled(await self.gateway.fill(self.gm, box, "A stout innkeeper"))

    async def rest(self):
        await self.run("character wounds", change=-8, character="party")
        return await self.settled(await self.run("table rest", days=7))

    async def reveal(self):
        return await self.settled(await self.press(await self.run("recap", note="Hush", private=True), "Reveal"))

    async def band(self):
        elsewhere = Seat(self.gm.guild, self.gm.channel + 1, self.gm.user)
        muster = await self.gateway.run(elsewhere, "brawl", foes="Mill ambush")
        await self.gateway.press(elsewhere, await muster.followup(), "Cancel")
        return muster

    @property
    def cases(self):
        return {
            "/foe save like: Innkeeper": partial(self.undone, "foe save", like="Innkeeper"),
            "Introduce": self.introduce,
            "People, of 20": partial(self.press, self.recap, "People"),
            "a private note": partial(self.undone, "recap", note="Hush", private=True),
            "Reveal": self.reveal,
            "/encounter save": partial(self.run, "encounter save", name="Mill ambush"),
            "/brawl with a saved encounter": self.band,
            "/purse split": partial(self.run, "purse", split="23 gc 7 s"),
            "/table rest, a week with Heal for five": self.rest,
        }


async def _after_pauses(command):
    seconds = []
    for _ in range(PAUSES):
        await asyncio.sleep(PAUSE_SECONDS)
        seconds.append((await command()).seconds)
    return median(seconds)


async def far_away(seated, medians, folder):
    """Seconds to the answer, for a bare bot, a check and a brawl: after pauses, and the first two back to back."""
    async with AsyncExitStack() as stack:

        async def start(**settings):
            gateway = await stack.enter_async_context(Gateway())
            distance = await stack.enter_async_context(Distance(gateway, ROUND_TRIP))
            await stack.enter_async_context(
                running(distance, stack.enter_context(TemporaryDirectory(dir=folder)), **settings)
            )
            return gateway

        ping = partial((await start(bare=True)).run, Seat(1, 1, 1), "ping")
        # Each has a process of its own, so that one's command does not keep the other's connection open.
        checking, brawling = await seated(await start(), 1), await seated(await start(), 1)
        back_to_back = await medians(50, bare=ping, check=checking.check)

        async def later(seconds, command):
            await asyncio.sleep(seconds)
            return await _after_pauses(command)

        commands = (ping, checking.check, brawling.brawl)
        return await asyncio.gather(*(later(2 * n, each) for n, each in enumerate(commands))), back_to_back
