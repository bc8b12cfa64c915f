import pytest

from tests.table import at_once, refused


async def won(table, foes, count, **options):
    """The party wins on totals, and nobody is hit."""
    table.dice.load(50, 40, *[99] * count)
    return await table.gm("brawl", foes=foes, now=True, **options)


async def lost(table, foes="orc"):
    table.dice.load(99, 99, 39)
    return await table.gm("brawl", foes=foes, now=True)


async def test_a_thief_caught_by_three_watchmen_says_where_he_runs_and_is_arrested_in_one_choice(party):
    party.dice.load(99, 35, 35, 35)
    report = await party.gm("brawl", foes="3 watchmen", who="Pip", now=True)
    assert "🏃 Pip (M 5)\nFastest winner: Watchman 1 (M 4)" in report
    refused(await party.anna.press(report, "Where I run"), "No character of yours")
    box = await party.bert.press(report, "Where I run")
    await party.restart()
    await party.bert.fill(box, "Over the wall")
    assert "Pip: *“Over the wall”*" in report
    refused(await party.bert.pick(report, "Capture Pip"), "Only the GM")
    assert "Captured: Pip" in await party.gm.pick(report, "Capture Pip")
    assert (await party.states())["Pip"] == "captured"


async def test_a_necromancer_runs_while_his_zombies_stay(party):
    report = await won(party, "necromancer, 3 zombies", 4)
    assert "🏃 Necromancer (M 4)" in report
    assert "Capture or kill: Zombie 1, Zombie 2, Zombie 3" in report
    refused(await party.member("onlooker").press(report, "Kill"), "Only the winners")
    await party.restart()
    await party.bert.pick(report, "Capture Zombie 2", menu="One by one")
    kill = party.anna.snapshot(report, "Kill")
    await kill()
    refused(await kill(), "decided already")
    assert list((await party.states()).values())[2:] == ["fled", "dead", "captured", "dead"]
    assert "Kill" not in report.buttons


@pytest.mark.parametrize(("roll", "state"), [(40, "standing"), (41, "fled")])
async def test_the_best_commander_tries_once_to_hold(party, roll, state):
    report = await won(party, "watchman, watch sergeant", 2)
    refused(await party.anna.press(report, "Hold"), "Only the GM")
    hold = party.gm.snapshot(report, "Hold")
    party.dice.load(roll)
    assert "Watch Sergeant's Command" in await hold()
    refused(await hold(), "has been made")
    assert "The party wins" in report
    assert ((await party.states())["Watchman"], "Capture" in report.buttons) == (state, state == "standing")


async def test_the_gm_names_the_leader_even_after_the_report(party):
    report = await won(party, "watchman, watch sergeant", 2)
    await party.gm("encounter edit", fighter="watchman", leader=True)
    party.dice.load(16)
    assert "Watchman's Command 16 fails" in await party.gm.press(report, "Hold")


async def test_a_character_who_leads_can_spend_fortune_on_command(party):
    report = await lost(party)
    party.dice.load(90)
    await party.gm.press(report, "Hold")
    refused(await party.bert.press(report, "Fortune"), "leader's player")
    party.dice.load(30)
    assert "they hold" in await party.anna.press(report, "Fortune")
    assert (await party.sheet("Gerda")).fortune == 1


async def test_nobody_holds_before_something_terrifying(party):
    report = await lost(party, "giant spider")
    assert "fails without a roll: Giant Spider is Terrifying" in await party.gm.press(report, "Hold")
    assert len(party.dice.rolled) == 3


async def test_what_cannot_be_captured_or_killed(party):
    report = await won(party, "ghost, daemon imp, cultist (capture_kills)", 3)
    await party.gm.pick(report, "Nobody can flee")
    assert "Ghost and Daemon Imp: cannot be captured" in (await party.anna.press(report, "Capture")).followups[0]
    assert "Died when taken: Cultist" in report
    await party.gm.pick(report, "The captors take precautions")
    assert "without magic" in (await party.anna.press(report, "Kill")).followups[0]
    assert list((await party.states()).values())[2:] == ["standing", "dead", "captured"]


