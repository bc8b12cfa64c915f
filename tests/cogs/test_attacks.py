import pytest

from rules.combat.fighter import Side, State
from tests.table import at_once, refused


async def wounds(table, name):
    return (await table.fighters())[name].sheet.wounds


async def test_an_attack_lands_on_the_encounter_and_keeps_the_foes_numbers_back(party):
    party.dice.load(23, 90, 7)
    reply = await party.anna("attack", target="orc")
    assert all(
        text in reply for text in ("Gerda attacks Orc: Sword", "parry 90 fails", "right arm: 6 Wounds", "Orc: hurt")
    )
    assert [hint for hint in ("TB", "damage", "?") if hint in reply] == []
    assert "6/12" not in reply
    refused(await party.anna.press(reply, "Details"), "Only the GM")
    assert "− 4 TB − 1 armour" in await party.gm.press(reply, "Details")
    assert {name: f.side for name, f in (await party.fighters()).items()} == {"Gerda": Side.PARTY, "Orc": Side.FOES}
    assert await wounds(party, "Orc") == 6


async def test_undo_takes_blows_back_one_by_one_and_leaves_the_turns(party):
    party.dice.load(6, 5, 6, 4)
    first, second = [await party.gm("attack", target="Gerda", character="Watchman") for _ in range(2)]
    await party.gm("encounter next")
    refused(await party.gm.press(first, "Undo"), "only the latest")
    refused(await party.anna.press(second, "Undo"), "Only the GM")
    await party.restart()
    assert "Undone" in await party.gm.press(second, "Undo")
    assert await wounds(party, "Gerda") == 7
    assert "Round 2" in await party.anna("encounter show")
    await party.gm.press(first, "Undo")
    assert ((await party.sheet("Gerda")).wounds, await party.fighters()) == (12, {})


@pytest.mark.parametrize(("system", "faces"), [("2d6", (6, 6, 60)), ("2d12", (11, 11, 60))])
async def test_on_the_tables_dice_the_effect_is_the_damage_and_movement_defends(party, system, faces):
    await party.gm("table rules", dice=system, combat_dice="table")
    party.dice.load(*faces)
    reply = await party.bert("attack", target="Gerda")
    assert all(text in reply for text in ("(M 4)", "effect +4", "body: 4 Wounds", "chance 4"))
    party.dice.load(1, 1)
    assert "Dagger cannot wound Chaos Warrior" in await party.bert("attack", target="chaos warrior", weapon="dagger")


async def test_parry_and_tiring_follow_the_round(party):
    await party.anna("character edit", weapons="Maul (SB, Impact, Tiring)")
    party.dice.load(5, 1, 5, 2, 3)
    assert "parried" in await party.anna("attack", target="orc")
    second = await party.anna("attack", target="orc")
    assert "damage 2 or 3" in await party.gm.press(second, "Details")
    assert "has used this round's parry" in second
    assert "Round 2" in await party.gm("encounter next")
    party.dice.load(5, 99, 2)
    assert "parry 99 vs 45 fails (WS 35, Defensive +10) · damage 2 +" in await party.gm.press(
        await party.anna("attack", target="orc"), "Details"
    )


async def test_initiative_keeps_the_order_skips_the_fallen_and_takes_in_newcomers(party):
    await party.gm("encounter add", foes="orc")
    party.dice.load(2, 9, 10)
    order = await party.gm("encounter initiative")
    assert "Round 1: Pip's turn" in order
    listed = await party.anna.press(order, "Order")
    assert "▶️ Pip: 39 (Ag 30 + 9) · 12/12 Wounds\n▫️ Orc · unhurt\n▫️ Gerda: 32" in listed
    refused(await party.anna("encounter next"), "Only the GM")
    assert "lasts the whole fight" in await party.gm("encounter initiative")
    await party.gm("encounter edit", fighter="orc", state="out")
    await party.gm("encounter add", foes="goblin")
    party.dice.load(1)
    await party.restart()
    turns = [(await party.gm("encounter next")).message.embeds[0].title for _ in range(3)]
    assert turns == ["Round 1: Gerda's turn", "Round 1: Goblin's turn", "Round 2: Pip's turn"]


async def test_a_fight_moves_from_blows_to_a_brawl_and_back(party):
    party.dice.load(23, 90, 7)
    await party.anna("attack", target="orc")
    muster = await party.gm("brawl")
    assert "round 2" in muster
    refused(await party.anna("attack", target="orc"), "Resolve or Cancel")
    party.dice.load(51, 99)
    report = await party.gm.press(muster, "Resolve")
    refused(await party.anna("attack", target="orc"), "fled", "Ruling")
    await party.gm.pick(report, "Fight on blow by blow")
    party.dice.load(23, 90, 3)
    assert "Round 3" in await party.anna("attack", target="orc")
    assert await wounds(party, "Orc") == 4


