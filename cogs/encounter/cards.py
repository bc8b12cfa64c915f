"""An encounter, in words for the table and in numbers for the GM."""

from cogs.kit import blows
from cogs.kit.card import Card
from cogs.kit.text import bold, safe, signed
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Reach, Side
from rules.combat.hands import held
from rules.profile import Stat

_REACH = {Reach.ANY: "", Reach.RANGED: "out of melee reach", Reach.NONE: "out of all reach"}
_STAGES = {
    "open": "",
    "muster": "A brawl is waiting for its rolls.",
    "ending": "A brawl is fought, and its ending is still open.",
    "settled": "This fight is over. The next /brawl with foes starts afresh.",
}


def fighter_line(encounter: Encounter, fighter: Fighter, numbers: bool) -> str:
    facts = [blows.condition(fighter, numbers=numbers)]
    if fighter.standing:
        facts += [safe(held(fighter, encounter.opponents(fighter)).name), _REACH[fighter.reach]]
        facts += ["leader" * fighter.leader, "sitting out" * fighter.sitting_out]
    if numbers:
        facts += [f"modifier {signed(fighter.modifier)}" if fighter.modifier else "", *map(safe, fighter.traits)]
        facts += map(blows.critical, fighter.sheet.criticals)
    icon = "▫️" if fighter.health == "unhurt" else blows.ICONS[fighter.state]
    return f"{icon} {bold(fighter.name)}: {', '.join(filter(None, facts))}"


def _order(encounter: Encounter) -> list[str]:
    """A foe's score would give its Agility away, so it has only its place."""
    return [
        (f"▶️ {bold(f.name)}" if f.id == encounter.turn else f"▫️ {safe(f.name)}")
        + (f": {score} (Ag {f.sheet.profile[Stat.AG]} + `{encounter.initiative[f.id]}`)" if f.is_character else "")
        for f, score in encounter.order
        if f.standing
    ]


def turn(encounter: Encounter) -> Card:
    acting = encounter.by_id.get(encounter.turn or 0)
    fresh = encounter.round > 1 and encounter.turn == encounter.first_to_act and not encounter.struck
    return Card(
        f"Round {encounter.round}" + (f": {safe(acting.name)}'s turn" if acting else ""),
        ["A new round: everyone can parry and dodge again." if fresh else "", *_order(encounter)],
        footer="/encounter next passes the turn on." if acting else "/encounter initiative adds a turn order.",
    )


def roster(encounter: Encounter, title: str = "The encounter", *, numbers: bool = False) -> Card:
    sections = {
        side.capitalize(): [fighter_line(encounter, f, numbers) for f in encounter.fighters if f.side is side]
        for side in Side
    }
    under_way = encounter.stage in ("open", "muster")
    sections["Turn order"] = _order(encounter) if under_way else []
    footer = f"Round {encounter.round}" if under_way else ""
    return Card(title, [_STAGES[encounter.stage] if encounter.fighters else "Nobody is left in it."], sections, footer)
