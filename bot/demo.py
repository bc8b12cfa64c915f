"""The real bot on a simulated Discord, in a browser: loopback only, with a throwaway database."""

import asyncio
import random
import tempfile
import webbrowser
from pathlib import Path

import discord
import simcord

from bot.app import create_bot
from bot.client.client import Bot
from bot.game.call import Call, Person
from bot.game.characters import awards, creation, edits
from bot.game.table import settings
from bot.serve import CannotRun, stop_signal
from rules.character.editing import Typed

# Each player's name, and their character's career and sheet.
PARTY = {
    "Player 1": (
        "Soldier",
        Typed(
            "Gerda",
            "WS 48 BS 33 S 41 T 38 Ag 36 Int 28 WP 33 Fel 30 W 13 Fate 3",
            "Human",
            "Command, Dodge Blow, Intimidate, Perception",
            "Strike Mighty Blow",
            "leather jack, mail shirt, helmet",
            "sword, shield, crossbow",
        ),
    ),
    "Player 2": (
        "Thief",
        Typed(
            "Pip",
            "WS 24 BS 46 S 22 T 24 Ag 49 Int 33 WP 28 Fel 43 W 10 Fate 2",
            "Halfling",
            "Charm, Concealment, Perception, Pick Lock, Silent Move +10, Trade (Cook)",
            "Night Vision",
            "leather jerkin",
            "sling, dagger",
        ),
    ),
    "Player 3": (
        "Troll Slayer",
        Typed(
            "Borri",
            "WS 52 BS 25 S 40 T 48 Ag 24 Int 27 WP 41 Fel 18 W 14 M 3 Fate 2",
            "Dwarf",
            "Consume Alcohol, Dodge Blow, Intimidate",
            "Street Fighting, Strike Mighty Blow",
            "leather jerkin",
            "great axe",
        ),
    ),
    "Player 4": (
        "Apprentice Wizard",
        Typed(
            "Ilse",
            "WS 27 BS 29 S 28 T 31 Ag 34 Int 44 WP 49 Fel 35 W 11 Mag 1 Fate 3",
            "Human",
            "Academic Knowledge (Magic), Channelling, Magical Sense, Read/Write, Search",
            "Petty Magic (Arcane)",
            None,
            "Magic Dart, quarter staff",
        ),
    ),
}

BOSS_FIGHT = "4 goblins, 4 snotlings, Troll (major)"

WELCOME = f"""\
You are the **GM**. Gerda, Pip, Borri and Ilse are your party, each with 300 XP to spend.
Type `/` and **pick the command from the menu**: a pasted one is sent as chat.

1. `/brawl` with foes `3 goblins, orc` and now `True`: a whole fight at once.
2. `/brawl` with foes `5 cultists, cult magus`. Switch **Viewing as** to a player and press **Roll**, \
then come back and press **Resolve**.
3. A boss fight, turn by turn: `/encounter add` with foes `{BOSS_FIGHT}`, then `/encounter initiative`. \
Press **Foes act** on their turns. On a character's, press **Attack** and **End turn**, as the GM or as that player.
4. As a player: `/check` with what `Perception`, `/oppose` against `Watchman`, or `/advance`.

`/help` has the rest. Nothing here is kept."""


async def set_up(env: simcord.Env, bot: Bot) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Make a channel with a GM, a party and a word of welcome. Returns it and its members, the GM first."""
    env.backend.bot_user.name = "wfrp-bot"
    owner = env.create_user("GM")
    guild = env.create_guild("The Old World", owner=owner)
    channel = guild.create_text_channel("game")
    players = [env.create_user(name) for name in PARTY]
    members = [guild.add_member(user) for user in (owner, *players)]
    await env.settle()

    call = Call(bot.database, bot.rng, guild.id, channel.id, channel.id, Person(owner.id, owner.name))
    await settings.seat_gm(call, call.caller, add=False)
    for player, (career, sheet) in zip(members[1:], PARTY.values(), strict=True):
        shown = await creation.create(call, sheet, career, Person(player.id, player.name))
        await edits.add_kit(call, shown.character.id)
    await awards.award(call, 200, None, "the story so far")
    await bot.get_partial_messageable(channel.id).send(embed=discord.Embed(title="Try wfrp-bot", description=WELCOME))
    return channel, members


async def run(port: int, browser: bool, seed: int | None) -> None:
    """Serve the demo until it is stopped or its preview closes."""
    stop = stop_signal()
    rng = None if seed is None else random.Random(seed)
    # Windows cannot delete a file that a cancelled command still has open.
    with tempfile.TemporaryDirectory(prefix="wfrp-demo-", ignore_cleanup_errors=True) as folder:
        bot = create_bot(f"sqlite:///{Path(folder, 'demo.db')}", rng=rng)
        try:
            async with simcord.run(bot, settle_timeout=60, check_errors=False) as env:
                channel, members = await set_up(env, bot)
                async with env.preview(channel, viewers=members, layout="channel", port=port) as preview:
                    print(f"The demo is at {preview.url}\nPress Ctrl+C to stop it.", flush=True)
                    if browser:
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    endings = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
                    await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        except (OSError, simcord.SetupError) as problem:
            raise CannotRun(f"The demo cannot start: {problem}") from None
        finally:
            await bot.release()
