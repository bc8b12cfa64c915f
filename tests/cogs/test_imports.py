import json
from unittest.mock import AsyncMock

import discord
import pytest

from tests.dice import AVERAGE
from tests.importer.test_statblocks import sample
from tests.table import at_once, refused


def upload(text, encoding="utf-8"):
    return ("sheet.txt", text.encode(encoding))


async def test_a_pasted_block_is_shown_and_stored_only_on_save(party):
    box = await party.anna("character import")
    await party.restart()
    preview = await party.anna.fill(box, sample("book-npc-wrapped.txt"))
    assert preview.private
    assert all(text in preview for text in ("Ottilie", "Sergeant (once Watchman)", "Dodge Blow +20", "Trappings"))
    assert "Ottilie" not in await party.gm("character list")
    await party.restart()
    save = party.anna.snapshot(preview, "Save")
    first, second = sorted(await at_once(save, save), key=lambda reply: reply.text.startswith("⚠"))
    assert not first.followups[0].private
    refused(second, "already")
    assert "Ottilie Brandhauer: Command" in await party.anna("check", what="command")


async def test_what_is_missing_is_asked_for(party):
    preview = await party.anna("character import", file=upload("WS 41 BS 30 S 35 T 40 Ag 32 Int 28 WP 30 Fel 25"))
    assert "Missing or unreadable: W and name" in preview
    assert "Is it the usual A 1, M 4 and Mag 0" in preview
    assert "Save" not in preview.buttons
    await party.anna.edit(preview, "W ?", "W 11", "M 4", "M 5", "Name:", "Name: Pip")
    refused(await party.anna.press(preview, "Save"), "already a character", "Edit")
    await party.anna.edit(preview, "Pip", "Hans")
    await party.anna.press(preview, "Save")
    hans = await party.sheet("Hans")
    assert (hans.wounds, hans.profile["M"]) == (11, 5)


async def test_a_table_imports_several_for_the_gm_to_hand_out(party):
    await party.gm.press(
        await party.gm("character import", file=upload(sample("markdown-roster-pl.txt"), "utf-8-sig")), "Save"
    )
    await party.gm("character use", character="guslarka", player=party.bert)
    assert "Guślarka Żywia: Strength" in await party.bert("check", what="S")
    refused(await party.gm("character use", character="Gerda", player=party.bert), "belongs to anna")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (upload(sample("key-value-pl.txt"), "cp1250"), "not UTF-8"),
        (upload(AVERAGE, "utf-16-le"), "not UTF-8"),
        (upload("x" * 262_145), "256 KiB"),
        (upload("word " * 50_000), "no profile"),
        (upload('{"name": '), "JSON"),
        (upload('{"format": "wfrp-bot character", "version": 99}'), "newer release"),
        (upload(sample("reject-first-edition.txt")), "1st edition"),
    ],
    ids=range(7),
)
async def test_a_bad_file_is_refused_with_its_cause(party, file, cause):
    refused(await party.anna("character import", file=file), cause)


async def test_an_export_imports_back_identical_and_its_xp_is_shown(party):
    await party.gm("xp award", amount=400, reason="the siege")
    await party.anna("advance", buy="WS")
    await party.gm("advance", career="Veteran", character="Gerda")
    await party.anna(
        "character edit", weapons="Old Axe (SB+1, Magical), Witchfire (CN 9, damage 4), Net", armour="left arm 2"
    )
    await party.anna("character wounds", change=-3)
    exported = await (await party.anna("character export")).file()
    assert not any(str(id).encode() in exported for id in (party.anna.id, party.guild.id, '"id"'))
    await party.anna.press(await party.anna("character delete"), "Delete")
    saved = await party.bert.press(await party.bert("character import", file=("gerda.json", exported)), "Save")
    assert "Brings 300 XP to spend, of 500 earned" in saved.followups[0]
    assert await (await party.bert("character export")).file() == exported
    assert "gives back career: Veteran" in await party.gm("xp refund", character="Gerda")


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file["sheet"]["profile"].pop("T"),
        lambda file: file["sheet"].update(wounds=99),
        lambda file: file["sheet"].update(armour={}),
        lambda file: file["sheet"]["weapons"][0].update(damage=10**9),
        lambda file: file["ledger"].append({"amount": -100, "purchase": {"kind": "characteristic", "name": "Luck"}}),
        lambda file: file.update(sheet=[]),
    ],
)
async def test_a_damaged_export_is_refused(party, damage):
    file = json.loads(await (await party.anna("character export")).file())
    damage(file)
    refused(await party.anna("character import", file=upload(json.dumps(file))))


async def test_a_stat_block_updates_a_character_and_keeps_its_history(party):
    await party.anna("character wounds", change=-3)
    preview = await party.anna("character import", file=upload(f"Gerda\n{AVERAGE} A 2\nSkills: Swim"))
    assert ("Save replaces Gerda" in preview, "Sword" in preview, "usual" in preview) == (True, True, False)
    await party.anna.press(preview, "Save")
    shown = await party.anna("character show")
    assert all(text in shown for text in ("Soldier", "Wounds 9/12", "XP 100", "Fate 2", "Sword", "Skills\nSwim"))


async def test_only_the_gm_can_import_an_old_export_over_the_dead(party):
    file = ("gerda.json", await (await party.anna("character export")).file())
    await party.gm("character edit", character="Gerda", dead=True)
    refused(await party.anna.press(await party.anna("character import", file=file), "Save"), "is dead")
    await party.gm.press(await party.gm("character import", file=file, player=party.anna), "Save")
    assert not (await party.sheet("Gerda")).dead


async def test_a_message_made_of_components_is_read(party):
    view = discord.ui.LayoutView()
    section = discord.ui.Section(AVERAGE, accessory=discord.ui.Button(label="Site", url="https://example.com"))
    view.add_item(discord.ui.Container(discord.ui.TextDisplay("## Hans"), section))
    await party.env.bot.get_channel(party.channel.id).send(view=view)
    await party.env.settle()
    preview = await party.anna.menu("Import character", party.channel.history()[-1])
    assert ("Hans" in preview, "Save" in preview.buttons) == (True, True)


async def test_a_download_that_fails_is_named(party, monkeypatch):
    monkeypatch.setattr(discord.Attachment, "read", AsyncMock(side_effect=TimeoutError))
    refused(await party.anna("character import", file=("hans.txt", b"Hans")), "did not hand over “hans.txt”")
