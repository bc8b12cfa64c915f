import json

import pytest

from tests.dice import AVERAGE
from tests.rules.test_statblocks import sample
from tests.table import at_once, refused


def upload(text, encoding="utf-8"):
    return ("sheet.txt", text.encode(encoding))


async def test_a_pasted_block_is_shown_and_stored_only_on_save(party):
    box = await party.anna("character import")
    await party.restart()
    preview = await party.anna.fill(box, sample("book-npc-wrapped.txt"))
    assert preview.private
    assert all(
        text in preview for text in ("Ottilie", "Sergeant (once Watchman)", "Dodge Blow +20", "Not read: Trappings")
    )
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
    await party.anna.fill(await party.anna.press(preview, "Fill in"), "W 11, M 5, name Pip")
    refused(await party.anna.press(preview, "Save"), "already a character", "Fill in")
    await party.anna.fill(await party.anna.press(preview, "Fill in"), "name: Hans")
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
        (upload('{"format": "wfrp-bot character", "version": 2}'), "newer release"),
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


async def test_a_saved_foe_shadows_the_stock_one_for_the_gm_alone(party):
    assert (await party.gm("foe save", name="goblin", profile=AVERAGE, traits="major")).private
    await party.gm.press(await party.gm("foe import", file=upload(sample("bestiary-creature.txt"))), "Save")
    assert "Saved\nChimney Shrike, goblin" in await party.gm("foe list")
    for command, options in [
        ("foe show", {"name": "goblin"}),
        ("foe list", {}),
        ("foe import", {}),
        ("foe delete", {"name": "goblin"}),
    ]:
        refused(await party.anna(command, **options), "Only the GM")
    for command, option in [
        ("oppose", "against"),
        ("brawl", "foes"),
        ("foe show", "name"),
        ("foe delete", "name"),
        ("check", "character"),
    ]:
        assert "Chimney Shrike" in await party.gm.suggest(command, option, "chim")
        assert "Chimney Shrike" not in await party.anna.suggest(command, option, "chim")
    assert "Shrike" not in await party.anna("oppose", what="WS", against="chimney shrik")
    party.dice.load(3, 3)
    assert "effect +1" in await party.anna("oppose", what="WS", against="goblin")
    await party.gm("encounter add", foes="goblin, 2 thugs (WS 40, W 14)")
    refused(await party.gm("foe delete", name="gob"), "whole name")
    await party.gm("foe delete", name="Goblin")
    fighters = await party.fighters()
    assert (fighters["goblin"].sheet.profile["WS"], fighters["Thug 2"].sheet.wounds) == (40, 14)
    assert "Shortbow" in await party.gm("foe show", name="goblin")


async def test_a_server_keeps_200_foes(party):
    rows = "".join(f"\nFoe {n},1,1,1,1,1,1,1,1,1" for n in range(200))
    await party.gm.press(await party.gm("foe import", file=upload("Name,WS,BS,S,T,Ag,Int,WP,Fel,W" + rows)), "Save")
    refused(await party.gm("foe save", name="One more", profile=AVERAGE), "200 foes")
    assert "Foe 199" in await party.gm("foe list")


async def test_someone_arriving_mid_campaign_is_offered_only_what_is_left(party):
    await party.anna.create("Old Hand", career="Camp Follower", advances="Ag 10, Fel 20, Int 10, W 1")
    await party.gm("xp award", amount=100)
    assert (await party.anna("advance")).options == ["Wounds 12 → 13"]


async def test_an_imported_career_can_be_found_entered_and_left(party):
    refused(await party.anna("career import"), "Only the GM")
    await party.gm.press(
        await party.gm.fill(await party.gm("career import"), sample("reject-advance-scheme.txt")), "Save"
    )
    assert "Entries\nFisherman, Peasant\nExits\nBoatman, Scout, Smuggler" in await party.anna("career show", name="eel")
    ways = await party.bert("career path", goal="Eel Warden")
    assert (
        "2 moves, 300 XP\n→ Fisherman (basic, but no exit: 200 XP)\n→ Eel Warden\nBy listed exits only: 4 moves" in ways
    )
    await party.gm("advance", career="Eel Warden", character="Pip")
    assert "BS +10%" in await party.bert("advance")


async def test_from_camp_follower_to_wizard_lord(party):
    await party.gm("xp award", amount=10_000, character="Pip")

    async def complete():
        menu, bought = await party.bert("advance"), 0
        while "→" in menu.options[0]:
            await party.bert.pick(menu, menu.options[0])
            bought += 1
        return bought

    advances = await complete()
    await party.bert("advance", career="Spy")
    advances += await complete()
    refused(await party.bert("advance", career="Scholar"), "no exit")
    await party.gm("advance", career="Scholar", character="Pip")
    assert advances + await complete() == 20
    for career in ("Apprentice Wizard", "Journeyman Wizard", "Master Wizard", "Wizard Lord"):
        await party.bert.pick(await party.bert("advance"), f"Become {career}")
        await complete()
    pip = await party.sheet("Pip")
    assert (pip.profile["Mag"], pip.advances["WP"], len(pip.careers)) == (4, 50, 7)


async def test_the_log_shows_a_refund(party):
    await party.bert("advance", buy="Fel")
    refused(await party.bert("xp refund"), "Only the GM")
    await party.gm("xp refund", character="Pip")
    refused(await party.gm("xp refund", character="Pip"), "nothing")
    assert "Pip: 100 XP\n+100 refund of Fel +10%\n−100 Fel +10%" in await party.bert("xp log")
    assert (await party.sheet("Pip")).profile["Fel"] == 30


async def test_two_games_in_one_server_see_nothing_of_each_other(party):
    second, linked = (party.guild.create_text_channel(name) for name in ("second", "second-ooc"))
    await party.gm("foe save", name="Secret Horror", profile=AVERAGE)
    refused(await party.gm("table new", at=second), "Manage Channels")
    await party.admin("table new", at=second)
    await party.admin("table link", at=second, channel=linked)
    await party.bert("table rules", at=linked, dice="d100")

    there = await party.anna("table show", at=second)
    assert ("GM: bert" in there, "dice: d100" in there, "Gerda" in there) == (True, True, False)
    assert "dice: 2d6" in await party.anna("table show", at=await party.thread())
    assert "Horror" not in await party.bert("foe list", at=second)
    refused(await party.bert("character show", at=second, character="Gerda"), "no character")
    refused(await party.gm("brawl", at=second, foes="orc"), "Only the GM")

    await party.anna("character use", at=second, character="Gerda")
    assert "d100" in await party.anna("check", at=linked, what="WS")
    refused(await party.gm("character wounds", character="Gerda", change=-1), "no character")
    await party.admin("table link", channel=linked)
    refused(await party.admin("table link", channel=second), "without any channel")


async def test_a_thread_plays_at_its_channels_table(party):
    party.channel = party.guild.create_text_channel("second")
    await party.admin("table new")
    await party.admin("table rules", dice="2d12")
    assert "2d12" in await party.anna("check", at=await party.thread(), what="8")
