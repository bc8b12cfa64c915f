"""/character, and the buttons that delete a character or roll a critical."""

import re

import discord
from discord import app_commands
from discord.ext import commands

from bot.game import access
from bot.game.call import Person
from bot.game.characters import creation, edits, harm, party, rolling_up, sheets
from bot.ui import suggest
from bot.ui.card import Card, Colour
from bot.ui.client import Interaction, call_of, person
from bot.ui.controls import Button, Style, on
from bot.ui.options import described
from bot.ui.sender import Reply, redraw, say, send, use_up
from bot.ui.text import safe
from cogs.character import cards
from cogs.character.edits import edited
from cogs.character.newcomer import panel_of
from cogs.imports import flow
from rules.character.editing import Typed
from rules.text.names import fold

_AMEND = "A new list, or changes to it: "


def _person_if_named(player: discord.User | None) -> Person | None:
    return person(player) if player else None


@app_commands.guild_only()
class Characters(commands.GroupCog, name="character", description="Players' characters"):
    @app_commands.command()
    @described(
        name="The character's name",
        race="Without a profile, one is rolled for this race",
        career="Their career. Without one or a profile, it is rolled",
    )
    @app_commands.autocomplete(race=suggest.race, career=suggest.career, **suggest.SHEET_LISTS)
    async def create(
        self,
        interaction: Interaction,
        name: str,
        profile: str | None = None,
        race: str | None = None,
        career: str | None = None,
        skills: str | None = None,
        talents: str | None = None,
        armour: str | None = None,
        weapons: str | None = None,
        advances: str | None = None,
        player: discord.User | None = None,
        trappings: str | None = None,
        notes: str | None = None,
    ) -> None:
        """Roll a whole character, or make one from a typed profile"""
        typed = Typed(name, profile, race, skills, talents, armour, weapons, advances, trappings=trappings, notes=notes)
        call = call_of(interaction)
        shown = await creation.create(call, typed, career, _person_if_named(player))
        news = "**Rolled, and joins the party.**"
        if profile:
            news = "**Joins the party.**"
        await send(interaction, cards.sheet(shown, news))
        if shown.panel and access.is_own(call, shown.character):
            await send(interaction, panel_of(await rolling_up.panel(call, shown.panel)))

    @app_commands.command(name="import")
    @described()
    async def import_(
        self, interaction: Interaction, file: discord.Attachment | None = None, player: discord.User | None = None
    ) -> None:
        """Read a character from a pasted stat block, a spreadsheet or an export"""
        await flow.begin(interaction, "character", file, _person_if_named(player))

    @app_commands.command()
    @described()
    @app_commands.autocomplete(character=suggest.character)
    async def export(self, interaction: Interaction, character: str | None = None) -> None:
        """Get a character as a file, with its careers and XP"""
        name, contents = await sheets.export(call_of(interaction), character)
        card = Card(safe(name), ["/character import reads this file back, here or in any other server."])
        filename = re.sub(r"\W", "", fold(name), flags=re.ASCII) or "character"
        await send(interaction, Reply(card, private=True, file=(f"{filename}.json", contents)))

    @app_commands.command()
    @described(public="Show it to everyone here")
    @app_commands.autocomplete(character=suggest.character)
    async def show(self, interaction: Interaction, character: str | None = None, public: bool = False) -> None:
        """See a character's sheet"""
        shown = await sheets.show(call_of(interaction), character)
        await send(interaction, cards.sheet(shown, private=not public))

    @app_commands.command()
    @described(
        name="A new name",
        profile="Only what changes, such as: WS 45, Fate 2. A sign is a change: W +1",
        race="Their race",
        career="Corrects the current career. To move on, use /advance",
        skills=f"{_AMEND}+Swim, -Row",
        talents=f"{_AMEND}+Hardy, -Luck",
        weapons=f"{_AMEND}+crossbow, -dagger",
        armour=f"{_AMEND}+Helmet, -Leather Jack, head 2",
        trappings=f"{_AMEND}+rope, -2 torches",
        fortune="For the GM: 2 sets their Fortune, and +1 awards a point",
        dead="For the GM: declare them dead, or alive again",
    )
    @app_commands.autocomplete(
        character=suggest.character, race=suggest.race, career=suggest.career, **suggest.SHEET_LISTS
    )
    async def edit(
        self,
        interaction: Interaction,
        character: str | None = None,
        name: str | None = None,
        profile: str | None = None,
        race: str | None = None,
        career: str | None = None,
        skills: str | None = None,
        talents: str | None = None,
        armour: str | None = None,
        weapons: str | None = None,
        advances: str | None = None,
        dead: bool | None = None,
        trappings: str | None = None,
        notes: str | None = None,
        fortune: str | None = None,
    ) -> None:
        """Change a character's sheet"""
        typed = Typed(name, profile, race, skills, talents, armour, weapons, advances, trappings=trappings, notes=notes)
        action = await edits.change(call_of(interaction), character, typed, career, dead, fortune)
        await send(interaction, edited(action))

    @app_commands.command()
    @described(character="Who")
    @app_commands.autocomplete(character=suggest.character)
    async def use(
        self, interaction: Interaction, character: str | None = None, player: discord.User | None = None
    ) -> None:
        """Seat a character at this table, as the one being played"""
        used = await party.use(call_of(interaction), character, _person_if_named(player))
        await send(
            interaction,
            say(f"{safe(used.name)} joins the party", f"Now the active character of {safe(used.player)}."),
        )

    @app_commands.command()
    @described()
    @app_commands.autocomplete(character=suggest.character)
    async def leave(self, interaction: Interaction, character: str | None = None) -> None:
        """Take a character out of the party, and keep the sheet"""
        left = await party.leave(call_of(interaction), character)
        await send(interaction, say(f"{safe(left.name)} leaves the party", "/character use brings them back."))

    @app_commands.command(name="list")
    async def roster(self, interaction: Interaction) -> None:
        """The characters at this table, and yours elsewhere"""
        listings, table = await party.roster(call_of(interaction))
        await send(interaction, Reply(cards.roster(listings, table), private=True))

    @app_commands.command()
    @described(
        change="-3 takes three Wounds off, 3 heals three",
        clear_criticals="Wipe the critical effects off the sheet",
        character="Who, if not your active character. For the GM: a list, or party",
    )
    @app_commands.autocomplete(character=suggest.characters)
    async def wounds(
        self, interaction: Interaction, change: int = 0, clear_criticals: bool = False, character: str | None = None
    ) -> None:
        """Harm or heal a character by hand"""
        harmed = await harm.change_wounds(call_of(interaction), character, change, clear_criticals)
        await send(interaction, cards.wounds(harmed, change))

    @app_commands.command()
    @described()
    @app_commands.autocomplete(character=suggest.character)
    async def delete(self, interaction: Interaction, character: str | None = None) -> None:
        """Delete a character for good, after asking"""
        doomed = await party.to_delete(call_of(interaction), character)
        card = Card(
            f"Delete {safe(doomed.name)}?",
            ["The sheet and its XP go for good. /character export keeps a copy; /character leave sets them aside."],
            colour=Colour.BAD,
        )
        buttons = [Button("Delete", "character.delete", (doomed.id,), Style.danger), Button("Keep", "dismiss")]
        await send(interaction, Reply(card, [buttons], private=True))


@on("character.delete")
async def confirm_delete(interaction: Interaction, id: int) -> None:
    deleted = await party.delete(call_of(interaction), id)
    await redraw(interaction, say(f"{safe(deleted.name)} is deleted"))


@on("critical.roll")
async def roll_critical(interaction: Interaction, id: int) -> None:
    await use_up(interaction, cards.critical(await harm.roll_due_critical(call_of(interaction), id)))


@on("dismiss")
async def dismiss(interaction: Interaction) -> None:
    """Close a question that was answered with Keep."""
    await redraw(interaction, say("Nothing changed"))
