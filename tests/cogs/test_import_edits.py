"""Edit on a preview and on a refused paste, and a file in the paste box."""

from tests.dice import AVERAGE
from tests.table import boxes_of, refused, seen

BROKEN = "Hans\nWS BS S T Ag Int WP Fel\n31 32 33 34 35 36 37\nSkills: Swim"
FILLED = ("Name:", "Name: Hans", "WS ?, BS ?, S ?, T ?, Ag ?, Int ?, WP ?, Fel ?", AVERAGE, "W ?", "")


async def upload(user, command, text, **options):
    return await user(command, file=("pasted.txt", text.encode()), **options)


async def test_the_paste_box_takes_a_file(table):
    opened = await table.anna("character import")
    file = ("hans.txt", f"Hans\n{AVERAGE}".encode())
    preview = seen(await table.anna.actor.submit_modal(opened.result, {"text": "Otto", "file": file}))
    assert preview.private
    assert "Read: Hans" in preview
    assert "and not the text in the box" in preview


async def test_an_empty_form_is_refused(table):
    refused(await table.anna.fill(await table.anna("character import"), ""), "empty")


async def test_a_refused_paste_can_be_mended(table):
    error = await table.anna.fill(await table.anna("character import"), BROKEN)
    refused(error, "7 values")
    assert boxes_of(await table.anna.press(error, "Edit"))["beneath"] == BROKEN
    refused(await table.anna.edit(error, beneath=BROKEN.replace("37", "37 38 39")), "Edit")
    assert "37 38 39" in boxes_of(await table.anna.press(error, "Edit"))["beneath"]
    await table.anna.edit(error, beneath=BROKEN.replace("37", "37 38\nW 11"))
    await table.anna.press(error, "Save")
    assert (await table.sheet("Hans")).skills == {"Swim": 0}


async def test_the_blank_block_is_read_and_the_refused_text_is_named(table):
    error = await upload(table.anna, "character import", BROKEN)
    preview = await table.anna.edit(error, *FILLED)
    assert "Read: Hans" in preview
    assert "Not read" in preview
    boxes = boxes_of(await table.anna.press(error, "Edit"))
    assert ("Skills: Swim" in boxes["text"], "35 36 37" in boxes["beneath"]) == (True, True)


async def test_lists_beside_the_blank_block_are_read_with_it(table):
    error = await upload(table.anna, "character import", "Skills: Swim\nTalents: Luck")
    await table.anna.edit(error, *FILLED)
    await table.anna.press(error, "Save")
    assert (await table.sheet("Hans")).talents == ("Luck",)


async def test_a_refused_career_has_a_blank_scheme(table):
    error = await upload(table.gm, "career import", "Mudlarks dig in the mud.")
    preview = await table.gm.edit(error, "Name:", "Name: Mudlark", "WS -", "WS +5", "Skills:", "Skills: Swim")
    assert "WS +5" in preview
    assert "Save" in preview.buttons


async def test_an_edit_that_is_refused_is_not_lost(table):
    preview = await upload(table.anna, "character import", f"Hans\n{AVERAGE}")
    refused(await table.anna.edit(preview, "Skills:", f"Skills: Row\n{AVERAGE}"), "two profiles")
    assert "Row" in await table.anna.edit(preview, f"\n{AVERAGE}", "")


async def test_a_long_sheet_takes_several_boxes_and_what_does_not_fit_is_kept(table):
    def many(word, count):
        return ", ".join(f"{word} {'of the deep ' * 4}{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(count))

    text = f"Hans\n{AVERAGE}\nSkills: {many('Lore', 100)}\nTalents: {many('Gift', 60)}\nGear: {many('Shell', 100)}"
    preview = await upload(table.anna, "character import", f"{text}\nNotes: {'Owes money. ' * 150}The end.")
    boxes = boxes_of(await table.anna.press(preview, "Edit"))
    assert len(boxes) == 4
    assert "The end." not in "".join(boxes.values())
    await table.anna.edit(preview, "Hans", "Otto")
    await table.anna.press(preview, "Save")
    otto = await table.sheet("Otto")
    assert (len(otto.skills), len(otto.talents), len(otto.trappings)) == (100, 60, 100)
    assert otto.notes.endswith("The end.")


async def test_a_foe_pasted_with_its_count_stands_in_for_the_stock_one(party):
    await party.gm.press(
        await upload(party.gm, "foe import", f"Skeletons (6)\n{AVERAGE.replace('WS 40', 'WS 77')}"), "Save"
    )
    for name in ("skeletons", "skeleton"):
        assert "77" in await party.gm("foe show", name=name)


async def test_a_refused_table_can_be_mended_and_given_a_use(party):
    error = await upload(party.gm, "lookup add", "1-50 Sore\n40-00 Dead", name="Ouch")
    refused(error, "overlaps")
    assert "rolled by name" in await party.gm.edit(error, "40-", "51-")
    assert "a critical of 5 quotes row 50" in await party.gm.pick(error, "Quoted for each critical")
    await party.gm.press(error, "Save")
    assert "Ouch: quoted for each critical" in await party.gm("lookup show")
    assert "It replaces Ouch" in await upload(party.gm, "lookup add", "1-5 Ow\n6-10 Oh", name="My criticals")
    assert "Dead" in await party.gm("lookup roll", name="Ouch", number=130)
    assert "Sore" in await party.gm("lookup roll", name="Ouch", number=-5)


async def test_the_bots_own_sheet_with_remarks_on_its_gear_pastes_back_unchanged(party):
    await party.gm(
        "character edit",
        character="Gerda",
        armour="mail shirt, breastplate",
        talents="+Night Vision, +Arcane Lore (Fire)",
        weapons="+Fire Ball, +Drop, +Healing of Hysh, +2 pistols",
        trappings="+10 yards of rope, +3 torches, +2 gc",
    )
    preview = await upload(party.anna, "character import", (await party.anna("character show")).text)
    assert "What changes for Gerda\nNothing." in preview
    assert "Agility" not in preview.text.partition("Check this")[2]


async def test_what_changes_while_the_form_is_open_is_not_undone(party):
    preview = await upload(party.anna, "character import", f"Gerda\n{AVERAGE}")
    opened = await party.anna.press(preview, "Edit")
    await party.gm("character edit", character="Gerda", skills="+Swim")
    await party.anna.fill(opened, boxes_of(opened)["text"])
    await party.anna.press(preview, "Save")
    assert "Swim" in (await party.sheet("Gerda")).skills