async def test_a_new_foe_after_a_finished_fight_starts_afresh(party):
    party.dice.load(99, 99, 26)
    await party.gm("brawl", foes="goblin", now=True)
    party.dice.load(99)
    assert "Round 1" in await party.anna("attack", target="orc")
    assert await party.states() == {"Gerda": State.STANDING, "Orc": State.STANDING}


async def test_a_death_offers_fate_which_bars_undo(party):
    await party.anna("character wounds", change=-12)
    party.dice.load(6, 9, 1)
    reply = await party.gm("attack", target="Gerda", character="Orc")
    assert "Gerda: dead" in reply
    await party.anna.press(reply, "Fate: Gerda")
    assert "Gerda: out" in reply
    refused(await party.gm.press(reply, "Undo"), "spent Fate")


async def test_fortune_replays_an_attack_once_for_its_owner(party):
    party.dice.load(99)
    reply = await party.anna("attack", target="Watchman", modifier=-20)
    await party.gm("table rules", combat_dice="table")
    await party.anna("character edit", profile="WS 90, S 90")
    await party.restart()
    for other in (party.bert, party.gm):
        refused(await other.press(reply, "Fortune"), "owner")
    party.dice.load(6, 99, 5)
    press = party.anna.snapshot(reply, "Fortune")
    (second,) = [answer for answer in await at_once(press, press) if answer.followups]
    refused(second, "once")
    assert all(text in reply for text in ("= 30", "first roll was 99", "body: 5 Wounds"))
    assert (await party.sheet("Gerda")).fortune == 1
    await party.gm.press(reply, "Undo")
    assert (await party.sheet("Gerda")).fortune == 2


async def test_fortune_after_another_blow_lands_on_the_target_as_it_is_now(party):
    party.dice.load(99, 6, 5, 6, 3)
    missed = await party.anna("attack", target="Cultist")
    shot = await party.bert("attack", target="Cultist")
    await party.anna.press(missed, "Fortune")
    assert await wounds(party, "Cultist") == 11 - 5 - 4
    await party.gm.press(missed, "Undo")
    await party.gm.press(shot, "Undo")
    assert await wounds(party, "Cultist") == 11


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("attack", {"target": "Gerda"}, "own target"),
        ("attack", {"target": "orc", "weapon": "bow"}, "Gerda has Sword"),
        ("attack", {"target": "orc", "weapon": "fire ball"}, "/cast"),
        ("attack", {"target": "orc", "character": "Pip"}, "not your character"),
        ("attack", {"target": "orc", "modifier": 15}, "neither"),
        ("cast", {"spell": "fire ball", "target": "orc"}, "Mag 0"),
        ("cast", {"spell": "fier ball"}, "Fire Ball"),
    ],
)
async def test_a_refused_blow_changes_nothing(party, command, options, cause):
    refused(await party.anna(command, **options), cause)
    assert (await party.fighters(), party.dice.rolled) == ({}, [])


@pytest.fixture
async def coven(party):
    await party.anna("character edit", profile="Mag 2", skills="Channelling +20", weapons="Witchfire (CN 9, damage 4)")
    return party


@pytest.mark.parametrize(
    ("rules", "faces", "left"),
    [
        ({"dice": "2d6"}, (5, 5, 1, 2, 60, 7), 2),
        ({"dice": "2d12"}, (9, 9, 1, 2, 60, 7), 2),
        ({"dice": "2d6", "combat_dice": "table"}, (5, 5, 1, 60), 5),
        ({"dice": "2d12", "combat_dice": "table"}, (9, 9, 1, 60), 5),
        ({"dice": "d100"}, (7, 5, 1, 2, 60, 10), 0),
    ],
)
async def test_a_fire_ball_makes_mag_hits_whose_damage_follows_the_combat_dice(coven, rules, faces, left):
    await coven.gm("table rules", **rules)
    await coven.anna("character edit", weapons="+Fire Ball")
    coven.dice.load(*faces)
    reply = await coven.anna("cast", spell="fireball", target="Cultist")
    assert all(text in reply for text in ("level 2, CN 12", "Cultist, head", "Cultist, body"))
    assert await wounds(coven, "Cultist") == left
    await coven.gm.press(reply, "Undo")
    assert not await coven.fighters()


