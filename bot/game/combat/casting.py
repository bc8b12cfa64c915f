"""/cast. A spell that attacks someone is a blow in the fight; any other touches only its caster and its patients."""

from dataclasses import replace

from bot.game import access, asides
from bot.game.call import Call
from bot.game.combat import acting, effects, next_fight, rerolls, too_late, which_fight
from bot.game.combat.blows import carry_out
from bot.game.combat.engaging import directory_for, engage
from bot.game.combat.fight import Fight
from bot.game.combat.which_fight import FightChoice
from bot.game.directory import Directory
from bot.game.records import Blows, Effect, SpellRecord
from bot.storage.actions import Action
from rules.book.spell_effects import effect_of, is_an_attack
from rules.book.weapons import Weapon
from rules.character.sheet import spend_fortune
from rules.checks.typed_tests import read_modifier
from rules.combat import magic
from rules.combat.actions import CombatAction
from rules.combat.fighter import Fighter
from rules.combat.spell_hits import healed_by, require_can_be_healed
from rules.errors import Refusal, listed
from rules.turns.choices import Orders, why_not


async def cast(
    call: Call,
    what: str,
    at: str | None,
    modifier: int,
    name: str | None,
    answer: FightChoice | None = None,
    ingredient: int = 0,
    dark_magic: bool = False,
) -> Action[Blows | SpellRecord]:
    """Cast a spell. Only an attack with a target brings anyone into the encounter."""
    async with call.write() as scene:
        fight = await Fight.load(scene)
        trail = fight.trail()
        which = await which_fight.use_up(fight, answer)
        directory = await directory_for(scene, next_fight.as_meant(fight.encounter, at, name))
        caster = await directory.actor(name)
        targets = []
        if at:
            targets = await directory.several(at)
        spell = magic.find_spell(what, caster.sheet)
        magic.require_magic(caster.sheet)
        if not access.overrules(scene):
            magic.require_known(spell, caster.sheet)
        orders = Orders(spell, modifier=read_modifier(modifier), ingredient=ingredient, dark_magic=dark_magic)
        also_typed = []
        if "(" in what and spell.damage is not None:
            also_typed.append(what)
        if ingredient:
            also_typed.append(f"ingredient +{ingredient}")
        asides.foes_roll(call, caster, modifier, *also_typed)
        if not (targets and is_an_attack(spell)):
            return await _cast_in_peace(fight, directory, caster, targets, orders)
        await next_fight.follow_rematch(fight, at, name)
        caster, targets = await engage(fight, directory, caster, targets, which, area=effect_of(spell).is_area)
        orders = replace(orders, targets=tuple(target.id for target in targets))
        return await carry_out(fight, fight.record(trail), caster, orders)


async def _cast_in_peace(
    fight: Fight, directory: Directory, caster: Fighter, targets: list[Fighter], orders: Orders
) -> Action[SpellRecord]:
    """Roll and store a spell that lands no hits."""
    scene = fight.scene
    spell = orders.weapon
    patients = _patients(fight, spell, targets or [caster])
    caster = directory.as_seen(caster)
    targets = [directory.as_seen(target) for target in targets]
    await acting.require_can_act(fight, caster, *targets)
    if why := why_not(caster, spell, CombatAction.STANDARD):
        raise Refusal(why)
    test = magic.casting_test(caster.sheet, spell, orders.modifier, orders.ingredient, orders.dark_magic)
    done = magic.attempt(caster, spell, test, scene.settings, scene.rng)
    record = SpellRecord(scene.settings, scene.call.caller.name, caster, done, moment=fight.moment, patients=patients)
    if targets:
        first, *others = (target.owner for target in targets)
        record = replace(record, target=listed(target.name for target in targets), target_owner=first)
        record = replace(record, other_owners=tuple(filter(None, others)))
    return await scene.begin(await _applied(fight, record))


def _patients(fight: Fight, spell: Weapon, named: list[Fighter]) -> tuple[Effect, ...]:
    """Those whom a healing spell is for, each as yet unchanged. Any other spell has none."""
    effect = effect_of(spell)
    if not effect.heals:
        return ()
    patients = list({fighter.id: fighter for fighter in named}.values())
    if len(patients) > 1 and not effect.is_area:
        raise Refusal(f"{spell.name} heals one patient, so name one.")
    for patient in patients:
        if not (patient.is_character or patient.id in fight.encounter.by_id):
            raise Refusal(f"{patient.name} is not in sight in this channel's encounter, so has no Wounds to heal.")
        require_can_be_healed(spell, patient.sheet)
    return tuple(Effect(patient, patient, fight.encounter.id) for patient in patients)


async def _applied(fight: Fight, record: SpellRecord) -> SpellRecord:
    """Put what the latest casting does on the sheets: the caster's Insanity, and the patients' Wounds."""
    cast = record.cast
    if cast.casting.costs_insanity:
        caster = await effects.character_now(fight, record.caster.id)
        shaken = await effects.apply(fight, caster, magic.after_casting(caster, [cast.casting]))
        record = replace(record, shaken=(*record.shaken, shaken))
    if not cast.roll.success:
        return record
    healed = []
    for waiting in record.patients:
        patient = await effects.bearer_now(fight, waiting)
        if patient is None:
            raise Refusal("The patient is no longer here.")
        sheet = healed_by(cast.spell, record.caster.sheet, patient.sheet, fight.scene.rng)
        healed.append(await effects.apply(fight, patient, replace(patient, sheet=sheet)))
    return replace(record, patients=tuple(healed))


async def recast(call: Call, id: int) -> Action[SpellRecord]:
    """Spend a Fortune point on a failed spell that has no hits to land."""
    async with call.write() as scene:
        action = await scene.action(id, SpellRecord)
        record = action.record
        if record.undone:
            raise Refusal("This has been undone.")
        await rerolls.require_may_reroll(scene, record.caster, record.cast, record.settings)
        fight = await Fight.load(scene)
        too_late.require_in_time(fight, record.moment)
        patients = await too_late.require_patients_unchanged(fight, record.patients)
        caster = await effects.character_now(fight, record.caster.id)
        await acting.require_can_act(fight, caster, *patients)
        await effects.apply(fight, caster, replace(caster, sheet=spend_fortune(caster.sheet)))
        again = replace(record, cast=record.cast.again(record.caster, record.settings, scene.rng))
        return await scene.amend(action, await _applied(fight, again))
