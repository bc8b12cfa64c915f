"""Importing many at once, and importing from a message."""

import json
from dataclasses import replace

import discord
import pytest

from bot.game.importing import blockers, drafts
from bot.game.records import ImportRecord
from bot.ui.card import fit
from cogs.imports import cards
from tests.dice import AVERAGE
from tests.table import boxes_of, everything, refused

BLOCK = f"Hans\n{AVERAGE}"


def roster(*rows):
    """Each row is a name, W and M."""
    lines = [f"{name},41,30,35,40,32,28,33,25,1,{w},{m},0" for name, w, m in rows]
    return ("many.csv", "\n".join(["Name,WS,BS,S,T,Ag,Int,WP,Fel,A,W,M,Mag", *lines]).encode())


def blocks(*rows):
    """Each row is a name, and the end of a profile."""
    main = "WS 41 BS 30 S 35 T 40 Ag 32 Int 28 WP 30 Fel 25 A 1 Mag 0"
    return ("many.txt", "\n\n".join(f"Name: {name}\n{main} {rest}" for name, rest in rows).encode())


MIXED = blocks(("Wolfling", "W 10 M 9"), ("Gobbo", "M 4"), ("Brute", "W 12"), ("Wolfling", "W 14 M 9"))


async def answer(user, preview, text):
    return await user.fill(await user.press(preview, "Fill in"), text)


async def test_those_who_need_attention_come_first_and_save_says_who_it_skipped(party):
    preview = await party.gm("foe import", file=MIXED)
    assert preview.text.splitlines()[1:5] == [
        "⛔ #2 Gobbo · lacks W",
        "⛔ #4 Wolfling · same name as #1",
        "❓ #3 Brute · M 4?",
        "✅ #1 Wolfling · WS 41 T 40 W 10",
    ]
    await party.gm.press(preview, "Save (2 of 4)")
    assert "Saved 2 of 4\nWolfling, Brute\nNot saved\n#2 Gobbo: lacks W\n#4 Wolfling: same name as #1" in preview
    assert "Gobbo" not in await party.gm("foe list")


async def test_edit_is_about_the_one_picked(party):
    preview = await party.anna("character import", file=MIXED)
    await party.anna.pick(preview, "#4 Wolfling")
    assert preview.buttons == ["Edit", "Leave out", "Back"]
    box = await party.anna.press(preview, "Edit")
    await party.restart()
    await party.anna.fill(box, boxes_of(box)["text"].replace("Wolfling", "Alpha"))
    assert preview.text.startswith("#4 Alpha")
    await party.anna.press(preview, "Back")
    await party.anna.press(preview, "Save")
    assert [(await party.sheet(name)).wounds for name in ("Wolfling", "Alpha")] == [10, 14]


async def test_leaving_one_out_frees_its_name_and_can_be_undone(party):
    preview = await party.anna("character import", file=MIXED)
    await party.anna.pick(preview, "#1 Wolfling")
    for label in ("Leave out", "Put back", "Leave out", "Back", "Save"):
        await party.anna.press(preview, label)
    assert "#1 Wolfling: left out by you" in preview
    assert (await party.sheet("Wolfling")).wounds == 14


async def test_one_box_answers_for_many_and_a_slip_costs_only_its_line(party):
    preview = await party.anna("character import", file=MIXED)
    reply = await answer(party.anna, preview, "gobbo: W 8\n#4: name Alpha\nAlpha: Fel 5\nall: M 5\nNobody: W 3")
    assert "Nobody in this import is called “Nobody”" in reply.followups[0]
    assert "Save" in preview.buttons
    await party.anna.press(preview, "Save")
    sheets = [await party.sheet(name) for name in ("Wolfling", "Gobbo", "Brute", "Alpha")]
    assert [(sheet.wounds, sheet.profile["M"]) for sheet in sheets] == [(10, 9), (8, 4), (12, 5), (14, 9)]
    assert sheets[3].profile["Fel"] == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Wolfling: W 8", "#1 Wolfling or #4 Wolfling"),
        ("W 8", "whom it is about"),
        ("#5: W 8", "#1 to #4"),
        ("#0: W 8", "#1 to #4"),
        ("all: WS 8", "nobody lacks that"),
        ("all: name Bob", "only characteristics"),
    ],
)
async def test_an_unclear_answer_changes_nothing(party, text, cause):
    preview = await party.gm("foe import", file=MIXED)
    before = await everything(party)
    refused(await answer(party.gm, preview, text), cause)
    assert await everything(party) == before


