"""/encounter, and the controls of the GM's roster."""

from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.game.call import Call
from bot.game.combat import bands, closing, setup, turns, unseen
from bot.game.combat import turn_card as turn_cards
from bot.game.combat.setup import Edit
from bot.game.combat.which_fight import FightChoice
from bot.ui import blows, suggest
from bot.ui.card import Card
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, number_in, on, picked, undo_button
from bot.ui.options import described
from bot.ui.sender import Reply, redraw, send
from bot.ui.text import names, safe
from bot.ui.which_fight import FightCommand
from cogs.encounter import cards
from cogs.foe import sheet_of
from cogs.loot import loot_button
from cogs.turn.card import card_again, fresh_card, turn_card
from rules.combat.encounter import Encounter
from rules.combat.fighter import Reach, Side, State

SideName = Literal["party", "foes"]


async def _add(
    call: Call, foes: str, side: SideName, answer: FightChoice | None = None, hidden: bool = False
) -> Encounter:
    return await setup.add(call, foes, Side(side), answer, hidden)


async def _post_roster(interaction: Interaction, encounter: Encounter) -> None:
    await send(interaction, Reply(cards.roster(encounter), [loot_button(encounter)]))


def _for_the_gm(encounter: Encounter) -> Reply:
    rows = [
        [Button("Show the table, in words", "encounter.show"), *loot_button(encounter)],
        cards.reveal_menu(encounter),
    ]
    return Reply(cards.roster(encounter, numbers=True), rows, private=True)


async def _post_added(interaction: Interaction, encounter: Encounter) -> None:
    call = call_of(interaction)
    if call.outbox.unseen:
        await send(interaction, _for_the_gm(encounter), *await fresh_card(call))
    else:
        await send(interaction, Reply(cards.roster(encounter)), *await fresh_card(call))


async def _post_turn(interaction: Interaction) -> None:
    await send(interaction, turn_card(await turn_cards.current(call_of(interaction))))


_ADD = FightCommand("encounter add", _add, _post_added)


