"""A rolled character's private panel."""

from bot.game.characters import rolling_up
from bot.game.characters.rolling_up import NewcomerPanel
from bot.ui.card import Card, Colour
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, Menu, Option, Row, Style, number_in, on, page_picked, picked
from bot.ui.differences import differences
from bot.ui.sender import Reply, redraw, say, send
from bot.ui.text import bold, names, safe
from cogs.advance.cards import advance_options
from cogs.character import cards
from rules.book.profile import FULL_NAMES, MAIN, Stat
from rules.character.career_choices import in_words
from rules.character.experience import COST
from rules.character.rolling_up import MERCY

_KINDS = {"skills": "Skill", "talents": "Talent", "trappings": "Trapping"}


def _swaps(panel: NewcomerPanel) -> list[Option]:
    """A part that was typed as a whole list has no choices left."""
    rolled, sheet = panel.newcomer, panel.progress.character.sheet
    slots, picks = rolled.slots, rolled.picks
    on_sheet = {"skills": sheet.skills, "talents": sheet.talents, "trappings": picks}
    return [
        Option(
            in_words(option),
            f"{n}:{slots[n].choice.options.index(option)}",
            f"{_KINDS[slots[n].part]}, instead of {in_words(picks[n])}",
        )
        for n, option in rolled.swaps
        if picks[n] in on_sheet[slots[n].part]
    ]


def _mercies(panel: NewcomerPanel) -> list[Option]:
    rolled, profile = panel.newcomer, panel.progress.character.sheet.profile
    options = [
        Option(f"{FULL_NAMES[stat]} {profile[stat]} → {profile[stat] + gain}", stat)
        for stat, gain in rolled.mercies.items()
        if stat is not rolled.mercy
    ]
    if rolled.mercy:
        options.append(Option(f"Take it back from {FULL_NAMES[rolled.mercy]}", "none"))
    return options


def _advice(panel: NewcomerPanel) -> list[str]:
    rolled, progress = panel.newcomer, panel.progress
    sheet, lines = progress.character.sheet, ["All of this is optional: the sheet can be played as it is."]
    if lucky := [talent for talent in rolled.random_talents if talent in sheet.talents]:
        lines.append(f"Rolled at random: {names(lucky)}.")
    if rolled.mercy:
        lines.append(f"Shallya's Mercy is on {rolled.mercy}.")
    elif rolled.mercies:
        lines.append(f"**Shallya's Mercy** makes one characteristic's dice {MERCY}.")
    if progress.plan and not sheet.profile[Stat.MAG] and Stat.MAG in progress.plan.on_offer(sheet.advances):
        lines.append(f"✨ {bold(sheet.name)} has Mag 0 and cannot cast yet. **The first {COST} XP buy Mag 1.**")
    return lines


def panel_of(panel: NewcomerPanel, page: int = 0) -> Reply:
    rolled, progress, ids = panel.newcomer, panel.progress, (panel.id,)
    sheet = progress.character.sheet
    first_advance = advance_options(progress) if progress.xp >= COST else []
    menus = [
        Menu("Swap a skill, talent or item…", "newcomer.swap", ids, _swaps(panel), page),
        Menu("Shallya's Mercy…", "newcomer.mercy", ids, _mercies(panel)),
        Menu(f"Spend {COST} XP…", "newcomer.buy", (*ids, len(progress.ledger)), first_advance),
    ]
    rows: list[Row] = [[menu] for menu in menus if menu.options]
    places = sorted(career.name for career in rolled.careers)
    buttons = [
        Button(f"Switch to {c.name}", "newcomer.career", (*ids, places.index(c.name))) for c in rolled.careers[1:]
    ]
    rows.append([*buttons, Button("Done", "newcomer.done", ids, Style.success)])
    card = Card(
        f"{safe(sheet.name)}, {safe(sheet.race)} {safe(sheet.career)}: choices",
        _advice(panel),
        {"Just changed": differences(panel.before, sheet)},
        "Each change is saved at once. Done shows the table the sheet.",
        Colour.WAITING,
    )
    return Reply(card, rows, private=True)


@on("newcomer.open")
async def open_panel(interaction: Interaction, id: int) -> None:
    await send(interaction, panel_of(await rolling_up.panel(call_of(interaction), id)))


@on("newcomer.swap")
async def swap(interaction: Interaction, id: int) -> None:
    call, page = call_of(interaction), page_picked(interaction)
    if page is not None:
        return await redraw(interaction, panel_of(await rolling_up.panel(call, id), page))
    slot, _, option = picked(interaction).partition(":")
    return await redraw(interaction, panel_of(await rolling_up.swap(call, id, number_in(slot), number_in(option))))


@on("newcomer.mercy")
async def mercy(interaction: Interaction, id: int) -> None:
    stat = next((stat for stat in MAIN if stat == picked(interaction)), None)
    await redraw(interaction, panel_of(await rolling_up.ask_mercy(call_of(interaction), id, stat)))


@on("newcomer.buy")
async def buy(interaction: Interaction, id: int, entries: int) -> None:
    what = picked(interaction).removeprefix("buy:")
    await redraw(interaction, panel_of(await rolling_up.buy(call_of(interaction), id, entries, what)))


@on("newcomer.career")
async def career(interaction: Interaction, id: int, number: int) -> None:
    await redraw(interaction, panel_of(await rolling_up.take_career(call_of(interaction), id, number)))


@on("newcomer.done")
async def done(interaction: Interaction, id: int) -> None:
    shown = await rolling_up.finished(call_of(interaction), id)
    closed = say(f"{safe(shown.character.name)} is ready", "**Choices**, under the first sheet, opens this again.")
    await redraw(interaction, closed, cards.sheet(shown, "**Ready to play.**"))