async def test_a_bare_answer_is_about_the_only_one_in_trouble(party):
    preview = await party.anna("character import", file=roster(("Hans", 9, 4), ("Pip", 10, 4)))
    assert "#2 Pip · another character has that name" in preview
    await answer(party.anna, preview, "name: Otto")
    assert preview.options == ["#1 Hans", "#2 Otto"]


async def test_all_leaves_what_a_sheet_has_already(party):
    preview = await party.anna("character import", file=blocks(("Gerda", "W 12"), ("Otto", "W 9")))
    await answer(party.anna, preview, "all: M 7")
    await party.anna.press(preview, "Save")
    assert [(await party.sheet(name)).profile["M"] for name in ("Gerda", "Otto")] == [4, 7]


async def test_a_bestiary_takes_one_box_and_its_menu_has_pages(party):
    preview = await party.gm("foe import", file=blocks(*((f"Beast {n}", "M 4") for n in range(1, 56))))
    assert (preview.buttons, bool(preview.message.attachments)) == (["Fill in", "Discard"], False)
    for label in ("More…", "More…", "#55 Beast 55"):
        await party.gm.pick(preview, label)
    assert "#54 Beast 54" in preview.options
    await party.gm.press(preview, "Back")
    await answer(party.gm, preview, "#7 Beast 7: W 20\nall: W 8\n#9: leave out")
    assert "Beast 7 · WS 41 T 40 W 20" in preview
    await party.gm.press(preview, "Save (54 of 55)")
    assert "Beast 55" in await party.gm("foe list")


async def test_a_limit_names_those_who_are_over_it(party, monkeypatch):
    preview = await party.anna("character import", file=roster(*((f"Hand {n}", 9, 4) for n in range(1, 26))))
    await party.anna.press(preview, "Save (24 of 25)")
    assert "#25 Hand 25: over the limit of 25" in preview
    monkeypatch.setattr(blockers, "MAX_FOES", 1)
    preview = await party.gm("foe import", file=roster(("Party", 9, 4), ("Imp", 9, 4), ("Hag", 9, 4)))
    await party.gm.press(preview, "Save (1 of 3)")
    assert "#1 Party: that name means the whole party\n#3 Hag: over the limit of 1" in preview


async def test_the_old_buttons_work_on_a_draft_of_many(party):
    preview = await party.gm("foe import", file=blocks(("Imp", "M 4"), ("Hag", "M 4")))
    press = party.gm.snapshot(preview, "Discard")
    refused(await press(press.custom_id.replace("discard", "save")), "#1 Imp: lacks W", "#2 Hag: lacks W")
    refused(await press(press.custom_id.replace("discard", "leave_out") + ":2"), "no #3")
    box = await press(press.custom_id.replace("discard", "fill"))
    await party.gm.fill(box, boxes_of(box)["text"].replace("W ?", "W 8"))
    assert "✅ #1 Imp" in await party.gm.press(preview, "Back")


@pytest.mark.parametrize("count", [1, 3])
async def test_hundreds_of_warnings_are_all_shown_or_attached(party, count):
    call = party.call()
    record = drafts.read(ImportRecord("foe", call.caller), BLOCK)
    notes = tuple(f"Not read: the piece numbered {n}." for n in range(400))
    record = replace(record, readings=(replace(record.readings[0], notes=notes, doubts=()),) * count)
    reply = cards.preview(await drafts.offer(call, record))
    attached = reply.file[1].decode() if reply.file else fit(reply.card)[1]
    assert all(attached.count(note) == count for note in notes)


