"""The top of the report: who flees, who stays and who fell."""

from itertools import groupby

from bot.game.records import BrawlRecord
from cogs.kit import blows, rolls
from cogs.kit.text import bold, crowd, safe, said
from rules.combat.brawl import Brawl
from rules.combat.ending import Chase, Ending
from rules.combat.fighter import AT_ZERO, Fighter, State, Trait
from rules.combat.hits import Hit
from rules.profile import Stat


def _movement(fighter: Fighter) -> int:
    return fighter.sheet.profile[Stat.M]


def _names(fighters: list[Fighter]) -> str:
    return crowd(fighter.name for fighter in fighters)


def flight(record: BrawlRecord, ending: Ending) -> list[str]:
    """Who runs and how fast, and what came of Hold and of the pursuit."""
    if not ending.losers:
        return []
    fleeing = [loser for loser in ending.losers if ending.state_of(loser) is State.FLED]
    unchased = sorted((f for f in fleeing if f.id not in ending.chases), key=_movement, reverse=True)
    lines = []
    if unchased:
        speeds = [f"**{_names(list(group))}** (M {m})" for m, group in groupby(unchased, key=_movement)]
        lines.append(f"🏃 {'; '.join(speeds)}")
    if ending.may_pursue:
        fastest = max(ending.winners, key=_movement)
        lines.append(f"Fastest winner: {safe(fastest.name)} (M {_movement(fastest)})")
        lines += [f"🫥 {bold(f.name)} will hide if pursued." for f in ending.runners if f.id in ending.hiding]
    lines += _pursuit(ending)
    if not lines:
        lines.append("Nobody can flee." if ending.nobody_flees else "Nobody.")
    lines += [f"💬 {bold(f.name)}: {said(record.words[f.id])}" for f in ending.losers if f.id in record.words]
    return [*lines, _hold(ending)]


def _pursuit(ending: Ending) -> list[str]:
    if ending.nobody_flees:
        return []
    # Whoever has met a fate since is told of under that.
    chased = [loser for loser in ending.losers if loser.id in ending.chases and loser.id not in ending.fates]
    lines = [_chase(runner, ending.chases[runner.id], ending) for runner in chased if runner.is_character]
    foes = [runner for runner in chased if not runner.is_character]
    if away := [foe for foe in foes if not ending.chases[foe.id].caught]:
        lines.append(f"💨 Got away: **{_names(away)}**")
    if caught := [foe for foe in foes if ending.chases[foe.id].caught]:
        lines.append(f"✋ Caught: **{_names(caught)}**")
    return lines


def _chase(runner: Fighter, chase: Chase, ending: Ending) -> str:
    pursuer = next((safe(f.name) for f in ending.fighters if f.id == chase.pursuer), "the winners")
    dice = f" {rolls.faces(chase.roll.dice)}" if chase.roll else ""
    if chase.before_fortune:
        dice += " 🍀"
    if chase.caught:
        return f"✋ {bold(runner.name)} is caught by {pursuer}: {chase.test.rating.name}{dice}"
    return f"💨 {bold(runner.name)} gets away from {pursuer}: {chase.test.rating.name}{dice}"


def _hold(ending: Ending) -> str:
    hold, roster = ending.hold, {fighter.id: fighter for fighter in ending.fighters}
    if hold is None:
        steadfast = ending.may_hold and any(Trait.STEADFAST in runner.traits for runner in ending.runners)
        return "They are steadfast: the GM may press Hold." if steadfast else ""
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


def stayed(ending: Ending) -> list[str]:
    """The losers who did not get away, by what has become of them."""
    staying = {loser.id for loser in ending.staying}
    groups: dict[str, list[Fighter]] = {}
    for fighter in ending.fighters:
        if fighter.id in staying or fighter.id in ending.fates:
            groups.setdefault(_fate(ending, fighter), []).append(fighter)
    lines = [f"{fate}: {_names(group)}" for fate, group in groups.items() if fate]
    if ending.precautions:
        lines.append("The captors take precautions.")
    return lines


def _fate(ending: Ending, loser: Fighter) -> str:
    if ending.dies_when_taken(loser):
        return "💀 Died when taken"
    match ending.fates.get(loser.id):
        case State.CAPTURED:
            return "⛓️ Captured"
        case State.DEAD:
            return "💀 Killed"
        case State.FLED:
            return "🏃 Let go" if loser.id in ending.chases or not ending.losers else ""
    if ending.may_capture(loser) or ending.may_kill(loser):
        return "❓ Capture or kill"
    return "👻 Beyond capture, and beyond any weapon here"


def casualties(brawl: Brawl) -> list[str]:
    """Whom the blows hurt, worst first: a line for each character, and one for all the others in the same state."""
    taken: dict[int | None, list[Hit]] = {}
    for hit in (hit for turn in brawl.turns for hit in turn.hits if hit.wounds):
        taken.setdefault(hit.target, []).append(hit)
    return _worst_first(brawl, taken)


def toll(brawl: Brawl) -> list[str]:
    """As `casualties`, for a whole fight blow by blow: everyone who is hurt."""
    return _worst_first(brawl, {f.id: [] for f in brawl.fighters if f.health not in ("unhurt", "fled", "captured")})


def _worst_first(brawl: Brawl, taken: dict[int | None, list[Hit]]) -> list[str]:
    ending, lines = brawl.ending, []
    for health in ("dead", "out", AT_ZERO, "badly hurt", "hurt"):
        hurt = [fighter for fighter in brawl.fighters if fighter.id in taken and _health(fighter) == health]
        lines += [blows.casualty(fighter, taken[fighter.id]) for fighter in hurt if fighter.is_character]
        if others := [fighter for fighter in hurt if not fighter.is_character]:
            lines.append(f"{blows.ICONS[others[0].state]} **{_names(others)}**: {health}")
    everyone = ending.outcome
    if not lines and all(fighter.state is not State.DEAD for fighter in everyone):
        lines.append("Nobody is hurt.")
    lines += [f"✨ {bold(f.name)} spent Fate and lives." for f in brawl.fighters if f.id in ending.spared]
    if len([fighter for fighter in everyone if blows.may_spend_fate(fighter)]) > blows.MAX_FATE_BUTTONS:
        lines.insert(0, "Whoever has no Fate button here finds it in /character show.")
    return lines


def _health(fighter: Fighter) -> str:
    """The GM may have marked a hurt fighter as fled or captured since, and that is told elsewhere."""
    return "hurt" if fighter.health in ("unhurt", "fled", "captured") else fighter.health
