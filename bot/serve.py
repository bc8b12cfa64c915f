"""Running on Discord until told to stop."""

import asyncio
import gc
import logging
import signal
import time
from contextlib import suppress
from itertools import count

import discord
from pydantic import ValidationError

from bot.app import create_bot
from bot.client.client import KEEP_ALIVE_SECONDS, Bot
from bot.client.reconnecting import Backoff, Identifies
from bot.game.privacy.erasure import prune
from bot.game.privacy.removal import REVIEW_SECONDS
from bot.settings import Environment
from bot.storage.database import Unavailable
from bot.ui.answer import UNDELIVERED

log = logging.getLogger(__name__)

# The close codes after which trying again cannot help.
_FINAL_CLOSES = {
    4004: "it rejected DISCORD_TOKEN",
    4010: "it rejected SHARD_IDS or SHARD_COUNT",
    4011: "this many servers need a higher SHARD_COUNT",
    4012: "this release of wfrp-bot is too old for it",
    4013: "this release of wfrp-bot is too old for it",
}
_SECONDS_A_SHARD = 60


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
    """Serve until told to stop. Once Discord has been reached, no failure of the connection ends this."""
    token = environment.discord_token.get_secret_value().strip()
    if not token:
        raise CannotRun(
            "DISCORD_TOKEN is not set. Put it in the environment or in .env, or try `wfrp-bot demo`, which needs none."
        )
    if not (token.isascii() and token.isprintable()):
        raise CannotRun("DISCORD_TOKEN holds a character that no token has. Copy it again.")
    _start_logging(environment.log_level)
    url = environment.database_url.get_secret_value()
    stop = stop_signal()
    backoff = Backoff()
    identifies: Identifies | None = None
    while not stop.is_set():
        # discord.py closes a client whose reconnect has failed, and a closed one cannot connect again.
        bot = create_bot(url, shard_count=environment.shard_count, shard_ids=environment.shard_ids)
        is_first = identifies is None
        bot.identifies = identifies = identifies or bot.identifies
        began = time.monotonic()
        trouble = await _serve(bot, token, stop, is_first=is_first)
        if not stop.is_set():
            seconds = max(backoff.after(time.monotonic() - began), identifies.seconds_to_wait)
            log.warning("The connection to Discord has failed (%s). Trying again in %.0f s", trouble, seconds)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), seconds)


async def _serve(bot: Bot, token: str, stop: asyncio.Event, *, is_first: bool) -> str:
    """Log in and serve for as long as the connection holds. Returns what ended it."""
    has_reached_discord = not is_first
    try:
        async with bot:
            await bot.database.open()
            await bot.login(token)
            has_reached_discord = True
            if is_first:
                # What exists by now lasts, and looking through it would stall a command at each full collection.
                gc.freeze()
                log.info("Logged in as %s. Invite it with %s", bot.user, bot.invite_link)
            return await _stay_connected(bot, stop)
    except discord.LoginFailure:
        raise CannotRun("Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal.") from None
    except Exception as error:
        if isinstance(error, discord.ConnectionClosed) and error.code in _FINAL_CLOSES:
            raise CannotRun(f"Discord closed the connection: {_FINAL_CLOSES[error.code]}.") from None
        if has_reached_discord:
            if not isinstance(error, (*UNDELIVERED, OSError, discord.DiscordException)):
                log.error("The bot has stopped, and not for its connection", exc_info=error)
            return type(error).__name__
        if isinstance(error, (*UNDELIVERED, OSError)):
            raise CannotRun(f"Discord cannot be reached: {error or type(error).__name__}") from None
        raise
    finally:
        await bot.release()


async def _stay_connected(bot: Bot, stop: asyncio.Event) -> str:
    connection = asyncio.create_task(bot.connect())
    endings = {
        connection: "it was closed",
        asyncio.create_task(stop.wait()): "the bot is stopping",
        asyncio.create_task(bot.is_out_of_identifies.wait()): "too many new sessions for one day",
        asyncio.create_task(_until_overdue(bot)): "the gateway does not answer",
    }
    chores = [asyncio.create_task(keep_house(bot)), asyncio.create_task(_keep_warm(bot))]
    try:
        done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        if connection.done():
            connection.result()
        if stop.is_set():
            log.info("Stopping")
        await bot.close()
        return endings[done.pop()]
    finally:
        for task in (*endings, *chores):
            task.cancel()


async def _until_overdue(bot: Bot) -> None:
    """Return if the shards have not connected in time. discord.py would go on trying every 5 s, with no backoff."""
    shards = len(bot.shard_ids or range(bot.shard_count or 1))
    await asyncio.sleep(_SECONDS_A_SHARD * shards)
    if len(bot.shards) == shards:
        await asyncio.Event().wait()


async def keep_house(bot: Bot) -> None:
    """Prune old data once a day, and each hour have the servers that removed the bot looked at."""
    for hour in count():
        if hour % 24 == 0:
            with suppress(Unavailable):
                await prune(bot.database)
        bot.dispatch("hourly")
        await asyncio.sleep(REVIEW_SECONDS)


async def _keep_warm(bot: Bot) -> None:
    """Use a connection before it would be dropped, so that no answer has to wait for a new one."""
    while True:
        await asyncio.sleep(KEEP_ALIVE_SECONDS * 3 / 4)
        with suppress(*UNDELIVERED, OSError):
            await bot.application_info()
