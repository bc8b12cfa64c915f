"""The turn card: whose turn it is, what Attack would do, and who is next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.call import Call
from bot.game.combat.turn_card import Key, TurnCard, current
from bot.game.table.waiting import Cue
from bot.ui import blows, rolls
from bot.ui.card import Card, Colour
from bot.ui.controls import BUTTONS_A_ROW, Button, Menu, Option, Row, Style
from bot.ui.sender import Reply, waiting_for
from bot.ui.sheets import weapon_facts
from bot.ui.text import bold, dotted, safe
from cogs.attack import cards as attack_cards
from rules.book.conditions import AFRAID, GRAPPLED, PRONE
from rules.book.profile import Stat
from rules.book.weapons import Kind
from rules.combat import magic
from rules.combat.actions import CombatAction, Situation, attack_steps
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Side
from rules.combat.holds import can_only_struggle
from rules.combat.magic import MAX_INGREDIENT
from rules.combat.shooting import ammunition_left
from rules.dice import Dice, combat_dice
from rules.turns.choices import Orders
from rules.turns.initiative import breaking
from rules.turns.orders import actions_for, orders_for, situations_for, targets_for, weapons_for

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
    CombatAction.FEINT: "Feint and attack",
    CombatAction.GRAPPLE: "Grapple",
    CombatAction.STUN: "Strike to Stun",
    CombatAction.DISARM: "Disarm",
    CombatAction.WRESTLE: "Wrestle",
    CombatAction.LET_GO: "Let go",
    CombatAction.BREAK_FREE: "Break free",
    CombatAction.DELAY: "Delay",
    CombatAction.FRENZY: "Frenzy",
    CombatAction.PICK_UP: "Pick the weapon up",
    CombatAction.DRINK: "Drink a Healing Draught",
}
_DETAILS = {
    CombatAction.FEINT: "Win opposed WS, and the attack cannot be parried or dodged",
    CombatAction.GRAPPLE: "An unarmed hit, and they test Ag or are held",
    CombatAction.STUN: "On a hit, pass S, and they test T or are Stunned",
    CombatAction.DISARM: "On a hit, win opposed Ag, and their weapon falls",
    CombatAction.WRESTLE: "Win opposed S to hurt them. End turn only keeps hold",
    CombatAction.LET_GO: "Takes no time",
    CombatAction.DELAY: "Keep a half action for any moment before your next turn",
    CombatAction.FRENZY: "Takes the turn: +10 S and WP, −10 WS and Int for the fight",
    CombatAction.PICK_UP: "Half of the turn",
    CombatAction.DRINK: "Half of the turn: 4 Wounds",
}
_GO = {
    CombatAction.DEFENSIVE: "Defend",
    CombatAction.PICK_UP: "Pick up",
    CombatAction.DRINK: "Drink",
}
_BREAKS = {Side.PARTY: "The party breaks", Side.FOES: "The foes break"}
_HALF_DOWN = {
    Side.PARTY: "🏳️ Half of the party's strength is down.",
    Side.FOES: "🏳️ Half of the foes' strength is down.",
}


@dataclass(frozen=True, slots=True)
class _Choices:
    """What a turn card offers: a line on what the fighter is about to do, and the controls."""

    line: str = ""
    buttons: Sequence[Button] = ()
    menus: Sequence[Row] = ()
    switches: Sequence[Button] = ()


def state_of(fighter: Fighter) -> str:
    """A fighter's health, conditions and stance, in plain text: `hurt, Stunned (1 round), all-out`."""
    facts = [blows.condition(fighter), *map(str, fighter.sheet.conditions), fighter.stance or ""]
    if fighter.dropped:
        facts.append("disarmed")
    return ", ".join(filter(None, facts))


def _intention(encounter: Encounter, fighter: Fighter, orders: Orders) -> str:
    """A line on what a fighter is about to do."""
    weapon = bold(orders.weapon.name)
    if orders.action is CombatAction.RELOAD:
        return f"🔄 {weapon} needs reloading: {attack_cards.in_actions(fighter.unloaded[orders.weapon.name])}"
    if not orders.action.attacks or not orders.targets:
        return _ACTIONS[orders.action]
    targets = [encounter.by_id[id] for id in orders.targets]
    described = [f"{bold(target.name)} ({safe(state_of(target))})" for target in targets]
    text = f"{weapon} at {', '.join(described)}"
    if orders.action is not CombatAction.STANDARD:
        text += f", {orders.action}"
    left = [f"{kind}: {count} left" for kind, count in ammunition_left(fighter, orders.weapon).items()]
    return dotted(text, *left, blows.put_aside(fighter, encounter.opponents(fighter), orders.weapon))


def _go(action: CombatAction) -> str:
    """The label of the button that carries an action out."""
    if action.attacks and not action.is_unarmed:
        return "Attack"
    return _GO.get(action, _ACTIONS[action])


