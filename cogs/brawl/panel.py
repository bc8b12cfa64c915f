"""Each player's private panel in a muster."""

from bot.game.brawl.players import Frozen, RollPanel
from bot.ui import rolls
from bot.ui.card import Card
from bot.ui.controls import Button, Menu, Option, Row
from bot.ui.sender import Reply
from bot.ui.sheets import weapon_facts
from bot.ui.text import safe
from cogs.brawl.muster import fear_test, gained
from rules.book.armour import location_of
from rules.book.weapons import Kind
from rules.brawl.resolve import spot_of, spots
from rules.combat.attacks import Aim, Attack

HITS_A_PAGE = 4

_SIGNS = {-1: "-", 1: "+"}


def _frozen(frozen: Frozen) -> Reply:
    """The panel of a character whom a failed Fear test keeps from rolling."""
    fighter = frozen.fighter
    lines = [fear_test(fighter, frozen.test), rolls.replaced(frozen.test.before_fortune)]
    buttons = []
    if frozen.has_choice:
        lines.append(f"You have {fighter.sheet.fortune} Fortune. One point rolls again.")
        points = {fighter.name: fighter.sheet.fortune}
        buttons.append(rolls.fortune_button(points, "brawl.fear_fortune", (frozen.brawl, fighter.id)))
    return Reply(Card(f"{safe(fighter.name)}'s Fear test", lines), [buttons], private=True)


def panel(choices: RollPanel | Frozen, first_hit: int = 0, page: int = 0) -> Reply:
    """A character's private panel, before or after their roll.

    `first_hit` is the first of the hits whose menus are shown, and `page` the page of targets within them.
    """
    if isinstance(choices, Frozen):
        return _frozen(choices)
    if choices.attack is None:
        return _before_the_roll(choices, page)
    return _after_the_roll(choices, choices.attack, first_hit, page)


def _before_the_roll(choices: RollPanel, page: int) -> Reply:
    """The panel for choosing a weapon and a first target."""
    fighter = choices.fighter
    ids = (choices.brawl, fighter.id)
    # By name, as Discord refuses a menu that has a value twice.
    weapons = {}
    for weapon in choices.weapons:
        weapons[weapon.name] = Option(
            weapon.name, weapon.name, weapon_facts(weapon), weapon.name == choices.weapon.name
        )
    targets = [
        Option(f"At {target.name}", str(target.id), target.health, target.id == choices.target)
        for target in choices.targets
    ]
    menus = [
        Menu("Weapon or spell", "brawl.wield", ids, list(weapons.values()), page),
        Menu("First target", "brawl.target", ids, targets, page),
    ]
    lines = ["Pick a weapon and a first target, then press **Roll** on the brawl."]
    return Reply(Card(f"{safe(fighter.name)} gets ready", lines), [[menu] for menu in menus], private=True)


def _after_the_roll(choices: RollPanel, attack: Attack, first_hit: int, page: int) -> Reply:
    """The panel with the roll, and with Fortune or the menus that aim its hits."""
    fighter = choices.fighter
    ids = (choices.brawl, fighter.id)
    lines = [
        f"🎲 {rolls.faces(attack.roll.dice)} with {safe(choices.weapon.name)}: {gained(attack)}",
        rolls.replaced(attack.before_fortune),
    ]
    rows: list[Row] = []
    if choices.may_reroll:
        lines.append(f"You have {fighter.sheet.fortune} Fortune. One point rolls again.")
        rows.append([rolls.fortune_button({fighter.name: fighter.sheet.fortune}, "brawl.fortune", ids)])
    elif choices.has_choice and choices.targets:
        lines.append("Aim below if you like, until the GM resolves. Each choice is saved at once.")
        shown = range(attack.hits)[first_hit : first_hit + HITS_A_PAGE]
        rows += [[_aim_menu(choices, attack, n, page)] for n in shown]
        if attack.hits > HITS_A_PAGE:
            # After the last hits it goes back to the first.
            following = shown.stop if shown.stop < attack.hits else 0
            rows.append([Button("Other hits", "brawl.hits", (*ids, following))])
    return Reply(Card(f"{safe(fighter.name)}'s roll", lines), rows, private=True)


def _aim_menu(choices: RollPanel, attack: Attack, n: int, page: int) -> Menu:
    """The menu of the targets and locations that hit `n` can land on."""
    aim = attack.aims.get(n, Aim())
    noun = "Casting" if choices.weapon.kind is Kind.SPELL else "Hit"
    name = f"{noun} {n + 1}"
    options = []
    for target in choices.targets:
        aimed = target.id == (aim.target or choices.target)
        if attack.spot is None:
            options.append(Option(f"{name}: {target.name}", f"{target.id}:", target.health, aimed))
            continue
        lands = spot_of(attack.spot, n, aim.way, target.sheet.armour)
        for sign, spot in _spots_by_sign(attack.spot, n).items():
            label = f"{name}: {target.name}, {location_of(spot)} ({spot})"
            options.append(Option(label, f"{target.id}:{sign}", target.health, aimed and spot == lands))
    return Menu(name, "brawl.aim", (choices.brawl, choices.fighter.id, n), options, page)


def _spots_by_sign(first: int, n: int) -> dict[str, int]:
    """Where hit `n` may land, by the sign of the way that it moves. A hit that does not move has no sign."""
    moved = spots(first, n)
    if not moved:
        return {"": first}
    return {_SIGNS[way]: spot for way, spot in moved.items()}
