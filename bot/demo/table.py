"""The demo's table: a GM, a party of four, and a welcome."""

import discord
import simcord

from bot.client.client import Bot
from bot.game.call import Call, Person
from bot.game.characters import awards, creation, edits
from bot.game.table import settings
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

_STEPS = {
    "1. A character": "`/character create` with name `Hans` rolls one up, with a career and its gear.",
    "2. A brawl": "`/brawl` with foes `3 goblins, orc` and now `True` is a whole fight, in one roll each.",
    "3. A person met": "`/foe save` with like `Innkeeper` rolls somebody. Press **Introduce**. "
    "Then run `/recap`, and press **People**.",
    "And then": "**Viewing as** lets you play Gerda, Pip, Borri or Ilse. For a fight in turns, run `/encounter add` "
    f"with foes `{BOSS_FIGHT}`, then `/encounter initiative`.",
}


def _welcome() -> discord.Embed:
    how = "You are the **GM**. Type `/` and **pick each command from the menu**, then its options."
    embed = discord.Embed(title="Try wfrp-bot", description=how)
    for title, text in _STEPS.items():
        embed.add_field(name=title, value=text, inline=False)
    return embed.set_footer(text="/help has the rest. Nothing here is kept.")


async def set_up(env: simcord.Env, bot: Bot) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Make a channel with a GM, a party and a word of welcome. Returns it and its members, the GM first."""
    env.backend.bot_user.name = "wfrp-bot"
    # The simulated Discord cannot draw a command's mention, so /help writes each command out.
    bot.command_ids = {}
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
    await bot.get_partial_messageable(channel.id).send(embed=_welcome())
    return channel, members
