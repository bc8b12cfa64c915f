"""Anyone can read the options behind a public first answer, so they may hold nothing that it leaves out."""

import discord
import pytest
from discord import app_commands

from tests.cogs.access_kit import VALID, put_back, stored
from tests.table import seen

MARKER = "Zanzibar"
# The ways in which an option can take someone's own word. Most options refuse most of them, in private.
PHRASES = [
    MARKER,
    f"d6 {MARKER}",
    f"+2 gc for {MARKER}",
    f"orc (talent {MARKER})",
    f"orc (name {MARKER}, as Beggar)",
    f"orc, thug (name {MARKER}, hidden)",
    f"{MARKER} (CN 9, damage 4)",
]
# What a command needs to get as far as its other options.
ALSO = {"attack": {"target": "Pip"}, "encounter edit": {"side": "party"}}


@pytest.fixture
async def fight(party):
    """The GM's own character, an orc who can cast and heal, and two unseen goblins."""
    await party.gm.create("Boss", "Mag 1")
    await party.gm("encounter add", foes="orc (Mag 2, skill Heal), 2 goblins (hidden)")
    return party


def attempts(command):
    """Each phrase in each text option of a command, in the open and in each kind of secret."""
    required = {option.name: VALID.get(option.name) for option in command.parameters if option.required}
    secrets = [{}, {"secret": "gm"}, {"secret": "blind"}] if command.get_parameter("secret") else [{}]
    for option in command.parameters:
        if option.type is discord.AppCommandOptionType.string and not option.choices:
            for phrase in PHRASES:
                for secret in secrets:
                    yield {**required, **ALSO.get(command.qualified_name, {}), **secret, option.name: phrase}


@pytest.mark.parametrize("foe", ["thug", f"thug (name {MARKER}, Mag 1, as Beggar)"], ids=["new word", "true name"])
async def test_no_public_first_answer_leaves_out_a_word_typed_in_any_option(fight, foe):
    await fight.gm("encounter add", foes=foe)
    before, leaks, public = await stored(fight), [], 0
    for command in fight.env.bot.tree.walk_commands():
        if not isinstance(command, app_commands.Command):
            continue
        for options in attempts(command):
            if MARKER in foe and MARKER not in options.values():
                continue
            first = seen(await fight.gm.actor.slash(fight.channel, command.qualified_name, **options))
            if first.result.modal or first.text.startswith("⚠"):
                continue
            if not first.private:
                public += 1
                if MARKER.lower() not in first.text.lower():
                    leaks.append(f"/{command.qualified_name} {options}")
            await put_back(fight, before)
    assert not leaks, "\n".join(leaks)
    assert public > 10


def answers(reply):
    """Every message of a command, in order."""
    return [reply.first, *reply.first.followups]


HIDING = [
    ("roll", {"dice": "d6", "secret": "gm", "reason": "assassin"}, "assassin"),
    ("roll", {"dice": "d6 assassin", "secret": "blind"}, "assassin"),
    ("check", {"what": "Perception", "difficulty": "hard", "secret": "gm"}, "Perception, Hard"),
    ("check", {"what": "Perception -20", "character": "Gerda", "secret": "blind"}, "Perception"),
    ("check", {"what": "Perception", "character": "party", "secret": "blind"}, "Perception"),
    ("oppose", {"what": "S", "against": "orc", "secret": "gm"}, "Orc"),
    ("oppose", {"what": "S", "against": "orc", "character": "party", "secret": "gm"}, "Orc"),
    ("oppose", {"what": "S", "against": "77%", "character": "party", "secret": "gm"}, "77%"),
    ("oppose", {"what": "S", "against": "goblin"}, "Goblin"),
    ("check", {"what": "Ag", "character": "orc", "modifier": -2}, "-20%"),
    ("check", {"what": "Fear", "character": "orc", "modifier": -2}, "-20%"),
    ("heal", {"patient": "Gerda", "character": "orc", "modifier": 30}, "+30%"),
    ("attack", {"target": "Pip", "character": "orc", "modifier": 3}, "+30%"),
    ("attack", {"target": "Pip", "character": "orc", "situation": "outnumbering"}, "outnumbering"),
    ("cast", {"spell": "Witchfire (CN 9, damage 4)", "character": "orc"}, "damage 4"),
    ("cast", {"spell": "5", "character": "orc", "ingredient": 2}, "ingredient"),
    ("brawl", {"foes": "thug (W 14, major)"}, "W 14, major"),
    ("brawl", {"foes": "thug (W 14, major)", "now": True}, "W 14, major"),
    ("brawl", {"who": "party, thug (W 14)"}, "W 14"),
    ("encounter add", {"foes": "thug (talent Backstabber)"}, "Backstabber"),
    ("encounter add", {"foes": "thug (name Etelka)"}, "Thug"),
    ("purse", {"change": "+2 gc for the poisoning"}, "poisoning"),
]


