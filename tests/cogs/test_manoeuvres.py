"""Taking someone alive, the other actions of a turn, and the GM's hand in the initiative."""

from pathlib import Path

import pytest

from rules import data
from rules.book import weapons
from tests.table import refused

MISS = 99


async def turn_of_gerda(party, foes="orc", **edits):
    """Her card, in the order Gerda, Pip, the foe."""
    if edits:
        await party.anna("character edit", **edits)
    await party.gm("encounter add", foes=foes)
    party.dice.load(10, 5, 1)
    return await party.gm("encounter initiative")


async def do(user, card, option, button):
    await user.pick(card, option)
    return await user.press(card, button)


async def names_of_conditions(party, name):
    return [condition.name for condition in (await party.fighters())[name].sheet.conditions]


async def test_the_menu_offers_each_action_only_to_those_who_can_use_it(party):
    card = await turn_of_gerda(party)
    special = {"Strike to Stun", "Disarm", "Frenzy", "Drink a Healing Draught", "Wrestle", "Pick the weapon up"}
    assert {"Grapple", "Feint and attack", "Delay"} <= set(card.options)
    assert not special & set(card.options)
    refused(await party.anna("attack", target="orc", action="stun"), "lacks the talent Strike to Stun")
    await party.anna("character edit", talents="Strike to Stun, Disarm, Frenzy")
    assert {"Strike to Stun", "Disarm", "Frenzy"} <= set((await party.gm("encounter initiative")).options)


@pytest.fixture
async def held(party):
    """Gerda has grappled a cultist. Returns that message."""
    card = await turn_of_gerda(party, "cultist", talents="Wrestling")
    party.dice.load(60, MISS)
    return await do(party.anna, card, "Grapple", "Grapple")


async def test_a_grapple_holds_and_the_held_one_can_be_taken_prisoner(party, held):
    assert all(text in held for text in ("Wrestling +10", "Cultist: Grappled"))
    assert await names_of_conditions(party, "Gerda") == ["Grappling"]
    card = (await party.anna.press(held, "End turn")).followups[-1]
    report = await party.gm.press(card, "The foes break")
    assert "cannot run" in report
    await party.gm.press(report, "Capture")
    assert "Cultist" in await party.anna("prisoners")
    assert await names_of_conditions(party, "Gerda") == []


async def test_undo_of_a_grapple_frees_both(party, held):
    await party.gm.press(held, "Undo")
    assert [await names_of_conditions(party, name) for name in ("Gerda", "Cultist")] == [[], []]


@pytest.mark.parametrize(
    ("faces", "told", "left"), [((5, MISS), "breaks free", []), ((MISS, 5), "still held", ["Grappling"])]
)
async def test_one_who_is_held_only_struggles(party, held, faces, told, left):
    refused(await party.gm("attack", character="Cultist", target="Pip"), "break free")
    await party.gm("encounter next")
    card = await party.gm("encounter next")
    party.dice.load(*faces)
    assert told in await party.gm.press(card, "Foes act")
    assert await names_of_conditions(party, "Gerda") == left


async def test_the_holder_wrestles_or_lets_go_and_a_stun_breaks_the_hold(party, held):
    refused(await party.anna("attack"), "wrestle", "let go")
    party.dice.load(5, MISS, 9)
    wrestled = await party.anna("attack", action="wrestle")
    assert "6 Wounds" in wrestled
    let_go = await party.anna("attack", action="let go")
    assert await names_of_conditions(party, "Cultist") == []
    await party.gm.press(let_go, "Undo")
    assert "Cultist's Grappled" in await party.gm("condition", name="Stunned", character="Gerda")


async def test_fortune_rerolls_a_failed_struggle(party):
    party.dice.load(5, MISS, MISS, 5, 1)
    await party.gm("attack", character="thug", target="Gerda", action="grapple")
    struggle = await party.anna("attack", action="break free")
    await party.anna.press(struggle, "Fortune")
    assert [await names_of_conditions(party, name) for name in ("Gerda", "Thug")] == [[], []]


@pytest.mark.parametrize(
    ("faces", "told"), [((51,), "too weak to stun"), ((50, 55), "resists"), ((50, 56, 4), "Stunned (4 rounds)")]
)
async def test_strike_to_stun_counts_pummelling_and_head_armour(party, faces, told):
    await party.anna("character edit", talents="Strike to Stun", weapons="staff")
    party.dice.load(5, MISS, *faces)
    assert told in await party.anna("attack", target="orc", action="stun")
    assert (await party.fighters())["Orc"].sheet.wounds == 12


async def test_a_disarmed_foe_picks_its_weapon_up_and_claws_cannot_be_struck_away(party):
    card = await turn_of_gerda(party, "soldier (Ag 10, skill Swim)", talents="Disarm")
    party.dice.load(5, MISS, 5, MISS)
    assert "disarmed" in await do(party.anna, card, "Disarm", "Attack")
    await party.gm("encounter next")
    card = await party.gm("encounter next")
    party.dice.load(MISS)
    assert "picks their weapon up" in await party.gm.press(card, "Foes act")
    assert not party.dice.faces
    refused(await party.anna("attack", target="troll", action="disarm"), "holds no weapon")