async def test_magic_kills_the_ethereal(party):
    await party.anna("character edit", weapons="sword (Magical)")
    await party.anna.press(await won(party, "ghost (cannot_flee)", 1), "Kill")
    assert (await party.states())["Ghost"] == "dead"


async def test_player_against_player_only_the_gm_kills_and_fate_outlasts_the_encounter(party):
    party.dice.load(40, 99)
    report = await party.gm("brawl", foes="Gerda", now=True)
    assert "Pip wins" in report
    await party.gm.pick(report, "Nobody can flee")
    refused(await party.anna.press(report, "Capture"), "Only the winners")
    refused(await party.bert.press(report, "Kill"), "only the GM")
    await party.gm.press(report, "Kill")
    assert (await party.sheet("Gerda")).dead
    assert "Gerda" not in await party.gm("brawl", foes="orc")
    await party.restart()
    refused(await party.bert.press(report, "Fate: Gerda"), "another player's")
    fate = party.anna.snapshot(report, "Fate: Gerda")
    await at_once(fate, fate)
    gerda = await party.sheet("Gerda")
    assert (gerda.dead, gerda.fate, gerda.fortune) == (False, 1, 1)
    assert "Gerda spent Fate and lives" in report


async def test_a_death_by_the_gms_hand_offers_fate_too(party):
    await party.gm("encounter add", foes="orc")
    (news,) = (await party.gm("encounter edit", fighter="Gerda", state="dead")).followups
    assert "Fate: Gerda" in (await party.anna("character show")).buttons
    await party.gm.press(news, "Fate: Gerda")
    assert (await party.states())["Gerda"] == "out"


async def tied(table):
    table.dice.load(40, 99, 85, 88, 5)
    report = await table.gm("brawl", foes="orc", now=True)
    assert "A tie" in report
    return report


async def test_a_tie_ends_with_a_named_winner_or_a_break(party):
    report = await tied(party)
    await party.gm.pick(report, "Orc wins")
    assert await party.states() == {"Gerda": "fled", "Pip": "fled", "Orc": "standing"}
    assert "Both sides break off" in await party.gm.pick(report, "Both sides break off")
    assert set((await party.states()).values()) == {"standing"}


async def test_another_round_keeps_the_wounds_and_closes_the_old_report(party):
    report = await tied(party)
    (muster,) = (await party.gm.pick(report, "Another round")).followups
    assert (muster.private, "round 2" in muster, "Orc, Hand Weapon (hurt)" in muster) == (False, True, True)
    refused(await party.gm.pick(report, "Another round"), "moved on")
    refused(await party.gm.press(report, "Undo"), "moved on")
    assert "Round 2" in await party.gm.press(muster, "Resolve")


async def test_another_round_brings_back_those_who_fled(party):
    report = await won(party, "orc", 1)
    refused(await party.gm("brawl"), "Another round")
    assert "Orc" in (await party.gm.pick(report, "Another round")).followups[0]


async def test_both_sides_down(party):
    await party.anna("character wounds", change=-12)
    party.dice.load(40, 15, 9, 1, 9, 1)
    report = await party.gm("brawl", foes="goblin (W 1)", who="Gerda", now=True)
    assert "Nobody wins" in report
    assert "Who flees" not in report
    assert "Fate: Gerda" in report.buttons
    await party.anna.press(report, "Fate: Gerda")
    refused(await party.gm.press(report, "Undo"), "spent Fate")


