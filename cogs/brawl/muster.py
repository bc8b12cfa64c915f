"""The muster, and each player's private panel."""

from bot.game.combat.brawl.calling import Board
from bot.game.combat.brawl.players import Panel
from bot.game.records import BrawlRecord
from cogs.kit import blows, rolls
from cogs.kit.card import Card, Colour
from cogs.kit.controls import Button, Menu, Option, Row, Style
from cogs.kit.sender import Reply, waiting_for
from cogs.kit.text import bold, names, safe, signed
from rules.armour import location_of
from rules.combat.attacks import Aim, Attack
from rules.combat.brawl import spot_of, spots
from rules.combat.fighter import Fighter, Side
from rules.combat.hands import in_hand
from rules.errors import counted
from rules.weapons import Kind

HITS_A_PAGE = 4


def gained(attack: Attack) -> str:
    """What an attack roll brings its side."""
    roll = attack.roll
    if attack.intent.helpless and not (roll.success and roll.degrees):
        return f"{signed(-roll.degrees)}, but 1 hit on the Helpless"
    if not roll.success:
        return f"fails, {signed(-roll.degrees)}" if roll.degrees else "fails narrowly, 0"
    if not attack.hits:
        return "bare success, no hit"
    if attack.intent.weapon.kind is Kind.SPELL:
        return f"{signed(attack.hits)}, {counted(attack.hits, 'attempt')} to cast"
    return f"{signed(attack.hits)}, {counted(attack.hits, 'hit')}"


def icon(attack: Attack) -> str:
    """A bare success lands nothing, so it gets no tick."""
    if attack.hits:
        return "✅"
    return "➖" if attack.roll.success else "❌"


def _line(board: Board, fighter: Fighter) -> str:
    if attack := board.action.record.rolls.get(fighter.id):
        dice = rolls.faces(attack.roll.dice)
        if attack.before_fortune:
            dice += " 🍀"
        return f"{icon(attack)} {bold(fighter.name)}, {safe(attack.intent.weapon.name)}: {dice} {gained(attack)}"
    if fighter.disabled_by:
        return f"💫 {bold(fighter.name)} is {fighter.disabled_by}, and does not roll"
    weapon = in_hand(fighter, [f for f in board.encounter.brawlers if f.side is not fighter.side])
    if weapon is None:
        return f"➖ {bold(fighter.name)} can reach nobody"
    waiting = "⏳" if fighter.is_character else "▫️"
    line = f"{waiting} {bold(fighter.name)}"
    if not fighter.true_name:
        line += f", {safe(weapon.name)}"
    facts = ["" if fighter.health == "unhurt" else blows.condition(fighter), blows.ailments(fighter.sheet)]
    return f"{line} ({', '.join(filter(None, facts))})" if any(facts) else line


def _awaited(board: Board) -> list[int | None]:
    """The players of those who can roll, and have not."""
    brawlers, rolled = board.encounter.brawlers, board.action.record.rolls
    able = (fighter for fighter in brawlers if fighter.is_character and not fighter.disabled_by)
    return [f.owner for f in able if f.id not in rolled and in_hand(f, [o for o in brawlers if o.side is not f.side])]


def _head_start(record: BrawlRecord) -> str:
    start = record.head_start
    if start is None:
        return ""
    given = f"{start.side.capitalize()} +{start.degrees}" if start.side else "none"
    until = "" if record.rolls else " The first roll fixes it."
    return f"Head start: **{given}**.{until}"


def muster(board: Board) -> Reply:
    record, ids, brawlers = board.action.record, (board.action.id,), board.encounter.brawlers
    if record.cancelled:
        return Reply(Card("The brawl is called off", ["Nobody was hurt."], colour=Colour.VOID))
    sections = {side.capitalize(): [_line(board, f) for f in brawlers if f.side is side] or ["Nobody"] for side in Side}
    sections["Sitting out"] = [names(f.name for f in board.encounter.fighters if f.sitting_out and f.standing)]
    card = Card(
        "⚔️ Brawl!" if record.round == 1 else f"⚔️ Brawl, round {record.round}",
        ["Players, press **Roll**. The GM's **Resolve** rolls for everyone else.", _head_start(record)],
        sections,
        colour=Colour.WAITING,
    )
    players = [
        Button("Roll", "brawl.roll", ids, Style.primary),
        Button("Weapon", "brawl.weapon", ids),
        Button("Join", "brawl.join", ids),
        Button("Sit out", "brawl.sit_out", ids),
    ]
    gm = [
        Button("Resolve", "brawl.resolve", ids, Style.success),
        Button("Forecast", "brawl.forecast", ids),
        Button("Cancel", "brawl.cancel", ids, Style.danger),
    ]
    return Reply(card, [players, gm], pings=waiting_for(_awaited(board), record.settings))


def panel(choices: Panel, first_hit: int = 0, page: int = 0) -> Reply:
    """`first_hit` is the first of the hits whose menus are shown, and `page` the page of targets within them."""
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


def _aim_menu(choices: Panel, attack: Attack, n: int, page: int) -> Menu:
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
