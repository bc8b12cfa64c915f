"""The report, in the order that a GM reads it aloud: who won, who flees and who fell, and then each hit."""

from collections.abc import Mapping

from bot.game.records import BrawlRecord
from bot.game.table.gm_tables import Cite
from bot.ui import blows, cites, rolls
from bot.ui.card import Card, Colour
from bot.ui.text import bold, crowd, names, safe, signed
from cogs.brawl import outcome, verdict
from cogs.brawl.flight import flight
from cogs.brawl.muster import fear_test, gained, icon
from rules.brawl.resolve import Brawl, Onslaught
from rules.brawl.totals import score
from rules.combat.fighter import Fighter, Side

_COLOURS = {Side.PARTY: Colour.GOOD, Side.FOES: Colour.BAD, None: Colour.NEUTRAL}


def _turn(fighter: Fighter, turn: Onslaught, roster: Mapping[int, Fighter]) -> list[str]:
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
    """Each player sees their own roll. Of the others, those who hit nothing or did not roll share a line."""
    roster = {fighter.id: fighter for fighter in brawl.fighters}
    turns = {turn.attack.intent.attacker: turn for turn in brawl.turns}
    lines = []
    missed = []
    # By the condition that stopped them, if one did.
    idle: dict[str, list[str]] = {}
    for fighter in brawl.fighters:
        if fighter.side is not side or fighter.id in brawl.fell_before:
            continue
        turn = turns.get(fighter.id)
        if fighter.is_character and fighter.id in brawl.fear_tests:
            lines.append(fear_test(fighter, brawl.fear_tests[fighter.id]))
        elif turn is None:
            idle.setdefault(fighter.disabled_by, []).append(fighter.name)
        if turn and (fighter.is_character or turn.attack.hits or turn.attack.mishap):
            lines += _turn(fighter, turn, roster)
        elif turn:
            missed.append(fighter)
    if missed:
        degrees = sum(score(turns[fighter.id].attack.roll, brawl.scoring)[0] for fighter in missed)
        verb = "misses" if len(missed) == 1 else "miss"
        lines.append(f"❌ {crowd(fighter.name for fighter in missed)} {verb} ({signed(degrees)})")
    for condition, who in idle.items():
        if condition:
            lines.append(f"💫 {crowd(who)} {'is' if len(who) == 1 else 'are'} {condition}")
        else:
            lines.append(f"➖ {crowd(who)} can reach nobody")
    return lines


def _mishaps(brawl: Brawl) -> list[str]:
    """The miscasts and misfires of a fight that was played out, which are for the GM to rule on."""
    roster = {fighter.id: fighter for fighter in brawl.fighters}
    lines = []
    for turn in brawl.book_turns:
        for swing in turn.swings:
            name = f"Round {turn.round}, {bold(roster[turn.fighter].name)}"
            if swing.casting and swing.casting.miscast:
                lines.append(f"{name}: {blows.miscast(swing.casting)}")
            if swing.mishap:
                lines.append(f"{name}: 💥 {safe(turn.weapon)} {swing.mishap}!")
    return lines


def _cites(brawl: Brawl) -> list[Cite]:
    roster = {fighter.id: fighter for fighter in brawl.fighters}
    found = []
    for turn in brawl.turns:
        found += cites.of_miscasts(roster[turn.attack.intent.attacker], turn.castings)
    for played in brawl.book_turns:
        if castings := [swing.casting for swing in played.swings if swing.casting]:
            found += cites.of_miscasts(roster[played.fighter], castings)
    return found + cites.of_criticals(brawl.hits, brawl.fighters)


def _undone(record: BrawlRecord, brawl: Brawl) -> Card:
    was = f"~~{verdict.title(brawl)}~~"
    if not record.was_mustered:
        return Card("↩️ Undone", [was, "The fight goes on."], colour=Colour.VOID)
    again = "/brawl fists: True" if record.fists else "/brawl on its own"
    return Card("↩️ Brawl undone", [was, f"All of it is taken back. {again} fights it again."], colour=Colour.VOID)


def report(record: BrawlRecord, brawl: Brawl) -> Card:
    if record.trail.undone:
        return _undone(record, brawl)
    lines = [verdict.why(brawl)]
    if brawl.freed:
        lines.append(f"🔓 Freed: **{names(fighter.name for fighter in brawl.freed)}**")
    sections = {
        "Who flees": flight(record, brawl.ending),
        "Who stays": outcome.stayed(brawl.ending),
        "Casualties": outcome.casualties(record, brawl),
        "Mishaps": _mishaps(brawl),
    }
    if brawl.was_scored:
        lines += verdict.totals(brawl)
        sections |= {side.capitalize(): _rolls(brawl, side) for side in Side}
    footer = ""
    if brawl.verdict == "broken" or (record.round > 1 and brawl.rounds is None):
        footer = f"Round {record.round}"
    title = f"{'👊' if record.fists else '⚔️'} {verdict.title(brawl)}"
    # The report names a crowd by its numbers, but a file is for searching.
    everyone = [f"Everyone: {names(fighter.name for fighter in brawl.fighters)}"]
    return Card(title, lines, sections, footer, _COLOURS[brawl.ending.winner], appendix=everyone, cites=_cites(brawl))
