"""Running the demo until it is stopped."""

import asyncio
import random
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import simcord

from bot.app import create_bot
from bot.client.client import Bot
from bot.demo.relay import relay, seconds_behind
from bot.demo.table import set_up
from bot.serve import CannotRun, stop_signal


@asynccontextmanager
async def _simulated_today(bot: Bot) -> AsyncIterator[simcord.Env]:
    """Run the bot on a simulated Discord, whose clock would otherwise start on a fixed day."""
    env = simcord.Env(bot, settle_timeout=60, check_errors=False)
    env.backend.clock.elapsed = seconds_behind(env)
    answer_error = bot.tree.on_error
    await env.start()
    # The simulated Discord's own handler takes a refusal for a crash, and leaves the command stuck in the composer.
    bot.tree.error(answer_error)
    with env.time_context():
        try:
            yield env
        finally:
            await env.shutdown()


async def run(port: int, browser: bool, seed: int | None) -> None:
    """Serve the demo until it is stopped or its preview closes."""
    stop = stop_signal()
    rng = None if seed is None else random.Random(seed)
    # Windows cannot delete a file that a cancelled command still has open.
    with tempfile.TemporaryDirectory(prefix="wfrp-demo-", ignore_cleanup_errors=True) as folder:
        bot = create_bot(f"sqlite:///{Path(folder, 'demo.db')}", rng=rng)
        try:
            async with _simulated_today(bot) as env:
                channel, members = await set_up(env, bot)
                async with (
                    env.preview(channel, viewers=members, layout="channel") as preview,
                    relay(env, preview, port) as address,
                ):
                    print(f"The demo is at {address}\nPress Ctrl+C to stop it.", flush=True)
                    if browser:
                        await asyncio.to_thread(webbrowser.open, address)
                    endings = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
                    await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        except (OSError, simcord.SetupError) as problem:
            raise CannotRun(f"The demo cannot start: {problem}") from None
        finally:
            await bot.release()
