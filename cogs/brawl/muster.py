"""The muster: the message of a brawl that waits for its rolls."""

from itertools import groupby

from bot.game.brawl.muster import Board
from bot.game.table.waiting import Cue
from bot.ui import blows, rolls
from bot.ui.card import Card, Colour
from bot.ui.controls import Button, Menu, Option, Row, Style
from bot.ui.sender import Reply, waiting_for
from bot.ui.text import bold, crowd, names, safe, signed
from cogs.brawl import head_start
from rules.book.weapons import Kind
from rules.brawl.lineup import Battlefield, FearTest
from rules.campaign.survivors import unnumbered
from rules.combat.attacks import Attack
from rules.combat.fighter import Fighter, Side, helpless_sides
from rules.errors import counted
from rules.text.names import by_kind

_WAYS_OUT = (
    Option("Play it out", "play:", "The bot fights it round by round, by the book"),
    Option("The party runs", "ran:party", "No blows: straight to flight and pursuit"),
    Option("The foes run", "ran:foes", "No blows: straight to flight and pursuit"),
    Option("The party surrenders", "surrendered:party", "No blows: straight to capture or kill"),
    Option("The foes surrender", "surrendered:foes", "No blows: straight to capture or kill"),
)


def gained(attack: Attack) -> str:
    """What an attack roll brings its side."""
    roll = attack.roll
    won_degrees = roll.success and roll.degrees
    if attack.intent.helpless and not won_degrees:
        return f"{signed(-roll.degrees)}, but 1 hit on the Helpless"
    if not roll.success:
        if roll.degrees:
            return f"fails, {signed(-roll.degrees)}"
        return "fails narrowly, 0"
    if not attack.hits:
        return "bare success, no hit"
    if attack.intent.weapon.kind is Kind.SPELL:
        return f"{signed(attack.hits)}, {counted(attack.hits, 'attempt')} to cast"
    return f"{signed(attack.hits)}, {counted(attack.hits, 'hit')}"


def icon(attack: Attack) -> str:
    """The icon for an attack roll. A bare success lands nothing, so it gets no tick."""
    if attack.hits:
        return "✅"
    if attack.roll.success:
        return "➖"
    return "❌"


def fear_test(fighter: Fighter, test: FearTest) -> str:
    """A line for a character's new Fear test."""
    dice = rolls.brief(test.roll)
    if test.before_fortune:
        dice += " 🍀"
    verdict = "is still Afraid, and does not strike"
    if test.roll.success:
        verdict = "is no longer Afraid"
    return f"😱 {bold(fighter.name)}, Fear {dice}: {verdict}"


def _lines(board: Board, battlefield: Battlefield, fighter: Fighter) -> list[str]:
    """A character's lines: any Fear test, and their roll or what they will roll with."""
    record = board.action.record
    lines = []
    if test := record.fear_tests.get(fighter.id):
        lines.append(fear_test(fighter, test))
    if attack := record.rolls.get(fighter.id):
        dice = rolls.faces(attack.roll.dice)
        if attack.before_fortune:
            dice += " 🍀"
        lines.append(f"{icon(attack)} {bold(fighter.name)}, {safe(attack.intent.weapon.name)}: {dice} {gained(attack)}")
    elif not (test and battlefield.stopped_by(fighter)):
        lines.append(_yet_to_roll(battlefield, fighter, bold(fighter.name)))
    return lines


def _side(board: Board, battlefield: Battlefield, side: Side) -> list[str]:
    """A side's lines, one for each character. Foes whose lines would differ only in the name share one."""
    members = battlefield.sides[side]
    lines = []
    for fighter in members:
        if fighter.is_character:
            lines += _lines(board, battlefield, fighter)
    foes = (fighter for fighter in members if not fighter.is_character)
    for _, group in groupby(foes, key=lambda foe: _yet_to_roll(battlefield, foe, unnumbered(foe.name))):
        alike = list(group)
        their_names = [foe.name for foe in alike]
        if len(by_kind(their_names)) == 1 and not battlefield.stopped_by(alike[0]):
            lines.append(_yet_to_roll(battlefield, alike[0], f"**{crowd(their_names)}**"))
        else:
            lines += [_yet_to_roll(battlefield, foe, bold(foe.name)) for foe in alike]
    return lines


