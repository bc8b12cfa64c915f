"""A table to play at in tests: the real bot on simcord, and what its users would read."""

import asyncio
import copy
import re

import discord
import pytest
from simcord import actors
from simcord.components import walk_components
from sqlalchemy import select

from bot.app import create_bot
from bot.game.call import Call, Person
from bot.game.combat.fight import Fight
from bot.game.directory import Directory
from bot.storage import schema
from bot.ui.text import plain
from tests.dice import AVERAGE


def text_of(message):
    parts = [message.content or ""]
    for embed in message.embeds:
        fields = [text for field in embed.fields for text in (field.name, field.value)]
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(filter(None, parts))


class Seen:
    """One message. It follows edits, and `in` looks through its text without the markdown."""

    def __init__(self, message, result):
        self.message, self.result = message, result

    @property
    def text(self):
        return plain(text_of(self.message))

    @property
    def unmarked(self):
        """The text of what /last posted, without its mark."""
        return re.sub(r"\nNote\n🕰️ An earlier result.*", "", self.text)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def followups(self):
        others = (message for message in self.result.followups if not self.message or message.id != self.message.id)
        return [Seen(message, self.result) for message in others]

    @property
    def first(self):
        """The command's first answer: the one whose options anyone who sees it can read."""
        return Seen(self.result.response, self.result)

    @property
    def controls(self):
        return [part for part in walk_components(self.message.components) if "custom_id" in part]

    @property
    def buttons(self):
        return [control["label"] for control in self.controls if control["type"] == 2]

    @property
    def options(self):
        return [option["label"] for control in self.controls for option in control.get("options", ())]

    def label_of(self, start):
        """A button's whole label: Fortune stands for “Fortune (2 left)”."""
        if start in self.buttons:
            return start
        return next((label for label in self.buttons if label.startswith(f"{start} (")), start)

    async def file(self):
        return await self.message.attachments[0].read()

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text}\n{self.buttons} {self.options}"


def seen(result):
    assert result.acknowledged
    return Seen(result.response, result)


def card_of(result, secret):
    """A command's first answer or, where that is only there to keep its options private, the card that follows."""
    first = seen(result)
    if first.message and first.private and (secret or first.text.startswith("For your eyes only")):
        return next((reply for reply in first.followups if not reply.private), first)
    return first


def refused(reply, *causes):
    """The reply, or what follows a redrawn message, is a private error that names each cause."""
    error = reply if reply.text.startswith("⚠") else (reply.followups or [reply])[-1]
    assert error.text.startswith("⚠"), error
    assert error.private
    assert "fault of its own" not in error
    for cause in causes:
        assert cause in error


def boxes_of(opened):
    """What each box of a form holds when it opens."""
    boxes = [label["component"] for label in opened.result.modal["components"]]
    return {box["custom_id"]: box.get("value") or "" for box in boxes}


