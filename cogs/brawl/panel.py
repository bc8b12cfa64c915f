"""Each player's private panel in a muster."""

from bot.game.brawl.players import Frozen, RollPanel
from bot.ui import rolls
from bot.ui.card import Card
from bot.ui.controls import Button, Menu, Option, Row
from bot.ui.sender import Reply
from bot.ui.text import safe
from cogs.brawl.muster import fear_test, gained
from rules.book.armour import location_of
from rules.book.weapons import Kind
from rules.brawl.resolve import spot_of, spots
from rules.combat.attacks import Aim, Attack

HITS_A_PAGE = 4


def _frozen(frozen: Frozen) -> Reply:
    fighter = frozen.fighter
    lines = [fear_test(fighter, frozen.test), rolls.replaced(frozen.test.before_fortune)]
    buttons = []
    if frozen.has_choice:
        lines.append(f"You have {fighter.sheet.fortune} Fortune. One point rolls again.")
        points = {fighter.name: fighter.sheet.fortune}
        buttons.append(rolls.fortune_button(points, "brawl.fear_fortune", (frozen.brawl, fighter.id)))
    return Reply(Card(f"{safe(fighter.name)}'s Fear test", lines), [buttons], private=True)


def panel(choices: RollPanel | Frozen, first_hit: int = 0, page: int = 0) -> Reply:
    """`first_hit` is the first of the hits whose menus are shown, and `page` the page of targets within them."""
    if isinstance(choices, Frozen):
        return _frozen(choices)
    fighter, attack, ids = choices.fighter, choices.attack, (choices.brawl, choices.fighter.id)
    if attack is None:
        weapons = {w.name: Option(w.name, w.name, w.numbers, w.name == choices.weapon.name) for w in choices.weapons}
        targets = [Option(f"At {t.name}", str(t.id), t.health, t.id == choices.target) for t in choices.targets]
        card = Card(
            f"{safe(fighter.name)} gets ready", ["Pick a weapon and a first target, then press **Roll** on the brawl."]
        )
        menus = [
            Menu("Weapon or spell", "brawl.wield", ids, list(weapons.values()), page),
            Menu("First target", "brawl.target", ids, targets, page),
        ]
        return Reply(card, [[menu] for menu in menus], private=True)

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
            following = shown.stop if shown.stop < attack.hits else 0
            rows.append([Button("Other hits", "brawl.hits", (*ids, following))])
    return Reply(Card(f"{safe(fighter.name)}'s roll", lines), rows, private=True)


def _aim_menu(choices: RollPanel, attack: Attack, n: int, page: int) -> Menu:
    aim, name = attack.aims.get(n, Aim()), f"{'Casting' if choices.weapon.kind is Kind.SPELL else 'Hit'} {n + 1}"
    options = []
    for target in choices.targets:
        aimed = target.id == (aim.target or choices.target)
        if attack.spot is None:
            options.append(Option(f"{name}: {target.name}", f"{target.id}:", target.health, aimed))
            continue
        lands = spot_of(attack.spot, n, aim.way, target.sheet.armour)
        ways = {"-" if way < 0 else "+": spot for way, spot in spots(attack.spot, n).items()} or {"": attack.spot}
        options += [
            Option(
                f"{name}: {target.name}, {location_of(spot)} ({spot})",
                f"{target.id}:{way}",
                target.health,
                aimed and spot == lands,
            )
            for way, spot in ways.items()
        ]
    return Menu(name, "brawl.aim", (choices.brawl, choices.fighter.id, n), options, page)
