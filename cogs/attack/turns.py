"""A whole turn, or several foes' turns, in a line for each blow. The dice are behind Details."""

from bot.game.records import TurnRecord
from bot.storage.actions import Action
from bot.ui import blows, cites, rolls
from bot.ui.card import Card, Colour
from bot.ui.controls import Button
from bot.ui.sender import Reply
from bot.ui.text import bold, crowd, safe
from cogs.attack import cards
from rules.book.weapons import Kind
from rules.combat.actions import CombatAction
from rules.combat.attacks import Attack
from rules.combat.hits import Hit
from rules.combat.magic import Spellcast
from rules.dice import combat_dice
from rules.settings import Settings
from rules.turns.strike import Strike
from rules.turns.turn import Deed


def _means(deed: Deed) -> str:
    """`Sword, swift`."""
    assert deed.orders
    weapon, action = deed.orders.weapon, deed.orders.action
    if action is CombatAction.DEFENSIVE:
        return "defensive stance"
    name = blows.spell_name(weapon)
    return name if action is CombatAction.STANDARD else f"{name}, {action}"


def _title(record: TurnRecord) -> str:
    first, *others = record.deeds
    if others or not first.orders:
        return f"Round {record.round}: {crowd(sorted((deed.fighter.name for deed in record.deeds), key=_in_order))}"
    return f"Round {record.round}: {safe(first.fighter.name)}, {_means(first)}"


def _in_order(name: str) -> tuple[str, int]:
    """Goblin 2 comes before Goblin 10."""
    return name.rstrip("0123456789"), int(name[len(name.rstrip("0123456789")) :] or 0)


def _dice(strike: Strike, settings: Settings) -> str:
    """The roll. A character's has its number too, and each named modifier."""
    act = strike.act
    if not act.roll.dice:
        return "no test"
    against_a_foe = isinstance(act, Attack) and act.intent.test.against and not strike.target.is_character
    text = rolls.brief(act.roll, hide=bool(against_a_foe) or not strike.attacker.is_character)
    if isinstance(act, Attack) and strike.attacker.is_character:
        dice = combat_dice(settings)
        if terms := [f"{safe(term.label)} {rolls.amount(term.value, dice)}" for term in act.intent.test.rating.steps]:
            text += f" ({', '.join(terms)})"
    elif isinstance(act, Spellcast) and act.ingredient:
        text += " (ingredient)"
    return f"{text} 🍀" if act.before_fortune else text


def _landed(strike: Strike) -> list[str]:
    return [blows.summary(hit, strike.target.name) for hit in strike.hits if hit.target is not None]


def _attack(strike: Strike, attack: Attack, lead: str) -> str:
    mishap = f" 💥 It {attack.mishap}!" if attack.mishap else ""
    if not attack.roll.success:
        return f"❌ {lead} misses {safe(strike.target.name)}{mishap}"
    stopped = any(hit.defence and hit.defence.success for hit in strike.hits)
    return f"{'🛡️' if stopped else '✅'} {lead} {' '.join(_landed(strike))}{mishap}"


def _spell(deed: Deed, cast: Spellcast, lead: str) -> list[str]:
    verdict = "is cast" if cast.roll.success else "fails"
    head = f"{'✅' if cast.roll.success else '❌'} {lead} {verdict}"
    hits = [line for strike in deed.strikes for line in _landed(strike)]
    wasted = blows.wasted(hit for strike in deed.strikes for hit in strike.hits)
    return [f"{head} {blows.miscast(cast.casting)}".rstrip(), *hits, wasted]


def _without_a_blow(deed: Deed, settings: Settings) -> str:
    name = bold(deed.fighter.name)
    if deed.fighter.disabled_by:
        return f"💫 {name} is {deed.fighter.disabled_by}"
    if deed.orders is None:
        return f"➖ {name} can reach nobody"
    if deed.orders.action is CombatAction.DEFENSIVE:
        return f"🛡️ {cards.stance(deed.orders.action, combat_dice(settings))}"
    if deed.orders.action is not CombatAction.RELOAD:
        # Its target's player has erased their data.
        return f"➖ {name} attacks"
    left = deed.fighter.unloaded.get(deed.orders.weapon.name)
    return f"🔄 {name} reloads: {f'{cards.in_actions(left)} to go' if left else 'ready for the next turn'}"


