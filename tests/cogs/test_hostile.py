"""Hostile text stays text, a forged control gets nothing, and the largest sheet fits."""

import inspect
import re

import discord
import pytest
from discord import app_commands

from bot.ui.card import length
from bot.ui.controls import HANDLERS
from rules.character.sheet import MAX_SKILLS, MAX_TALENTS, MAX_WEAPONS
from tests.cogs.access_kit import VALID
from tests.dice import AVERAGE
from tests.table import everything, refused, text_of

NASTY = "@everyone ```[a]{x}\u202e <@1> ||b|| __c__"
TEXTS = [NASTY, "[a](http://x.test) [b](http://y.test)", "`x\n# " * 800, "9" * 4000, "\u200f\0"]
ALSO = {"encounter edit": {"side": "party"}, "odds": {"against": "Pip"}}
LIVE = re.compile(r"@everyone|(?<!\\)<@|(?<!\\)\]\(|\|\||__c|[\u202e\u200f\0]|(?<!\\)```\[|(?<!\\)`x|^# ", re.MULTILINE)


def assert_inert(reply):
    if reply.result.modal:
        return
    assert "fault of its own" not in reply
    for message in (reply.message, *reply.result.followups):
        assert re.fullmatch(r"(<@\d+> ?)*", message.content)
        for embed in message.embeds:
            # A footer is never read as markdown.
            text = text_of(message).removeprefix(message.content).removesuffix(embed.footer.text or "")
            assert not LIVE.search(text), text
            assert len(embed) <= 6000


@pytest.mark.parametrize("text", TEXTS, ids=["markdown", "links", "long", "digits", "invisible"])
async def test_hostile_text_in_every_option_of_every_command(party, text):
    await party.gm.create("Boss", "Mag 1")
    tried = 0
    for command in party.env.bot.tree.walk_commands():
        if not isinstance(command, app_commands.Command):
            continue
        required = {option.name: VALID.get(option.name) for option in command.parameters if option.required}
        for option in command.parameters:
            if option.type is discord.AppCommandOptionType.string and not option.choices:
                options = {**required, **ALSO.get(command.qualified_name, {}), option.name: text}
                if command.qualified_name == "character create" and option.name != "name":
                    options["name"] = f"New {tried}"
                await party.gm("encounter end")
                await party.gm("encounter add", foes="orc")
                assert_inert(await party.gm(command.qualified_name, **options))
                if option.autocomplete:
                    await party.gm.suggest(command.qualified_name, option.name, text)
                tried += 1
    assert tried > 70


async def test_hostile_names_stay_text_wherever_they_are_shown(table):
    player, weapon = table.member(NASTY[:32]), f"{NASTY} (SB)".replace("||b||", "")
    await table.gm("table gm", user=player, add=True)
    sheet = {"race": NASTY, "skills": NASTY, "talents": NASTY, "weapons": weapon, "career": "Soldier"}
    assert_inert(await player.create(NASTY, "Mag 1 Fate 1", **sheet))
    await table.gm("foe save", name=TEXTS[1], profile=AVERAGE, weapons=weapon)
    pasted = await player.fill(await player("character import"), f"{NASTY}\n{AVERAGE}\nSkills: {TEXTS[1]}\n{NASTY}.")
    assert_inert(pasted)
    for command, options in [
        ("check", {"what": "Ag", "character": "party", "reason": NASTY}),
        ("oppose", {"what": "Ag", "against": TEXTS[1], "secret": "gm"}),
        ("odds", {"what": "Ag", "against": TEXTS[1]}),
        ("roll", {"dice": "d6", "reason": NASTY}),
        ("attack", {"target": TEXTS[1], "modifier": 9}),
        ("cast", {"spell": "5", "target": TEXTS[1]}),
        ("xp award", {"amount": 100, "reason": NASTY}),
        ("condition", {"name": NASTY, "lasts": "2 days"}),
        ("attack", {"action": "defensive"}),
        ("recap", {"note": NASTY}),
        *((name, {}) for name in ("xp log", "advance", "table show", "table rest", "character list", "foe list")),
        *((name, {}) for name in ("encounter initiative", "encounter show", "brawl")),
    ]:
        reply = await player(command, **options)
        assert not reply.text.startswith("⚠"), reply
        assert_inert(reply)
    for button in ("Weapon", "Roll", "Resolve", "Details"):
        assert_inert(await player.press(reply, button))


async def test_no_control_reaches_into_another_server(party):
    party.dice.load(1, 1, 99)
    await party.anna("check", what="Ag", secret="gm")
    await party.anna("attack", target="orc")
    await party.anna("roll", dice="d6", secret="gm")
    await party.anna.fill(await party.anna("character import"), f"Hans\n{AVERAGE}")
    await party.gm("brawl")
    # The same user, with every right in a server of her own, is the strongest forger there is.
    anna = await party.elsewhere(party.anna)
    await anna("table rules")
    press = anna.snapshot(await anna("check", what="4", secret="gm"), "Open")
    before = await everything(party)
    gerda = (await party.fighters())["Gerda"].id
    ids = {int(id) for id in re.findall(rf"\((\d+), {party.guild.id},", before)}
    assert len(ids) == 7
    # A page of the journal is a number or a time, and names nothing that is stored.
    for verb in sorted(HANDLERS.keys() - {"recap.page", "recap.back", "recap.gm_back", "people.page"}):
        handler = HANDLERS[verb]
        rest = [gerda, 0][: len(inspect.signature(handler).parameters) - 2]
        for id in ids if len(inspect.signature(handler).parameters) > 1 else ():
            refused(await press(":".join(map(str, ["wfrp", verb, id, *rest])), values=["1"]))
    for forged in ("wfrp:", "wfrp:undo", "wfrp:undo:-1", "wfrp:undo:1:2", f"wfrp:undo:{2**63}", "wfrp:__init__:1"):
        refused(await press(forged), "not one of this bot's controls")
    assert await everything(party) == before


async def test_the_largest_sheet_is_shown_whole_and_survives_an_export(table):
    def many(count, letter):
        return [f"{letter}{n:03}" + "*" * 56 for n in range(count)]

    lists = {"skills": many(MAX_SKILLS, "s"), "talents": many(MAX_TALENTS, "t"), "weapons": many(MAX_WEAPONS, "w")}
    await table.anna.create("🐀" * 60, career="Soldier", race="*" * 60)
    for option, names in lists.items():
        for half in (names[::2], names[1::2]):
            await table.anna("character edit", **{option: "+" + ", ".join(half)})
    refused(await table.anna("character edit", skills="+Swim"), "100 skills")
    shown = await table.anna("character show")
    assert length(text_of(shown.message).replace("\n", "")) <= 6000
    whole = (await shown.file()).decode()
    assert all(name in whole for names in lists.values() for name in names)
    before, export = await table.sheet("🐀" * 60), await (await table.anna("character export")).file()
    await table.anna.press(await table.anna("character delete"), "Delete")
    await table.anna.press(await table.anna("character import", file=("big.json", export)), "Save")
    assert await table.sheet("🐀" * 60) == before