class User:
    def __init__(self, table, actor):
        self.table, self.actor, self.id = table, actor, actor.id

    async def __call__(self, command, /, at=None, **options):
        options = {name: value.actor if isinstance(value, User) else value for name, value in options.items()}
        return card_of(await self.actor.slash(at or self.table.channel, command, **options), options.get("secret"))

    async def press(self, reply, label):
        return seen(await self.actor.click(reply.message, label=reply.label_of(label)))

    async def pick(self, reply, label, menu=""):
        for control in reply.controls:
            for option in control.get("options", ()):
                if option["label"] == label and menu in control["placeholder"]:
                    return seen(
                        await self.actor.select(reply.message, [option["value"]], custom_id=control["custom_id"])
                    )
        pytest.fail(f"no option {label!r} in {reply}")

    async def menu(self, name, message):
        """A command from a message's context menu."""
        return seen(await self.actor.context_menu(self.table.channel, name, message))

    async def post(self, text="", *files):
        return await self.actor.send(self.table.channel, text, attachments=files)

    async def fill(self, opened, text):
        assert opened.result.modal
        return seen(await self.actor.submit_modal(opened.result, {"text": text}))

    async def edit(self, reply, *swaps, **boxes):
        """Press Edit, swap each old piece of its first box for the new one after it, and submit."""
        opened = await self.press(reply, "Edit")
        values = boxes_of(opened)
        for old, new in zip(swaps[::2], swaps[1::2], strict=True):
            assert old in values["text"]
            values["text"] = values["text"].replace(old, new, 1)
        return seen(await self.actor.submit_modal(opened.result, values | boxes))

    async def suggest(self, command, option, typed="", at=None, **filled):
        choices = await self.actor.autocomplete(at or self.table.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        return [choice["value"] for choice in choices]

    async def create(self, name, profile="", **options):
        values = dict(zip(*[iter(f"{AVERAGE} {profile}".split())] * 2, strict=True))
        reply = await self("character create", name=name, profile=" ".join(map(" ".join, values.items())), **options)
        assert "Joins the party" in reply
        return reply

    def snapshot(self, reply, label):
        """A control as it is now, to press later or at the same moment as another, like a lagging client."""
        backend = self.table.env.backend
        stored = backend.get_message(reply.message.channel_id, reply.message.id)
        payload = dict(actors.serializers.message_payload(backend, stored))
        for control in reply.controls:
            values = [option["value"] for option in control.get("options", ()) if option["label"] == label]
            if values or control.get("label") == reply.label_of(label):
                data = {"custom_id": control["custom_id"], "component_type": control["type"], "values": values}
                break

        async def press(custom_id=None, at=None, values=None):
            return seen(await send(custom_id, at, values))

        async def send(custom_id=None, at=None, values=None):
            sent, message = dict(data), payload
            if values:
                sent["values"] = values
            if custom_id:
                sent["custom_id"] = custom_id
                button = {"type": 2, "style": 1, "label": label, "custom_id": custom_id}
                message = {**payload, "components": [{"type": 1, "components": [button]}]}
            return await actors._dispatch_actor_interaction(
                self.actor, 3, at or self.table.channel, sent, extra={"message": message}, source_message_id=stored.id
            )

        press.send = send
        press.custom_id = data["custom_id"]
        return press


class Table:
    def __init__(self, env, dice, url):
        self.env, self.dice, self.url = env, dice, url
        owner = env.create_user("admin")
        self.guild = env.create_guild(owner=owner)
        self.channel = self.guild.create_text_channel("game")
        self.admin = User(self, self.guild.add_member(owner))
        self.gm, self.anna, self.bert = map(self.member, ("gm", "anna", "bert"))

    def member(self, name):
        return User(self, self.guild.add_member(self.env.create_user(name)))

    async def elsewhere(self, user):
        """The same person in a second server, which they own."""
        other = copy.copy(self)
        other.guild = self.env.create_guild("Elsewhere", owner=user.actor.user)
        other.channel = other.guild.create_text_channel("game")
        member = other.guild.add_member(user.actor.user)
        await self.env.settle()
        return User(other, member)

    async def thread(self):
        await self.env.settle()
        made = await self.env.bot.get_channel(self.channel.id).create_thread(
            name="cellar", type=discord.ChannelType.public_thread
        )
        await self.env.settle()
        return next(thread for thread in self.channel.threads if thread.id == made.id)

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(create_bot(self.url, rng=self.dice))
        await old.release()

    def call(self, at=None):
        channel = (at or self.channel).id
        return Call(self.env.bot.database, self.dice, self.guild.id, channel, channel, Person(self.gm.id, "gm"))

    async def sheet(self, name):
        """A sheet as it is stored."""
        async with self.call().read() as scene:
            directory = await Directory.load(scene)
            return (await directory.find(name)).sheet

    async def fighters(self, at=None):
        async with self.call(at).read() as scene:
            return {fighter.name: fighter for fighter in (await Fight.load(scene)).encounter.fighters}

    async def states(self, at=None):
        return {name: fighter.state for name, fighter in (await self.fighters(at)).items()}


async def at_once(*presses):
    return await asyncio.gather(*(press() for press in presses))


async def everything(table):
    """Every row of the database, as text."""
    async with table.env.bot.database.read() as db:
        return repr([list(map(tuple, await db.execute(select(rows)))) for rows in schema.metadata.sorted_tables])