def _deed(deed: Deed, settings: Settings, alone: bool) -> list[str]:
    lines, name = [], bold(deed.fighter.name)
    if deed.fear_test:
        verdict = "is no longer Afraid" if deed.fear_test.success else "is still Afraid"
        lines.append(f"😱 {name} {rolls.faces(deed.fear_test.dice)} {verdict}")
        if not deed.fear_test.success:
            return lines
    if deed.stood_up:
        lines.append(f"🧍 {name} stands up")
    if not (deed.orders and deed.strikes):
        return [*lines, _without_a_blow(deed, settings)]
    first, orders = deed.strikes[0], deed.orders
    if isinstance(first.act, Spellcast):
        lead = _dice(first, settings) if alone else f"{name}'s {blows.spell_name(orders.weapon)}"
        return lines + _spell(deed, first.act, lead)
    attacks = [(strike, strike.act) for strike in deed.strikes if isinstance(strike.act, Attack)]
    if alone:
        lines += [_attack(strike, attack, _dice(strike, settings)) for strike, attack in attacks]
        stance = cards.stance(orders.action, combat_dice(settings))
        return [*lines, stance, cards.reloading(deed.fighter, orders.weapon, first.was_unloaded)]
    if orders.action is CombatAction.CHARGE:
        name += " (charge)"
    elif orders.weapon.kind is Kind.MISSILE:
        name += f" ({safe(orders.weapon.name)})"
    telling = [(strike, attack) for strike, attack in attacks if attack.roll.success or attack.mishap] or attacks[:1]
    return lines + [_attack(strike, attack, name) for strike, attack in telling]


def _only_missed(deed: Deed) -> bool:
    if deed.fear_test or deed.stood_up or not deed.strikes:
        return False
    return all(isinstance(s.act, Attack) and not (s.act.roll.success or s.act.mishap) for s in deed.strikes)


def _casualties(record: TurnRecord) -> list[str]:
    hits: dict[int, list[Hit]] = {}
    for strike in record.strikes:
        hits.setdefault(strike.target.id, []).extend(hit for hit in strike.hits if hit.wounds)
    latest = {strike.target.id: strike.target for strike in record.strikes}
    return [blows.casualty(latest[id], wounding) for id, wounding in hits.items() if wounding]


def taken(action: Action[TurnRecord]) -> Reply:
    """The public message. Of several foes, those who only missed share a line."""
    record = action.record
    if record.trail.undone:
        return cards.undone(_title(record))
    alone = len(record.deeds) == 1
    lines, missed = [], []
    for deed in record.deeds:
        if not alone and _only_missed(deed):
            missed.append(deed.fighter.name)
        else:
            lines += _deed(deed, record.settings, alone)
    if missed:
        lines.append(f"❌ {crowd(sorted(missed, key=_in_order))} {'misses' if len(missed) == 1 else 'miss'}")
    colour = Colour.NEUTRAL
    if record.strikes and record.deeds[0].fighter.is_character:
        colour = Colour.GOOD if any(strike.hits for strike in record.strikes) else Colour.BAD
    card = Card(_title(record), [*lines, *_casualties(record)], colour=colour, cites=cites.of_strikes(record.strikes))
    buttons, aftermath = cards.controls(action, "turn.details" if record.strikes else None)
    if record.automatic:
        buttons = [*buttons, Button("Stop auto", "turn.wait")]
    return Reply(card, [buttons, aftermath])


def details(record: TurnRecord, for_gm: bool) -> Card:
    lines = []
    for strike in record.strikes:
        verdict, working, _ = cards.worked(strike, record.settings, for_gm)
        lines += [f"{cards.title_of(strike)}: {verdict}", *working]
    footer = f"Rolled by {record.by}." if for_gm else f"Rolled by {record.by}. The foes' numbers are for the GM."
    return Card("Every die", lines, footer=footer)
