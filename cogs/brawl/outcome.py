"""The report's “Who stays” and “Casualties”."""

from bot.game.records import BrawlRecord
from bot.ui import blows
from bot.ui.text import bold, crowd
from rules.brawl.ending import Ending
from rules.brawl.resolve import Brawl
from rules.combat.fighter import AT_ZERO, Fighter, State
from rules.combat.impacts import Hit


def _names(fighters: list[Fighter]) -> str:
    return crowd(fighter.name for fighter in fighters)


def offers_capture(ending: Ending, loser: Fighter) -> bool:
    """Whether Capture is shown for a loser. That a disguised foe is beyond it comes out only when it is tried."""
    return ending.may_capture(loser) or bool(loser.true_name)


def offers_kill(ending: Ending, loser: Fighter) -> bool:
    """Whether Kill is shown for a loser. Outside a fist fight, it always is for a disguised foe."""
    return ending.may_kill(loser) or bool(loser.true_name and not ending.fists)


def stayed(ending: Ending) -> list[str]:
    """The lines of “Who stays”: the losers who did not get away, by what has become of them."""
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
    """The heading that a loser is listed under. It is empty for one whom “Who flees” tells of."""
    if ending.dies_when_taken(loser):
        return "💀 Died when taken"
    match ending.fates.get(loser.id):
        case State.CAPTURED:
            return "⛓️ Captured"
        case State.FREED:
            return "🔓 Taken, and freed since"
        case State.DEAD:
            return "💀 Killed"
        case State.FLED if loser.id in ending.chases or not ending.losers:
            return "🏃 Let go"
        case State.FLED:
            return ""
    if offers_capture(ending, loser) and offers_kill(ending, loser):
        return "❓ Capture or kill"
    if offers_capture(ending, loser) or ending.fists:
        return "❓ At the winners' mercy"
    if ending.may_kill(loser):
        return "❓ Beyond capture, but can be killed"
    return "👻 Beyond capture, and beyond any weapon here"


def casualties(record: BrawlRecord, brawl: Brawl) -> list[str]:
    """The lines of “Casualties”: whom the whole fight hurt, and who spent Fate."""
    ending = brawl.ending
    everyone = ending.outcome
    lines = _the_hurt(record, brawl)
    if not lines and all(fighter.state is not State.DEAD for fighter in everyone):
        lines.append("Nobody is hurt.")
    for fighter in brawl.fighters:
        if fighter.id in ending.spared:
            lines.append(f"✨ {bold(fighter.name)} spent Fate and lives.")
    could_spend_fate = [fighter for fighter in everyone if blows.may_spend_fate(fighter)]
    if len(could_spend_fate) > blows.MAX_FATE_BUTTONS:
        lines.insert(0, "Whoever has no Fate button here finds it in /character show.")
    return lines


def _the_hurt(record: BrawlRecord, brawl: Brawl) -> list[str]:
    """A line for each character who was hurt, and one for all others in the same state, worst first."""
    taken: dict[int | None, list[Hit]] = {}
    for hit in brawl.hits:
        if hit.wounds:
            taken.setdefault(hit.target, []).append(hit)
    had_earlier_rounds = record.round > 1 or brawl.verdict == "broken" or brawl.rounds is not None

    def is_casualty(fighter: Fighter) -> bool:
        if fighter.id in taken or fighter.state in (State.OUT, State.DEAD):
            return True
        return had_earlier_rounds and fighter.sheet.wounds < fighter.wounds_at_the_start

    lines = []
    for health in ("dead", "out", AT_ZERO, "badly hurt", "hurt"):
        hurt = [fighter for fighter in brawl.fighters if is_casualty(fighter) and _health(fighter) == health]
        for fighter in hurt:
            if fighter.is_character:
                lines.append(blows.casualty(fighter, taken.get(fighter.id, []), whole_fight=had_earlier_rounds))
        if others := [fighter for fighter in hurt if not fighter.is_character]:
            state = State.STANDING
            if health in ("dead", "out"):
                state = others[0].state
            lines.append(f"{blows.ICONS[state]} **{_names(others)}**: {health}")
    return lines


def _health(fighter: Fighter) -> str:
    """A casualty's health in a word. That the GM has since marked them as fled or captured is told elsewhere."""
    if fighter.health in ("unhurt", "fled", "captured", "freed"):
        return "hurt"
    return fighter.health
