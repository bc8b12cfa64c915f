"""/foe: the GM's own foes, and the stock ones."""

from collections import Counter

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.characters import foes, new_foes
from bot.game.characters.foes import Dossier
from bot.game.table import people
from bot.game.table.recap import MAX_NOTE
from bot.ui import sheets, suggest
from bot.ui.boxes import ask, typed_text
from bot.ui.card import Card
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, Style, on, undo_button
from bot.ui.differences import differences
from bot.ui.options import described
from bot.ui.sender import Reply, say, send
from bot.ui.text import bold, dotted, names, safe
from cogs.imports import flow
from rules.book.profile import Stat
from rules.character.editing import Typed
from rules.combat.foes import STOCK, Member


def _member(member: Member) -> str:
    """What the GM needs to tell one of a saved encounter from the others."""
    foe = member.fighter
    facts = [f"WS {foe.sheet.profile[Stat.WS]}", f"W {foe.sheet.wounds}"]
    facts += map(safe, filter(None, [foe.weapon or sheets.in_hand(foe.sheet), *foe.traits]))
    if foe.true_name:
        facts.append(f"as {safe(foe.name)}")
    if member.hidden:
        facts.append("hidden")
    if foe.leader:
        facts.append("leader")
    return dotted(f"{bold(foe.real_name)}: {', '.join(facts)}", safe(foe.sheet.notes))


def _card(dossier: Dossier, news: str) -> Card:
    foe = dossier.foe
    title = safe(foe.sheet.name)
    if foe.band:
        members = [f"{count} × {line}" for line, count in Counter(map(_member, foe.band)).items()]
        return Card(title, [news, *members], footer="A saved encounter. Its name works in any list of foes.")
    lines = [news, sheets.origin(foe.sheet), *sheets.profile(foe.sheet, dossier.settings)]
    if known := dossier.known:
        lines.append(f"Known to the party as {bold(known.name)}: {known.status}, {sheets.wounds(known.sheet)} Wounds")
    changes = differences(dossier.before, foe.sheet) if dossier.before else []
    lists = sheets.lists(foe.sheet)
    # What the GM wrote down is what they came to look up.
    return Card(title, lines, {"Changed": changes, "Notes": lists["Notes"], **lists, "Traits": [names(foe.traits)]})


def sheet_of(dossier: Dossier, news: str = "") -> Reply:
    """A foe's sheet, or a saved encounter's list, for the GM alone."""
    buttons = undo_button("library.undo", dossier.undo)
    if dossier.can_be_introduced:
        buttons.insert(0, Button("Introduce", "foe.introduce", (foes.id_of(dossier.foe.sheet.name),), Style.primary))
    return Reply(_card(dossier, news), [buttons], private=True)


@app_commands.guild_only()
class Foes(commands.GroupCog, name="foe", description="The GM's own foes, beside the stock ones"):
    @app_commands.command()
    @described(
        like="A career to roll someone of, such as Innkeeper, or a stock or saved foe to start from",
        name="What to call them. With like it is rolled if left out. Alone, it changes that foe",
        profile="A whole one (WS 41 BS 30 S 35 T 40 Ag 32 Int 28 WP 30 Fel 25 W 12), or what to change: Fel 45",
        notes="For your eyes only. Start with + to add to them",
        race="Human, Dwarf, Elf or Halfling, if it is not to be rolled",
    )
    @app_commands.autocomplete(like=suggest.model, traits=suggest.traits, race=suggest.race, **suggest.SHEET_LISTS)
    async def save(
        self,
        interaction: Interaction,
        like: str | None = None,
        name: str | None = None,
        notes: str | None = None,
        profile: str | None = None,
        skills: str | None = None,
        talents: str | None = None,
        armour: str | None = None,
        weapons: str | None = None,
        traits: str | None = None,
        trappings: str | None = None,
        race: str | None = None,
    ) -> None:
        """GM: roll someone of a career, or save a foe from another or from a typed profile"""
        typed = Typed(name, profile, race, skills, talents, armour, weapons, trappings=trappings, notes=notes)
        await send(interaction, sheet_of(await new_foes.save(call_of(interaction), like, typed, traits), "**Saved.**"))

    @app_commands.command(name="import")
    @described()
    async def import_(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """GM: read foes from pasted stat blocks or a file"""
        await flow.begin(interaction, "foe", file)

    @app_commands.command()
    @described(name="A saved or stock foe, a saved encounter, or someone in People")
    @app_commands.autocomplete(name=suggest.any_foe)
    async def show(self, interaction: Interaction, name: str) -> None:
        """GM: see a foe's sheet"""
        await send(interaction, sheet_of(await foes.show(call_of(interaction), name)))

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """GM: this table's foes and saved encounters, and the stock foes"""
        saved = (
            names(await foes.names(call_of(interaction))) or "None yet. /foe save rolls one, and /foe import reads one."
        )
        stock = names(sorted(name for name, _ in STOCK))
        card = Card("Foes", [], {"Saved": [saved], "Stock": [stock]})
        await send(interaction, Reply(card, private=True))

    @app_commands.command()
    @described(name="A saved foe or encounter")
    @app_commands.autocomplete(name=suggest.saved_foe)
    async def delete(self, interaction: Interaction, name: str) -> None:
        """GM: delete a saved foe. Its copies in a fight stay"""
        deleted = await foes.delete(call_of(interaction), name)
        if deleted.undo:
            await send(interaction, sheet_of(deleted, "**Deleted.** This was its sheet."))
        else:
            title = safe(deleted.foe.sheet.name)
            await send(interaction, say(title, "**Deleted.** Its sheet was damaged.", private=True))


@on("foe.introduce")
async def ask_for_a_line(interaction: Interaction, id: int) -> None:
    name = await people.name_to_introduce(call_of(interaction), id)
    hint = "A stout innkeeper, who will not meet your eye"
    label = "A line for all to read, if you like"
    await ask(interaction, f"Introduce {name}", label, "foe.introduced", id, most=MAX_NOTE, hint=hint, required=False)


@on("foe.introduced")
async def introduce(interaction: Interaction, id: int) -> None:
    """Post the name, with the line that was typed into the box."""
    line, undo = await people.introduce(call_of(interaction), id, typed_text(interaction))
    card = Card(f"🤝 {names(line.names)}", [safe(line.words)], footer="Name them in /oppose. /recap lists People.")
    await send(interaction, Reply(card, [undo_button("library.undo", undo)]))