async def test_the_preview_shows_wounds_and_fortune_that_are_not_full(party):
    file = json.loads(await (await party.anna("character export")).file())
    file["sheet"]["name"] = "Twin"
    preview = await party.anna("character import", file=("twin.json", json.dumps(file).encode()))
    assert ("Wounds" in preview, "Fortune" in preview) == (False, False)
    file["sheet"].update(wounds=7, fortune=0)
    preview = await party.anna("character import", file=("twin.json", json.dumps(file).encode()))
    assert "Wounds 7/12 · Fate 2 · Fortune 0" in preview


async def test_proposed_advances_are_listed_once(party):
    text = f"Otto\nCareer: Sergeant (ex-Soldier)\n{AVERAGE}"
    preview = await party.anna("character import", file=("otto.txt", text.encode()))
    assert preview.text.count("WS +10") == 1


@pytest.mark.parametrize(
    "text",
    [BLOCK, f"```\n{BLOCK}\n```", f"```text\n{BLOCK}```", f"Hans\n```{AVERAGE}```", f"```{BLOCK}```"],
    ids=range(5),
)
async def test_a_posted_stat_block_is_imported_for_whoever_asks(party, text):
    preview = await party.anna.menu("Import character", await party.bert.post(text))
    assert preview.private
    assert (preview.text.splitlines()[0], "⚠" in preview) == ("Read: Hans", False)
    assert "played by anna" in (await party.anna.press(preview, "Save")).followups[0]


async def test_a_posted_file_is_read_and_what_was_not_is_named(party):
    message = await party.bert.post("for tonight", MIXED, ("map.png", b"\x89PNG"))
    preview = await party.gm.menu("Import foe", message)
    assert all(text in preview for text in ("Read 4 foes", "not the message's own text", "map.png"))


async def test_fenced_json_is_read_without_the_words_around_it(party):
    values = dict(zip(*[iter(AVERAGE.split())] * 2, strict=True))
    message = await party.bert.post(f"my lad:\n```json\n{json.dumps({'name': 'Hans', **values})}\n```")
    preview = await party.anna.menu("Import character", message)
    assert ("Read: Hans" in preview, "my lad" in preview) == (True, True)


@pytest.mark.parametrize("dice", ["d100", "2d6"])
async def test_the_bots_own_sheet_is_read(party, dice):
    await party.gm("table rules", dice=dice)
    sheet = await party.anna.create("Otto", "WS 47", skills="Swim")
    preview = await party.gm.menu("Import foe", sheet.message)
    assert all(text in preview for text in ("Read: Otto", "47", "Skills\nSwim")), preview


async def test_the_bots_own_sheet_pasted_back_keeps_a_spare_weapon(party):
    text = f"Otto\n{AVERAGE}\nWeapons: Dagger, Poor Sword (SB-1)\nTrappings: 2 Daggers, Helmet\nArmour: None"
    await party.anna.press(await party.anna("character import", file=("otto.txt", text.encode())), "Save")
    assert len((await party.sheet("Otto")).trappings) == 2
    shown = await party.anna("character show", character="Otto")
    preview = await party.anna.fill(await party.anna("character import"), shown.text)
    assert "What changes for Otto\nNothing." in preview


@pytest.mark.parametrize(
    ("text", "files", "cause"),
    [
        ("", [("sheet.png", b"\x89PNG")], "cannot read pictures"),
        ("``` ```", [], "no text"),
        ("", [("a.txt", b"a"), ("b.txt", b"b")], "several files: “a.txt” and “b.txt”"),
        ("see you at eight", [], "no profile"),
    ],
)
async def test_a_message_with_no_one_thing_to_read_is_refused(party, text, files, cause):
    refused(await party.anna.menu("Import character", await party.bert.post(text, *files)), cause)


async def test_the_menus_are_for_servers_only(table):
    menus = table.env.bot.tree.get_commands(type=discord.AppCommandType.message)
    assert {menu.name: menu.guild_only for menu in menus} == {"Import character": True, "Import foe": True}
