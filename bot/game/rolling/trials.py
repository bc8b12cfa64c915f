"""Checks with stakes: Fear, Terror, a disorder and Heal. What comes of each is put on a sheet."""

from dataclasses import replace

from bot.game import access, asides
from bot.game.call import Call, Scene
from bot.game.combat import acting, effects
from bot.game.combat.fight import Fight
from bot.game.directory import Directory, active, by_id, living_party
from bot.game.records import Check, CheckRecord, Effect
from bot.game.rolling.entries import entry_for, without_buttons
from bot.storage.actions import Action
from rules.book.profile import Stat
from rules.campaign.days import best_healer
from rules.character.sheet import require_alive
from rules.checks import fear, healing
from rules.checks.fear import Trial
from rules.checks.rating import rate_to_start
from rules.checks.typed_tests import read_modifier
from rules.combat.ability import require_within_reach
from rules.combat.fighter import Fighter
from rules.dice import Roll, Test, table_dice
from rules.errors import Refusal

# Each has a message of their own.
MAX_PATIENTS = 12
_CERTAIN_FAILURE = Roll((), 0, 0, success=False, degrees=0)


async def rolled(fight: Fight, roller: Fighter, trial: Trial, test: Test) -> Check:
    """Roll one test of nerve, and apply what comes of it."""
    sheet = roller.sheet
    check = replace(entry_for(roller, test), moment=fight.moment)
    require_alive(sheet)
    if trial is Trial.DISORDER and not fear.disorder_due(sheet):
        raise Refusal(
            f"No disorder test is due for {sheet.name}, who has {sheet.insanity} Insanity. "
            f"From {fear.DISORDER_AT} points, each new one calls for one."
        )
    if trial is Trial.DISORDER and fear.disorder_certain(sheet):
        roll = _CERTAIN_FAILURE
        check = without_buttons(check)
    else:
        roll = table_dice(fight.scene.settings).roll(test, fight.scene.rng)
    return replace(check, roll=roll, effect=await _shake(fight, roller, trial, roll.success))


async def face(
    fight: Fight, roller: Fighter, trial: Trial, turn: tuple[int, int, int] | None = None
) -> Action[CheckRecord]:
    """Roll and store a test of nerve from a button, as a standard task."""
    scene = fight.scene
    check = await rolled(fight, roller, trial, Test(fear.nerve_of(roller.sheet, trial), scene.settings.standard))
    return await scene.begin(CheckRecord(scene.settings, (check,), scene.call.caller.name, stakes=trial, turn=turn))


async def face_disorder(call: Call, character: int) -> Action[CheckRecord]:
    """Roll the disorder test that is due for a character whom the caller handles."""
    async with call.write() as scene:
        await by_id(scene, character)
        fight = await Fight.load(scene)
        return await face(fight, await effects.character_now(fight, character), Trial.DISORDER)


async def _shake(fight: Fight, victim: Fighter, trial: Trial, passed: bool, called_in: int | None = None) -> Effect:
    """Apply what comes of a test of nerve. Nobody flees another fight than the one that it was `called_in`."""
    encounter = fight.encounter
    if trial is Trial.FEAR:
        if called_in is not None and (called_in != encounter.id or encounter.decided):
            # There is nothing left to be Afraid of.
            return await effects.apply(fight, victim, victim)
        over = encounter.id if encounter.decided else None
        after = replace(victim, sheet=fear.after_fear(victim.sheet, passed, over))
        return await effects.apply(fight, victim, after)
    if trial is Trial.DISORDER:
        die = None
        if not passed:
            die = fight.scene.rng.randint(1, 100)
        after = replace(victim, sheet=fear.after_disorder_test(victim.sheet, die))
        return await effects.apply(fight, victim, after, die)
    if passed:
        return await effects.apply(fight, victim, victim)
    flees = encounter.still_open and not encounter.decided and called_in in (None, encounter.id)
    return await _terrify(fight, victim, flees)


async def _terrify(fight: Fight, victim: Fighter, flees: bool) -> Effect:
    """Apply a failed Terror test: an Insanity Point, and with `flees` flight from the fight."""
    if victim.is_character and flees:
        # Whoever flees a fight that the party has yet to enter must not be brought into it standing.
        await fight.bring_party()
        victim = fight.encounter.by_id.get(victim.id, victim)
    return await effects.apply(fight, victim, victim.terrified(flees=flees and victim.id in fight.encounter.by_id))


