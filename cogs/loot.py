"""The loot of a won fight: its card, its menu and its coins."""

from bot.game.combat import looting
from bot.ui import sheets
from bot.ui.card import Card
from bot.ui.client import Interaction, call_of
from bot.ui.controls import MAX_OPTIONS, Button, Menu, Option, Row, Style, all_picked, number_in, on, page_picked
from bot.ui.sender import Reply, redraw, send
from bot.ui.text import names
from cogs.character.edits import edited
from rules.campaign import loot
from rules.campaign.loot import Find
from rules.combat.encounter import Encounter
from rules.text.money import describe_money


def loot_button(encounter: Encounter) -> list[Button]:
    """The button that opens a fight's loot, if it has any."""
    if not loot.has_loot(encounter):
        return []
    return [Button("Loot", "loot.show", (encounter.id,))]


def _option(find: Find) -> Option:
    detail = "" if isinstance(find.thing, str) else find.thing.numbers
    # With the count in its value, the next of the same kind is a new pick to Discord.
    return Option(sheets.counted_thing(find.name, find.handful.count), f"{looting.id_of(find)}:{find.count}", detail)


def _drawn(encounter: Encounter, page: int = 0) -> Reply:
    finds = loot.finds(encounter)
    pennies = sum(purse.pennies for purse in loot.coins(encounter))
    lines = [names(sheets.counted_thing(find.name, find.count) for find in finds)]
    rows: list[Row] = []
    if finds:
        # A long menu's More… must be picked alone.
        most = len(finds) if len(finds) <= MAX_OPTIONS else 1
        rows.append([Menu("Take…", "loot.take", (encounter.id,), [_option(find) for find in finds], page, most=most)])
    if pennies:
        lines.append(f"**{describe_money(pennies)}** in coins")
        rows.append([Button("Split the coins", "loot.coins", (encounter.id,), Style.primary)])
    if not rows:
        return Reply(Card("💰 Loot", ["Nothing is left."]))
    return Reply(
        Card("💰 Loot", lines, footer="From the dead and the captured. It lies here until the next fight."), rows
    )


@on("loot.show")
async def show(interaction: Interaction, encounter: int) -> None:
    await send(interaction, _drawn(await looting.look(call_of(interaction), encounter)))


@on("loot.take")
async def take(interaction: Interaction, encounter: int) -> None:
    """Take what was picked, or turn the menu's page."""
    call = call_of(interaction)
    if page := page_picked(interaction):
        await redraw(interaction, _drawn(await looting.look(call, encounter), page))
        return
    wanted = [number_in(value.partition(":")[0]) for value in all_picked(interaction)]
    left, action = await looting.take(call, encounter, wanted)
    await redraw(interaction, _drawn(left), edited(action))


@on("loot.coins")
async def split_the_coins(interaction: Interaction, encounter: int) -> None:
    left, action = await looting.share_coins(call_of(interaction), encounter)
    await redraw(interaction, _drawn(left), edited(action))
