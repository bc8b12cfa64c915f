"""/check and /oppose: alone or as a party, in the open or in secret."""

from dataclasses import replace

from bot.game import access, asides, directory
from bot.game.call import Call, Scene, read_unless_dm
from bot.game.combat import acting
from bot.game.combat.fight import Fight
from bot.game.reasons import read_reason
from bot.game.records import CheckRecord, Secret
from bot.game.rolling import answering, groups, trials
from bot.game.rolling.asking import (
    Ask,
    build_test,
    names_several,
    note_readings,
    readings,
    roller_and_opponent,
    trial_asked,
)
from bot.game.rolling.entries import entry_for, new_record, with_roll, without_buttons
from bot.game.table import people
from bot.storage.actions import Action
from bot.storage.database import Unavailable
from rules.character.sheet import require_alive
from rules.checks import typed_tests
from rules.checks.fear import Trial
from rules.checks.qualifiers import read_qualified_name
from rules.combat.fighter import Fighter, Side
from rules.dice import table_dice
from rules.errors import Refusal
from rules.settings import Settings


async def check(call: Call, ask: Ask, reason: str | None, secret: Secret | None) -> Action[CheckRecord]:
    """Roll a typed check, or call it for a group. Most checks are not stored, and come back with id 0."""
    reason = read_reason(reason)
    if secret and (trial := trial_asked(ask)):
        raise Refusal(f"What comes of a {trial} test is there for all to see. For a secret roll, test WP.")
    if directory.means_party(ask.character):
        return await _party_check(call, ask, reason, secret)
    if await names_several(call, ask.character):
        return await _group_check(call, ask, reason, secret)
    if (trial := trial_asked(ask)) and call.guild is not None:
        return await _trial(call, ask, trial, reason)
    return await _single_check(call, ask, reason, secret)


async def _single_check(call: Call, ask: Ask, reason: str, secret: Secret | None) -> Action[CheckRecord]:
    """Roll one check that has no stakes. It is stored only if it is secret or has buttons."""
    async with read_unless_dm(call) as scene:
        access.require_keeper(scene, secret)
        settings = scene.settings if scene else Settings()
        roller, opponent = await roller_and_opponent(scene, ask, table_dice(settings))
        hindrance = await _hindrance(scene, roller)
        part = await answering.called_for(scene, ask, roller, opponent, secret)
    if part:
        if reason:
            call.note("It is for the GM's reason, so the one that was typed is left out.")
        return await answering.answer(call, part)
    if roller and roller.is_character and roller.sheet.dead:
        # A bare number is the player's own roll, and needs no character.
        if not typed_tests.read_number(read_qualified_name(ask.what).name, table_dice(settings)):
            require_alive(roller.sheet)
        roller = None
    if roller and opponent and roller.id and roller.id == opponent.id:
        raise Refusal(f"{roller.name} cannot be on both sides. Name someone else in against or in character.")
    note_readings(call, ask, roller, opponent, secret)
    if not secret:
        asides.foes_roll(call, roller, ask.modifier)
    test = build_test(ask, roller, opponent, settings)
    if not secret:
        await people.meet_in_passing(call, opponent)
    entry = with_roll(replace(entry_for(roller, test), disabled_by=hindrance), settings, call.rng)
    if secret and not access.is_own(call, entry):
        # Its owner cannot open what the GM rolled in secret, so must not learn of a failure through Fortune.
        entry = without_buttons(entry)
    record = new_record(call, settings, [entry], opponent, reason, secret)
    if not (secret or record.may_reroll(entry) or entry.talents):
        return Action(0, call.user, record)
    try:
        async with call.write(scene.table if scene else None) as scene:
            moment = (await Fight.load(scene)).moment
            return await scene.begin(replace(record, checks=(replace(record.checks[0], moment=moment),)))
    except Unavailable:
        if secret:
            raise
        # Refusing only the failures would hand out free rerolls.
        call.note("The database could not keep this roll, so it has no buttons. The roll stands.")
        return Action(0, call.user, replace(record, checks=(without_buttons(entry),)))


async def _hindrance(scene: Scene | None, roller: Fighter | None) -> str:
    """What keeps a roller from acting, for the card to remind the table of."""
    if scene is None or roller is None:
        return ""
    if roller.standing and roller.sheet.wounds and not roller.disabled_by:
        # So that the usual check does not read the fight.
        return ""
    fight = await Fight.load(scene)
    return await acting.hindrance(fight, fight.encounter.by_id.get(roller.id, roller))


async def _trial(call: Call, ask: Ask, trial: Trial, reason: str) -> Action[CheckRecord]:
    """Roll a test of Fear, Terror or a disorder. It changes a sheet, so it is rolled within a write."""
    async with call.read() as scene:
        roller, _ = await roller_and_opponent(scene, ask, table_dice(scene.settings))
        part = await answering.called_for(scene, ask, roller, None, None)
    if part:
        return await answering.answer(call, part)
    async with call.write() as scene:
        fight = await Fight.load(scene)
        roller, _ = await roller_and_opponent(scene, ask, table_dice(scene.settings))
        test = build_test(ask, roller, None, scene.settings)
        assert roller
        call.outbox.notes += readings(ask, roller, None)
        asides.foes_roll(call, roller, ask.modifier)
        entry = await trials.rolled(fight, fight.encounter.by_id.get(roller.id, roller), trial, test)
        record = new_record(call, scene.settings, [entry], None, reason, None)
        return await scene.begin(replace(record, stakes=trial))


async def _party_check(call: Call, ask: Ask, reason: str, secret: Secret | None) -> Action[CheckRecord]:
    async with call.write() as scene:
        await access.act_as_gm(scene, "call a check for the party")
        members = [directory.as_fighter(member, Side.PARTY) for member in await directory.living_party(scene)]
        return await groups.call_for(scene, members, ask, reason, secret)


async def _group_check(call: Call, ask: Ask, reason: str, secret: Secret | None) -> Action[CheckRecord]:
    async with call.write() as scene:
        access.require_keeper(scene, secret)
        members = await groups.named_in(scene, ask.character or "")
        return await groups.call_for(scene, members, ask, reason, secret)


async def call_for_nerve(call: Call, encounter: int, trial: Trial, foe: int) -> Action[CheckRecord]:
    """Call a Fear or Terror test for the party's characters in a fight, or for all if none is in it yet."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "call a check for the party")
        fight = await Fight.load(scene)
        here = fight.encounter
        if here.id != encounter:
            raise Refusal(f"That fight is over. /check what: {trial} character: party calls the test at any time.")
        if foe <= here.last_feared:
            raise Refusal(f"That test has been called. /check what: {trial} character: party calls another.")
        fight.encounter = replace(here, last_feared=foe)
        await fight.save()
        members = [fighter for fighter in here.fighters if fighter.is_character and fighter.side is Side.PARTY]
        if members:
            members = [member for member in members if member.standing and not member.sitting_out]
        else:
            members = [directory.as_fighter(member, Side.PARTY) for member in await directory.living_party(scene)]
        return await groups.call_for(scene, members, Ask(trial, character=directory.PARTY), "", None)