@pytest.mark.parametrize(("command", "options", "hidden"), HIDING, ids=str)
async def test_what_the_card_hides_is_in_one_private_answer_before_it(fight, command, options, hidden):
    await fight.gm.press(await fight.gm("brawl", now=True), "Undo")
    await fight.anna("character wounds", change=-1)
    reply = await fight.gm(command, **options)
    first, card, *others = answers(reply)
    assert (first.private, hidden in first) == (True, True), first
    assert (card.private, hidden in card) == (False, False), card
    assert not [other for other in others if other.private and "head start" not in other]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("roll", {"dice": "d6", "reason": "luck"}),
        ("check", {"what": "Ag", "modifier": -2, "character": "Gerda", "reason": "a ledge"}),
        ("check", {"what": "Ag", "difficulty": "hard", "character": "orc"}),
        ("check", {"what": "Ag", "modifier": 1, "character": "party", "secret": "gm"}),
        ("oppose", {"what": "S", "against": "orc", "modifier": 1}),
        ("attack", {"target": "orc", "modifier": 1}),
        ("attack", {"target": "Pip", "character": "orc"}),
        ("cast", {"spell": "Witchfire (CN 9, damage 4)"}),
        ("condition", {"name": "Stunned", "character": "orc", "lasts": "2 rounds"}),
        ("encounter add", {"foes": "2 thugs"}),
        ("encounter reveal", {"foes": "goblins"}),
        ("character edit", {"skills": "+Swim"}),
        ("purse", {"change": "+2 gc, +rope"}),
        ("recap", {"note": "It rained"}),
    ],
    ids=str,
)
async def test_a_command_that_hides_nothing_has_one_public_answer(fight, command, options):
    assert [answer.private for answer in answers(await fight.gm(command, **options))] == [False]


@pytest.mark.parametrize(("command", "options"), [("check", {"what": "Perception"}), ("roll", {"dice": "d6"})])
async def test_a_player_who_rolls_blind_gets_a_receipt_and_no_result(party, command, options):
    receipt, card = answers(await party.anna(command, secret="blind", reason="the duke lies", **options))
    assert (receipt.private, "sealed" in receipt, "🎲" in receipt, receipt.buttons) == (True, True, False, [])
    assert (card.private, card.buttons) == (False, ["Open"])


async def test_a_foe_who_comes_into_sight_disguised_keeps_its_true_name(party):
    await party.gm("encounter add", foes="orc, Cult Magus (hidden, as Beggar)")
    first, card = answers(await party.gm("encounter reveal", foes="Cult Magus"))
    assert (first.private, "Beggar comes into sight" in card, "Magus" in card) == (True, True, False)


async def test_the_question_of_which_fight_becomes_the_private_answer(fight):
    await fight.gm("attack", target="Pip", character="orc")
    question = await fight.gm("brawl", foes="thug (W 14)")
    muster, *_ = (await fight.gm.press(question, "Same fight")).followups
    assert (question.private, "W 14" in question) == (True, True)
    assert (muster.private, "Brawl" in muster) == (False, True)
