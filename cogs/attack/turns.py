"""A whole turn, or several foes' turns, in a line for each strike. The dice are behind Details."""

from bot.game.records import TurnRecord
from bot.storage.actions import Action
from bot.ui import blows, cites, rolls, sheets
from bot.ui.card import Card, Colour
from bot.ui.controls import Button, Style
from bot.ui.sender import Reply
from bot.ui.text import agreeing, bold, crowd, safe
from cogs.attack import cards, spells
from rules.book.weapons import Kind
from rules.combat.actions import CombatAction
from rules.combat.attacks import Attack
from rules.combat.impacts import Hit
from rules.combat.magic import Spellcast
from rules.dice import combat_dice, table_dice
from rules.settings import Settings
from rules.turns.choices import Orders
from rules.turns.strike import Strike
from rules.turns.turn import Deed


def _means(deed: Deed) -> str:
    """The weapon and the action of a turn: `Sword, swift`."""
    assert deed.orders
    action = deed.orders.action
    if action is CombatAction.DEFENSIVE:
        return "defensive stance"
    if action is not CombatAction.RELOAD and (not action.attacks or action.is_unarmed):
        return action.value
    name = blows.spell_name(deed.orders.weapon)
    if action is CombatAction.STANDARD:
        return name
    return f"{name}, {action}"


def _title(record: TurnRecord) -> str:
    first, *others = record.deeds
    if others or not first.orders:
        names = sorted((deed.fighter.name for deed in record.deeds), key=_in_order)
        return f"Round {record.round}: {crowd(names)}"
    return f"Round {record.round}: {safe(first.fighter.name)}, {_means(first)}"


def _in_order(name: str) -> tuple[str, int]:
    """A sort key that puts Goblin 2 before Goblin 10."""
    stem = name.rstrip("0123456789")
    number = name.removeprefix(stem)
    return stem, int(number or 0)


def _dice(strike: Strike, settings: Settings) -> str:
    """A strike's roll in brief. A character's has the number to reach too, and each named modifier."""
    act = strike.act
    if not act.roll.dice:
        return "no test"
    against_a_foe = isinstance(act, Attack) and act.intent.test.against and not strike.target.is_character
    text = rolls.brief(act.roll, hide=bool(against_a_foe) or not strike.attacker.is_character)
    if isinstance(act, Attack) and strike.attacker.is_character:
        dice = combat_dice(settings)
        terms = [f"{safe(term.label)} {rolls.amount(term.value, dice)}" for term in act.intent.test.rating.steps]
        if "," in act.intent.test.rating.source:
            # Something has changed the characteristic itself.
            terms.insert(0, safe(act.intent.test.rating.source))
        if terms:
            text += f" ({', '.join(terms)})"
    elif isinstance(act, Spellcast) and strike.attacker.is_character:
        helps = [safe(term.label) for term in table_dice(settings).casting_terms(act.test)]
        if named := ", ".join(filter(None, [*helps, spells.spare_dice(act)])):
            text += f" ({named})"
    if act.roll.theirs:
        text += f" against {rolls.brief(act.roll.theirs, hide=not strike.target.is_character)}"
    if act.before_fortune:
        text += " 🍀"
    return text


def _landed(strike: Strike) -> list[str]:
    return [blows.summary(hit, strike.target.name) for hit in strike.hits if hit.target is not None]


def _attack(strike: Strike, attack: Attack, lead: str) -> str:
    """One line for an attack. `lead` follows its icon: the dice, or the attacker's name."""
    hits = " ".join(_landed(strike))
    manoeuvre = attack.intent.manoeuvre
    if manoeuvre is CombatAction.FEINT and attack.roll.success:
        line = f"✅ {lead} the feint works, so the attack cannot be stopped"
    elif manoeuvre is CombatAction.FEINT:
        line = f"❌ {lead} the feint fails"
    elif manoeuvre is CombatAction.BREAK_FREE:
        line = f"✅ {lead} breaks free" if attack.roll.success else f"❌ {lead} is still held"
    elif not attack.roll.success:
        line = f"❌ {lead} misses {safe(strike.target.name)}"
    elif any(hit.defence and hit.defence.success for hit in strike.hits):
        line = f"🛡️ {lead} {hits}"
    else:
        line = f"✅ {lead} {hits}"
    if attack.mishap:
        line += f" 💥 It {attack.mishap}! The GM rules on it."
    return line


