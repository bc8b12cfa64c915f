"""An encounter, in words for the table and in numbers for the GM."""

from collections import Counter

from bot.game.combat.next_fight import OUT_OF_REACH
from bot.game.combat.unseen import Revealed
from bot.ui import blows
from bot.ui.card import Card
from bot.ui.controls import MAX_OPTIONS, Menu, Option, Row
from bot.ui.rolls import addend
from bot.ui.sheets import counted_things
from bot.ui.text import agreeing, bold, crowd, names, safe, signed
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
    """A fighter's line on the roster. With `numbers`, it also has what only the GM may know."""
    facts = [blows.condition(fighter, numbers=numbers)]
    # What the GM has just set shows on a fighter who has fled too, as it holds for the next fight.
    if fighter.standing or fighter.id in encounter.arranged:
        facts += _arrangements(encounter, fighter, numbers)
    if fighter.standing:
        facts += filter(None, [blows.ailments(fighter.sheet), fighter.stance])
        if fighter.dropped:
            facts.append("disarmed")
    if numbers:
        if fighter.true_name:
            facts.insert(0, f"in truth {safe(fighter.true_name)}")
        if fighter.modifier:
            facts.append(f"modifier {signed(fighter.modifier)}")
        facts += map(safe, fighter.traits)
        facts += map(blows.critical, fighter.sheet.criticals)
    icon = "▫️" if fighter.health == "unhurt" else blows.ICONS[fighter.state]
    return f"{icon} {bold(fighter.name)}: {', '.join(facts)}"


def _arrangements(encounter: Encounter, fighter: Fighter, numbers: bool) -> list[str]:
    """A fighter's weapon and reach, and whether they lead or sit out."""
    facts = []
    # Its weapon would tell what a disguised foe is.
    if numbers or not fighter.true_name:
        facts.append(safe(held(fighter, encounter.opponents(fighter)).name))
    if fighter.reach is not Reach.ANY:
        facts.append(OUT_OF_REACH[fighter.reach])
    if fighter.leader:
        facts.append("leader")
    if fighter.sitting_out:
        facts.append("sitting out")
    return facts


def _added(number: int) -> str:
    """What is added to Ag for initiative: as a die, unless no d10 could show it."""
    if 1 <= number <= 10:
        return f"+ `{number}`"
    return addend(number)


def _order(encounter: Encounter, *, states: bool = False) -> list[str]:
    lines = []
    for fighter, score in encounter.order:
        if not fighter.standing:
            continue
        line = f"▫️ {safe(fighter.name)}"
        if fighter.id == encounter.turn:
            line = f"▶️ {bold(fighter.name)}"
        # A foe's score would give its Agility away, so it has only its place.
        if fighter.is_character:
            line += f": {score} (Ag {fighter.sheet.profile[Stat.AG]} {_added(encounter.initiative[fighter.id])})"
        if states:
            line += f" · {safe(state_of(fighter))}"
        lines.append(line)
    return lines


def order(encounter: Encounter) -> Card:
    """The card of the turn order, with each fighter's state."""
    lines = _order(encounter, states=True) or ["There is none. The GM rolls it with /encounter initiative."]
    return Card(f"Turn order, round {encounter.round}", lines)


def _both_names(foe: Fighter) -> str:
    if foe.true_name:
        return f"{foe.true_name} as {foe.name}"
    return foe.name


def reveal_menu(encounter: Encounter) -> Row:
    """The menu of unseen and disguised foes, for the GM's own roster. It is empty if there are none."""
    kinds = Counter(foe.name for foe in encounter.unseen)
    ids = {foe.name: foe.id for foe in encounter.unseen}
    options = []
    for name, label in zip(kinds, counted_things(kinds), strict=True):
        options.append(Option(label, str(ids[name]), "Unseen"))
    for fighter in encounter.fighters:
        if fighter.true_name:
            options.append(Option(fighter.name, str(fighter.id), f"In truth {fighter.true_name}"))
    if not options:
        return []
    return [Menu("Reveal…", "encounter.reveal", (encounter.id,), options[:MAX_OPTIONS])]


def revealed(news: Revealed) -> Card:
    """The card that tells who has come into sight, and who was in disguise."""
    lines = []
    if news.appeared:
        verb = agreeing(len(news.appeared), "comes", "come")
        lines.append(f"**{crowd(news.appeared)}** {verb} into sight.")
    lines += [f"{safe(shown)} is {bold(true)}." for shown, true in news.unmasked]
    return Card("👁️ Revealed", lines)


def roster(encounter: Encounter, title: str = "The encounter", *, numbers: bool = False) -> Card:
    """The card of everyone in an encounter. With `numbers` it is the GM's, and lists the unseen too."""
    shows_unseen = numbers and encounter.unseen
    lines = []
    if encounter.fighters or shows_unseen:
        lines.append(_STAGES[encounter.stage])
    else:
        lines.append("Nobody is left in it.")
    if waiting := [fighter.name for fighter in encounter.rematch if not fighter.is_character]:
        lines.append(f"Waiting after Undo: {names(waiting)}. /brawl on its own fights them again.")
    sections = {}
    for side in Side:
        members = [fighter for fighter in encounter.fighters if fighter.side is side]
        sections[side.capitalize()] = [fighter_line(encounter, fighter, numbers) for fighter in members]
    if numbers:
        unseen = Counter(_both_names(foe) for foe in encounter.unseen)
        sections["Unseen"] = [names(counted_things(unseen))]
    if encounter.stage in ("ending", "settled"):
        return Card(title, lines, sections)
    sections["Turn order"] = _order(encounter)
    return Card(title, lines, sections, f"Round {encounter.round}")