async def test_a_spell_without_hits_is_narrated_and_fortune_casts_it_again(coven):
    coven.dice.load(1, 1, 50, 6, 6, 6, 6)
    reply = await coven.anna("cast", spell="13", target="Pip")
    assert all(text in reply for text in ("level 3", "miscast", "+ 1 (Channelling)", "chance 41.7%"))
    await coven.restart()
    await coven.anna.press(reply, "Fortune")
    assert "The GM narrates" in reply
    assert (reply.buttons, await coven.fighters(), (await coven.sheet("Gerda")).fortune) == ([], {}, 1)
    assert (await coven.anna("last")).unmarked == reply.text


async def test_a_characters_own_spell_and_fortune_on_it(coven):
    assert (await coven.anna.suggest("cast", "spell", "wi"))[0] == "Witchfire"
    coven.dice.load(1, 2, 4, 4, 60, 2)
    reply = await coven.anna("cast", spell="witchfire", target="Cultist")
    await coven.restart()
    await coven.anna.press(reply, "Fortune")
    assert await wounds(coven, "Cultist") == 8


async def test_undoing_a_blow_at_a_new_foe_brings_the_finished_brawl_back(party):
    party.dice.load(50, 40, 99, 99, 99)
    report = await party.gm("brawl", foes="2 mutants", now=True)
    shot = await party.bert("attack", target="thug", weapon="dagger")
    assert "Thug is new to the fight" in shot
    await party.gm.press(shot, "Undo")
    await party.gm.pick(report, "Capture Mutant 1")
    assert list((await party.states()).values()) == ["standing", "standing", "captured", "fled"]


async def test_a_captive_cannot_get_up_by_naming_a_new_foe(party):
    party.dice.load(99, 99, 25)
    report = await party.gm("brawl", foes="goblin", now=True)
    await party.gm.pick(report, "Capture Pip")
    refused(await party.bert("attack", target="orc"), "captured")


async def test_undo_puts_the_old_weapon_back_in_hand(party):
    await party.gm("encounter add", foes="2 orcs, Pip")
    refused(await party.bert("attack", target="orcs"), "Orc 1 or Orc 2")
    await party.gm.press(await party.bert("attack", target="Gerda", weapon="dagger"), "Undo")
    assert (await party.fighters())["Pip"].weapon == ""


async def test_a_brawl_after_a_stray_blow_says_who_is_in_it_and_ends_that_blows_fortune(party):
    party.dice.load(99)
    missed = await party.anna("attack", target="Townsperson")
    assert "still open" in await party.gm("table rest")
    (report,) = (await party.gm.press(await party.gm("brawl", foes="goblin", now=True), "Same fight")).followups
    assert all(note in report for note in ("Still here from before: Townsperson", "Not in this fight: Pip"))
    refused(await party.anna.press(missed, "Fortune"), "too late")


async def test_a_foes_blow_does_not_show_the_sum_that_would_give_its_strength_away(party):
    party.dice.load(23, 5)
    reply = await party.gm("attack", target="Gerda", character="orc")
    assert ("right arm: 6 Wounds" in reply, "damage" in reply) == (True, False)


async def test_a_chosen_weapon_stays_in_hand_for_the_next_fight_until_the_list_is_retyped(party):
    await party.bert("attack", target="orc", weapon="dagger")
    await party.gm("encounter end")
    await party.bert("character edit", weapons="+sling")
    assert "Dagger: SB-3, Off-hand (in hand)" in await party.bert("character show")
    assert "Pip, Dagger" in await party.gm("brawl", foes="orc")
    await party.bert("character edit", weapons="bow, dagger")
    assert "Pip, Bow" in await party.gm("brawl")


async def test_undoing_a_reroll_after_a_rest_gives_no_fortune_to_spare(party):
    party.dice.load(99, 98)
    blow = await party.anna("attack", target="orc")
    await party.anna.press(blow, "Fortune")
    await party.gm("table rest")
    assert "Undone" in await party.gm.press(blow, "Undo")
    assert (await party.sheet("Gerda")).fortune == 2


async def test_undo_heals_a_character_who_has_left_the_fight(party):
    party.dice.load(6, 5)
    blow = await party.gm("attack", target="Gerda", character="Watchman")
    await party.gm("encounter remove", fighter="Gerda")
    assert (await party.sheet("Gerda")).wounds == 7
    await party.gm.press(blow, "Undo")
    assert (await party.sheet("Gerda")).wounds == 12


async def test_fortune_on_a_blow_goes_with_a_character_who_is_handed_on(party):
    await party.gm.create("Hireling", "Fate 1")
    party.dice.load(99, 98)
    missed = await party.gm("attack", target="orc")
    await party.gm("character use", character="Hireling", player=party.bert)
    refused(await party.gm.press(missed, "Fortune"), "Only the owner")
    await party.bert.press(missed, "Fortune")
    assert (await party.sheet("Hireling")).fortune == 0
