"""A check rolls what was meant, or asks."""

import pytest

from tests.table import refused

LORE = "+Common Knowledge (the Empire), +Common Knowledge (Halflings)"


@pytest.mark.parametrize("what", ["Common Knowledge", "common"])
@pytest.mark.parametrize("command", ["check", "odds"])
async def test_two_specialities_are_a_question(party, command, what):
    await party.anna("character edit", skills=LORE)
    refused(await party.anna(command, what=what), "(the Empire)", "(Halflings)", "Which one?")


async def test_a_speciality_is_found_without_its_article(party):
    await party.anna("character edit", skills=LORE)
    assert "Common Knowledge (the Empire), Hard" in await party.anna("check", what="common knowledge (Empire, hard)")
    refused(await party.anna("check", what="Common Knowledge (Kislev)"), "lacks", "has Common Knowledge (")
    ask = {"what": "Int", "against": "Gerda"}
    refused(await party.bert("oppose", **ask, their_skill="Common Knowledge"), "Which one?", "their_skill")
    assert "Gerda's Common Knowledge (the Empire)" in await party.bert("oppose", **ask, their_skill="common (empire)")


@pytest.mark.parametrize(
    ("what", "shown"),
    [
        ("Perception (hard)", "Perception, Hard (6)"),
        ("Perception, very hard", "Perception, Very Hard (7)"),
        ("Hard Perception (-20%)", "2 (training) = "),
        ("Perception (-20)", "− 2 (modifier)"),
        ("Perception +20", "+ 2 (modifier)"),
        ("Search +10", "+ 1 (modifier)"),
        ("45% (easy)", "45%, Easy (2)"),
        ("Fear (hard)", "Fear, Hard (6)"),
        ("Perception (Int)", "Perception, Average"),
        ("climb", "Scale Sheer Surface"),
        ("sneak -1", "Silent Move"),
        ("WS", "use /attack"),
    ],
)
async def test_what_people_type(party, what, shown):
    assert shown in await party.anna("check", what=what)


async def test_mastery_that_is_typed_counts_once(party):
    reply = await party.anna("check", what="Perception +10")
    assert ("own mastery, and counts once" in reply, "(modifier)" in reply) == (True, False)
    assert "− 1 (modifier)" in await party.anna("check", what="Perception +10", modifier=-1)


async def test_both_sides_of_an_opposed_check_take_a_modifier(party):
    reply = await party.anna("oppose", what="Charm (hard)", against="Pip", their_skill="WP +10")
    assert all(text in reply for text in ("− 2 (modifier)", "+ 1 (modifier)", "counts as -20%")), reply


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"what": "Perception (in the dark)"}, "“in the dark” is no difficulty"),
        ({"what": "Perception (hard)", "difficulty": "easy"}, "Give one"),
        ({"what": "Perception -20", "modifier": 10}, "Give their sum"),
        ({"what": "Perception +5%"}, "in tens"),
        ({"what": "stealth"}, "Concealment or Silent Move"),
        ({"what": "Read and Write"}, "Read/Write is an advanced skill"),
        ({"what": "Fire Ball"}, "/cast"),
        ({"what": "d100"}, "/roll"),
        ({"what": "1d10+3"}, "/roll"),
        ({"what": "dagger"}, "/attack"),
    ],
)
async def test_what_is_not_understood_rolls_nothing(party, options, cause):
    refused(await party.anna("check", **options), cause)
    assert not party.dice.rolled


async def test_a_party_check_names_each_speciality_and_asks_which(party):
    await party.anna("character edit", skills="+Trade (Smith), +Trade (Miner)")
    called = await party.gm("check", what="Trade", character="party")
    assert "The party: Trade, Average" in called
    refused(await party.anna.press(called, "Roll"), "Pick one from the menu")
    await party.gm.press(called, "Roll for the rest")
    assert len(party.dice.rolled) == 2
    await party.anna.pick(called, "Gerda: Trade (Miner)")
    assert ("Gerda, Trade (Miner): " in called, "Pip, Trade (Cook): " in called, called.options) == (True, True, [])
    refused(await party.gm("check", what="Trade", character="party", secret="blind"), "name the speciality")


