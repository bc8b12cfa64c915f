"""Fighting blow by blow: one attack or one spell, at one target."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from rules.book.armour import Location
from rules.book.craftsmanship import as_a_label
from rules.book.spell_effects import effect_of
from rules.book.weapons import Kind, Weapon
from rules.combat import holds, magic, manoeuvres
from rules.combat.actions import CombatAction
from rules.combat.attacks import Attack, Intent, impact_of, intend, roll_attack, sure_attack
from rules.combat.defence import best_guard, defend
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.combat.hands import first_choice, harms, held, reaches, usable
from rules.combat.hits import can_wound, land
from rules.combat.impacts import Hit, Impact, Upshot
from rules.combat.magic import Spellcast
from rules.combat.spell_hits import land_spell
from rules.dice import Dice, Rng, Roll, Term, combat_dice, table_dice
from rules.errors import Refusal, listed
from rules.settings import Settings
from rules.text.names import Index
from rules.text.polish import POLISH


@dataclass(frozen=True, slots=True)
class Strike:
    """One attack or one spell at one target, and all that came of it."""

    # As they stood when they struck, which is what Fortune replays.
    attacker: Fighter
    # As the hits left them.
    target: Fighter
    act: Attack | Spellcast
    round: int
    hits: tuple[Hit, ...] = ()
    # With no damage die, not even the best roll could have wounded this target anywhere.
    hopeless: bool = False
    action: CombatAction = CombatAction.STANDARD
    # The steps of outnumbering that the targets show, where they were not counted and would turn this miss.
    outnumbering: int = 0
    # Whether the weapon was shot though it had not been reloaded.
    was_unloaded: bool = False


def may_reroll(roller: Fighter, act: Attack | Spellcast, settings: Settings | None = None) -> bool:
    """Whether Fortune can be spent: on a character's failed roll, once. With `settings`, only if it could succeed."""
    if act.roll.success or act.before_fortune or not is_a_test(act):
        return False
    if not roller.is_character or roller.sheet.fortune <= 0:
        return False
    return settings is None or could_succeed(act, settings)


def is_a_test(act: Attack | Spellcast) -> bool:
    """Whether Fortune rerolls such a roll: not the book's casting dice, nor a feint, whose attack has followed."""
    if isinstance(act, Spellcast):
        return not act.roll.is_percentile
    return act.intent.manoeuvre is not CombatAction.FEINT


def could_succeed(act: Attack | Spellcast, settings: Settings) -> bool:
    """Whether any dice would make an attack hit, or cast a spell."""
    if isinstance(act, Attack):
        return combat_dice(settings).chance(act.intent.test) > 0
    return table_dice(settings).cast_chance(act.test) > 0


def require_reach(attacker: Fighter, weapon: Weapon, target: Fighter) -> None:
    """Refuse if the attacker cannot get at the target with this weapon."""
    if not reaches(attacker, weapon, target):
        # Only a spell given by its casting number has no name.
        means = weapon.name or "a spell"
        raise Refusal(
            f"{attacker.name} cannot reach {target.name} with {means}. The GM sets reach with /encounter edit."
        )


def weapon_for(attacker: Fighter, target: Fighter, name: str | None) -> Weapon:
    """The weapon named, else the one in hand."""
    weapons = [weapon for weapon in usable(attacker.sheet) if weapon.kind is not Kind.SPELL]
    if not weapons:
        raise Refusal(f"{attacker.name} has no weapon that their WS or BS lets them use.")
    if name is None:
        return first_choice(attacker, [target], spells=False) or weapons[0]
    index = Index("usable weapon", [(weapon.name, weapon) for weapon in weapons], POLISH)
    if not index.exact(name) and (spell := magic.spells(attacker.sheet).exact(name)):
        raise Refusal(f"{spell.name} is a spell. Use /cast.")
    return index.find(as_a_label(name), f"{attacker.name} has {listed(name for name, _ in index)}.")


def declare(
    encounter: Encounter,
    attacker: Fighter,
    weapon: Weapon,
    target: Fighter,
    modifier: int,
    settings: Settings,
    terms: Iterable[Term] = (),
) -> Intent:
    """Fix an attack's weapon, target and test, or refuse if the target is out of reach."""
    require_reach(attacker, weapon, target)
    if modifier:
        attacker = replace(attacker, modifier=attacker.modifier + modifier)
    return intend(attacker, weapon, target, holding(encounter, target), combat_dice(settings), terms)


def holding(encounter: Encounter, fighter: Fighter) -> Weapon:
    """What a fighter defends with."""
    return held(fighter, encounter.opponents(fighter))


