"""Every die of a brawl, for whoever presses Details."""

from collections.abc import Callable, Mapping

from bot.game.records import BrawlRecord
from cogs.brawl.muster import gained
from cogs.kit import blows, rolls
from cogs.kit.card import Card
from cogs.kit.text import bold, safe, signed
from rules.combat.brawl import Brawl, Turn
from rules.combat.ending import Ending
from rules.combat.fighter import Fighter, Side
from rules.dice import Dice, table_dice

Roster = Mapping[int, Fighter]
Hidden = Callable[[int], bool]


def details(record: BrawlRecord, brawl: Brawl, for_gm: bool) -> Card:
    roster = {fighter.id: fighter for fighter in brawl.fighters}

    def hidden(id: int) -> bool:
        return not (for_gm or (id in roster and roster[id].is_character))

    sections: dict[str, list[str]] = {side.capitalize(): [] for side in Side}
    for turn in brawl.turns:
        sections[roster[turn.attack.intent.attacker].side.capitalize()] += _turn(turn, roster, hidden)
    hold = brawl.ending.hold
    if hold and hold.roll and hold.leader in roster:
        roll = rolls.brief(hold.roll, hide=hidden(hold.leader))
        sections["Command"] = [f"{bold(roster[hold.leader].name)}: {roll}", rolls.replaced(hold.before_fortune)]
    sections["Pursuit"] = _pursuit(brawl.ending, table_dice(record.settings), hidden)
    return Card("Every die", [], sections, "" if for_gm else "The foes' numbers are for the GM.")


def _turn(turn: Turn, roster: Roster, hidden: Hidden) -> list[str]:
    attack, intent = turn.attack, turn.attack.intent
    rating, hide_own = intent.test.rating, hidden(intent.attacker)
    hide_theirs = intent.test.against is not None and hidden(intent.target)
    roll = rolls.brief(attack.roll, hide=hide_own or hide_theirs)
    tested = ", ".join([rating.name, *(f"{term.label} {signed(term.value)}" for term in rating.steps)])
    lines = [
        f"{bold(roster[intent.attacker].name)}, {safe(intent.weapon.name)} ({tested}): {roll}, {gained(attack)}",
        rolls.replaced(attack.before_fortune),
    ]
    for casting in turn.castings:
        result = "cast" if casting.roll.success else "fails"
        lines.append(f"↳ {rolls.brief(casting.roll, hide=hide_own)} {result} {blows.miscast(casting)}".rstrip())
    for hit in turn.hits:
        if hit.target is None:
            lines.append("↳ wasted")
            continue
        working = blows.working(hit, hide_attacker=hide_own, hide_target=hidden(hit.target))
        moved = "moved to " if hit.moved else ""
        lines.append(f"↳ {moved}{safe(roster[hit.target].name)}: {working}")
    return lines


def _pursuit(ending: Ending, dice: Dice, hidden: Hidden) -> list[str]:
    lines = []
    for runner in ending.fighters:
        chase = ending.chases.get(runner.id)
        if chase and chase.roll:
            hide_own, hide_theirs = hidden(runner.id), hidden(chase.pursuer)
            lines.append(f"{bold(runner.name)}, {chase.test.rating.name}: {rolls.outcome(chase.roll)}")
            lines += rolls.working(chase.test, chase.roll, dice, hide_own=hide_own, hide_theirs=hide_theirs)
            lines.append(rolls.replaced(chase.before_fortune))
    return lines
