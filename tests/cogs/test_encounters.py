from tests.table import refused


async def test_an_encounter_is_set_up_shown_and_ended(party):
    assert "Goblin 2: unhurt" in await party.gm("encounter add", foes="2 goblins, orc (name Grishnak, W 17)")
    await party.gm("encounter remove", fighter="goblin 1")
    await party.gm("encounter add", foes="goblin")
    for_gm, for_player = await party.gm("encounter show"), await party.anna("encounter show")
    assert (for_gm.private, "Grishnak: 17/17" in for_gm, "17" in for_player) == (True, True, False)
    assert "17" not in await party.gm.press(for_gm, "Show the table, in words")
    await party.gm("brawl", foes="zombie", now=True)
    assert list(await party.fighters()) == ["Gerda", "Pip", "Goblin 2", "Grishnak", "Goblin", "Zombie"]
    refused(await party.anna("encounter end"), "Only the GM")
    await party.gm("encounter end")
    refused(await party.anna("encounter show"), "no encounter")


async def test_edit_sets_sides_reach_weapons_and_modifiers(party):
    await party.gm("encounter add", foes="watchman, goblin, orc")
    await party.gm("encounter edit", fighter="watchman", side="party", modifier=20)
    await party.gm("encounter edit", fighter="goblin", reach="ranged")
    await party.gm("encounter edit", fighter="Pip", weapon="dagger")
    refused(await party.gm("encounter edit", fighter="orc", wounds=13), "0 to 12")
    refused(await party.gm("encounter edit", fighter="orc", weapon="bow"), "Hand Weapon")
    party.dice.load(*[99] * 5)
    details = await party.gm.press(await party.gm("brawl", now=True), "Details")
    assert "Watchman, Hand Weapon (Weapon Skill, modifier +2): 99 vs 55" in details
    assert "Goblin, Shortbow" in details
    assert "Pip, Dagger" in details


async def test_an_exact_name_outside_the_encounter_beats_a_prefix_within_it(party):
    await party.admin.create("Ger")
    await party.gm("brawl", foes="orc", who="Gerda")
    await party.gm("encounter edit", fighter="Ger", state="out")
    assert await party.states() == {"Gerda": "standing", "Ger": "out", "Orc": "standing"}


async def test_a_muster_whose_encounter_was_ended_is_not_shown_as_live(party):
    await party.gm("brawl", foes="orc")
    await party.gm("encounter end")
    assert "called off" in await party.anna("last")


async def test_a_muster_left_behind_in_a_thread_can_be_ended(party):
    thread, other = await party.thread(), party.guild.create_text_channel("other")
    await party.gm("brawl", at=thread, foes="orc")
    await party.admin("table new")
    refused(await party.gm("brawl", at=other, foes="orc"), "open brawl")
    await party.gm("encounter end", at=thread)
    assert "Gerda" in await party.gm("brawl", at=other, foes="orc")
