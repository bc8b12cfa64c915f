"""Every die of a brawl, for whoever presses Details."""

from collections.abc import Callable, Mapping

from bot.game.records import BrawlRecord
from bot.ui import blows, rolls
from bot.ui.card import Card
from bot.ui.text import bold, safe, signed
from cogs.brawl.muster import gained
from rules.book.conditions import AFRAID
from rules.brawl.ending import Ending
from rules.brawl.resolve import Brawl, Onslaught
from rules.combat.fighter import Fighter, Side
from rules.dice import Dice, table_dice
from rules.turns.whole_fight import BookTurn, Swing

Roster = Mapping[int, Fighter]
Hidden = Callable[[int], bool]


def details(record: BrawlRecord, brawl: Brawl, for_gm: bool) -> Card:
    roster = {fighter.id: fighter for fighter in brawl.fighters}

    def hidden(id: int) -> bool:
        return not (for_gm or (id in roster and roster[id].is_character))

    sections: dict[str, list[str]] = {side.capitalize(): [] for side in Side}
    for id, test in brawl.fear_tests.items():
        result = "passed" if test.roll.success else "failed"
        line = f"{bold(roster[id].name)}, Fear: {rolls.brief(test.roll, hide=hidden(id))}, {result}"
        sections[roster[id].side.capitalize()] += [line, rolls.replaced(test.before_fortune)]
    for played in brawl.book_turns:
        sections.setdefault(f"Round {played.round}", []).extend(_book_turn(played, roster, hidden))
    for turn in brawl.turns:
        sections[roster[turn.attack.intent.attacker].side.capitalize()] += _turn(turn, roster, hidden)
    hold = brawl.ending.hold
    if hold and hold.roll and hold.leader in roster:
        roll = rolls.brief(hold.roll, hide=hidden(hold.leader))
        sections["Command"] = [f"{bold(roster[hold.leader].name)}: {roll}", rolls.replaced(hold.before_fortune)]
    sections["Pursuit"] = _pursuit(brawl.ending, table_dice(record.settings), hidden)
    return Card(
        "Round by round" if brawl.book_turns else "Every die",
        [],
        sections,
        "" if for_gm else "The foes' numbers are for the GM.",
    )


def _turn(turn: Onslaught, roster: Roster, hidden: Hidden) -> list[str]:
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


def _book_turn(turn: BookTurn, roster: Roster, hidden: Hidden) -> list[str]:
    name = bold(roster[turn.fighter].name)
    lines = []
    if turn.fear_test:
        result = "is no longer Afraid" if turn.fear_test.success else "is still Afraid"
        lines.append(f"😱 {name} {rolls.brief(turn.fear_test, hide=hidden(turn.fighter))} {result}")
    if turn.stood_up:
        lines.append(f"🧍 {name} stands up")
    if turn.lost_to and not (turn.fear_test and turn.lost_to == AFRAID):
        lines.append(f"💫 {name} is {turn.lost_to}")
    if turn.reloaded:
        lines.append(f"🔄 {name} reloads")
    if not (turn.weapon or turn.lost_to):
        lines.append(f"➖ {name} can reach nobody")
    for swing in turn.swings:
        # On 2d6 and 2d12 the number to reach comes from the target's sheet.
        hide = hidden(turn.fighter) or (hidden(swing.target) and not swing.roll.is_percentile)
        dice = rolls.brief(swing.roll, hide=hide) if swing.roll.dice else "no test"
        lines.append(_swing(swing, f"{name}, {safe(turn.weapon)} {dice}", roster[swing.target].name))
    return lines


def _swing(swing: Swing, lead: str, target: str) -> str:
    mishap = f"💥 It {swing.mishap}!" if swing.mishap else ""
    if swing.casting:
        mishap = blows.miscast(swing.casting)
    if not swing.roll.success:
        result = "fails" if swing.casting else f"misses {safe(target)}"
        return f"❌ {lead} {result} {mishap}".rstrip()
    hits = [blows.summary(hit, target) for hit in swing.hits if hit.target is not None]
    return f"✅ {lead} {' '.join(hits)} {mishap}".rstrip()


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