def _spell(deed: Deed, cast: Spellcast, lead: str) -> list[str]:
    head = f"✅ {lead} is cast" if cast.roll.success else f"❌ {lead} fails"
    hits = [line for strike in deed.strikes for line in _landed(strike)]
    wasted = blows.wasted(hit for strike in deed.strikes for hit in strike.hits)
    return [f"{head} {blows.miscast(cast.casting)}".rstrip(), spells.first_miscast(cast), *hits, wasted]


def _wounds_gained(deed: Deed) -> str:
    fighter = deed.fighter
    if not fighter.is_character:
        return fighter.health
    return sheets.wounds_change(fighter.sheet.with_wounds(fighter.sheet.wounds - deed.healed), fighter.sheet)


def _without_a_strike(deed: Deed, settings: Settings) -> str:
    name = bold(deed.fighter.name)
    if deed.fighter.disabled_by:
        return f"💫 {name} is {deed.fighter.disabled_by}"
    if deed.orders is None:
        return f"➖ {name} can reach nobody"
    match deed.orders.action:
        case CombatAction.DEFENSIVE:
            return f"🛡️ {cards.stance(deed.orders.action, combat_dice(settings))}"
        case CombatAction.DELAY:
            return f"⏳ {name} keeps a half action until their next turn. **Act now** uses it."
        case CombatAction.FRENZY:
            return f"😡 {name} is Frenzied until the fight ends"
        case CombatAction.LET_GO:
            return f"✋ {name} lets go"
        case CombatAction.PICK_UP:
            return f"🗡️ {name} picks their weapon up"
        case CombatAction.DRINK:
            return f"💚 {name} drinks a Healing Draught: {_wounds_gained(deed)}"
        case CombatAction.RELOAD:
            if left := deed.fighter.unloaded.get(deed.orders.weapon.name):
                return f"🔄 {name} reloads: {cards.in_actions(left)} to go"
            return f"🔄 {name} reloads: ready for the next turn"
    # Its target's player has erased their data.
    return f"➖ {name} attacks"


def _deed(deed: Deed, settings: Settings, alone: bool) -> list[str]:
    """The lines for one fighter's turn. One who is `alone` on the card gets their dice too."""
    name = bold(deed.fighter.name)
    lines = []
    if deed.fear_test:
        dice = rolls.faces(deed.fear_test.dice)
        if not deed.fear_test.success:
            return [f"😱 {name} {dice} is still Afraid"]
        lines.append(f"😱 {name} {dice} is no longer Afraid")
    if deed.stood_up:
        lines.append(f"🧍 {name} stands up")
    if deed.picked_up:
        lines.append(f"🗡️ {name} picks their weapon up")
    if not deed.orders or not deed.strikes:
        return [*lines, _without_a_strike(deed, settings)]
    first = deed.strikes[0]
    if isinstance(first.act, Spellcast):
        if alone:
            return lines + _spell(deed, first.act, _dice(first, settings))
        return lines + _spell(deed, first.act, f"{name}'s {blows.spell_name(deed.orders.weapon)}")
    if alone:
        return lines + _attacks_in_full(deed, deed.orders, settings)
    return lines + _attacks_in_brief(deed, deed.orders)


def _attacks_of(deed: Deed) -> list[tuple[Strike, Attack]]:
    return [(strike, strike.act) for strike in deed.strikes if isinstance(strike.act, Attack)]


