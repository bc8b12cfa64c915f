"""The report's “Who flees”: who runs and how fast, and what came of Hold and of the pursuit."""

from itertools import groupby

from bot.game.records import BrawlRecord
from bot.ui import rolls
from bot.ui.text import bold, crowd, safe, said
from rules.brawl.ending import Chase, Ending
from rules.brawl.pursuit import movement_of
from rules.combat.fighter import Fighter, State, Trait

# Past this many foes who outran a pursuer, they share a line, and their dice are left to Details.
_FEW_ESCAPES = 4


def _names(fighters: list[Fighter]) -> str:
    return crowd(fighter.name for fighter in fighters)


def flight(record: BrawlRecord, ending: Ending) -> list[str]:
    """The lines of “Who flees”."""
    lines = _running(ending) + _pursuit(ending)
    if earlier := [fighter for fighter in ending.fighters if fighter.state is State.FLED]:
        lines.append(f"🏃 Fled earlier: **{_names(earlier)}**")
    if ending.losers:
        if ending.nobody_flees:
            lines.append("Nobody can flee.")
        elif not lines and not ending.surrendered and not ending.hold:
            lines.append(_nobody_runs(ending))
    for loser in ending.losers:
        if loser.id in record.words:
            lines.append(f"💬 {bold(loser.name)}: {said(record.words[loser.id])}")
    return [*lines, _hold(ending)]


def _nobody_runs(ending: Ending) -> str:
    stuck = [loser for loser in ending.staying if loser.standing]
    if stuck:
        return f"Nobody: {_names(stuck)} cannot run."
    return "Nobody."


def _running(ending: Ending) -> list[str]:
    """Lines for those who flee and have not been pursued, the fastest first."""
    fled = [loser for loser in ending.losers if ending.state_of(loser) is State.FLED]
    running = [loser for loser in fled if loser.id not in ending.chases and loser.id not in ending.unchased]
    if not running:
        return []
    by_speed = groupby(sorted(running, key=movement_of, reverse=True), key=movement_of)
    groups = [f"**{_names(list(group))}** (M {movement})" for movement, group in by_speed]
    lines = ["🏃 " + "; ".join(groups)]
    if ending.may_pursue:
        # Nobody has seen a disguised foe run yet.
        if known := [pursuer for pursuer in ending.pursuers if not pursuer.true_name]:
            fastest = max(known, key=movement_of)
            lines.append(f"Fastest winner: {safe(fastest.name)} (M {movement_of(fastest)})")
        for runner in ending.runners:
            if runner.id in ending.hiding:
                lines.append(f"🫥 {bold(runner.name)} will hide if pursued.")
    return lines


def _pursuit(ending: Ending) -> list[str]:
    """A line for each chase, in the order they were rolled. It stays, whatever has become of the runner since."""
    if ending.nobody_flees:
        return []
    roster = {fighter.id: fighter for fighter in ending.fighters}
    chased = [roster[id] for id in ending.chases if id in roster]
    in_a_crowd = [runner for runner in chased if not runner.is_character and not ending.chases[runner.id].caught]
    if len(in_a_crowd) <= _FEW_ESCAPES:
        in_a_crowd = []
    lines = [_chase(runner, ending.chases[runner.id], roster) for runner in chased if runner not in in_a_crowd]
    if in_a_crowd:
        lines.append(f"💨 Outran the pursuit: **{_names(in_a_crowd)}**")
    if unchased := [fighter for fighter in ending.fighters if fighter.id in ending.unchased]:
        lines.append(f"💨 Got away while the winners chased others: **{_names(unchased)}**")
    return lines


def _chase(runner: Fighter, chase: Chase, roster: dict[int, Fighter]) -> str:
    pursuer = "the winners"
    if chase.pursuer in roster:
        pursuer = safe(roster[chase.pursuer].name)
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


def _hint_to_hold(ending: Ending) -> str:
    steadfast = [runner for runner in ending.runners if Trait.STEADFAST in runner.traits]
    if not steadfast or not ending.may_hold:
        return ""
    if len(ending.runners) > 1:
        return "They are steadfast: the GM may press Hold."
    return f"{_names(steadfast)} is steadfast: the GM may press Hold."


def _hold(ending: Ending) -> str:
    """A line for what came of Hold, or before it is tried, any hint that it could be."""
    hold = ending.hold
    if hold is None:
        return _hint_to_hold(ending)
    roster = {fighter.id: fighter for fighter in ending.fighters}
    leader = roster.get(hold.leader)
    if leader is None:
        # Their player has erased their data.
        if hold.success:
            return "📣 They hold."
        return "📣 They fail to hold."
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
