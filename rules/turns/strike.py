"""Fighting blow by blow: one attack or one spell, at one target."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from rules.book.armour import Location
from rules.book.weapons import Kind, Weapon
from rules.combat import magic
from rules.combat.actions import CombatAction
from rules.combat.attacks import Attack, Intent, impact_of, intend, roll_attack, sure_attack
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.combat.hands import held, in_hand, reaches, usable
from rules.combat.hits import Hit, best_guard, can_wound, land
from rules.combat.magic import Spellcast
from rules.dice import Rng, Roll, Term, combat_dice, table_dice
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
    if act.roll.success or act.before_fortune:
        return False
    if not roller.is_character or roller.sheet.fortune <= 0:
        return False
    return settings is None or could_succeed(roller, act, settings)


def could_succeed(roller: Fighter, act: Attack | Spellcast, settings: Settings) -> bool:
    """Whether any dice would make an attack hit, or cast a spell."""
    if isinstance(act, Attack):
        return combat_dice(settings).chance(act.intent.test) > 0
    dice = table_dice(settings)
    mag, channelling = magic.magic_of(roller.sheet)
    steps = sum(term.value for term in magic.casting_terms(roller.sheet, act, dice))
    return dice.cast_chance(mag, channelling, act.spell.casting_number, steps) > 0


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
        return in_hand(attacker, [target], spells=False) or weapons[0]
    index = Index("usable weapon", [(weapon.name, weapon) for weapon in weapons], POLISH)
    if not index.exact(name) and (spell := magic.spells(attacker.sheet).exact(name)):
        raise Refusal(f"{spell.name} is a spell. Use /cast.")
    return index.find(name, f"{attacker.name} has {listed(name for name, _ in index)}.")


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
    return intend(attacker, weapon, target, _holding(encounter, target), combat_dice(settings), terms)


def _holding(encounter: Encounter, fighter: Fighter) -> Weapon:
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
    hopeless = not any(can_wound(impact, target.sheet, place) for place in places)
    if not rolled.roll.success:
        return Strike(attacker, target, rolled, encounter.round, hopeless=hopeless)
    guard = best_guard(impact, target.sheet, _holding(encounter, target), target.spent, target.stance)
    hit, target = land(impact, rolled.spot, target, guard, rng)
    if hit.defence:
        target = replace(target, spent=(*target.spent, hit.defence.guard))
    return Strike(attacker, target, rolled, encounter.round, (hit,), hopeless)


def blast(caster: Fighter, cast: Spellcast, target: Fighter, round: int, settings: Settings, rng: Rng) -> Strike:
    """Land all of a spell's hits on one target. Those left when it falls are wasted."""
    return scatter(caster, cast, [target], round, settings, rng)[0]


def scatter(
    caster: Fighter, cast: Spellcast, targets: Sequence[Fighter], round: int, settings: Settings, rng: Rng
) -> list[Strike]:
    """Deal a spell's hits out to its targets in turn, past any who has fallen. One strike for each target."""
    now = {target.id: target for target in targets}
    hits: dict[int, list[Hit]] = {id: [] for id in now}
    in_rotation = cycle(target.id for target in targets)
    for impact in magic.impacts_of(cast.casting, caster.sheet, cast.spell, combat_dice(settings), rng):
        id = next((id for id in islice(in_rotation, len(targets)) if now[id].standing), None)
        if id is None:
            hits[targets[-1].id].append(Hit(target=None))
            continue
        spot = None
        if settings.locations:
            spot = rng.randint(1, 100)
        hit, now[id] = land(impact, spot, now[id], guard=None, rng=rng)
        hits[id].append(hit)
    return [Strike(caster, now[id], cast, round, tuple(hits[id])) for id in now]
