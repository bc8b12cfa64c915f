"""Moving a channel to another table: the question that comes first, and the menu of tables to go back to."""

import discord

from bot.game.table import channels
from bot.game.table.channels import Exists, Holdings, WouldLeaveBehind
from bot.storage.tables import FIRST
from bot.ui.card import Card, Colour
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, Menu, Option, Style, number_in, on, page_picked, picked
from bot.ui.sender import Reply, redraw, say, send
from bot.ui.text import safe
from cogs.table import cards
from rules.errors import counted, listed

_KINDS = {
    "journal": "journal line",
    "foes": "saved foe",
    "survivors": "prisoner or other known foe",
    "careers": "imported career",
    "lookups": "lookup",
}
_WAY_BACK = "Nothing is deleted. /table show offers the way back to anyone with Manage Channels."
_NEW_TABLE = (
    "This channel and its threads now have their own party, foes and rules.",
    "The first to use a GM command takes the seat. Players bring a character over with /character use, "
    "and /table link adds channels.",
)


def _exists(interaction: Interaction) -> Exists:
    """Tell whether a channel is still there. Without the bot in the server, Discord does not say, so all are."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None or guild.unavailable:
        return lambda _: True
    return lambda channel: guild.get_channel(channel) is not None


def _contents(held: Holdings) -> list[str]:
    """What a table holds, in plain text."""
    parts = list(held.characters)
    parts += [f"{name} ×{held.counts[kind]}" for kind, name in _KINDS.items() if held.counts[kind]]
    if held.open_fights:
        parts.append(counted(held.open_fights, "open fight"))
    return parts


def _question(left: Holdings, channel: int, verb: str, *ids: int) -> Reply:
    """Ask whether to leave a table behind. The button's last id is that table's, so it confirms no other move."""
    where = "It would have no channel left."
    if left.table.id == FIRST:
        where = "It would go on only in the channels that have no table of their own."
    lines = [f"The game in <#{channel}> holds {safe(listed(_contents(left)))}. {where}", _WAY_BACK]
    buttons = [Button("Leave it behind", verb, (*ids, left.table.id), Style.danger), Button("Cancel", "table.stay")]
    return Reply(Card("Leave that game behind?", lines, colour=Colour.WAITING), [buttons], private=True)


async def _answer(interaction: Interaction, reply: Reply) -> None:
    """Answer a command, or put a private question or menu to rest and follow it with the answer."""
    if interaction.message is None:
        await send(interaction, reply)
    elif reply.private:
        await redraw(interaction, reply)
    else:
        await redraw(interaction, say("Done", _WAY_BACK), reply)


async def new(interaction: Interaction, confirmed_at: int | None = None) -> None:
    """Give this channel a table of its own, or ask first."""
    call = call_of(interaction)
    try:
        await channels.new(call, confirmed_at=confirmed_at)
        reply = say("A new table", *_NEW_TABLE)
    except WouldLeaveBehind as question:
        reply = _question(question.left, call.home, "table.new")
    await _answer(interaction, reply)


async def link(interaction: Interaction, channel: int, manages_it: bool, confirmed_at: int | None = None) -> None:
    """Link another channel to this table, or ask first."""
    try:
        view = await channels.link(call_of(interaction), channel, manages_it, confirmed_at=confirmed_at)
        reply = Reply(cards.overview(view, "A channel is linked"))
    except WouldLeaveBehind as question:
        reply = _question(question.left, channel, "table.link", channel)
    await _answer(interaction, reply)


async def _go_back(interaction: Interaction, table: int, confirmed_at: int | None = None) -> None:
    call = call_of(interaction)
    try:
        view = await channels.go_back(call, table, _exists(interaction), confirmed_at=confirmed_at)
        reply = Reply(cards.overview(view, "This channel plays at another table"))
    except WouldLeaveBehind as question:
        reply = _question(question.left, call.home, "table.go_back", table)
    await _answer(interaction, reply)


def _option(held: Holdings) -> Option:
    label = "A table with no channel"
    if held.table.id == FIRST:
        label = "The server's first table"
    if held.table.gms:
        label += f", run by {listed(held.table.gm_names)}"
    return Option(label, str(held.table.id), ", ".join(_contents(held)))


async def other_tables(interaction: Interaction, page: int = 0) -> list[Reply]:
    """The private menu of the tables that could be brought to this channel, if the caller may and there are any."""
    found = await channels.to_go_back_to(call_of(interaction), _exists(interaction))
    if not found:
        return []
    menu = Menu("Play here at…", "table.pick", (), [_option(held) for held in found], page)
    card = Card("Other tables", ["These hold a game and have no channel of their own. Pick one to play it here."])
    return [Reply(card, [[menu]], private=True)]


@on("table.pick")
async def pick(interaction: Interaction) -> None:
    page = page_picked(interaction)
    if page is None:
        await _go_back(interaction, number_in(picked(interaction)))
    else:
        menus = await other_tables(interaction, page)
        await redraw(interaction, *(menus or [say("Other tables", "There are none any more.")]))


@on("table.go_back")
async def confirm_going_back(interaction: Interaction, table: int, left: int) -> None:
    await _go_back(interaction, table, left)


@on("table.new")
async def confirm_new(interaction: Interaction, left: int) -> None:
    await new(interaction, left)


@on("table.link")
async def confirm_link(interaction: Interaction, channel: int, left: int) -> None:
    # A click brings no permissions for the other channel. Without the bot in the server, it has to do that they were
    # checked as the question was asked, and that only its asker can see it.
    manages_it = interaction.message is not None and interaction.message.flags.ephemeral
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild and isinstance(interaction.user, discord.Member):
        other = guild.get_channel(channel)
        manages_it = other is not None and other.permissions_for(interaction.user).manage_channels
    await link(interaction, channel, manages_it, left)


@on("table.stay")
async def stay(interaction: Interaction) -> None:
    await redraw(interaction, say("Cancelled", "Nothing changed."))