def attack(
    encounter: Encounter, attacker: Fighter, intent: Intent, settings: Settings, rng: Rng, failed: Roll | None = None
) -> Strike:
    """Roll a declared attack and land its hit. `failed` is the roll that Fortune replaces."""
    target = encounter.by_id[intent.target]
    dice = combat_dice(settings)
    if intent.helpless:
        rolled = sure_attack(intent, dice, settings.locations, rng)
    else:
        rolled = roll_attack(intent, dice, settings.locations, rng, failed)
    impact = impact_of(rolled, attacker.sheet, first_round=encounter.round == 1)
    places = list(Location) if settings.locations else [Location.BODY]
    deals_damage = intent.manoeuvre in (None, CombatAction.WRESTLE)
    hopeless = deals_damage and not any(can_wound(impact, target.sheet, place) for place in places)
    if not rolled.roll.success:
        return Strike(attacker, target, rolled, encounter.round, hopeless=hopeless)
    if intent.manoeuvre is CombatAction.FEINT:
        return Strike(attacker, target, rolled, encounter.round)
    hit, target = _land(encounter, attacker, rolled, impact, dice, rng)
    if hit.defence:
        target = replace(target, spent=(*target.spent, hit.defence.guard))
    return Strike(attacker, target, rolled, encounter.round, (hit,), hopeless)


def _land(
    encounter: Encounter, attacker: Fighter, attack: Attack, impact: Impact, dice: Dice, rng: Rng
) -> tuple[Hit, Fighter]:
    """Play what follows a successful roll. Returns the hit, and the target after it."""
    intent = attack.intent
    target = encounter.by_id[intent.target]
    their_weapon = holding(encounter, target)
    if intent.manoeuvre is CombatAction.BREAK_FREE:
        return Hit(target.id, upshot=Upshot(result="freed")), target
    guard = None
    if not intent.feinted:
        guard = best_guard(impact, target, their_weapon, target.spent, target.stance)
    if intent.manoeuvre not in manoeuvres.TAKING_ALIVE or not harms(intent.weapon, target):
        return land(impact, attack.spot, target, guard, rng)
    defence = defend(guard, rng)
    if defence and defence.success:
        return Hit(target.id, defence=defence), target
    upshot, target = manoeuvres.take_alive(attacker, intent, target, their_weapon, encounter.id, dice, rng)
    return Hit(target.id, defence=defence, upshot=upshot), target


def attacker_after(attacker: Fighter, strikes: Sequence[Strike]) -> Fighter:
    """The attacker with what one roll has done to them: a hold broken, or a spell's Insanity and stolen Wounds."""
    act = strikes[0].act
    if isinstance(act, Spellcast):
        return magic.after_casting(attacker, [act.casting], (hit for strike in strikes for hit in strike.hits))
    if act.intent.manoeuvre is CombatAction.BREAK_FREE and act.roll.success:
        return holds.released(attacker)
    return attacker


def struggled(
    encounter: Encounter, fighter: Fighter, modifier: int, settings: Settings, rng: Rng
) -> tuple[Encounter, Strike]:
    """Play the test of Strength of one who is in a grapple: to hurt the one whom they hold, or else to break free."""
    victim = holds.held_by(encounter, fighter)
    other = victim or holds.holder_of(encounter, fighter)
    action = CombatAction.WRESTLE if victim else CombatAction.BREAK_FREE
    intent = manoeuvres.struggle(fighter, other or fighter, action, modifier, opposed=other is not None)
    done = replace(attack(encounter, fighter, intent, settings, rng), action=action)
    encounter = encounter.with_fighters([done.target, attacker_after(fighter, [done])])
    return holds.with_holds_in_step(encounter), done


def blast(caster: Fighter, cast: Spellcast, target: Fighter, round: int, settings: Settings, rng: Rng) -> Strike:
    """Land all of a spell's hits on one target. Those left when it falls are wasted."""
    return scatter(caster, cast, [target], round, settings, rng)[0]


def scatter(
    caster: Fighter, cast: Spellcast, targets: Sequence[Fighter], round: int, settings: Settings, rng: Rng
) -> list[Strike]:
    """Deal a spell's hits out to its targets in turn, past any who has fallen. One strike for each target."""
    now = {target.id: target for target in targets}
    hits: dict[int, list[Hit]] = {id: [] for id in now}
    impacts = magic.impacts_of(cast.casting, caster.sheet, cast.spell, settings, rng)
    if effect_of(cast.spell).is_area:
        targets = list(now.values())
        impacts *= len(targets)
    in_rotation = cycle(target.id for target in targets)
    for impact in impacts:
        id = next((id for id in islice(in_rotation, len(targets)) if now[id].standing), None)
        if id is None:
            hits[targets[-1].id].append(Hit(target=None))
            continue
        hit, now[id] = land_spell(caster, impact, now[id], settings, rng)
        hits[id].append(hit)
    return [Strike(caster, now[id], cast, round, tuple(hits[id])) for id in now]