async def test_undo_takes_back_the_brawl_and_its_ending_but_not_later_harm(party):
    party.dice.load(99, 99, 25, 4)
    report = await party.gm("brawl", foes="orc", now=True)
    await party.gm.pick(report, "Kill Pip")
    await party.anna("character wounds", change=-2)
    refused(await party.anna.press(report, "Undo"), "Only the GM")
    await party.restart()
    undo = party.gm.snapshot(report, "Undo")
    assert "Brawl undone" in await undo()
    refused(await undo(), "has been undone")
    assert ((await party.sheet("Gerda")).wounds, (await party.sheet("Pip")).dead, report.buttons) == (10, False, [])
    assert set((await party.states()).values()) == {"standing"}


@pytest.mark.parametrize(("options", "foes"), [({}, ["Orc"]), ({"foes": "2 orcs"}, ["Orc 1", "Orc 2"])])
async def test_after_undo_the_brawl_is_fought_again_or_with_other_foes(party, options, foes):
    await party.gm.press(await lost(party), "Undo")
    assert "round" not in await party.gm("brawl", **options)
    assert list(await party.fighters()) == ["Gerda", "Pip", *foes]


async def test_undo_is_refused_once_the_encounter_is_over(party):
    report = await lost(party)
    await party.gm("encounter end")
    refused(await party.gm.press(report, "Undo"), "encounter is over")


async def test_a_ruling_does_not_raise_someone_who_has_died_elsewhere(party):
    party.dice.load(99, 99, 25)
    report = await party.gm("brawl", foes="goblin", now=True)
    await party.gm("character edit", character="Pip", dead=True)
    await party.gm.pick(report, "Both sides break off")
    assert await party.states() == {"Gerda": "standing", "Pip": "dead", "Goblin": "standing"}


async def test_someone_who_was_out_before_the_brawl_is_in_its_ending(party):
    await party.gm("encounter add", foes="orc")
    await party.gm("encounter edit", fighter="Pip", state="out")
    party.dice.load(99, 39)
    report = await party.gm("brawl", now=True)
    assert ("Capture or kill: Pip" in report, "💤 Pip: out" in report, "reach nobody" in report) == (True, True, False)
    await party.gm.press(report, "Capture")
    assert (await party.sheet("Pip")).prisoner
    await party.gm.press(report, "Undo")
    assert (await party.states())["Pip"] == "out"


async def test_casualties_cover_the_whole_fight_and_no_earlier_one(party):
    await party.bert("character wounds", change=-2)
    await party.gm("encounter add", foes="party", side="party")
    await party.gm("encounter add", foes="3 goblins")
    party.dice.load(23, 9, 20, 23, 2)
    await party.anna("attack", target="Goblin 1")
    await party.anna("attack", target="Goblin 2")
    await party.gm("encounter edit", fighter="Gerda", wounds=5)
    party.dice.load(50, 40, 99, 99)
    report = await party.gm("brawl", now=True)
    casualties = report.text.partition("Casualties\n")[2].partition("\nParty")[0]
    assert casualties.splitlines() == ["💀 Goblin 1: dead", "🩸 Gerda: 5/12 Wounds", "🩸 Goblin 2: hurt"]


async def test_only_the_buttons_and_rulings_that_apply_are_shown(party):
    report = await won(party, "daemon imp (cannot_flee)", 1)
    assert report.buttons == ["Kill", "Details", "Undo"]
    assert [option for option in report.options if "flee" in option or "precautions" in option] == []
    await party.gm.press(report, "Kill")
    assert (report.buttons, report.options) == (["Details", "Undo"], ["Capture Daemon Imp", "Let Daemon Imp go"])


async def test_a_winner_who_died_has_no_say_over_the_losers(party):
    await party.anna("character wounds", change=-12)
    party.dice.load(51, 1, 15, 1, 1, 1, 9, 1)
    report = await party.gm("brawl", foes="zombie (W 40)", now=True)
    assert (await party.states())["Gerda"] == "dead"
    refused(await party.anna.press(report, "Capture"), "Only the winners")
    assert "Captured: Zombie" in await party.bert.press(report, "Capture")