@app_commands.guild_only()
class Encounters(commands.GroupCog, name="encounter", description="This channel's fight"):
    @app_commands.command()
    @described(
        foes="Such as: 3 goblins, orc (W 14, major), Cult Magus (as Hooded Figure)",
        side="Their side: foes, or party for allies",
        hidden="Keep them unseen until /encounter reveal",
    )
    @app_commands.autocomplete(foes=suggest.foes)
    async def add(self, interaction: Interaction, foes: str, side: SideName = "foes", hidden: bool = False) -> None:
        """GM: bring foes, allies or characters into the fight"""
        await _ADD.run(interaction, foes=foes, side=side, hidden=hidden)

    @app_commands.command()
    @described(foes="Who: ghouls, or 1 ghoul. Without it, all who are unseen")
    @app_commands.autocomplete(foes=suggest.hidden)
    async def reveal(self, interaction: Interaction, foes: str | None = None) -> None:
        """GM: bring unseen foes into sight, or show a foe under its true name"""
        call = call_of(interaction)
        news = await unseen.reveal(call, foes)
        await send(interaction, Reply(cards.revealed(news)), *await fresh_card(call))

    @app_commands.command()
    @described(
        fighter="Who",
        side="Their side",
        weapon="What they have in hand, or default",
        modifier="On their attack rolls: steps (-2) or the book's percentage (-20)",
        wounds="Wounds left",
        state="Standing or not",
        reach="What can get at them",
        initiative="Their score in the turn order, in the place of Ag + d10",
        leader="Whether they make their side's Command test",
    )
    @app_commands.choices(
        reach=[
            app_commands.Choice(name="within reach", value=Reach.ANY.value),
            app_commands.Choice(name="out of melee reach", value=Reach.RANGED.value),
            app_commands.Choice(name="out of all reach", value=Reach.NONE.value),
        ]
    )
    @app_commands.autocomplete(fighter=suggest.fighters, weapon=suggest.fighters_weapon, traits=suggest.traits)
    async def edit(
        self,
        interaction: Interaction,
        fighter: str,
        side: SideName | None = None,
        weapon: str | None = None,
        modifier: int | None = None,
        wounds: int | None = None,
        state: Literal["standing", "out", "fled", "captured", "dead"] | None = None,
        reach: str | None = None,
        leader: bool | None = None,
        traits: str | None = None,
        initiative: app_commands.Range[int, 0, 999] | None = None,
    ) -> None:
        """GM: change a fighter's side, weapon, Wounds, state, reach, traits or initiative"""
        new_side = Side(side) if side else None
        new_state = State(state) if state else None
        new_reach = Reach(reach) if reach else None
        change = Edit(new_side, weapon, modifier, wounds, new_state, new_reach, leader, traits, initiative)
        encounter, before, after = await setup.edit(call_of(interaction), fighter, change)
        roster = cards.roster(encounter, f"{safe(after.name)} is changed", numbers=True)
        if after in encounter.unseen:
            roster = replace(roster, lines=[cards.fighter_line(encounter, after, numbers=True), *roster.lines])
        await send(interaction, Reply(roster, private=True))
        if after.is_character and (after.state, after.sheet) != (before.state, before.sheet):
            card = Card("The GM rules", [cards.fighter_line(encounter, after, numbers=False)])
            await send(interaction, Reply(card, [blows.fate_buttons([after])]))
        await send(interaction, *await fresh_card(call_of(interaction)))

    @app_commands.command()
    @described(fighter="Who: one name, or a list")
    @app_commands.autocomplete(fighter=suggest.fighters)
    async def remove(self, interaction: Interaction, fighter: str) -> None:
        """GM: take fighters out of the fight"""
        closed = await closing.remove(call_of(interaction), fighter)
        card = cards.roster(closed.encounter)
        if closed.removed:
            card = replace(card, lines=[f"Removed: {names(closed.removed)}.", *card.lines])
        await send(interaction, Reply(card, [undo_button("encounter.undo", closed.undo)]))
        await send(interaction, *await fresh_card(call_of(interaction)))

    @app_commands.command()
    @described(name="What to call them all in a list of foes, such as Mill ambush")
    async def save(self, interaction: Interaction, name: str) -> None:
        """GM: keep this encounter's foes under one name, for any channel of the table"""
        await send(interaction, sheet_of(await bands.save(call_of(interaction), name), "**Saved.**"))

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Who stands, fell, fled or was taken"""
        encounter, is_gm = await setup.show(call_of(interaction))
        if is_gm:
            await send(interaction, _for_the_gm(encounter))
        else:
            await _post_roster(interaction, encounter)

    @app_commands.command()
    @described(again="Throw the order away, and roll it anew for everyone")
    async def initiative(self, interaction: Interaction, again: bool = False) -> None:
        """GM: roll Ag + d10 for everyone, and post the first turn card"""
        await turns.roll_initiative(call_of(interaction), again)
        await _post_turn(interaction)

    @app_commands.command(name="next")
    async def next_(self, interaction: Interaction) -> None:
        """GM: pass the turn on, or without initiative begin the next round"""
        await turns.next_turn(call_of(interaction))
        await _post_turn(interaction)

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: close the fight. Wounds, criticals and deaths stay on the sheets"""
        closed = await closing.end(call_of(interaction))
        roster = cards.roster(closed.encounter, "The encounter is over")
        card = replace(roster, lines=["Wounds, criticals and deaths stay on the sheets."], footer="")
        await send(interaction, Reply(card, [undo_button("encounter.undo", closed.undo)]))


@on("encounter.undo")
async def undo(interaction: Interaction, id: int) -> None:
    call = call_of(interaction)
    encounter = await closing.undo(call, id)
    await redraw(
        interaction, Reply(cards.roster(encounter, "↩️ Undone: the encounter is back")), *await card_again(call)
    )


@on("encounter.show")
async def show_the_table(interaction: Interaction) -> None:
    encounter, _ = await setup.show(call_of(interaction))
    await _post_roster(interaction, encounter)


@on("encounter.reveal")
async def reveal(interaction: Interaction, encounter: int) -> None:
    call = call_of(interaction)
    news = await unseen.reveal_picked(call, encounter, number_in(picked(interaction)))
    await redraw(interaction, _for_the_gm(news.encounter), Reply(cards.revealed(news)), *await fresh_card(call))
