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
    """The skills, talents and trappings that can be taken instead. A part that was typed as a whole list has none."""
    rolled = panel.newcomer
    sheet = panel.progress.character.sheet
    slots = rolled.slots
    picks = rolled.picks
    on_sheet = {"skills": sheet.skills, "talents": sheet.talents, "trappings": picks}
    options = []
    for n, other in rolled.swaps:
        slot = slots[n]
        if picks[n] in on_sheet[slot.part]:
            value = f"{n}:{slot.choice.options.index(other)}"
            detail = f"{_KINDS[slot.part]}, instead of {in_words(picks[n])}"
            options.append(Option(in_words(other), value, detail))
    return options


def _mercies(panel: NewcomerPanel) -> list[Option]:
    """The characteristics that Shallya's Mercy can go to, and a way to take it back."""
    rolled = panel.newcomer
    profile = panel.progress.character.sheet.profile
    options = [
        Option(f"{FULL_NAMES[stat]} {profile[stat]} → {profile[stat] + gain}", stat)
        for stat, gain in rolled.mercies.items()
        if stat is not rolled.mercy
    ]
    if rolled.mercy:
        options.append(Option(f"Take it back from {FULL_NAMES[rolled.mercy]}", "none"))
    return options


def _advice(panel: NewcomerPanel) -> list[str]:
    rolled = panel.newcomer
    progress = panel.progress
    sheet = progress.character.sheet
    lines = ["All of this is optional: the sheet can be played as it is."]
    if lucky := [talent for talent in rolled.random_talents if talent in sheet.talents]:
        lines.append(f"Rolled at random: {names(lucky)}.")
    if rolled.mercy:
        lines.append(f"Shallya's Mercy is on {rolled.mercy}.")
    elif rolled.mercies:
        lines.append(f"**Shallya's Mercy** makes one characteristic's dice {MERCY}.")
    if progress.plan and not sheet.profile[Stat.MAG] and Stat.MAG in progress.plan.on_offer(sheet.advances):
        lines.append(f"✨ {bold(sheet.name)} has Mag 0 and cannot cast yet. **The first {COST} XP buy Mag 1.**")
    return lines


def _career_buttons(panel: NewcomerPanel) -> list[Button]:
    """A button for each other career that was rolled. It holds that career's place in alphabetical order."""
    careers = panel.newcomer.careers
    places = sorted(career.name for career in careers)
    return [
        Button(f"Switch to {career.name}", "newcomer.career", (panel.id, places.index(career.name)))
        for career in careers[1:]
    ]


def panel_of(panel: NewcomerPanel, page: int = 0) -> Reply:
    """The private message with the choices that a rolled character still has."""
    progress = panel.progress
    sheet = progress.character.sheet
    ids = (panel.id,)
    first_advance = []
    if progress.xp >= COST:
        first_advance = advance_options(progress)
    menus = [
        Menu("Swap a skill, talent or item…", "newcomer.swap", ids, _swaps(panel), page),
        Menu("Shallya's Mercy…", "newcomer.mercy", ids, _mercies(panel)),
        Menu(f"Spend {COST} XP…", "newcomer.buy", (*ids, len(progress.ledger)), first_advance),
    ]
    rows: list[Row] = [[menu] for menu in menus if menu.options]
    rows.append([*_career_buttons(panel), Button("Done", "newcomer.done", ids, Style.success)])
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
    """Take the skill, talent or item that was picked, or turn the menu's page."""
    call = call_of(interaction)
    if (page := page_picked(interaction)) is not None:
        await redraw(interaction, panel_of(await rolling_up.panel(call, id), page))
        return
    slot, _, option = picked(interaction).partition(":")
    panel = await rolling_up.swap(call, id, number_in(slot), number_in(option))
    await redraw(interaction, panel_of(panel))


@on("newcomer.mercy")
async def mercy(interaction: Interaction, id: int) -> None:
    """Put Shallya's Mercy on the characteristic that was picked, or take it back."""
    stat = next((stat for stat in MAIN if stat == picked(interaction)), None)
    await redraw(interaction, panel_of(await rolling_up.ask_mercy(call_of(interaction), id, stat)))


@on("newcomer.buy")
async def buy(interaction: Interaction, id: int, entries: int) -> None:
    _, _, what = picked(interaction).partition(":")
    await redraw(interaction, panel_of(await rolling_up.buy(call_of(interaction), id, entries, what)))


@on("newcomer.career")
async def career(interaction: Interaction, id: int, number: int) -> None:
    """Switch to another of the careers that were rolled."""
    await redraw(interaction, panel_of(await rolling_up.take_career(call_of(interaction), id, number)))


@on("newcomer.done")
async def done(interaction: Interaction, id: int) -> None:
    """Close the panel, and show the table the sheet."""
    shown = await rolling_up.finished(call_of(interaction), id)
    closed = say(f"{safe(shown.character.name)} is ready", "**Choices**, under the first sheet, opens this again.")
    await redraw(interaction, closed, cards.sheet(shown, "**Ready to play.**"))
