"""The journal, and /recap."""

import pytest
from sqlalchemy import update

from bot.game.privacy import erasure
from bot.storage import ids, journal, schema
from tests.table import everything, refused


async def recap(table):
    """Its lines, without their links."""
    return [line.partition(" [»]")[0] for line in (await table.bert("recap")).text.splitlines()[2:]]


async def age(table, hours):
    async with table.env.bot.database.write(0) as db:
        await db.execute(update(schema.journal).values(at=schema.journal.c.at - hours * ids.DAY // 24))
        await db.execute(update(schema.actions).values(changed_at=schema.actions.c.changed_at - hours * ids.DAY // 24))


@pytest.fixture
async def report(party):
    """Gerda has beaten two zombies and Etelka, none of whom can flee."""
    await party.gm("encounter add", foes="2 zombies, thug (name Etelka, cannot_flee)")
    party.dice.load(50, 99, 99, 99)
    return await party.gm("brawl", who="Gerda", now=True)


async def test_an_evening_is_told_in_a_line_for_each_thing_that_mattered(party, report):
    await party.gm.pick(report, "Capture Etelka", "One by one")
    await party.gm.press(report, "Kill")
    await party.anna("check", what="Perception")
    await party.gm("xp award", amount=100, reason="the *mill*")
    await party.gm("advance", character="Pip", career="Thief")
    await party.gm("table rest", days=2)
    await party.gm("recap", note="The magus named the baron")
    assert await recap(party) == [
        "⚔️ The party beat Zombie ×2, Etelka: 2 dead, 1 captured.",
        "⛓️ Captured: Etelka.",
        "⭐ The party: +100 XP *“the *mill*”*",
        "🎓 Pip became: Thief.",
        "🛏️ The party rested for 2 days, until day 3.",
        "📝 The magus named the baron",
        "It is day 3 in the game",
    ]
    assert f"/{party.channel.id}/{report.message.id})" in await party.anna("recap")


async def test_a_death_its_critical_and_the_fate_spent_on_it_link_to_their_message(party):
    await party.anna("character wounds", change=-12)
    party.dice.load(5, 9, 1)
    blow = await party.gm("attack", character="orc", target="Gerda")
    await party.anna.press(blow, "Fate: Gerda")
    assert await recap(party) == [
        "⚔️ The party lost to Orc.",
        "🩸 Gerda took critical effect 10 (left arm).",
        "💀 Gerda died.",
        "✨ Gerda spent Fate and lived, with 1 left.",
    ]
    assert (await party.anna("recap")).text.count(f"/{blow.message.id})") == 4


async def test_undo_takes_a_fight_a_capture_and_a_note_back(party):
    party.dice.load(50, 99)
    report = await party.gm("brawl", foes="zombie", who="Gerda", now=True)
    await party.gm.press(report, "Capture")
    party.dice.load(50, 99)
    second = await party.gm("brawl", foes="goblin", who="Gerda", now=True)
    await party.gm.press(await party.gm.fill(await party.gm.press(await party.gm("recap"), "Add a note"), "Hm"), "Undo")
    await party.gm.press(second, "Undo")
    assert await recap(party) == ["⚔️ The party beat Zombie: 1 captured.", "⛓️ Captured: Zombie."]
    await party.gm.press(report, "Undo")
    assert "Nothing has happened yet" in await party.anna("recap")
    assert "Nobody is held" in await party.anna("prisoners")


async def test_no_secret_or_hidden_foe_is_in_it(party):
    await party.gm("encounter add", foes="ghoul (hidden), Cult Magus (as Beggar)")
    await party.gm("check", what="Perception", character="party", secret="blind", reason="the assassin")
    await party.gm("brawl", now=True)
    file = (await (await party.anna.press(await party.anna("recap"), "File")).file()).decode()
    assert (file.startswith("# The journal"), "Beggar" in file) == (True, True)
    assert [secret for secret in ("Ghoul", "Magus", "assassin") if secret in file] == []


async def test_six_hours_part_two_evenings_and_the_journal_outlives_the_rolls(party):
    for note, hours in [("first", 5), ("second", 40 * 24), *((f"long {n}", 0) for n in range(21))]:
        await party.gm("recap", note=note)
        await age(party, hours)
    await erasure.prune(party.env.bot.database)
    page = await party.anna("recap")
    assert ("long 0" in page, "second" in page, "long 20" in page) == (True, False, False)
    assert "long 20" in await party.anna.press(page, "Later")
    await party.anna.press(page, "Earlier")
    await party.anna.press(page, "Earlier")
    assert ("first" in page, "second" in page, "Earlier" in page.buttons) == (True, True, False)
    refused(await party.gm("recap", note="x" * 301), "300")


async def test_a_slow_week_fills_the_page_and_days_says_where_to_start(party):
    for number in range(25):
        await party.gm("recap", note=f"post {number}.")
        await age(party, 12)
    page = await party.anna("recap")
    assert ("post 4." in page, "post 5." in page, "post 24." in page, page.text.count("<t:")) == (False, True, True, 20)
    lately = await party.anna("recap", days=2)
    assert ("post 21." in lately, "post 22." in lately) == (False, True)
    assert b"post 21." not in await (await party.anna("recap", days=2, file=True)).file()
    assert "post 0." in await party.anna("recap", days=30)

    await party.gm("recap", note="newest")
    await party.anna.press(page, "Earlier")
    assert ("post 4." in page, "post 5." in page) == (True, False)
    await party.anna.press(page, "Later")
    assert "newest" in await party.anna.press(page, "Later")


async def test_past_its_limit_the_oldest_lines_go(party, monkeypatch):
    for n in range(3):
        await party.gm("recap", note=f"note {n}")
    monkeypatch.setattr(journal, "MAX_LINES", 2)
    await erasure.prune(party.env.bot.database)
    assert await recap(party) == [
        "📝 note 1",
        "📝 note 2",
        "The journal keeps 5,000 lines and is full, so its oldest are going.",
    ]


async def test_erasure_takes_a_players_lines_and_a_gms_words(party):
    await party.gm("xp award", amount=50, character="Gerda")
    await party.gm("xp award", amount=50, character="Pip")
    await party.gm("recap", note="in my own words")
    for user in (party.anna, party.gm):
        await user.press(await user("erase me"), "Erase for good")
    assert await recap(party) == ["⭐ Pip: +50 XP"]
    await party.admin.press(await party.admin("erase server"), "Erase for good")
    assert "Pip" not in await everything(party)


async def test_a_career_that_is_set_by_hand_is_told_until_it_is_undone(party):
    edit = await party.anna("character edit", career="Noble")
    assert "Gerda became: Noble" in await party.anna("recap")
    await party.anna.press(edit, "Undo")
    assert "Noble" not in await party.anna("recap")


async def test_a_numbered_button_on_an_older_message_turns_to_its_page(party):
    await party.gm("recap", note="first")
    await age(party, 7)
    for n in range(21):
        await party.gm("recap", note=f"long {n}")
    press = party.anna.snapshot(await party.anna("recap"), "Earlier")
    pages = [(await press(f"wfrp:recap.page:{number}")).text for number in (0, 1, 2, 9)]
    assert ["first" in pages[0], "long 19" in pages[1], "long 20" in pages[2], "long 20" in pages[3]] == [True] * 4