def _attacks_in_full(deed: Deed, orders: Orders, settings: Settings) -> list[str]:
    """Each attack with its dice, and then any stance and reloading."""
    lines = [_attack(strike, attack, _dice(strike, settings)) for strike, attack in _attacks_of(deed)]
    lines.append(cards.stance(orders.action, combat_dice(settings)))
    lines.append(cards.after_shooting(deed.fighter, orders.weapon, deed.strikes[0].was_unloaded))
    return lines


def _attacks_in_brief(deed: Deed, orders: Orders) -> list[str]:
    """The attacks that hit or had a mishap, or else the first miss."""
    lead = bold(deed.fighter.name)
    if orders.action is CombatAction.CHARGE:
        lead += " (charge)"
    elif orders.weapon.kind is Kind.MISSILE:
        lead += f" ({safe(orders.weapon.name)})"
    attacks = _attacks_of(deed)
    telling = [(strike, attack) for strike, attack in attacks if not _is_plain_miss(strike)]
    if not telling:
        telling = attacks[:1]
    return [_attack(strike, attack, lead) for strike, attack in telling]


def _is_plain_miss(strike: Strike) -> bool:
    if not isinstance(strike.act, Attack) or strike.action is CombatAction.BREAK_FREE:
        return False
    return not (strike.act.roll.success or strike.act.mishap)


def _only_missed(deed: Deed) -> bool:
    if deed.fear_test or deed.stood_up or deed.picked_up or not deed.strikes:
        return False
    return all(_is_plain_miss(strike) for strike in deed.strikes)


def _casualties(record: TurnRecord) -> list[str]:
    """A line for each fighter who was wounded, as the last strike at them left them."""
    hits: dict[int, list[Hit]] = {}
    for strike in record.strikes:
        hits.setdefault(strike.target.id, []).extend(hit for hit in strike.hits if hit.wounds)
    latest = {strike.target.id: strike.target for strike in record.strikes}
    return [blows.casualty(latest[id], wounding) for id, wounding in hits.items() if wounding]


def _deeds(record: TurnRecord) -> list[str]:
    """The lines for everyone who acted. Of several foes, those who only missed share one."""
    alone = len(record.deeds) == 1
    lines = []
    missed = []
    for deed in record.deeds:
        if not alone and _only_missed(deed):
            missed.append(deed.fighter.name)
        else:
            lines += _deed(deed, record.settings, alone)
    if missed:
        verb = agreeing(len(missed), "misses", "miss")
        lines.append(f"❌ {crowd(sorted(missed, key=_in_order))} {verb}")
    return lines


def _colour(record: TurnRecord) -> Colour:
    if not record.strikes or not record.deeds[0].fighter.is_character:
        return Colour.NEUTRAL
    if any(strike.hits for strike in record.strikes):
        return Colour.GOOD
    return Colour.BAD


def taken(action: Action[TurnRecord]) -> Reply:
    """The public message of a turn that was taken, or a notice that it was undone."""
    record = action.record
    if record.trail.undone:
        return cards.undone(_title(record))
    lines = [*_deeds(record), *_casualties(record), cards.rulings(record.strikes)]
    card = Card(_title(record), lines, colour=_colour(record), cites=cites.of_strikes(record.strikes))
    details_verb = "turn.details" if record.strikes else None
    buttons, aftermath = cards.controls(action, details_verb)
    orders = record.deeds[0].orders
    if orders and orders.action is CombatAction.DELAY:
        buttons = [*buttons, Button("Act now", "turn.delayed", (action.id,), Style.success)]
    if record.automatic:
        buttons = [*buttons, Button("Stop auto", "turn.wait")]
    return Reply(card, [buttons, aftermath])


def details(record: TurnRecord, for_gm: bool) -> Card:
    """The card with every die of a turn. The foes' numbers show only `for_gm`."""
    lines = []
    for strike in record.strikes:
        verdict, working, _ = cards.worked(strike, record.settings, for_gm)
        lines += [f"{cards.title_of(strike)}: {verdict}", *working]
    footer = f"Rolled by {record.by}."
    if not for_gm:
        footer += " The foes' numbers are for the GM."
    return Card("Every die", lines, footer=footer)
