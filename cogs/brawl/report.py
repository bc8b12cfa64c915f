"""The report, in the order that a GM reads it aloud: who won, who flees and who fell, and then each hit."""

from collections.abc import Mapping

from bot.game.records import BrawlRecord
from bot.game.table.lookups import Cite
from cogs.brawl import outcome
from cogs.brawl.muster import gained, icon
from cogs.kit import blows, cites, rolls
from cogs.kit.card import Card, Colour
from cogs.kit.text import bold, crowd, names, safe, signed
from rules.combat.brawl import Brawl, Turn, score
from rules.combat.fighter import Fighter, Side

_COLOURS = {Side.PARTY: Colour.GOOD, Side.FOES: Colour.BAD, None: Colour.NEUTRAL}


def side_name(brawl: Brawl, side: Side) -> str:
    """Plain text. A side of one goes by that fighter's name."""
    members = [fighter for fighter in brawl.fighters if fighter.side is side]
    return members[0].name if len(members) == 1 else f"The {side}"


def wins(brawl: Brawl, side: Side) -> str:
    name = side_name(brawl, side)
    return f"{name} win" if name == "The foes" else f"{name} wins"


def _title(brawl: Brawl) -> str:
    ending = brawl.ending
    if ending.winner:
        return safe(wins(brawl, ending.winner))
    if ending.ruling == "break_off":
        return "Both sides break off"
    if ending.ruling:
        return "The fight goes on"
    return "A tie" if brawl.verdict == "tie" else "Nobody wins"


def _why(brawl: Brawl) -> str:
    """Nothing where the totals speak for themselves."""
    if brawl.ending.ruling:
        return "By the GM's ruling."
    match brawl.verdict:
        case "wiped_out" if brawl.winner:
            return f"{safe(side_name(brawl, brawl.winner.other))} cannot fight on."
        case "successes":
            return "The totals tie, so more successful rolls decide."
        case "tie":
            return "The GM names a winner, lets both break off, or calls another round."
        case "broken" if brawl.winner:
            return f"{safe(side_name(brawl, brawl.winner.other))} will fight no more."
        case "both_down":
            return "Nobody is left standing."
    return ""


def _totals(brawl: Brawl) -> str:
    totals = []
    for side in Side:
        total = f"{side.capitalize()} **{signed(brawl.totals[side])}**"
        if brawl.head_start and brawl.head_start.side is side:
            total += f" (with a head start of {brawl.head_start.degrees})"
        totals.append(total)
    counted = "Degrees of success" if brawl.scoring == "successes" else "Net degrees"
    return f"{counted}: {' · '.join(totals)}"


def _turn(fighter: Fighter, turn: Turn, roster: Mapping[int, Fighter]) -> list[str]:
    attack = turn.attack
    head = f"{icon(attack)} {bold(fighter.name)}"
    if attack.hits or attack.mishap:
        head += f", {safe(attack.intent.weapon.name)}"
    head += f" {rolls.faces(attack.roll.dice)}"
    if attack.before_fortune:
        head += " 🍀"
    notes = [signed(attack.hits) if attack.hits and not attack.intent.helpless else gained(attack)]
    if attack.mishap:
        notes.append(f"it {attack.mishap}!")
    if turn.castings:
        cast = [casting for casting in turn.castings if casting.roll.success]
        notes.append(f"{len(cast)} of {len(turn.castings)} cast")
        notes += [blows.miscast(casting) for casting in turn.castings if casting.miscast]
    hits = [blows.summary(hit, roster[hit.target].name) for hit in turn.hits if hit.target is not None]
    return [f"{head} {', '.join(notes)}", *hits, blows.wasted(turn.hits)]


def _rolls(brawl: Brawl, side: Side) -> list[str]:
    """Each player sees their own roll. Of the others, those who hit nothing share a line."""
    roster = {fighter.id: fighter for fighter in brawl.fighters}
    turns = {turn.attack.intent.attacker: turn for turn in brawl.turns}
    lines, missed, idle = [], [], []
    for fighter in (fighter for fighter in brawl.fighters if fighter.side is side):
        turn = turns.get(fighter.id)
        if turn is None and fighter.disabled_by:
            lines.append(f"💫 {bold(fighter.name)} is {fighter.disabled_by}")
        elif turn is None:
            idle.append(fighter.name)
        elif fighter.is_character or turn.attack.hits or turn.attack.mishap:
            lines += _turn(fighter, turn, roster)
        else:
            missed.append(fighter)
    if missed:
        degrees = sum(score(turns[fighter.id].attack.roll, brawl.scoring)[0] for fighter in missed)
        verb = "misses" if len(missed) == 1 else "miss"
        lines.append(f"❌ {crowd(fighter.name for fighter in missed)} {verb} ({signed(degrees)})")
    if idle:
        lines.append(f"➖ {crowd(idle)} can reach nobody")
    return lines


def _cites(brawl: Brawl) -> list[Cite]:
    roster = {fighter.id: fighter for fighter in brawl.fighters}
    found = []
    for turn in brawl.turns:
        found += cites.of_miscasts(roster[turn.attack.intent.attacker], turn.castings)
        found += cites.of_criticals(turn.hits, brawl.fighters)
    return found


def _given_up(record: BrawlRecord, brawl: Brawl) -> Card:
    """The ending of a fight blow by blow, which has no rolls to tell of."""
    if record.trail.undone:
        return Card("↩️ Undone", [f"~~{_title(brawl)}~~", "The fight goes on."], colour=Colour.VOID)
    sections = {
        "Who flees": outcome.flight(record, brawl.ending),
        "Who stays": outcome.stayed(brawl.ending),
        "Casualties": outcome.toll(brawl),
    }
    return Card(f"⚔️ {_title(brawl)}", [_why(brawl)], sections, f"Round {record.round}", _COLOURS[brawl.ending.winner])


def report(record: BrawlRecord, brawl: Brawl) -> Card:
    if brawl.verdict == "broken":
        return _given_up(record, brawl)
    if record.trail.undone:
        advice = "All of it is taken back. /brawl on its own fights it again."
        return Card("↩️ Brawl undone", [f"~~{_title(brawl)}~~", advice], colour=Colour.VOID)
    sections = {
        "Who flees": outcome.flight(record, brawl.ending),
        "Who stays": outcome.stayed(brawl.ending),
        "Casualties": outcome.casualties(brawl),
        **{side.capitalize(): _rolls(brawl, side) for side in Side},
    }
    footer = f"Round {record.round}" if record.round > 1 else ""
    # The report names a crowd by its numbers, but a file is for searching.
    everyone = [f"Everyone: {names(fighter.name for fighter in brawl.fighters)}"]
    lines, colour = [_why(brawl), _totals(brawl)], _COLOURS[brawl.ending.winner]
    return Card(f"⚔️ {_title(brawl)}", lines, sections, footer, colour, appendix=everyone, cites=_cites(brawl))