def _yet_to_roll(battlefield: Battlefield, fighter: Fighter, name: str) -> str:
    """The line for a fighter who has not rolled: their weapon and health, or why they will not roll."""
    if condition := battlefield.stopped_by(fighter):
        return f"💫 {name} is {condition}, and does not roll"
    weapon = battlefield.weapon_of(fighter)
    not_loaded = blows.put_aside(fighter, battlefield.opponents(fighter), weapon)
    if weapon is None:
        return _with_facts(f"➖ {name} can reach nobody", [not_loaded])
    line = f"⏳ {name}" if fighter.is_character else f"▫️ {name}"
    if not fighter.true_name and not fighter.fists:
        line += f", {safe(weapon.name)}"
    facts = [blows.ailments(fighter.sheet), not_loaded]
    if fighter.health != "unhurt":
        facts.insert(0, blows.condition(fighter))
    return _with_facts(line, facts)


def _with_facts(line: str, facts: list[str]) -> str:
    """A line, with those of the facts that are not empty after it in brackets."""
    if not any(facts):
        return line
    return f"{line} ({', '.join(filter(None, facts))})"


def _prospects(board: Board, battlefield: Battlefield) -> list[str]:
    """The head start and how the fight looks. With a disguised foe there is neither, as where no head start is due."""
    fighters = battlefield.fighters.values()
    helpless = helpless_sides(fighters)
    if len(helpless) == 1 and battlefield.sides[helpless[0]]:
        return [f"With nobody but the Helpless, the {helpless[0]} cannot win."]
    start = board.head_start
    if start is None or start.side is None or any(fighter.true_name for fighter in fighters):
        return []
    return [head_start.given(start), head_start.outlook(start)]


def _title(board: Board) -> str:
    record = board.action.record
    title = "👊 Fist fight" if record.fists else "⚔️ Brawl"
    if record.round == 1:
        return f"{title}!"
    return f"{title}, round {record.round}"


def _controls(board: Board, battlefield: Battlefield, awaited: list[Fighter]) -> list[Row]:
    record = board.action.record
    ids = (board.action.id,)
    characters = [fighter for fighter in battlefield.fighters.values() if fighter.is_character]
    players = []
    # Pressed again, Roll opens a player's panel.
    if awaited or record.rolls or record.fear_tests:
        players.append(Button("Roll", "brawl.roll", ids, Style.primary))
    if awaited:
        label = "Target" if record.fists else "Weapon"
        players.append(Button(label, "brawl.weapon", ids))
    # A character can be made or seated at any moment, and this message would not hear of it.
    players.append(Button("Join", "brawl.join", ids))
    if any(fighter.id not in record.rolls and fighter.id not in record.fear_tests for fighter in characters):
        players.append(Button("Sit out", "brawl.sit_out", ids))
    gm = [
        Button("Resolve", "brawl.resolve", ids, Style.success),
        Button("Forecast", "brawl.forecast", ids),
        Button("Cancel", "brawl.cancel", ids, Style.danger),
    ]
    return [players, gm, [Menu("Other ways out (GM)", "brawl.way_out", ids, _WAYS_OUT)]]


def muster(board: Board) -> Reply:
    """The muster's message, which pings the players who have yet to roll, or a notice that it is called off."""
    record = board.action.record
    if record.cancelled:
        return Reply(Card("The brawl is called off", ["Nobody was hurt."], colour=Colour.VOID))
    battlefield = board.battlefield
    sections = {side.capitalize(): _side(board, battlefield, side) or ["Nobody"] for side in Side}
    sitting_out = [fighter.name for fighter in board.encounter.fighters if fighter.sitting_out and fighter.standing]
    sections["Sitting out"] = [names(sitting_out)]
    lines = ["Players, press **Roll**. The GM's **Resolve** rolls for everyone else.", *_prospects(board, battlefield)]
    if record.fists:
        lines.insert(0, "Everyone is Unarmed, and nobody dies.")
    awaited = board.awaited
    card = Card(_title(board), lines, sections, colour=Colour.WAITING)
    pings = waiting_for((fighter.owner for fighter in awaited), record.settings)
    cue = None if awaited else Cue("muster", (board.action.id,))
    return Reply(card, _controls(board, battlefield, awaited), pings=pings, cue=cue)
