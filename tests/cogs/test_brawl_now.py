import pytest

from tests.table import refused


async def test_the_report_says_who_was_hit_where_and_who_flees(party):
    attacks = (23, 75, 90, 15, 60, 12)
    gerdas_hits, goblins_hit, orcs_hits = (9, 20, 4), (6,), (10, 99, 85, 1)
    party.dice.load(*attacks, *gerdas_hits, *goblins_hit, *orcs_hits)
    report = await party.gm("brawl", foes="3 goblins, orc", now=True)
    assert report.text.splitlines() == [
        "⚔️ The party wins",
        "The foes dealt more Wounds, but lost more ground through misses.",
        "Net degrees: Party −1 · Foes −6",
        "Who flees",
        "🏃 Goblin 2, Goblin 3, Orc (M 4)",
        "Fastest winner: Gerda (M 4)",
        "They are steadfast: the GM may press Hold.",
        "Casualties",
        "💀 Goblin 1: dead",
        "💤 Pip: out, 0/12 Wounds, critical effect 6 (right arm), Insanity 0 → 1",
        "🩸 Goblin 3: badly hurt",
        "🩸 Gerda: 10/12 Wounds",
        "Party",
        "✅ Gerda, Sword 23 +2",
        "↳ Goblin 1, right arm: 10 Wounds, critical effect 6 💀",
        "↳ Goblin 3, right arm: 5 Wounds",
        "❌ Pip 75 fails, −3",
        "Foes",
        "✅ Goblin 2, Hand Weapon 15 +1",
        "↳ Pip, left arm: 6 Wounds",
        "✅ Orc, Hand Weapon 12 +2",
        "↳ Pip, right arm: 11 Wounds, critical effect 6 💤",
        "↳ Gerda, head: 2 Wounds",
        "❌ Goblin 1, Goblin 3 miss (−9)",
    ]
    await party.restart()
    assert "critical effect 6 (right arm)" in await party.bert("character show")
    shown = await party.anna("encounter show")
    assert all(text in shown for text in ("Gerda: 10/12", "Goblin 1: dead", "Orc: fled"))
    assert "Criticals cleared" in await party.bert("character wounds", clear_criticals=True)


async def test_a_second_fight_starts_clean_but_wounds_stay(party):
    party.dice.load(99, 99, 25, 4)
    await party.gm("brawl", foes="orc", now=True)
    assert await party.states() == {"Gerda": "fled", "Pip": "fled", "Orc": "standing"}
    await party.gm("brawl", foes="2 goblins")
    assert await party.states() == dict.fromkeys(["Gerda", "Pip", "Goblin 1", "Goblin 2"], "standing")
    assert (await party.sheet("Gerda")).wounds == 7


async def test_who_fights_alone(party):
    report = await party.gm("brawl", foes="thug", who="pip", now=True)
    assert "Pip" in report
    assert "Gerda" not in report


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"foes": "3 goblins, ork"}, "Did you mean Orc"),
        ({"foes": "giant"}, "Giant Wolf or Giant Spider"),
        ({"foes": "99 goblins"}, "100 fighters"),
        ({"foes": "999999999 goblins"}, "100 fighters"),
        ({"foes": "0 goblins"}, "cannot be 0"),
        ({"foes": "orc (brave)"}, "no tweak"),
        ({"foes": "orc (WS 40"}, "not closed"),
        ({"foes": "Pip", "who": "Pip"}, "both sides"),
        ({"foes": "2 Pips"}, "cannot be copied"),
        ({}, "side of the foes"),
    ],
)
async def test_a_bad_call_changes_nothing(party, options, cause):
    refused(await party.gm("brawl", now=True, **options), cause)
    assert not await party.fighters()
    assert not party.dice.rolled


async def test_a_brawl_needs_the_gm_and_a_party(table):
    refused(await table.gm("brawl", foes="orc", now=True), "/character create")
    await table.gm("table rules")
    refused(await table.anna("brawl", foes="orc"), "Only the GM")


async def test_one_hero_against_fourteen_snotlings_fits_a_phone(party):
    party.dice.load(1, *[99] * 14, 9, 1, 9, 1, 9, 1, 9, 1)
    report = await party.gm("brawl", foes="14 snotlings", who="Gerda", now=True)
    lines = report.text.splitlines()
    assert len(lines) <= 18
    assert {"🏃 Snotling 5–14 (M 4)", "💀 Snotling 1–4: dead", "❌ Snotling 1–14 miss (−112)"} <= set(lines)
    assert len(report.options) == 7


async def test_a_bare_success_has_no_tick_and_nobody_is_said_to_be_unhurt_above_the_killed(party):
    party.dice.load(50, 40, 99)
    report = await party.gm("brawl", foes="zombie", now=True)
    assert ("➖ Gerda 50 bare success" in report, "✅" in report, "Nobody is hurt" in report) == (True, False, True)
    await party.gm.press(report, "Kill")
    assert ("Killed: Zombie" in report, "Nobody is hurt" in report) == (True, False)


async def test_a_thief_who_is_knocked_out_is_not_wiped_out(party):
    await party.bert("character wounds", change=-12)
    party.dice.load(99, 25, 3, 65)
    report = await party.gm("brawl", foes="watchman", who="Pip", now=True)
    assert report.text.splitlines()[:2] == ["⚔️ Watchman wins", "Pip cannot fight on."]


async def test_with_many_losers_each_fate_has_a_menu_of_its_own(party):
    party.dice.load(50, 40, *[99] * 30)
    report = await party.gm("brawl", foes="30 goblins", now=True)
    for choice in ("Capture one…", "More…", "Capture Goblin 30", "Kill one…", "Back"):
        await party.gm.pick(report, choice)
    assert ("Captured: Goblin 30" in report, "Another round" in report.options) == (True, True)
