from tests.importer.test_statblocks import sample
from tests.table import refused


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


async def test_a_career_is_deleted_by_its_whole_name_at_the_table_that_imported_it(party):
    box = await party.gm("career import")
    await party.gm.press(await party.gm.fill(box, sample("reject-advance-scheme.txt")), "Save")
    await party.gm("advance", career="Eel Warden", character="Pip")
    second = party.guild.create_text_channel("second")
    await party.admin("table new", at=second)
    refused(await party.admin("career delete", at=second, name="Eel Warden"), "cannot be deleted here")
    refused(await party.gm("career delete", name="Soldier"), "cannot be deleted here")
    refused(await party.gm("career delete", name="eel"), "whole name")

    assert "Eel Warden" in await party.gm("career delete", name="eel warden")
    refused(await party.anna("career show", name="Eel Warden"))
    assert "Eel Warden" not in await party.anna.suggest("career show", "name", "eel")
    assert "Eel Warden (once Camp Follower)" in await party.bert("character show")
