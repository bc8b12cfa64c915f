"""Every die of a brawl, for whoever presses Details."""

from collections.abc import Callable, Mapping

from bot.game.records import BrawlRecord
from bot.ui import blows, rolls
from bot.ui.card import Card
from bot.ui.text import bold, dotted, safe, signed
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
    """The card with every die of a brawl. The foes' numbers show only `for_gm`."""
    roster = {fighter.id: fighter for fighter in brawl.fighters}
    characters = {fighter.id for fighter in brawl.fighters if fighter.is_character}

    def hidden(id: int) -> bool:
        return not for_gm and id not in characters

    sections: dict[str, list[str]] = {side.capitalize(): [] for side in Side}
    for id, test in brawl.fear_tests.items():
        result = "passed" if test.roll.success else "failed"
        line = f"{bold(roster[id].name)}, Fear: {rolls.brief(test.roll, hide=hidden(id))}, {result}"
        sections[roster[id].side.capitalize()] += [line, rolls.replaced(test.before_fortune)]
    for turn in brawl.book_turns:
        sections.setdefault(f"Round {turn.round}", []).extend(_book_turn(turn, roster, hidden))
    for onslaught in brawl.turns:
        attacker = roster[onslaught.attack.intent.attacker]
        sections[attacker.side.capitalize()] += _onslaught(onslaught, roster, hidden, table_dice(record.settings))
    hold = brawl.ending.hold
    if hold and hold.roll and hold.leader in roster:
        roll = rolls.brief(hold.roll, hide=hidden(hold.leader))
        sections["Command"] = [f"{bold(roster[hold.leader].name)}: {roll}", rolls.replaced(hold.before_fortune)]
    sections["Pursuit"] = _pursuit(brawl.ending, table_dice(record.settings), hidden)
    title = "Round by round" if brawl.book_turns else "Every die"
    if for_gm:
        return Card(title, [], sections)
    return Card(title, [], sections, "The foes' numbers are for the GM.")


def _onslaught(onslaught: Onslaught, roster: Roster, hidden: Hidden, casting_dice: Dice) -> list[str]:
    """The lines for one fighter's brawl roll, castings and hits."""
    attack = onslaught.attack
    intent = attack.intent
    rating = intent.test.rating
    hide_own = hidden(intent.attacker)
    hide_theirs = intent.test.against is not None and hidden(intent.target)
    roll = rolls.brief(attack.roll, hide=hide_own or hide_theirs)
    modifiers = [f"{safe(term.label)} {signed(term.value)}" for term in rating.steps]
    if hide_own:
        modifiers = []
    elif "," in rating.source:
        # Something has changed the characteristic itself.
        modifiers.insert(0, safe(rating.source))
    tested = ", ".join([rating.name, *modifiers])
    lines = [
        f"{bold(roster[intent.attacker].name)}, {safe(intent.weapon.name)} ({tested}): {roll}, {gained(attack)}",
        rolls.replaced(attack.before_fortune),
    ]
    if onslaught.castings and onslaught.casting_test and not hide_own:
        lines.append(blows.casting_terms(onslaught.casting_test, casting_dice))
    for casting in onslaught.castings:
        result = "cast" if casting.roll.success else "fails"
        lines.append(f"↳ {rolls.brief(casting.roll, hide=hide_own)} {result} {blows.miscast(casting)}".rstrip())
    for hit in onslaught.hits:
        if hit.target is None:
            lines.append("↳ wasted")
            continue
        target = safe(roster[hit.target].name)
        if hit.moved:
            target = f"moved to {target}"
        working = blows.working(hit, hide_attacker=hide_own, hide_target=hidden(hit.target))
        if hide_own or hidden(hit.target) or hit.upshot:
            working = dotted(working, blows.result(hit))
        lines.append(f"↳ {target}: {working}")
    return lines


def _book_turn(turn: BookTurn, roster: Roster, hidden: Hidden) -> list[str]:
    """The lines for one turn of a fight that was played out by the book."""
    name = bold(roster[turn.fighter].name)
    lines = []
    if turn.fear_test:
        result = "is no longer Afraid" if turn.fear_test.success else "is still Afraid"
        lines.append(f"😱 {name} {rolls.brief(turn.fear_test, hide=hidden(turn.fighter))} {result}")
    if turn.stood_up:
        lines.append(f"🧍 {name} stands up")
    told_by_the_test = turn.fear_test and turn.lost_to == AFRAID
    if turn.lost_to and not told_by_the_test:
        lines.append(f"💫 {name} is {turn.lost_to}")
    if turn.reloaded:
        lines.append(f"🔄 {name} reloads")
    if not turn.weapon and not turn.lost_to:
        lines.append(f"➖ {name} can reach nobody")
    for swing in turn.swings:
        # On 2d6 and 2d12 the number to reach comes from the target's sheet.
        gives_target_away = hidden(swing.target) and not swing.roll.is_percentile
        dice = "no test"
        if swing.roll.dice:
            dice = rolls.brief(swing.roll, hide=hidden(turn.fighter) or gives_target_away)
        means = swing.manoeuvre or safe(turn.weapon)
        lines.append(_swing(swing, f"{name}, {means} {dice}", roster[swing.target].name))
    return lines


def _swing(swing: Swing, lead: str, target: str) -> str:
    if swing.roll.success:
        hits = [blows.summary(hit, target) for hit in swing.hits if hit.target is not None]
        line = f"✅ {lead} {' '.join(hits)}"
    elif swing.casting or swing.manoeuvre:
        line = f"❌ {lead} fails"
    else:
        line = f"❌ {lead} misses {safe(target)}"
    if swing.casting:
        line += f" {blows.miscast(swing.casting)}"
    elif swing.mishap:
        line += f" 💥 It {swing.mishap}!"
    return line.rstrip()


def _pursuit(ending: Ending, dice: Dice, hidden: Hidden) -> list[str]:
    lines = []
    for runner in ending.fighters:
        chase = ending.chases.get(runner.id)
        if chase and chase.roll:
            hide_own = hidden(runner.id)
            hide_theirs = hidden(chase.pursuer)
            lines.append(f"{bold(runner.name)}, {chase.test.rating.name}: {rolls.outcome(chase.roll)}")
            lines += rolls.working(chase.test, chase.roll, dice, hide_own=hide_own, hide_theirs=hide_theirs)
            lines.append(rolls.replaced(chase.before_fortune))
    return lines
