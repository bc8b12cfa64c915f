"""The report's “Who stays” and “Casualties”."""

from bot.game.records import BrawlRecord
from bot.ui import blows
from bot.ui.text import bold, crowd
from rules.brawl.ending import Ending
from rules.brawl.resolve import Brawl
from rules.combat.fighter import AT_ZERO, Fighter, State
from rules.combat.hits import Hit


def _names(fighters: list[Fighter]) -> str:
    return crowd(fighter.name for fighter in fighters)


def offers_capture(ending: Ending, loser: Fighter) -> bool:
    """Whether Capture is shown for a loser. That a disguised foe is beyond it comes out only when it is tried."""
    return ending.may_capture(loser) or bool(loser.true_name)


def offers_kill(ending: Ending, loser: Fighter) -> bool:
    return ending.may_kill(loser) or bool(loser.true_name and not ending.fists)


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
    if offers_capture(ending, loser) and offers_kill(ending, loser):
        return "❓ Capture or kill"
    if offers_capture(ending, loser) or ending.fists:
        return "❓ At the winners' mercy"
    if ending.may_kill(loser):
        return "❓ Beyond capture, but can be killed"
    return "👻 Beyond capture, and beyond any weapon here"


def casualties(record: BrawlRecord, brawl: Brawl) -> list[str]:
    """Whom the whole fight hurt, worst first: a line for each character, and one for all others in the same state."""
    taken: dict[int | None, list[Hit]] = {}
    for hit in brawl.hits:
        if hit.wounds:
            taken.setdefault(hit.target, []).append(hit)
    had_earlier_blows = record.round > 1 or brawl.verdict == "broken" or brawl.rounds is not None

    def is_casualty(fighter: Fighter) -> bool:
        if fighter.id in taken or fighter.state in (State.OUT, State.DEAD):
            return True
        return had_earlier_blows and fighter.sheet.wounds < fighter.wounds_at_the_start

    ending = brawl.ending
    lines = []
    for health in ("dead", "out", AT_ZERO, "badly hurt", "hurt"):
        hurt = [fighter for fighter in brawl.fighters if is_casualty(fighter) and _health(fighter) == health]
        for character in (fighter for fighter in hurt if fighter.is_character):
            lines.append(blows.casualty(character, taken.get(character.id, []), whole_fight=had_earlier_blows))
        if others := [fighter for fighter in hurt if not fighter.is_character]:
            icon = blows.ICONS[others[0].state] if health in ("dead", "out") else blows.ICONS[State.STANDING]
            lines.append(f"{icon} **{_names(others)}**: {health}")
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
