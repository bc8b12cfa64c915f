"""The kinds of user and of row in access_rows.py, and how a row is tried."""

from collections.abc import Callable
from dataclasses import dataclass

import discord
from simcord import actors
from sqlalchemy import delete, insert, select

from bot.storage import schema
from tests.dice import AVERAGE
from tests.table import Seen, User

# Anna owns Gerda, and whatever roll or draft a row is about. Bert plays Pip. The rival runs another table.
OWNER, PLAYER, GM, RIVAL = {"anna"}, {"bert"}, {"gm"}, {"rival"}
ANYONE, NOBODY = OWNER | PLAYER | GM | RIVAL, set()
MANAGE_SERVER, MANAGE_CHANNELS = {"server_manager"}, {"channel_manager"}
# These have Manage Channels in one channel alone: the table's own, or the annex.
MANAGE_HERE, MANAGE_ANNEX = {"manager_here"}, {"manager_of_annex"}
MANAGERS = MANAGE_SERVER | MANAGE_CHANNELS | MANAGE_HERE | MANAGE_ANNEX

# A refusal is about access if it says one of these, or what its row `says`.
ABOUT_ACCESS = ("only the ", "only its ", "only someone with", "only whoever", "someone else's", "not your character")


async def fill_the_server(table):
    """Add the managers, a spare channel, and the rival with a table and a character."""
    guild = table.guild
    for name, permission in (("server_manager", "manage_guild"), ("channel_manager", "manage_channels")):
        role = guild.create_role(name, permissions=discord.Permissions(**{permission: True}))
        setattr(table, name, User(table, guild.add_member(table.env.create_user(name), roles=[role])))
    table.rival, table.manager_here, table.manager_of_annex = map(table.member, ("rival", "warden", "porter"))
    manages = discord.PermissionOverwrite(manage_channels=True)
    table.channel = guild.create_text_channel("here", overwrites={table.manager_here.actor: manages})
    table.annex = guild.create_text_channel("annex", overwrites={table.manager_of_annex.actor: manages})
    table.rivals_channel = guild.create_text_channel("rivals")
    await table.admin("table new", at=table.rivals_channel)
    await table.rival("table rules", at=table.rivals_channel)
    await table.rival.create("Stranger", at=table.rivals_channel)


@dataclass
class Row:
    """One thing to try, and who may. `but` sets the fields after `send`."""

    name: str
    detail: str
    allowed: set
    # Takes the table and the situation's messages, and gives a function of a user and a channel.
    send: Callable
    # What the refusal says, if it is none of ABOUT_ACCESS.
    says: str = ""
    # Text in the answer that the GM sees and nobody else does.
    gm_sees: str = ""
    # Tried in the rival's channel.
    away: bool = False
    # Who tries, if not the usual users.
    tried_by: set = frozenset()

    def but(self, **changes):
        return Row(**vars(self) | changes)

    @property
    def users(self):
        return sorted(self.tried_by or ANYONE | (MANAGERS if self.allowed & MANAGERS else NOBODY))

    def __str__(self):
        return f"{self.name} {self.detail}{' at another table' if self.away else ''}"


def slash(command, allowed, /, **options):
    """A slash command. An option that is a function is given the table."""

    def send(table, _):
        given = {name: value(table) if callable(value) else value for name, value in options.items()}
        return lambda user, channel: user.actor.slash(channel, command, **given)

    return Row(f"/{command}", ", ".join(options), allowed, send)


def menu(name, allowed):
    """A command from the context menu of the situation's first message."""

    def send(_, shown):
        return lambda user, channel: user.actor.context_menu(channel, name, shown[0].message)

    return Row(name, "", allowed, send)


