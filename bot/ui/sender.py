"""Replies, and what is added to them on their way to Discord."""

import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.game.table import gm_tables, recap
from bot.game.table.waiting import Cue
from bot.ui.answer import UNDELIVERED, Message, answer_to
from bot.ui.burial import is_out_of_sight
from bot.ui.card import RUNS_ON, Card, Colour, fit
from bot.ui.client import Interaction, call_of, client_of
from bot.ui.controls import Button, Row, Style, custom_id, view_of
from bot.ui.text import bold, crowd, safe
from rules.checks.fear import Trial
from rules.errors import Refusal
from rules.settings import Settings

_NOTE = "Note"
_QUOTES = "📖 From the GM's tables"
# As many mentions as a message's 2,000 characters hold.
_MAX_PINGS = 80


@dataclass(frozen=True, slots=True)
class Reply:
    """One message: a card, its controls, and who sees it."""

    card: Card
    rows: Sequence[Row] = ()
    private: bool = False
    # A name and its contents.
    file: tuple[str, bytes] | None = None
    # The users whom it waits for. They are mentioned above the card, and no one else ever is.
    pings: Sequence[int] = ()
    # Set if it leaves the game waiting for the GM.
    cue: Cue | None = None
    # Whether it is news, and so is posted anew when the message that it replaces is out of sight.
    is_result: bool = False


def waiting_for(owners: Iterable[int | None], settings: Settings) -> list[int]:
    """Whom a reply pings, if the table allows it."""
    if not settings.pings:
        return []
    each_once = dict.fromkeys(owner for owner in owners if owner)
    return list(each_once)[:_MAX_PINGS]


def _mentions(reply: Reply) -> str | None:
    return " ".join(f"<@{user}>" for user in reply.pings) or None


def say(title: str, *lines: str, private: bool = False) -> Reply:
    """A reply of just a title and some lines."""
    return Reply(Card(title, lines), private=private)


def _message(reply: Reply, files_as: str, **more: Any) -> Message:
    """A reply as discord.py's arguments. `files_as` is the name that the call gives its files."""
    embed, whole = fit(reply.card)
    files = []
    if reply.file:
        files.append(reply.file)
    if whole:
        files.append(("in-full.txt", whole.encode()))
    if reply.card.png:
        files.append(("chart.png", reply.card.png))
        embed.set_image(url="attachment://chart.png")

    def arguments() -> dict[str, Any]:
        return {
            "embed": embed,
            files_as: [discord.File(io.BytesIO(contents), name) for name, contents in files],
            **more,
        }

    return arguments


def _take_notes(interaction: Interaction) -> list[str]:
    return [safe(note) for note in call_of(interaction).outbox.take_notes()]


def _take_announcement(interaction: Interaction) -> list[Reply]:
    """The public news that the caller has become the GM, if so. It follows even a private answer."""
    call = call_of(interaction)
    table = call.outbox.seated_at
    call.outbox.seated_at = None
    if table is None:
        return []
    card = Card("The GM's seat is taken", [f"{bold(call.caller.name)} now runs this table. /table gm hands it on."])
    return [Reply(card, [[Button("Give it back", "table.unseat", (table, call.user))]])]


def _take_dread(interaction: Interaction) -> list[Reply]:
    """The GM's button for a Fear or Terror test. It is public if a player brought the foe in."""
    call = call_of(interaction)
    dread = call.outbox.dread
    call.outbox.dread = None
    if dread is None:
        return []
    is_terror = dread.trial is Trial.TERROR
    talent = "Terrifying" if is_terror else "Frightening"
    ids = (dread.encounter, int(is_terror), dread.foe)
    button = Button(f"Call a {dread.trial} test", "check.nerve", ids, Style.primary)
    card = Card("", [f"😱 {talent}: {crowd(dread.names)}"], colour=Colour.WAITING)
    return [Reply(card, [[button]], private=dread.for_caller)]


def _with_sections(reply: Reply, sections: Mapping[str, Sequence[str]]) -> Reply:
    return replace(reply, card=replace(reply.card, sections=sections))


async def send(interaction: Interaction, *replies: Reply) -> None:
    """Answer with the first, and follow up with the others. The first carries the game's notes."""
    call = call_of(interaction)
    asides = call.outbox.take_asides()
    if call.outbox.unseen:
        replies = tuple(replace(reply, private=True) for reply in replies)
    if replies and replies[0].private:
        call.outbox.notes += asides
    elif asides:
        await _post(interaction, say("For your eyes only", *map(safe, asides), private=True))
    first_public = None
    for reply in (*replies, *_take_announcement(interaction), *_take_dread(interaction)):
        if notes := _take_notes(interaction):
            reply = _with_sections(reply, {**reply.card.sections, _NOTE: notes})
        id = await _post(interaction, reply)
        if not reply.private and not first_public:
            first_public = id
    if first_public and call.outbox.unlinked:
        # A line without its link is no reason to report a failure.
        with suppress(Refusal):
            await recap.link(call, first_public)


