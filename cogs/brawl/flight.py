"""The report's “Who flees”: who runs and how fast, and what came of Hold and of the pursuit."""

from itertools import groupby

from bot.game.records import BrawlRecord
from bot.ui import rolls
from bot.ui.text import bold, crowd, safe, said
from rules.book.profile import Stat
from rules.brawl.ending import Chase, Ending
from rules.combat.fighter import Fighter, State, Trait

# Past this many foes who outran a pursuer, they share a line, and their dice are left to Details.
_FEW_ESCAPES = 4


def _movement(fighter: Fighter) -> int:
    return fighter.sheet.profile[Stat.M]


def _names(fighters: list[Fighter]) -> str:
    return crowd(fighter.name for fighter in fighters)


def flight(record: BrawlRecord, ending: Ending) -> list[str]:
    lines = _running(ending) + _pursuit(ending)
    if earlier := [fighter for fighter in ending.fighters if fighter.state is State.FLED]:
        lines.append(f"🏃 Fled earlier: **{_names(earlier)}**")
    if ending.losers and ending.nobody_flees:
        lines.append("Nobody can flee.")
    elif ending.losers and not (lines or ending.surrendered or ending.hold):
        stuck = [loser for loser in ending.staying if loser.standing]
        lines.append(f"Nobody: {_names(stuck)} cannot run." if stuck else "Nobody.")
    lines += [f"💬 {bold(f.name)}: {said(record.words[f.id])}" for f in ending.losers if f.id in record.words]
    return [*lines, _hold(ending)]


def _running(ending: Ending) -> list[str]:
    """Those who flee and have not been pursued."""
    fled = [loser for loser in ending.losers if ending.state_of(loser) is State.FLED]
    running = [loser for loser in fled if loser.id not in ending.chases and loser.id not in ending.unchased]
    if not running:
        return []
    by_speed = groupby(sorted(running, key=_movement, reverse=True), key=_movement)
    lines = ["🏃 " + "; ".join(f"**{_names(list(group))}** (M {movement})" for movement, group in by_speed)]
    if ending.may_pursue:
        # Nobody has seen a disguised foe run yet.
        if known := [pursuer for pursuer in ending.pursuers if not pursuer.true_name]:
            fastest = max(known, key=_movement)
            lines.append(f"Fastest winner: {safe(fastest.name)} (M {_movement(fastest)})")
        lines += [f"🫥 {bold(f.name)} will hide if pursued." for f in ending.runners if f.id in ending.hiding]
    return lines


def _pursuit(ending: Ending) -> list[str]:
    """Each chase, in the order that they were rolled. It stays, whatever has become of the runner since."""
    if ending.nobody_flees:
        return []
    roster = {fighter.id: fighter for fighter in ending.fighters}
    chased = [roster[id] for id in ending.chases if id in roster]
    in_a_crowd = [runner for runner in chased if not (runner.is_character or ending.chases[runner.id].caught)]
    if len(in_a_crowd) <= _FEW_ESCAPES:
        in_a_crowd = []
    lines = [_chase(runner, ending.chases[runner.id], roster) for runner in chased if runner not in in_a_crowd]
    if in_a_crowd:
        lines.append(f"💨 Outran the pursuit: **{_names(in_a_crowd)}**")
    if unchased := [fighter for fighter in ending.fighters if fighter.id in ending.unchased]:
        lines.append(f"💨 Got away while the winners chased others: **{_names(unchased)}**")
    return lines


def _chase(runner: Fighter, chase: Chase, roster: dict[int, Fighter]) -> str:
    pursuer = safe(roster[chase.pursuer].name) if chase.pursuer in roster else "the winners"
    test = chase.test.rating.name
    if chase.roll is None:
        test += " 0, so no roll"
    else:
        test += f" {rolls.brief(chase.roll)}"
    if chase.roll and chase.roll.theirs:
        # Movement is no secret, but a foe's Perception is.
        hide = not chase.test.rating.points
        test += f", against {rolls.brief(chase.roll.theirs, hide=hide)}"
    if chase.before_fortune:
        test += " 🍀"
    if chase.caught:
        return f"✋ {bold(runner.name)} is caught by {pursuer}: {test}"
    return f"💨 {bold(runner.name)} gets away from {pursuer}: {test}"


def _hold(ending: Ending) -> str:
    hold, roster = ending.hold, {fighter.id: fighter for fighter in ending.fighters}
    if hold is None:
        steadfast = [runner for runner in ending.runners if Trait.STEADFAST in runner.traits]
        if not (steadfast and ending.may_hold):
            return ""
        who = "They are" if len(ending.runners) > 1 else f"{_names(steadfast)} is"
        return f"{who} steadfast: the GM may press Hold."
    leader = roster.get(hold.leader)
    if leader is None:
        # Their player has erased their data.
        return "📣 They hold." if hold.success else "📣 They fail to hold."
    if hold.roll is None:
        why = "they have no voice for it"
        if hold.terrified_by and hold.terrified_by in roster:
            why = f"{bold(roster[hold.terrified_by].name)} is Terrifying"
        return f"📣 {bold(leader.name)}'s Command fails without a roll: {why}."
    roll = rolls.brief(hold.roll, hide=not leader.is_character)
    if hold.before_fortune:
        roll += " 🍀"
    verdict = "succeeds: they hold" if hold.success else "fails"
    return f"📣 {bold(leader.name)}'s Command {roll} {verdict}."