def press(verb, allowed, option=None):
    """The first button or menu with this verb. `option` is how the label of the menu's option starts."""

    def send(table, shown):
        found = [
            (reply, control)
            for reply in shown
            if reply.message
            for control in reply.controls
            if control["custom_id"].split(":")[1] == verb
        ]
        assert found, f"this situation shows no {verb}"
        reply, control = found[0]
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if option is not None:
            data["values"] = [each["value"] for each in control["options"] if each["label"].startswith(option)][:1]
            assert data["values"], f"no option {option!r} in {reply}"
        return _sender(table, discord.InteractionType.component, data, reply)

    return Row(verb, option or "", allowed, send)


def old_button(verb, allowed, *ids):
    """A button that only older messages have, on the situation's first message."""

    def send(table, shown):
        custom_id = ":".join(["wfrp", verb, *map(str, ids)])
        return lambda user, channel: user.snapshot(shown[0], shown[0].buttons[0]).send(custom_id, channel)

    return Row(verb, "", allowed, send)


def fill(verb, allowed, text):
    """The box with this verb. It counts as opened from the situation's first message, if there is one."""

    def send(table, shown):
        (id,) = (r.result.modal["custom_id"] for r in shown if r.result.modal and verb in r.result.modal["custom_id"])
        box = {"type": 18, "component": {"type": 4, "custom_id": "text", "value": text}}
        source = shown[0] if shown[0].message else None
        return _sender(table, discord.InteractionType.modal_submit, {"custom_id": id, "components": [box]}, source)

    return Row(verb, "", allowed, send)


def _sender(table, kind, data, source):
    """Sends a control as it is now, from any user: the bot must not rely on a message being private."""
    origin = {}
    if source:
        backend = table.env.backend
        stored = backend.get_message(source.message.channel_id, source.message.id)
        payload = dict(actors.serializers.message_payload(backend, stored))
        origin = {"extra": {"message": payload}, "source_message_id": stored.id}
    return lambda user, channel: actors._dispatch_actor_interaction(user.actor, kind.value, channel, data, **origin)


# Just enough for each command to get as far as reading its other options.
VALID = {
    "what": "Ag",
    "against": "Pip",
    "dice": "d6",
    "target": "orc",
    "spell": "5",
    "foes": "orc",
    "fighter": "Gerda",
    "patient": "Gerda",
    "name": "Soldier",
    "goal": "Spy",
    "profile": AVERAGE,
    "amount": 1,
}


async def stored(table):
    """Every row of the database."""
    async with table.env.bot.database.read() as db:
        return {
            rows: [dict(row) for row in (await db.execute(select(rows).order_by(*rows.primary_key))).mappings()]
            for rows in schema.metadata.sorted_tables
        }


async def put_back(table, contents):
    async with table.env.bot.database.write(table.guild.id) as db:
        for rows in reversed(contents):
            await db.execute(delete(rows))
        for rows, values in contents.items():
            if values:
                await db.execute(insert(rows), values)


def fault_in(row, name, result, changed):
    """What is wrong with the answer that a user got, if anything."""
    if not result.acknowledged:
        return "got no answer"
    replies = [Seen(message, result) for message in (result.response, *result.followups) if message]
    refusal = next((reply for reply in replies if reply.text.startswith("⚠") and not reply.controls), None)
    if name in row.allowed:
        if refusal:
            return f"was refused: {refusal.text}"
        if row.gm_sees and any(row.gm_sees in reply for reply in replies) != (name in GM):
            return f"{'did not see' if name in GM else 'saw'} {row.gm_sees!r}: {replies}"
        if row.gm_sees and any(row.gm_sees in reply and not reply.private for reply in replies):
            return f"showed everyone {row.gm_sees!r}"
        return None
    if not refusal:
        return "was let through"
    causes = (*ABOUT_ACCESS, row.says.lower()) if row.says else ABOUT_ACCESS
    if not any(cause in refusal.text.lower() for cause in causes):
        return f"was refused for another cause: {refusal.text}"
    if not refusal.private:
        return "was refused in public"
    return "was refused, but the database changed" if changed else None
