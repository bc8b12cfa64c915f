"""An encounter, in words for the table and in numbers for the GM."""

from collections import Counter

from bot.game.combat.next_fight import OUT_OF_REACH
from bot.game.combat.unseen import Revealed
from bot.ui import blows
from bot.ui.card import Card
from bot.ui.controls import MAX_OPTIONS, Menu, Option, Row
from bot.ui.sheets import counted_things
from bot.ui.text import bold, crowd, names, safe, signed
from cogs.turn.card import state_of
from rules.book.profile import Stat
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, Reach, Side
from rules.combat.hands import held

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
        # Its weapon would tell what a disguised foe is.
        if numbers or not fighter.true_name:
            facts.append(safe(held(fighter, encounter.opponents(fighter)).name))
        if fighter.reach is not Reach.ANY:
            facts.append(OUT_OF_REACH[fighter.reach])
        if fighter.leader:
            facts.append("leader")
        if fighter.sitting_out:
            facts.append("sitting out")
    if fighter.standing:
        facts += filter(None, [blows.ailments(fighter.sheet), fighter.stance])
    if numbers:
        if fighter.true_name:
            facts.insert(0, f"in truth {safe(fighter.true_name)}")
        if fighter.modifier:
            facts.append(f"modifier {signed(fighter.modifier)}")
        facts += map(safe, fighter.traits)
        facts += map(blows.critical, fighter.sheet.criticals)
    icon = "▫️" if fighter.health == "unhurt" else blows.ICONS[fighter.state]
    return f"{icon} {bold(fighter.name)}: {', '.join(facts)}"


def _order(encounter: Encounter, *, states: bool = False) -> list[str]:
    lines = []
    for fighter, score in encounter.order:
        if not fighter.standing:
            continue
        line = f"▶️ {bold(fighter.name)}" if fighter.id == encounter.turn else f"▫️ {safe(fighter.name)}"
        # A foe's score would give its Agility away, so it has only its place.
        if fighter.is_character:
            line += f": {score} (Ag {fighter.sheet.profile[Stat.AG]} + `{encounter.initiative[fighter.id]}`)"
        lines.append(f"{line} · {safe(state_of(fighter))}" if states else line)
    return lines


def order(encounter: Encounter) -> Card:
    lines = _order(encounter, states=True) or ["There is none. The GM rolls it with /encounter initiative."]
    return Card(f"Turn order, round {encounter.round}", lines)


def _both_names(foe: Fighter) -> str:
    return f"{foe.true_name} as {foe.name}" if foe.true_name else foe.name


def reveal_menu(encounter: Encounter) -> Row:
    """For the GM's own roster."""
    kinds, ids = Counter(foe.name for foe in encounter.unseen), {foe.name: foe.id for foe in encounter.unseen}
    options = [
        Option(label, str(ids[name]), "Unseen") for name, label in zip(kinds, counted_things(kinds), strict=True)
    ]
    options += [Option(f.name, str(f.id), f"In truth {f.true_name}") for f in encounter.fighters if f.true_name]
    return [Menu("Reveal…", "encounter.reveal", (encounter.id,), options[:MAX_OPTIONS])] if options else []


def revealed(news: Revealed) -> Card:
    lines = [f"**{crowd(news.appeared)}** {'comes' if len(news.appeared) == 1 else 'come'} into sight."]
    unmasked = [f"{safe(shown)} is {bold(true)}." for shown, true in news.unmasked]
    return Card("👁️ Revealed", [*(lines if news.appeared else []), *unmasked])


def roster(encounter: Encounter, title: str = "The encounter", *, numbers: bool = False) -> Card:
    lines = [
        _STAGES[encounter.stage] if encounter.fighters or (numbers and encounter.unseen) else "Nobody is left in it."
    ]
    if waiting := [fighter.name for fighter in encounter.rematch if not fighter.is_character]:
        lines.append(f"Waiting after Undo: {names(waiting)}. /brawl on its own fights them again.")
    sections = {
        side.capitalize(): [fighter_line(encounter, f, numbers) for f in encounter.fighters if f.side is side]
        for side in Side
    }
    if numbers:
        sections["Unseen"] = [names(counted_things(Counter(map(_both_names, encounter.unseen))))]
    if encounter.stage in ("ending", "settled"):
        return Card(title, lines, sections)
    return Card(title, lines, {**sections, "Turn order": _order(encounter)}, f"Round {encounter.round}")