def _action_detail(action: CombatAction, fighter: Fighter, orders: Orders, dice: Dice) -> str:
    if action in _DETAILS:
        return _DETAILS[action]
    facts = []
    if steps := attack_steps(action, fighter.sheet, orders.weapon):
        facts.append(f"{rolls.amount(steps, dice)} to hit")
    if action is CombatAction.SWIFT:
        facts.append(f"{fighter.sheet.profile[Stat.A]} attacks")
    if action.is_stance:
        facts.append(f"{attack_cards.cost(action, dice)} until your next turn")
    return "; ".join(facts)


def _actions(encounter: Encounter, fighter: Fighter, orders: Orders, dice: Dice) -> list[Option]:
    """The options of the Action menu. For a spell, the castings take the place of the standard attack."""
    options = []
    for action in actions_for(encounter, fighter):
        detail = _action_detail(action, fighter, orders, dice)
        options.append(Option(_ACTIONS[action], f"{action}:0", detail, chosen=action is orders.action))
    if orders.weapon.kind is not Kind.SPELL:
        return options
    castings = []
    for bonus in range(MAX_INGREDIENT + 1):
        label = "Cast"
        if bonus:
            label = f"Cast with a +{bonus} ingredient"
        chosen = orders.action.attacks and bonus == orders.ingredient
        castings.append(Option(label, f"{CombatAction.STANDARD}:{bonus}", chosen=chosen))
    return castings + options[1:]


def _menus(card: TurnCard, fighter: Fighter, orders: Orders, page: int) -> list[Row]:
    """The menus for target, action and weapon, without any that has nothing to choose."""
    encounter = card.encounter
    ids = Key.of(encounter).ids
    targets = [
        Option(f"At {target.name}", str(target.id), state_of(target), target.id in orders.targets)
        for target in targets_for(encounter, fighter, orders.weapon)
    ]
    most_targets = 1
    if orders.weapon.kind is Kind.SPELL:
        most_targets = magic.most_targets(orders.weapon, fighter.sheet)
    actions = _actions(encounter, fighter, orders, combat_dice(card.settings))
    # By name, as Discord refuses a menu that has a value twice.
    weapons = {}
    for weapon in weapons_for(encounter, fighter):
        weapons[weapon.name] = Option(weapon.name, weapon.name, weapon_facts(weapon), weapon == orders.weapon)
    menus = [
        Menu("Target", "turn.target", ids, targets, page, most=most_targets),
        Menu("Action", "turn.action", ids, actions),
        Menu("Weapon or spell", "turn.weapon", ids, list(weapons.values()), page),
    ]
    return [[menu] for menu in menus if len(menu.options) > 1]


def _switches(card: TurnCard, fighter: Fighter, orders: Orders) -> list[Button]:
    """A button for each situation that could apply, ticked if it is switched on."""
    buttons = []
    for situation in situations_for(card.encounter, fighter, orders):
        label = f"{situation.capitalize()} {rolls.amount(situation.steps, combat_dice(card.settings))}"
        ids = (*Key.of(card.encounter).ids, SITUATIONS.index(situation))
        if situation in orders.situations:
            buttons.append(Button(f"✓ {label}", "turn.switch", ids, Style.success))
        else:
            buttons.append(Button(label, "turn.switch", ids))
    if orders.dark_magic:
        buttons.append(Button("✓ Dark Magic", "turn.dark", Key.of(card.encounter).ids, Style.success))
    elif orders.weapon.kind is Kind.SPELL and magic.may_choose_dark_magic(fighter.sheet, orders.weapon):
        buttons.append(Button("Dark Magic", "turn.dark", Key.of(card.encounter).ids))
    return buttons


def _choices(card: TurnCard, fighter: Fighter, page: int) -> _Choices:
    """What a character, or a foe who is steered by hand, can do before the turn ends."""
    encounter = card.encounter
    ids = Key.of(encounter).ids
    if encounter.plan.acted or not fighter.standing:
        return _Choices()
    if can_only_struggle(fighter):
        return _Choices("Is held.", [Button("Break free", "turn.act", ids, Style.primary)])
    if fighter.has_condition(AFRAID) and fighter.disabled_by in (AFRAID, GRAPPLED) and not encounter.plan.tested_fear:
        fear_test = Button("Fear test", "turn.fear", ids, Style.primary)
        return _Choices("Cannot act without passing a Fear test.", [fear_test])
    if fighter.disabled_by:
        return _Choices("Cannot act.")
    buttons = []
    if fighter.has_condition(PRONE):
        buttons.append(Button("Stand up", "turn.stand", ids))
    orders = orders_for(encounter, fighter, encounter.plan)
    if orders is None:
        return _Choices("Can reach nobody.", buttons)
    go = Button(_go(orders.action), "turn.act", ids, Style.primary)
    return _Choices(
        _intention(encounter, fighter, orders),
        [go, *buttons],
        _menus(card, fighter, orders, page),
        _switches(card, fighter, orders),
    )


