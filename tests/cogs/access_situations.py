"""Situations for access_rows.py. Each starts from the `party` fixture, and returns the messages to press on."""

from sqlalchemy import update

from bot.storage import schema
from tests.dice import AVERAGE
from tests.importer.test_statblocks import sample
from tests.table import Seen

BLOCK = f"Hans\n{AVERAGE}"
ROWS = "1-5 Rain\n6-10 Fog"
SCHEME = sample("reject-advance-scheme.txt")


async def between_fights(table):
    await table.gm("foe save", name="Horror", profile=AVERAGE)
    await table.gm.press(await table.gm("career import", file=("career.txt", SCHEME.encode())), "Save")
    await table.gm("xp award", amount=500)
    await table.anna("advance", buy="Swim")
    await table.anna("character edit", profile="Mag 1")
    await table.gm.create("Hireling")
    await table.gm("character leave")
    await table.anna("roll", dice="d6", secret="gm")
    return [await table.anna("help")]


async def gerdas_menus(table):
    return [await table.anna("advance"), await table.anna("character delete")]


async def the_gm_is_introducing_someone(table):
    sheet = await table.gm("foe save", like="Innkeeper")
    return [sheet, await table.gm.press(sheet, "Introduce")]


async def the_gm_has_a_secret(table):
    kept = [await table.gm("recap", note=f"Hush {number}", private=True) for number in range(21)]
    own = await table.gm("recap", private=True)
    return [await table.anna("recap"), own, kept[0], await table.gm.press(own, "Add a secret")]


async def the_party_knows_many(table):
    foes = ", ".join(f"thug (name Guest {letter})" for letter in "ABCDEFGHIJKLM")
    await table.gm.pick(await table.gm("brawl", foes=foes), "The foes surrender")
    return [await table.anna.press(await table.anna("recap"), "People")]


async def the_party_has_rested_and_earned_xp(table):
    return [await table.gm("table rest"), await table.gm("xp award", amount=10)]


async def there_is_loot(table):
    await table.gm("foe save", like="Innkeeper", name="Grubel")
    report = await table.gm.pick(await table.gm("brawl", foes="Grubel"), "The foes surrender")
    await table.gm.press(report, "Capture")
    return [report, await table.anna.press(report, "Loot")]


async def gerdas_sheet_is_damaged(table):
    async with table.env.bot.database.write(table.guild.id) as db:
        await db.execute(update(schema.characters).where(schema.characters.c.name == "Gerda").values(document="{"))
    return [await table.anna("character delete")]


async def gerda_is_dead(table):
    return [await table.gm("character edit", character="Gerda", dead=True)]


async def gerda_rolled_in_secret(table):
    return [await table.anna("check", what="Ag", secret="gm"), await table.anna("roll", dice="d6", secret="gm")]


async def gerda_rolled_blind(table):
    return [await table.anna("check", what="Ag", secret="blind"), await table.anna("roll", dice="d6", secret="blind")]


async def gerda_was_edited(table):
    return [await table.anna("character edit", skills="+Row"), await table.anna("character show")]


async def anna_rolled_a_newcomer(table):
    table.dice.load(*[2] * 16)
    sheet = await table.anna("character create", name="Grim", race="Dwarf")
    return [sheet, *sheet.followups]


async def gerda_crept_through_a_town(table):
    await table.anna("character edit", talents="+Alley Cat")
    return [await table.anna("check", what="Silent Move")]


async def gerda_failed_a_check(table):
    table.dice.load(1, 1)
    return [await table.anna("check", what="Ag")]


async def a_party_check(table):
    return [await table.gm("check", what="Ag", character="party")]


async def gerda_rolled_against_an_orc_with_the_party(table):
    await table.gm("encounter add", foes="orc (WP 77)")
    called = await table.gm("oppose", what="Charm", against="orc", character="party")
    await table.anna.press(called, "Roll")
    return [called]


async def a_party_check_asks_gerda_which_trade(table):
    await table.anna("character edit", skills="+Trade (Smith), +Trade (Miner)")
    return [await table.gm("check", what="Trade", character="party")]


async def gerda_rolled_in_a_secret_party_check(table):
    await table.bert("character leave")
    called = await table.gm("check", what="Ag", character="party", secret="gm")
    await table.anna.press(called, "Roll")
    return [called]


async def gerda_missed_an_orc(table):
    await table.gm("encounter add", foes="orc (W 17), goblin")
    await table.anna("character edit", profile="Mag 1")
    table.dice.load(99)
    blow = await table.anna("attack", target="orc")
    return [blow, await table.gm("encounter show")]


async def gerda_failed_a_spell(table):
    await table.anna("character edit", profile="Mag 1")
    table.dice.load(2, 3)
    return [await table.anna("cast", spell="20")]


async def the_gm_is_asked_which_fight(table):
    await gerda_missed_an_orc(table)
    return [await table.gm("brawl", foes="thug")]


