"""The turn card: whose turn it is, what Attack would do, and who is next."""

from bot.game.call import Call
from bot.game.combat.turn_card import Key, TurnCard, current
from bot.ui import blows, rolls
from bot.ui.card import Card, Colour
from bot.ui.controls import BUTTONS_A_ROW, Button, Menu, Option, Row, Style
from bot.ui.sender import Reply, waiting_for
from bot.ui.text import bold, dotted, safe
from cogs.attack import cards as attack_cards
from rules.book.conditions import AFRAID, PRONE
from rules.book.profile import Stat
from rules.book.weapons import Kind
from rules.combat.actions import CombatAction, Plan, Situation, attack_steps
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side
from rules.combat.magic import MAX_INGREDIENT
from rules.dice import Dice, combat_dice
from rules.turns.initiative import breaking
from rules.turns.orders import actions_for, orders_for, situations_for, targets_for, weapons_for
from rules.turns.turn import Orders, most_hits

# A button holds the place of one of these, so add only to the end.
SITUATIONS = (Situation.TWO_TO_ONE, Situation.THREE_TO_ONE, Situation.LONG_RANGE, Situation.INTO_MELEE)
SIDES = (Side.PARTY, Side.FOES)

_ACTIONS = {
    CombatAction.STANDARD: "Standard attack",
    CombatAction.AIM: "Aim and attack",
    CombatAction.CHARGE: "Charge",
    CombatAction.ALL_OUT: "All-out attack",
    CombatAction.GUARDED: "Guarded attack",
    CombatAction.SWIFT: "Swift attack",
    CombatAction.DEFENSIVE: "Defensive stance",
    CombatAction.RELOAD: "Reload",
}
_GO = {CombatAction.DEFENSIVE: "Defend", CombatAction.RELOAD: "Reload"}
_BREAKS = {Side.PARTY: "The party breaks", Side.FOES: "The foes break"}
_HALF_DOWN = {
    Side.PARTY: "🏳️ Half of the party's strength is down.",
    Side.FOES: "🏳️ Half of the foes' strength is down.",
}


def state_of(fighter: Fighter) -> str:
    """`hurt, Stunned (1 round), all-out`, in plain text."""
    facts = [blows.condition(fighter), *map(str, fighter.sheet.conditions), fighter.stance or ""]
    return ", ".join(filter(None, facts))


def _intention(encounter: Encounter, fighter: Fighter, orders: Orders) -> str:
    weapon = bold(orders.weapon.name)
    if orders.action is CombatAction.DEFENSIVE:
        return "Defensive stance"
    if orders.action is CombatAction.RELOAD:
        return f"🔄 {weapon} needs reloading: {attack_cards.in_actions(fighter.unloaded[orders.weapon.name])}"
    targets = (encounter.by_id[id] for id in orders.targets)
    text = f"{weapon} at " + ", ".join(f"{bold(target.name)} ({safe(state_of(target))})" for target in targets)
    return text if orders.action is CombatAction.STANDARD else f"{text}, {orders.action}"


def _action_detail(action: CombatAction, fighter: Fighter, orders: Orders, dice: Dice) -> str:
    facts = []
    if steps := attack_steps(action, fighter.sheet, orders.weapon):
        facts.append(f"{rolls.amount(steps, dice)} to hit")
    if action is CombatAction.SWIFT:
        facts.append(f"{fighter.sheet.profile[Stat.A]} attacks")
    if action.is_stance:
        facts.append(f"{attack_cards.cost(action, dice)} until your next turn")
    return "; ".join(facts)


def _actions(fighter: Fighter, orders: Orders, plan: Plan, dice: Dice) -> list[Option]:
    options = [
        Option(_ACTIONS[action], f"{action}:0", _action_detail(action, fighter, orders, dice), action is orders.action)
        for action in actions_for(fighter, orders.weapon, plan)
    ]
    if orders.weapon.kind is not Kind.SPELL:
        return options
    castings = []
    for bonus in range(MAX_INGREDIENT + 1):
        label = f"Cast with a +{bonus} ingredient" if bonus else "Cast"
        chosen = orders.action.attacks and bonus == orders.ingredient
        castings.append(Option(label, f"{CombatAction.STANDARD}:{bonus}", chosen=chosen))
    return castings + options[1:]


def _menus(turn: TurnCard, fighter: Fighter, orders: Orders, page: int) -> list[Row]:
    """Those with something to choose."""
    encounter, weapon, ids = turn.encounter, orders.weapon, Key.of(turn.encounter).ids
    targets = [
        Option(f"At {target.name}", str(target.id), state_of(target), target.id in orders.targets)
        for target in targets_for(encounter, fighter, weapon)
    ]
    weapons = {w.name: Option(w.name, w.name, w.numbers, w == weapon) for w in weapons_for(encounter, fighter)}
    most = most_hits(fighter, weapon) if weapon.kind is Kind.SPELL else 1
    menus = [
        Menu("Target", "turn.target", ids, targets, page, most=most),
        Menu("Action", "turn.action", ids, _actions(fighter, orders, encounter.plan, combat_dice(turn.settings))),
        Menu("Weapon or spell", "turn.weapon", ids, list(weapons.values()), page),
    ]
    return [[menu] for menu in menus if len(menu.options) > 1]


def _switches(turn: TurnCard, fighter: Fighter, orders: Orders) -> list[Button]:
    buttons = []
    for situation in situations_for(turn.encounter, fighter, orders):
        label = f"{situation.capitalize()} {rolls.amount(situation.steps, combat_dice(turn.settings))}"
        ids = (*Key.of(turn.encounter).ids, SITUATIONS.index(situation))
        if situation in orders.situations:
            buttons.append(Button(f"✓ {label}", "turn.switch", ids, Style.success))
        else:
            buttons.append(Button(label, "turn.switch", ids))
    return buttons