async def test_those_named_roll_as_a_group_in_a_line_each(party):
    await party.member("carl").create("Borri")
    called = await party.gm("check", what="Perception +10", character="Borri, gerda")
    party.dice.load(6, 6, 1, 1)
    await party.gm.press(called, "Roll for the rest")
    assert called.text.splitlines()[:3] == [
        "Borri and Gerda: Perception, Average (4), modifier +1",
        "✅ Borri: Success, effect +4 · 6 + 6 → 16 vs 12",
        "❌ Gerda: Failure, effect −4 · 1 + 1 → 8 vs 12",
    ]
    assert "2 (training) + 1 (modifier)" in await party.bert.press(called, "Details")
    refused(await party.anna("check", what="Ag", character="Gerda, Pip"), "not your character")
    refused(await party.gm("check", what="Ag", character="Gerda and orc"), "for characters")
    refused(await party.gm("odds", what="Ag", character="Gerda, Pip"), "one character at a time")


async def test_nobody_rolls_against_themselves(party):
    called = await party.gm("oppose", what="Perception", against="Pip", character="party")
    assert ("⏳ Gerda" in called, "⏳ Pip" in called) == (True, False)
    refused(await party.anna("oppose", what="S", against="Gerda"), "both sides")


async def test_a_sealed_party_check_does_not_name_the_foe(party):
    called = await party.gm("oppose", what="Perception", against="orc", character="party", secret="gm")
    assert called.text.count("Perception, opposed") == 1
    opened = (await party.anna.press(called, "Roll")).followups[-1]
    assert "Orc" not in called.text + opened.text
    assert "Orc" in await party.gm.press(called, "Open")


async def test_last_marks_its_copy_as_earlier(party):
    called = await party.gm("check", what="Ag", character="party")
    await party.anna.press(called, "Roll")
    again = await party.bert("last")
    assert "An earlier result, from <t:" in again
    assert (await party.bert.press(again, "Details")).private
    assert "An earlier result" in again


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ({"dice": "d100", "tone": "heroic"}, "tone: standard → heroic · no effect while this table rolls d100"),
        ({"dice": "d100", "lineball": True}, "lineball: off → on · no effect"),
        ({"dice": "2d12", "fives": "drop"}, "fives: combine → drop · no effect"),
        ({"tone": "grimdark", "lineball": True}, "lineball: off → on · against an equal, the roller wins 34.7%"),
    ],
)
async def test_the_rules_say_what_they_come_to(party, rules, line):
    assert line in await party.gm("table rules", **rules)


async def test_the_odds_of_what_a_character_has_yet_to_learn(party):
    reply = await party.anna("odds", what="lockpick")
    assert ("lacks Pick Lock, so this is as if it were learnt" in reply, "d100: 30.0%" in reply) == (True, True)
    assert "Mag 4" in await party.anna("odds", what="fire ball")
    assert "parry" not in await party.anna("odds", what="Haggle", against="Pip")


@pytest.mark.parametrize(
    ("command", "option", "typed", "first"),
    [
        ("check", "what", "dodge blow +20", "Dodge Blow +20"),
        ("check", "what", "percep (hard)", "Perception (hard)"),
        ("check", "what", "percepton", "Perception"),
        ("check", "what", "Common Knowledge (Kislev)", "Common Knowledge (Kislev)"),
        ("check", "what", "climb", "Scale Sheer Surface"),
        ("check", "character", "Gerda, p", "Gerda, party"),
        ("character edit", "skills", "Swim, Dodge Blow +20", "Swim, Dodge Blow +20"),
        ("brawl", "foes", "goblin x3", "Goblin x3"),
        ("brawl", "foes", "three goblins", "three goblins"),
    ],
)
async def test_the_first_suggestion_keeps_what_was_typed(party, command, option, typed, first):
    assert (await party.gm.suggest(command, option, typed))[0] == first


@pytest.mark.parametrize(
    ("typed", "difficulty"),
    [
        ("Perception (very hard)", "very hard"),
        ("Perception (Very Easy +30)", "very easy"),
        ("Perception Test", "average"),
        ("Hard Perception test", "hard"),
    ],
)
async def test_the_books_ways_to_call_for_a_test(party, typed, difficulty):
    party.dice.load(6, 6, 6, 6)
    plain = await party.anna("check", what="Perception", difficulty=difficulty)
    assert (await party.anna("check", what=typed)).text == plain.text


async def test_the_party_cannot_be_the_one_who_resists(party):
    refused(await party.gm("oppose", what="stealth", character="thug", against="party"), "party in character")