async def one_of_two_gms_is_asked_which_fight(table):
    await table.gm("table gm", user=table.bert, add=True)
    return await the_gm_is_asked_which_fight(table)


async def whoever_was_asked_which_fight_has_left_the_seat(table):
    shown = await the_gm_is_asked_which_fight(table)
    await table.gm("table gm", user=table.bert)
    return shown


async def the_party_rested_in_mid_fight(table):
    await gerda_missed_an_orc(table)
    await table.gm("table rest")


async def whoever_was_asked_about_a_blow_has_left_the_seat(table):
    await table.gm.create("Hireling")
    await the_party_rested_in_mid_fight(table)
    question = await table.gm("attack", target="thug")
    await table.gm("table gm", user=table.bert)
    return [question]


async def gerda_musters(table):
    await table.anna("character edit", profile="WS 31")
    muster = await table.gm("brawl", foes="10 cultists (WS 31)", who="Gerda")
    return [muster, *muster.followups]


async def gerda_is_frozen_in_a_muster(table):
    muster = await table.gm("brawl", foes="orc", who="Gerda")
    await table.gm("condition", name="Afraid", character="Gerda")
    table.dice.load(1, 1)
    return (await table.anna.press(muster, "Roll")).followups


async def gerda_routed_a_goblin(table):
    table.dice.load(50, 99)
    return [await table.gm("brawl", foes="goblin", who="Gerda", now=True)]


async def gerda_was_caught(table):
    report, _ = await gerda_flees(table)
    table.dice.load(1, 1)
    await table.gm.press(report, "Pursue")
    return [report]


async def only_an_ally_musters(table):
    return [await table.gm("brawl", foes="orc", who="watchman")]


async def gerda_picks_a_weapon(table):
    return (await table.anna.press(await table.gm("brawl", foes="2 orcs"), "Weapon")).followups


async def _gerda_rolls(table, roll):
    await table.anna("character edit", profile="WS 70")
    muster = await table.gm("brawl", foes="2 orcs")
    table.dice.load(roll)
    return (await table.anna.press(muster, "Roll")).followups


async def gerda_hit_six_times_in_a_muster(table):
    return await _gerda_rolls(table, 5)


async def gerda_missed_in_a_muster(table):
    return await _gerda_rolls(table, 99)


async def gerda_beat_two_zombies(table):
    table.dice.load(50, 99, 99)
    return [await table.gm("brawl", foes="2 zombies (WS 37)", who="Gerda", now=True)]


async def a_captive_died_when_taken(table):
    table.dice.load(50, 99)
    report = await table.gm("brawl", foes="zombie (capture_kills)", who="Gerda", now=True)
    return [await table.gm.press(report, "Capture")]


async def gerda_beat_a_crowd(table):
    table.dice.load(50, *[99] * 13)
    return [await table.gm("brawl", foes="13 zombies", who="Gerda", now=True)]


async def gerda_cornered_pip(table):
    table.dice.load(50, 99)
    report = await table.gm("brawl", foes="Pip", who="Gerda", now=True)
    await table.gm.pick(report, "Nobody can flee")
    return [report]


async def gerda_flees(table):
    table.dice.load(99, 39)
    report = await table.gm("brawl", foes="orc", who="Gerda", now=True)
    return [report, await table.anna.press(report, "Where I run")]


async def gerda_failed_to_hold(table):
    table.dice.load(99, 99, 39, 90)
    report = await table.gm("brawl", foes="orc", now=True)
    await table.gm.press(report, "Hold")
    return [report]


async def anna_has_a_box_to_paste_in(table):
    return [await table.anna("character import")]


async def anna_has_a_draft(table):
    preview = await table.anna("character import", file=("hans.txt", BLOCK.encode()))
    return [preview, await table.anna.press(preview, "Edit")]


async def annas_edit_was_refused(table):
    preview, opened = await anna_has_a_draft(table)
    await table.anna.fill(opened, f"{BLOCK}\n\n{BLOCK}")
    return [preview]


async def annas_paste_was_refused(table):
    error = await table.anna("character import", file=("hans.txt", b"Hans, a brave man"))
    return [error, await table.anna.press(error, "Edit")]


async def the_gms_table_was_refused(table):
    error = await table.gm("lookup add", name="Weather", file=("weather.txt", b"Rain"))
    return [error, await table.gm.press(error, "Edit")]


async def anna_has_a_draft_of_two(table):
    preview = await table.anna("character import", file=("two.txt", f"{BLOCK}\n\nOtto\n{AVERAGE}".encode()))
    return [preview, await table.anna.press(preview, "Fill in")]


async def anna_looks_at_one_of_two(table):
    preview, _ = await anna_has_a_draft_of_two(table)
    await table.anna.pick(preview, "#2 Otto")
    return [preview, await table.anna.press(preview, "Edit")]


async def anna_has_left_one_out(table):
    preview, _ = await anna_looks_at_one_of_two(table)
    await table.anna.press(preview, "Leave out")
    return [preview]