def _with_end_turn(choices: _Choices, encounter: Encounter) -> _Choices:
    """Add End turn, which stands out if there is nothing else to press."""
    style = Style.secondary if choices.buttons else Style.primary
    end_turn = Button("End turn", "turn.end", Key.of(encounter).ids, style)
    return replace(choices, buttons=[*choices.buttons, end_turn])


def _choices_for_foes(encounter: Encounter) -> _Choices:
    """The GM's buttons on a foe's public card."""
    ids = Key.of(encounter).ids
    buttons = [Button("Foes act", "turn.foes", ids, Style.primary), Button("By hand", "turn.hand", ids)]
    if encounter.automatic:
        return _Choices(buttons=buttons, switches=[Button("Stop auto", "turn.wait")])
    return _Choices(buttons=buttons, switches=[Button("Auto", "turn.auto", ids)])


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
    """The message for when it is nobody's turn: there is no turn order, or whoever had the turn has left."""
    title = f"Round {encounter.round}"
    if encounter.initiative:
        end_turn = Button("End turn", "turn.end", Key.of(encounter).ids, Style.primary)
        return Reply(Card(title, ["Whoever had this turn has left the fight."]), [[end_turn]])
    lines = ["A new round: everyone can parry and dodge again."]
    footer = "/encounter initiative adds a turn order."
    return Reply(Card(title, lines, footer=footer), [_endings(encounter, breaking_sides, foes_turn=False)])


def _last_side_standing(encounter: Encounter, loser: Side) -> Reply:
    ids = (*Key.of(encounter).ids, SIDES.index(loser))
    title = f"Round {encounter.round}: none of the {loser} is left standing"
    return Reply(Card(title), [[Button("End the fight", "turn.over", ids, Style.primary)]])


def _words(encounter: Encounter, fighter: Fighter, line: str, breaking_sides: list[Side]) -> Card:
    """What a turn card says, around the `line` on what its fighter is about to do."""
    lines = [line, _half_down(breaking_sides)]
    if ailments := blows.ailments(fighter.sheet):
        lines.insert(0, f"💫 {ailments}")
    footer = blows.condition(fighter)
    if following := encounter.next_turn().acting:
        footer = dotted(footer, f"Next: {following.name}")
    return Card(f"Round {encounter.round}: {safe(fighter.name)}'s turn", lines, footer=footer, colour=Colour.WAITING)


def turn_card(card: TurnCard, *, by_hand: bool = False, page: int = 0) -> Reply:
    """The message of a turn. A foe's menus would give its sheet away, so only the GM's copy, `by_hand`, has them."""
    encounter = card.encounter
    fighter = encounter.acting
    breaking_sides = breaking(encounter, card.settings)
    if breaking_sides and not encounter.contested:
        return _last_side_standing(encounter, breaking_sides[0])
    if fighter is None:
        return _without_turns(encounter, breaking_sides)
    if fighter.is_character or by_hand:
        choices = _with_end_turn(_choices(card, fighter, page), encounter)
    else:
        choices = _choices_for_foes(encounter)
    words = _words(encounter, fighter, choices.line, breaking_sides)
    if by_hand and not fighter.is_character:
        words = replace(words, sections={"Notes": [safe(fighter.sheet.notes)]})
        return Reply(words, [choices.buttons, *choices.menus, choices.switches], private=True)
    last_row = [*choices.switches, *_endings(encounter, breaking_sides, foes_turn=not fighter.is_character)]
    # A message has five rows, so a sixth button goes up into the first.
    first_row = [*choices.buttons, Button("Order", "turn.order"), *last_row[BUTTONS_A_ROW:]]
    rows = [first_row, *choices.menus, last_row[:BUTTONS_A_ROW]]
    cue = None if fighter.is_character else Cue.of_turn(encounter)
    return Reply(words, rows, pings=waiting_for([fighter.owner], card.settings), cue=cue)


async def card_again(call: Call, only: tuple[int, int, int] | None = None) -> list[Reply]:
    """The turn card to post again after another message has taken its place, if the fight has turns.

    With `only`, there is none unless it is still that turn.
    """
    card = await current(call)
    encounter = card.encounter
    if not encounter.acting or encounter.stage not in ("open", "fighting", "lull"):
        return []
    if only is not None and only != Key.of(encounter).ids:
        return []
    return [turn_card(card)]


async def fresh_card(call: Call) -> list[Reply]:
    """Another turn card, if this command has put the last one out of date. It cannot edit that one."""
    if not call.outbox.card_outdated:
        return []
    return await card_again(call)
