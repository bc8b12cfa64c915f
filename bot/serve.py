"""Running on Discord until told to stop."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from pydantic import ValidationError

from bot.app import create_bot
from bot.game.privacy.erasure import prune_daily
from bot.settings import Environment

log = logging.getLogger(__name__)


class CannotRun(Exception):
    """One clear message for whoever runs the bot. It never holds a setting's value."""


def read_environment() -> Environment:
    try:
        return Environment()
    except ValidationError as invalid:
        problems = (f"{' '.join(map(str, e['loc'][:1])).upper() or 'Settings'}: {e['msg']}" for e in invalid.errors())
        raise CannotRun(f"{'; '.join(problems)}. See .env.example.") from None
    except (OSError, UnicodeError):
        raise CannotRun(".env cannot be read. It must be a UTF-8 text file that this user may open.") from None


def stop_signal() -> asyncio.Event:
    """Return an event that SIGTERM or Ctrl+C sets."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers; Ctrl+C still cancels the main task there.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


def _start_logging(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Only our own loggers: at DEBUG the libraries write out tokens and what users typed.
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level.upper())
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def run(environment: Environment) -> None:
    token = environment.discord_token.get_secret_value().strip()
    if not token:
        raise CannotRun(
            "DISCORD_TOKEN is not set. Put it in the environment or in .env, or try `wfrp-bot demo`, which needs none."
        )
    if not (token.isascii() and token.isprintable()):
        raise CannotRun("DISCORD_TOKEN holds a character that no token has. Copy it again.")
    _start_logging(environment.log_level)
    url = environment.database_url.get_secret_value()
    bot = create_bot(url, shard_count=environment.shard_count, shard_ids=environment.shard_ids)
    stop = stop_signal()
    try:
        async with bot:
            await bot.database.open()
            await bot.login(token)
            # What exists by now lasts, and looking through it would stall a command at each full collection.
            gc.freeze()
            log.info("Logged in as %s. Invite it with %s", bot.user, bot.invite_link)
            running = asyncio.create_task(bot.connect())
            stopping = asyncio.create_task(stop.wait())
            pruning = asyncio.create_task(prune_daily(bot.database, then=lambda: bot.dispatch("daily")))
            await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
            stopping.cancel()
            pruning.cancel()
            if running.done():
                running.result()
            log.info("Stopping")
            await bot.close()
            running.cancel()
    except discord.LoginFailure:
        raise CannotRun("Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal.") from None
    except discord.ConnectionClosed as closed:
        cause = {4004: "it rejected DISCORD_TOKEN", 4011: "this many servers need a higher SHARD_COUNT"}
        raise CannotRun(f"Discord closed the connection: {cause.get(closed.code, closed.code)}.") from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise CannotRun(f"Discord cannot be reached: {error or type(error).__name__}") from None
    finally:
        await bot.release()