async def _post(interaction: Interaction, reply: Reply) -> int | None:
    more: dict[str, Any] = {}
    if any(reply.rows):
        more["view"] = view_of(reply.rows)
    if reply.pings:
        users = [discord.Object(user) for user in reply.pings]
        more["content"] = _mentions(reply)
        more["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    message = _message(await _with_quotes(interaction, reply), "files", **more)
    id = await answer_to(interaction).post(message, private=reply.private)
    _remind_the_gm(interaction, reply)
    return id


def _remind_the_gm(interaction: Interaction, reply: Reply) -> None:
    """Have the GM pinged in time, if a change has just left the game waiting for them."""
    outbox = call_of(interaction).outbox
    if reply.cue and outbox.stored and not reply.private:
        client_of(interaction).remind(interaction, reply.cue, outbox.gms)


async def _with_quotes(interaction: Interaction, reply: Reply) -> Reply:
    """Add what the GM's own tables say of a result. If they cannot be read just now, it goes without."""
    quoted = []
    if reply.card.cites:
        with suppress(Refusal):
            quoted = await gm_tables.quote(call_of(interaction), reply.card.cites)
    lines = [f"{bold(cite.about)}: {safe(row.text)}" for cite, row in quoted]
    if not lines:
        return reply
    return _with_sections(reply, {_QUOTES: lines, **reply.card.sections})


async def think(interaction: Interaction) -> None:
    """Ask Discord to wait for a private answer."""
    await answer_to(interaction).acknowledge(thinking=True)


async def replace_message(interaction: Interaction, reply: Reply) -> None:
    """Replace the message that was clicked, and leave the game's notes for whatever is sent next."""
    reply = await _with_quotes(interaction, reply)
    message = _message(reply, "attachments", content=_mentions(reply), view=view_of(reply.rows))
    await answer_to(interaction).replace(message)
    _remind_the_gm(interaction, reply)


async def _bring_down(interaction: Interaction, reply: Reply) -> None:
    """Post a new result at the foot of its channel, if the message that it has replaced is out of sight."""
    call = call_of(interaction)
    if not (reply.is_result and call.outbox.stored and call.message and await is_out_of_sight(interaction)):
        return
    # The result is in its old place already, so a failure here loses nothing.
    with suppress(*UNDELIVERED), answer_to(interaction).as_a_courtesy():
        id = await _post(interaction, replace(reply, pings=()))
        link = f"https://discord.com/channels/{call.server}/{call.channel}/{id}"
        pointer = Reply(Card("", [f"⬇️ [This goes on below.]({link})"], colour=Colour.VOID))
        await answer_to(interaction).replace(_message(pointer, "attachments", content=None, view=view_of([])))


async def reset_menu(interaction: Interaction) -> None:
    """Redraw the message that was clicked as it is. Until then its menu keeps the pick, and cannot send it again."""
    with suppress(*UNDELIVERED), answer_to(interaction).as_a_courtesy():
        await _keep_controls(interaction, but=None)


async def close(interaction: Interaction, *followups: Reply) -> None:
    """Take the controls off the message that was clicked, and leave its words."""
    await answer_to(interaction).replace(lambda: {"view": view_of([])})
    await send(interaction, *followups)


async def use_up(interaction: Interaction, *followups: Reply) -> None:
    """Take the button that was pressed off its message, and leave the others."""
    await _keep_controls(interaction, but=interaction.custom_id)
    await send(interaction, *followups)


async def _keep_controls(interaction: Interaction, but: str | None) -> None:
    assert interaction.message
    view = discord.ui.View.from_message(interaction.message, timeout=None)
    for item in view.children:
        if getattr(item, "custom_id", "") == but:
            view.remove_item(item)
    view.stop()
    await answer_to(interaction).replace(lambda: {"view": view})


async def redraw(interaction: Interaction, reply: Reply, *followups: Reply) -> None:
    """Replace the message that was clicked. The game's notes follow it."""
    await replace_message(interaction, reply)
    await _bring_down(interaction, reply)
    if not followups and (notes := _take_notes(interaction)):
        followups = (say(_NOTE, *notes, private=True),)
    await send(interaction, *followups)


async def revise(interaction: Interaction, card: Card) -> None:
    """Replace an answer that has been sent or deferred, and drop its controls."""
    await answer_to(interaction).revise(_message(Reply(card), "attachments", view=None))


def is_showing(message: discord.Message, reply: Reply) -> bool:
    """Whether a message says what this reply would, and has its controls. Its notes and quotes do not count."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    shown = [getattr(control, "custom_id", None) for row in rows for control in row.children]
    wanted = [custom_id(control.verb, control.ids) for row in reply.rows for control in row]
    if shown != wanted:
        return False
    wanted_embed, _ = fit(reply.card)
    return [_words(embed) for embed in message.embeds] == [_words(wanted_embed)]


def _words(embed: discord.Embed) -> list[str]:
    """An embed's words, without the notes and quotes that the sender added."""
    parts = [embed.title, embed.description]
    added_by_the_sender = False
    for field in embed.fields:
        if field.name != RUNS_ON:
            added_by_the_sender = field.name in (_NOTE, _QUOTES)
        if not added_by_the_sender:
            parts += [field.name, field.value]
    # Discord trims white space.
    return " ".join(part or "" for part in parts).split()