def _choices(turn: TurnCard, fighter: Fighter, page: int) -> tuple[str, list[Button], list[Row], list[Button]]:
    """For one who is steered: a line on what they are about to do, their buttons, menus and switches."""
    encounter, ids = turn.encounter, Key.of(turn.encounter).ids
    if encounter.plan.acted or not fighter.standing:
        return "", [], [], []
    if fighter.disabled_by == AFRAID and not encounter.plan.tested_fear:
        return "Cannot act without passing a Fear test.", [Button("Fear test", "turn.fear", ids, Style.primary)], [], []
    if fighter.disabled_by:
        return "Cannot act.", [], [], []
    buttons = [Button("Stand up", "turn.stand", ids)] if fighter.has_condition(PRONE) else []
    orders = orders_for(encounter, fighter, encounter.plan)
    if orders is None:
        return "Can reach nobody.", buttons, [], []
    buttons.insert(0, Button(_GO.get(orders.action, "Attack"), "turn.act", ids, Style.primary))
    menus, switches = _menus(turn, fighter, orders, page), _switches(turn, fighter, orders)
    return _intention(encounter, fighter, orders), buttons, menus, switches


def _half_down(sides: list[Side]) -> str:
    if len(sides) == 2:
        return "🏳️ Half of each side's strength is down."
    return "".join(_HALF_DOWN[side] for side in sides)


def _endings(encounter: Encounter, breaking_sides: list[Side], *, foes_turn: bool) -> list[Button]:
    """The GM's ways to end the fight. They keep off a character's card until a side could break."""
    ids = Key.of(encounter).ids
    buttons = [Button(_BREAKS[side], "turn.break", (*ids, SIDES.index(side)), Style.danger) for side in breaking_sides]
    if encounter.contested and (breaking_sides or foes_turn):
        buttons += [Button("Finish as a brawl", "turn.brawl", ids), Button("Play it out", "turn.play_out", ids)]
    return buttons


def _without_turns(encounter: Encounter, breaking_sides: list[Side]) -> Reply:
    ids = Key.of(encounter).ids
    lines = ["A new round: everyone can parry and dodge again."]
    card = Card(f"Round {encounter.round}", lines, footer="/encounter initiative adds a turn order.")
    if encounter.initiative:
        card = Card(f"Round {encounter.round}", ["Whoever had this turn has left the fight."])
        return Reply(card, [[Button("End turn", "turn.end", ids, Style.primary)]])
    return Reply(card, [_endings(encounter, breaking_sides, foes_turn=False)])


def _last_side_standing(encounter: Encounter, loser: Side) -> Reply:
    ids = (*Key.of(encounter).ids, SIDES.index(loser))
    card = Card(f"Round {encounter.round}: none of the {loser} is left standing")
    return Reply(card, [[Button("End the fight", "turn.over", ids, Style.primary)]])


def turn_card(turn: TurnCard, *, by_hand: bool = False, page: int = 0) -> Reply:
    """The public card. A foe's menus would give its sheet away, so they are only on the GM's private one, `by_hand`."""
    encounter, fighter, ids = turn.encounter, turn.encounter.acting, Key.of(turn.encounter).ids
    breaking_sides = breaking(encounter, turn.settings)
    if breaking_sides and not encounter.contested:
        return _last_side_standing(encounter, breaking_sides[0])
    if fighter is None:
        return _without_turns(encounter, breaking_sides)
    menus: list[Row] = []
    switches: list[Button] = []
    if fighter.is_character or by_hand:
        line, buttons, menus, switches = _choices(turn, fighter, page)
        buttons.append(Button("End turn", "turn.end", ids, Style.secondary if buttons else Style.primary))
    else:
        line, buttons = "", [Button("Foes act", "turn.foes", ids, Style.primary), Button("By hand", "turn.hand", ids)]
        switches = [Button("Stop auto", "turn.wait") if encounter.automatic else Button("Auto", "turn.auto", ids)]
    following = encounter.next_turn().acting
    footer = dotted(blows.condition(fighter), f"Next: {following.name}" if following else "")
    ailments = blows.ailments(fighter.sheet)
    lines = [f"💫 {ailments}" if ailments else "", line, _half_down(breaking_sides)]
    card = Card(f"Round {encounter.round}: {safe(fighter.name)}'s turn", lines, footer=footer, colour=Colour.WAITING)
    if by_hand and not fighter.is_character:
        return Reply(card, [buttons, *menus, switches], private=True)
    last_row = [*switches, *_endings(encounter, breaking_sides, foes_turn=not fighter.is_character)]
    # A message has five rows, so a sixth button goes up into the first.
    rows = [[*buttons, Button("Order", "turn.order"), *last_row[BUTTONS_A_ROW:]], *menus, last_row[:BUTTONS_A_ROW]]
    return Reply(card, rows, pings=waiting_for([fighter.owner], turn.settings))


async def card_again(call: Call, only: tuple[int, int, int] | None = None) -> list[Reply]:
    """The card of a fight with turns, for when another message has taken its place. `only` names the turn."""
    turn = await current(call)
    has_turns = turn.encounter.acting and turn.encounter.stage in ("open", "fighting", "lull")
    return [turn_card(turn)] if has_turns and only in (None, Key.of(turn.encounter).ids) else []


async def fresh_card(call: Call) -> list[Reply]:
    """For a command that may have left the turn card behind: it cannot edit that one, so it posts another."""
    return await card_again(call) if call.outbox.card_outdated else []
