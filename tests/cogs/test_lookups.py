"""The GM's own tables. The rows here are made up."""

from tests.table import refused

ARM = "\n".join(f"{n} Arm *row* {n}." for n in range(1, 11))
MISHAPS = "01-50 The milk sours.\n51-00 A cold wind blows."


async def add(table, name, text):
    preview = await table.gm.fill(await table.gm("lookup add", name=name), text)
    await table.gm.press(preview, "Save")
    return preview


async def test_a_table_is_previewed_saved_rolled_and_deleted(party):
    preview = await party.gm("lookup add", name="Weather", file=("weather.csv", b"d10,Sky\n1-4,Rain\n6-10,Fog"))
    assert all(text in preview for text in ("2 rows on a d10, rolled by name", "No row has 5", "d10,Sky"))
    refused(await party.gm("lookup roll", name="weather"), "no table")
    await party.gm.press(preview, "Save")
    party.dice.load(7)
    assert "6–10 Fog" in await party.gm("lookup roll", name="weath")
    assert "1–4 Rain" in await party.gm("lookup roll", name="weather", number=2)
    assert await party.anna.suggest("lookup roll", "name") == []
    await party.gm("lookup delete", name="weather")
    assert "None yet" in await party.gm("lookup show")


async def test_a_critical_is_quoted_in_a_blow_a_brawl_and_on_the_sheet(party):
    await add(party, "Arm criticals", ARM)
    await party.anna("character wounds", change=-12)
    party.dice.load(12, 1, 99)
    blow = await party.gm("attack", character="orc", target="Gerda")
    assert "Gerda, right arm 2: Arm *row* 2." in blow
    assert "Arm *row* 2." in await party.anna("character show")
    assert (await party.gm.press(blow, "Details")).private
    party.dice.load(99, 24, 1, 99)
    assert "Gerda, left arm 2: Arm *row* 2." in await party.gm("brawl", who="Gerda", now=True)


async def test_a_miscast_rolls_its_d100_with_a_table_or_without_and_a_priest_has_his_own(party):
    await party.gm("table rules", dice="d100")
    await party.anna("character edit", profile="Mag 2")
    party.dice.load(4, 4, 60)
    assert "minor miscast, d100 60" in await party.anna("cast", spell="5")
    await add(party, "Minor miscasts", MISHAPS)
    await add(party, "Wrath of the Gods", "1-99 Thunder.\n100 Silence.")
    party.dice.load(4, 4, 60)
    assert "A cold wind blows." in await party.anna("cast", spell="5")
    await party.gm("character edit", character="Gerda", talents="+Petty Magic (Divine)")
    party.dice.load(4, 4, 60)
    assert "Thunder." in await party.anna("cast", spell="5")


async def test_a_disorder_is_quoted_and_a_second_table_for_it_replaces_the_first(party):
    await add(party, "Insanities", "1-99 Old.\n100 Older.")
    second = await party.gm.fill(await party.gm("lookup add", name="Disorders"), MISHAPS)
    assert "It replaces Insanities" in second
    await party.gm.press(second, "Save")
    await party.anna("character edit", profile="Insanity 12")
    party.dice.load(20)
    assert "The milk sours." in await party.anna("check", what="Disorder")


async def test_a_table_that_fits_no_die_may_have_lost_its_last_row(party):
    assert "Nobody has a d95" in await party.gm.fill(await party.gm("lookup add", name="Sky"), "1-20 Rain\n21-95 Fog")


async def test_a_gm_who_has_left_the_seat_cannot_save_the_table_in_preview(party):
    preview = await party.gm.fill(await party.gm("lookup add", name="Mishaps"), MISHAPS)
    await party.gm("table gm", user=party.bert)
    refused(await party.gm.press(preview, "Save"), "Only the GM")
    assert "None yet" in await party.bert("lookup show")


async def test_a_table_is_quoted_for_what_its_menu_says_and_scaled_to_it(party):
    preview = await party.gm.fill(await party.gm("lookup add", name="Ouch"), "01-10 Sore\n11-20 Gashed\n21-00 Dead")
    await party.gm.pick(preview, "Quoted for each arm critical")
    await party.gm.press(preview, "Save")
    await party.anna("character wounds", change=-12)
    party.dice.load(12, 1, 99)
    assert "Gerda, right arm 2: Gashed" in await party.gm("attack", character="orc", target="Gerda")


async def test_a_table_that_the_menu_keeps_by_name_is_not_quoted(party):
    preview = await party.gm.fill(await party.gm("lookup add", name="Arm"), ARM)
    await party.gm.pick(preview, "Rolled by name")
    await party.gm.press(preview, "Save")
    await party.anna("character wounds", change=-12)
    party.dice.load(12, 1, 99)
    blow = await party.gm("attack", character="orc", target="Gerda")
    assert ("critical" in blow, "*row*" in blow) == (True, False)
