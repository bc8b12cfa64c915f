"""/erase, and the buttons that confirm it."""

from discord import app_commands
from discord.ext import commands

from bot.game import access
from bot.game.privacy import erasure
from bot.ui.answer import answer_to
from bot.ui.card import Card, Colour
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, Style, on
from bot.ui.options import in_dms_too
from bot.ui.sender import Reply, revise, send

_FOR_GOOD = "It cannot be undone. /character export keeps a copy of a character. Messages already posted stay."


def _asking(title: str, what: str, verb: str, id: int) -> Reply:
    buttons = [Button("Erase for good", verb, (id,), Style.danger), Button("Keep", "dismiss")]
    return Reply(Card(title, [what, _FOR_GOOD], colour=Colour.BAD), [buttons], private=True)


# Discord offers a group whole, so /erase server shows in a DM too, and refuses there.
@in_dms_too
class Erasure(commands.GroupCog, name="erase", description="Erase what the bot stores"):
    @app_commands.command()
    async def me(self, interaction: Interaction) -> None:
        """Erase all your own data, in every server, after asking"""
        what = (
            "In **every server**: your characters and their XP, your GM's seats, your stored rolls and journal "
            "lines, and your part of each brawl and party check. "
            "Foes, careers and lookups that you saved stay, for that table's next GM."
        )
        await send(interaction, _asking("Erase all your data?", what, "erase.me", interaction.user.id))

    @app_commands.command()
    async def server(self, interaction: Interaction) -> None:
        """Manage Server: erase every game in this server, after asking"""
        call = call_of(interaction)
        guild = call.server
        access.require_admin(call)
        what = (
            "**Every table** here, with everyone's characters, and all foes, careers, journals, encounters and rolls."
        )
        await send(interaction, _asking("Erase this server's data?", what, "erase.server", guild))


@on("erase.me")
async def erase_me(interaction: Interaction, user: int) -> None:
    access.require_same_user(call_of(interaction), user)
    await answer_to(interaction).acknowledge()
    await erasure.erase_user(call_of(interaction))
    await revise(interaction, Card("Your data is erased"))


@on("erase.server")
async def erase_server(interaction: Interaction, guild: int) -> None:
    access.require_same_server(call_of(interaction), guild)
    await answer_to(interaction).acknowledge()
    await erasure.erase_server(call_of(interaction))
    await revise(interaction, Card("This server's data is erased"))