@pytest.mark.parametrize(("faces", "told"), [((5, MISS, 5, 5), "4 Wounds"), ((MISS, 5, 5, 1), "parried")])
async def test_a_feint_that_works_leaves_no_parry(party, faces, told):
    party.dice.load(*faces)
    assert told in await party.anna("attack", target="orc", action="feint")


async def test_a_delay_keeps_one_attack_until_the_next_turn(party):
    delayed = await do(party.anna, await turn_of_gerda(party), "Delay", "Delay")
    await party.anna.press(delayed, "End turn")
    party.dice.load(MISS)
    assert "Gerda attacks Orc" in await party.anna.press(delayed, "Act now")
    refused(await party.anna.press(delayed, "Act now"), "has been used")


async def test_frenzy_changes_the_profile_and_the_menu_until_the_fight_ends(party):
    await do(party.anna, await turn_of_gerda(party, "cultist", talents="Frenzy"), "Frenzy", "Frenzy")
    for _ in range(3):
        card = await party.gm("encounter next")
    assert card.options == ["Charge", "All-out attack", "Sword", "Unarmed"]
    party.dice.load(5, 5)
    struck = await party.anna.press(card, "Attack")
    assert all(text in struck for text in ("Frenzied −10", "7 Wounds"))
    await party.gm.pick(await party.gm("brawl"), "The party runs")
    assert await party.states() == {"Gerda": "standing", "Pip": "fled", "Cultist": "standing"}
    assert await names_of_conditions(party, "Gerda") == []


async def test_a_draught_from_the_card_takes_half_the_turn_and_has_undo(party):
    await party.anna("character wounds", change=-6)
    card = await turn_of_gerda(party, trappings="2 Healing Draughts")
    drunk = await do(party.anna, card, "Drink a Healing Draught", "Drink")
    assert "Wounds 6 → 10/12" in drunk
    (card,) = drunk.followups
    assert "Attack" in card.buttons
    assert "Charge" not in card.options
    await party.gm.press(drunk, "Undo")
    gerda = await party.sheet("Gerda")
    assert (gerda.wounds, gerda.trappings) == (6, {"Healing Draughts": 2})


async def test_a_draught_outside_a_fight_is_never_wasted(party):
    refused(await party.anna("heal", draught=True), "has no Healing Draught")
    await party.anna("purse", change="+healing draught")
    refused(await party.anna("heal", draught=True), "unhurt")
    await party.bert("character wounds", change=-9)
    refused(await party.anna("heal", patient="Pip", draught=True), "does nothing")
    await party.bert("character wounds", change=1)
    assert "Wounds left: 4 → 8" in await party.anna("heal", patient="Pip", draught=True)
    assert (await party.sheet("Gerda")).trappings == {}


async def test_the_gm_sets_an_initiative_and_rolls_it_all_again(party):
    card = await turn_of_gerda(party)
    assert "Orc's initiative: 26 → 38" in await party.gm("encounter edit", fighter="Orc", initiative=38)
    assert "Orc's turn" in (await party.anna.press(card, "End turn")).followups[-1]
    party.dice.load(1, 10, 1)
    assert "Round 1: Pip's turn" in await party.gm("encounter initiative", again=True)


def test_every_talent_is_played_or_is_on_the_manuals_list():
    effects = data.rows("talent_effects")
    assert {row["talent"] for row in effects} == {row["name"] for row in data.rows("talents")}
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    the_list = " ".join(manual.partition("## Left to the table")[2].split())
    not_played = [row["talent"] for row in effects if row["effect"] == "left to the GM"]
    assert [name for name in (*not_played, *weapons.LEFT_TO_THE_GM) if name not in the_list] == []


async def test_a_hold_stays_in_its_own_channel(party):
    party.dice.load(5, MISS)
    await party.gm("attack", character="thug", target="Gerda", action="grapple")
    thread = await party.thread()
    await party.gm("encounter add", at=thread, foes="orc")
    await party.gm("encounter initiative", at=thread)
    assert (await party.fighters(thread))["Orc"].sheet.conditions == ()
    assert await names_of_conditions(party, "Gerda") == ["Grappled"]


async def test_a_second_disarm_does_not_hand_the_first_weapon_back(party):
    await party.anna("character edit", talents="Disarm")
    party.dice.load(5, MISS, 5, MISS, 5, 5, MISS)
    for _ in range(2):
        await party.anna("attack", target="orc", action="disarm")
    assert (await party.fighters())["Orc"].dropped == ("Hand Weapon", "Shield")


async def test_ending_a_turn_on_delay_posts_its_button(party):
    ended = await do(party.anna, await turn_of_gerda(party), "Delay", "End turn")
    assert ended.followups[0].buttons == ["Undo", "Act now"]


async def test_the_frenzied_neither_guard_nor_shoot(party):
    await party.bert("condition", name="Frenzied")
    for options in ({"weapon": "bow"}, {"action": "guarded"}):
        refused(await party.bert("attack", target="orc", **options), "Frenzied")


async def test_one_draught_of_a_bundle_leaves_the_rest(party):
    await party.anna("character edit", trappings="Healing Draught (3)")
    await party.anna("character wounds", change=-4)
    await party.anna("heal", draught=True)
    assert (await party.sheet("Gerda")).trappings == {"Healing Draught": 2}