async def settled(fight: Fight, record: CheckRecord, check: Check) -> Check:
    """Apply a character's roll, in the place of whatever came of an earlier verdict on it."""
    if check.roll is None or check.character is None:
        return check
    if check.effect:
        await effects.take_back(fight, [check.effect])
    roller = await effects.character_now(fight, check.character)
    if isinstance(record.stakes, Trial):
        return replace(check, effect=await _shake(fight, roller, record.stakes, check.roll.success, record.encounter))
    assert check.effect
    patient: Fighter | None = None
    if check.effect.after.is_character:
        patient = await effects.character_now(fight, check.effect.after.id)
    elif check.effect.encounter == fight.encounter.id:
        patient = fight.encounter.by_id.get(check.effect.after.id)
    if patient is None:
        raise Refusal("The patient is no longer here.")
    await acting.require_can_act(fight, roller, patient)
    return replace(check, effect=await _tend(fight, roller, patient, check.roll.success))


async def _tend(fight: Fight, healer: Fighter, patient: Fighter, success: bool) -> Effect:
    """Apply what comes of a Heal test to the patient."""
    if patient.sheet.dead:
        raise Refusal(f"{patient.name} is dead, and past healing.")
    sheet, die = healing.tend(healer.sheet, patient.sheet, success, fight.scene.rng)
    return await effects.apply(fight, patient, replace(patient, sheet=sheet), die)


async def heal(call: Call, who: str | None, modifier: int, healer_name: str | None) -> list[Action[CheckRecord]]:
    """Roll a Heal test on each patient, and apply it. Anyone's character can be one."""
    async with call.write() as scene:
        fight = await Fight.load(scene)
        directory = await Directory.load(scene, fight.encounter)
        healer = directory.as_seen(await directory.actor(healer_name or await _default_healer(scene)))
        patients = await directory.several(who) if who else [healer]
        patients = list({(patient.id, patient.name): patient for patient in patients}.values())
        if len(patients) > 1:
            patients = await _those_in_need(fight, healer, patients)
        asides.foes_roll(call, healer, modifier)
        return [await _heal(fight, healer, patient, modifier) for patient in patients]


async def _default_healer(scene: Scene) -> str | None:
    """For a GM who plays no character, the name of the party's best healer."""
    if not access.acts_for_anyone(scene) or await active(scene):
        return None
    free = [member.sheet for member in await living_party(scene) if not member.sheet.prisoner]
    if healer := best_healer(free, scene.settings):
        return healer.name
    raise Refusal("Nobody of the party can test Heal. Name a healer in character.")


async def _those_in_need(fight: Fight, healer: Fighter, patients: list[Fighter]) -> list[Fighter]:
    """Of several patients, those who can be tended. The reply says why not of the others."""
    await acting.require_can_act(fight, healer)
    in_need = []
    reasons = []
    for patient in patients:
        try:
            require_within_reach(healer, patient, fight.encounter)
            _require_in_need(fight, patient, may_repeat=False)
            require_alive(patient.sheet)
            in_need.append(patient)
        except Refusal as refusal:
            reasons.append(str(refusal))
    if not in_need:
        raise Refusal(" ".join(reasons))
    if len(in_need) > MAX_PATIENTS:
        raise Refusal(f"One /heal tends {MAX_PATIENTS} patients at most, and that is {len(in_need)}.")
    fight.scene.call.outbox.notes += reasons
    return in_need


async def _heal(fight: Fight, healer: Fighter, patient: Fighter, modifier: int) -> Action[CheckRecord]:
    scene = fight.scene
    await acting.require_can_act(fight, healer, patient)
    _require_in_need(fight, patient, may_repeat=access.overrules(scene))
    rating = rate_to_start(healer.sheet, healing.HEAL).plus("modifier", read_modifier(modifier))
    test = Test(rating, scene.settings.standard)
    roll = table_dice(scene.settings).roll(test, scene.rng)
    effect = await _tend(fight, healer, patient, roll.success)
    check = replace(entry_for(healer, test), roll=roll, effect=effect, moment=fight.moment)
    return await scene.begin(CheckRecord(scene.settings, (check,), scene.call.caller.name, stakes="Heal"))


def _require_in_need(fight: Fight, patient: Fighter, *, may_repeat: bool) -> None:
    """Refuse a patient who is not here, is unhurt, or has been tended already and `may_repeat` is not set."""
    if patient.past and patient.id not in fight.encounter.by_id:
        raise Refusal(f"{patient.name} can be healed only in an encounter. /encounter add brings them into one.")
    if not (patient.is_character or patient.id in fight.encounter.by_id):
        raise Refusal(f"{patient.name} is not in this channel's encounter, so has no Wounds to heal.")
    if patient.sheet.wounds == patient.sheet.profile[Stat.W]:
        raise Refusal(f"{patient.name} is unhurt.")
    if patient.sheet.tended and not patient.sheet.dead:
        if not may_repeat:
            raise Refusal(
                f"Heal has been tried on {patient.name} already. It can be again after new Wounds or a day's rest, "
                "or if the GM rolls it for them alone."
            )
        fight.note(f"Heal had been tried on {patient.name} already, and the GM allows another.")