async def bert_has_posted_a_stat_block(table):
    return [Seen(await table.bert.post(BLOCK), None)]


async def the_gm_has_a_career_draft(table):
    return [await table.gm("career import", file=("career.txt", SCHEME.encode()))]


async def whoever_has_a_career_draft_has_left_the_seat(table):
    shown = await the_gm_has_a_career_draft(table)
    await table.gm("table gm", user=table.bert)
    return shown


async def anna_would_import_over_the_dead(table):
    file = ("gerda.json", await (await table.anna("character export")).file())
    await gerda_is_dead(table)
    return [await table.anna("character import", file=file)]


async def gerda_is_a_captive(table):
    report, _ = await gerda_flees(table)
    await table.gm.pick(report, "Capture Gerda")


async def erasing_is_asked_about(table):
    return [await table.anna("erase me"), await table.admin("erase server")]


async def the_gm_has_just_taken_the_seat(table):
    await table.admin("table new")
    return (await table.gm("table rules")).followups


async def nobody_has_the_seat(table):
    await table.admin("table new")


async def it_is_gerdas_turn(table):
    await table.anna("character edit", weapons="crossbow, sword")
    await table.gm("encounter add", foes="4 orcs, ghoul (hidden)")
    for orc in ("Orc 3", "Orc 4"):
        await table.gm("encounter edit", fighter=orc, state="dead")
    await table.gm("condition", name="Prone", character="Gerda")
    table.dice.load(10, 1, 9, 1)
    return [await table.gm("encounter initiative"), await table.gm("encounter show")]


async def gerda_is_afraid_in_her_turn(table):
    given = await table.anna("condition", name="Afraid")
    return [given, *await it_is_gerdas_turn(table)]


async def gerda_missed_in_her_turn(table):
    card, _ = await it_is_gerdas_turn(table)
    table.dice.load(99)
    return [await table.anna.press(card, "Attack")]


async def gerda_has_delayed(table):
    await it_is_gerdas_turn(table)
    return [await table.anna("attack", action="delay")]


async def gerda_may_use_dark_magic(table):
    await it_is_gerdas_turn(table)
    witch = {"profile": "Mag 2", "skills": "Channelling", "talents": "Dark Magic", "weapons": "Fire Ball"}
    await table.gm("character edit", character="Gerda", **witch)
    return [await table.gm("encounter initiative")]


async def it_is_an_orcs_turn(table):
    await it_is_gerdas_turn(table)
    return [await table.gm("encounter next")]


async def the_foes_act_by_themselves(table):
    (card,) = await it_is_an_orcs_turn(table)
    return [await table.gm.press(card, "Auto")]


async def gerda_just_missed_one_whom_pip_fights(table):
    table.dice.load(99, 55)
    await table.bert("attack", target="orc", weapon="dagger")
    return [await table.anna("attack", target="orc")]


async def a_ghoul_appeared(table):
    return (await table.gm("encounter add", foes="ghoul")).followups


async def gerda_fell_and_went_mad(table):
    await table.anna("character edit", profile="Insanity 5", skills="+Heal")
    table.dice.load(1, 1)
    return [await table.anna("check", what="Terror"), await table.anna("character wounds", change=-13)]


async def the_last_foe_has_fallen(table):
    await table.gm("encounter add", foes="orc")
    await table.gm("encounter initiative")
    return (await table.gm("encounter edit", fighter="orc", state="out")).followups


async def the_table_remembers(table):
    await gerda_is_a_captive(table)
    for _ in range(20):
        noted = await table.gm("recap", note="Another line")
    await table.gm.press(await table.gm("lookup add", name="Weather", file=("weather.txt", ROWS.encode())), "Save")
    recap = await table.gm("recap")
    return [recap, noted, await table.gm("prisoners"), await table.gm.press(recap, "Add a note")]


async def the_gm_has_a_table_to_save(table):
    preview = await table.gm("lookup add", name="Weather", file=("weather.txt", ROWS.encode()))
    return [preview, await table.gm("lookup add", name="Loot")]


async def things_were_destroyed(table):
    await table.gm("foe save", name="Horror", profile=AVERAGE)
    await table.gm("encounter add", foes="orc")
    return [await table.gm("foe delete", name="Horror"), await table.gm("encounter end")]


async def a_channel_is_about_to_move(table):
    await table.gm("recap", note="We play here")
    return [await table.admin("table new"), await table.admin("table link", channel=table.rivals_channel)]


async def a_table_has_no_channel(table):
    await table.gm("recap", note="We play here")
    await table.admin.press(await table.admin("table link", channel=table.rivals_channel), "Leave it behind")
    (menu,) = (await table.admin("table show")).followups
    (question,) = (await table.admin("table show")).followups
    await table.admin.pick(question, question.options[0])
    return [menu, question]


async def the_gm_has_gone_and_left_secrets(table):
    await table.gm("encounter add", foes="ghoul", hidden=True)
    await table.gm.press(await table.gm("erase me"), "Erase for good")
    return []
