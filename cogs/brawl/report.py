"""The report, in the order that a GM reads it aloud: who won, who flees and who fell, and then each hit."""

from collections.abc import Mapping

from bot.game.records import BrawlRecord
from bot.game.table.gm_tables import Cite
from bot.ui import blows, cites, rolls
from bot.ui.card import Card, Colour, undone_card
from bot.ui.text import agreeing, bold, crowd, names, safe, signed
from cogs.brawl import outcome, verdict
from cogs.brawl.flight import flight
from cogs.brawl.muster import fear_test, gained, icon
from rules.brawl.resolve import Brawl, Onslaught
from rules.brawl.totals import score
from rules.combat.fighter import Fighter, Side

_COLOURS = {Side.PARTY: Colour.GOOD, Side.FOES: Colour.BAD, None: Colour.NEUTRAL}


def _onslaught(fighter: Fighter, onslaught: Onslaught, roster: Mapping[int, Fighter]) -> list[str]:
    """A line for a fighter's roll, and one for each of its hits."""
    attack = onslaught.attack
    head = f"{icon(attack)} {bold(fighter.name)}"
    if attack.hits or attack.mishap:
        head += f", {safe(attack.intent.weapon.name)}"
    head += f" {rolls.faces(attack.roll.dice)}"
    if attack.before_fortune:
        head += " 🍀"
    notes = []
    if attack.hits and not attack.intent.helpless:
        notes.append(signed(attack.hits))
    else:
        notes.append(gained(attack))
    if attack.mishap:
        notes.append(f"it {attack.mishap}!")
    if onslaught.castings:
        cast = [casting for casting in onslaught.castings if casting.roll.success]
        notes.append(f"{len(cast)} of {len(onslaught.castings)} cast")
        notes += filter(None, map(blows.miscast, onslaught.castings))
    hits = [blows.summary(hit, roster[hit.target].name) for hit in onslaught.hits if hit.target is not None]
    return [f"{head} {', '.join(notes)}", *hits, blows.wasted(onslaught.hits)]


def _rolls(brawl: Brawl, side: Side) -> list[str]:
    """A side's rolls. Each character has a line, but others who hit nothing or did not roll share one."""
    roster = {fighter.id: fighter for fighter in brawl.fighters}
    onslaughts = {onslaught.attack.intent.attacker: onslaught for onslaught in brawl.turns}
    lines = []
    missed = []
    # By the condition that stopped them, if one did.
    idle: dict[str, list[str]] = {}
    for fighter in brawl.fighters:
        if fighter.side is not side or fighter.id in brawl.fell_before:
            continue
        onslaught = onslaughts.get(fighter.id)
        if fighter.is_character and fighter.id in brawl.fear_tests:
            lines.append(fear_test(fighter, brawl.fear_tests[fighter.id]))
        elif onslaught is None:
            idle.setdefault(fighter.disabled_by, []).append(fighter.name)
        if onslaught is None:
            continue
        if fighter.is_character or onslaught.attack.hits or onslaught.attack.mishap:
            lines += _onslaught(fighter, onslaught, roster)
        else:
            missed.append(fighter)
    if missed:
        degrees = sum(score(onslaughts[fighter.id].attack.roll, brawl.scoring)[0] for fighter in missed)
        verb = agreeing(len(missed), "misses", "miss")
        lines.append(f"❌ {crowd(fighter.name for fighter in missed)} {verb} ({signed(degrees)})")
    return lines + [_idle(who, condition) for condition, who in idle.items()]


def _idle(who: list[str], condition: str) -> str:
    """One line for those who did not roll for the same reason."""
    if not condition:
        return f"➖ {crowd(who)} can reach nobody"
    verb = agreeing(len(who), "is", "are")
    return f"💫 {crowd(who)} {verb} {condition}"


def _mishaps(brawl: Brawl) -> list[str]:
    """The miscasts and misfires of a fight that was played out, which are for the GM to rule on."""
    roster = {fighter.id: fighter for fighter in brawl.fighters}
    lines = []
    for turn in brawl.book_turns:
        for swing in turn.swings:
            name = f"Round {turn.round}, {bold(roster[turn.fighter].name)}"
            if swing.casting and blows.miscast(swing.casting):
                lines.append(f"{name}: {blows.miscast(swing.casting)}")
            if swing.mishap:
                lines.append(f"{name}: 💥 {safe(turn.weapon)} {swing.mishap}!")
    return lines


def _cites(brawl: Brawl) -> list[Cite]:
    roster = {fighter.id: fighter for fighter in brawl.fighters}
    found = []
    for onslaught in brawl.turns:
        found += cites.of_miscasts(roster[onslaught.attack.intent.attacker], onslaught.castings)
    for turn in brawl.book_turns:
        if castings := [swing.casting for swing in turn.swings if swing.casting]:
            found += cites.of_miscasts(roster[turn.fighter], castings)
    return found + cites.of_criticals(brawl.hits, brawl.fighters)


def _undone(record: BrawlRecord, brawl: Brawl) -> Card:
    was = f"~~{verdict.title(brawl)}~~"
    if not record.was_mustered:
        return undone_card(was, "The fight goes on.")
    again = "/brawl on its own"
    if record.fists:
        again = "/brawl fists: True"
    return Card("↩️ Brawl undone", [was, f"All of it is taken back. {again} fights it again."], colour=Colour.VOID)


def report(record: BrawlRecord, brawl: Brawl) -> Card:
    """The card of a brawl that has been fought, or a notice that it was undone."""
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
    used = [onslaught.attack.intent.weapon for onslaught in brawl.turns if onslaught.hits]
    if brawl.was_scored or brawl.book_turns:
        sections["Casualties"] = [*sections["Casualties"], blows.rulings(used, brawl.fighters)]
    if brawl.was_scored:
        lines += verdict.totals(brawl)
        sections |= {side.capitalize(): _rolls(brawl, side) for side in Side}
    footer = ""
    is_later_brawl_round = record.round > 1 and brawl.rounds is None
    if brawl.verdict == "broken" or is_later_brawl_round:
        footer = f"Round {record.round}"
    emblem = "👊" if record.fists else "⚔️"
    title = f"{emblem} {verdict.title(brawl)}"
    # The report names a crowd by its numbers, but a file is for searching.
    everyone = [f"Everyone: {names(fighter.name for fighter in brawl.fighters)}"]
    return Card(title, lines, sections, footer, _COLOURS[brawl.ending.winner], appendix=everyone, cites=_cites(brawl))
