"""An encounter, in words for the table and in numbers for the GM."""

from bot.game.combat.next_fight import OUT_OF_REACH
from cogs.kit import blows
from cogs.kit.card import Card
from cogs.kit.text import bold, names, safe, signed
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Reach, Side
from rules.combat.hands import held
from rules.profile import Stat

_STAGES = {
    "open": "",
    "fighting": "",
    "lull": "Only one side is left standing.",
    "muster": "A brawl is waiting for its rolls.",
    "ending": "A brawl is fought, and its ending is still open.",
    "settled": "This fight is over. The next /brawl with foes starts afresh.",
}


def fighter_line(encounter: Encounter, fighter: Fighter, numbers: bool) -> str:
    facts = [blows.condition(fighter, numbers=numbers)]
    # What the GM has just set shows on a fighter who has fled too, as it holds for the next fight.
    if fighter.standing or fighter.id in encounter.arranged:
        facts.append(safe(held(fighter, encounter.opponents(fighter)).name))
        if fighter.reach is not Reach.ANY:
            facts.append(OUT_OF_REACH[fighter.reach])
        if fighter.leader:
            facts.append("leader")
        if fighter.sitting_out:
            facts.append("sitting out")
    if numbers:
        if fighter.modifier:
            facts.append(f"modifier {signed(fighter.modifier)}")
        facts += map(safe, fighter.traits)
        facts += map(blows.critical, fighter.sheet.criticals)
    icon = "▫️" if fighter.health == "unhurt" else blows.ICONS[fighter.state]
    return f"{icon} {bold(fighter.name)}: {', '.join(facts)}"


def _order(encounter: Encounter) -> list[str]:
    lines = []
    for fighter, score in encounter.order:
        if not fighter.standing:
            continue
        line = f"▶️ {bold(fighter.name)}" if fighter.id == encounter.turn else f"▫️ {safe(fighter.name)}"
        # A foe's score would give its Agility away, so it has only its place.
        if fighter.is_character:
            line += f": {score} (Ag {fighter.sheet.profile[Stat.AG]} + `{encounter.initiative[fighter.id]}`)"
        lines.append(line)
    return lines


def turn(encounter: Encounter) -> Card:
    lines = _order(encounter)
    if encounter.round > 1 and encounter.turn == encounter.first_to_act and not encounter.struck:
        lines.insert(0, "A new round: everyone can parry and dodge again.")
    acting = encounter.by_id.get(encounter.turn or 0)
    if acting is None:
        return Card(f"Round {encounter.round}", lines, footer="/encounter initiative adds a turn order.")
    title = f"Round {encounter.round}: {safe(acting.name)}'s turn"
    return Card(title, lines, footer="/encounter next passes the turn on.")


def roster(encounter: Encounter, title: str = "The encounter", *, numbers: bool = False) -> Card:
    lines = [_STAGES[encounter.stage] if encounter.fighters else "Nobody is left in it."]
    if waiting := [fighter.name for fighter in encounter.rematch if not fighter.is_character]:
        lines.append(f"Waiting after Undo: {names(waiting)}. /brawl on its own fights them again.")
    sections = {
        side.capitalize(): [fighter_line(encounter, f, numbers) for f in encounter.fighters if f.side is side]
        for side in Side
    }
    if encounter.stage in ("ending", "settled"):
        return Card(title, lines, sections)
    return Card(title, lines, {**sections, "Turn order": _order(encounter)}, f"Round {encounter.round}")
