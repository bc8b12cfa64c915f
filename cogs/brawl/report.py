"""The report: who won, who was hit where, and who flees."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from bot.game.records import BrawlRecord
from cogs.brawl.muster import gained
from cogs.kit import blows, rolls
from cogs.kit.card import Card, Colour
from cogs.kit.text import bold, names, safe, said, signed
from rules.combat.brawl import Brawl, Turn
from rules.combat.ending import Ending
from rules.combat.fighter import Fighter, Side, State, Trait
from rules.combat.hits import Hit
from rules.profile import Stat


def side_name(brawl: Brawl, side: Side) -> str:
    """Plain text. A side of one goes by that fighter's name."""
    members = [fighter for fighter in brawl.fighters if fighter.side is side]
    return members[0].name if len(members) == 1 else f"The {side}"


def wins(brawl: Brawl, side: Side) -> str:
    name = side_name(brawl, side)
    return f"{name} {'win' if name == 'The foes' else 'wins'}"


def _verdict(brawl: Brawl) -> tuple[str, list[str]]:
    ending = brawl.ending
    totals = " · ".join(f"{side.capitalize()} **{signed(brawl.totals[side])}**" for side in Side)
    why = {
        "wiped_out": "The other side is wiped out.",
        "totals": "",
        "successes": "The totals tie, so more successful rolls decide.",
        "tie": "The GM names a winner, lets both break off, or calls another round.",
        "both_down": "Nobody is left standing.",
    }[brawl.verdict]
    if ending.ruling:
        why = "By the GM's ruling."
    if ending.winner:
        title = safe(wins(brawl, ending.winner))
    elif ending.ruling:
        title = "Both sides break off" if ending.ruling == "break_off" else "The fight goes on"
    else:
        title = "A tie" if brawl.verdict == "tie" else "Nobody wins"
    return title, [why, f"{'Net degrees' if brawl.scoring == 'net' else 'Degrees of success'}: {totals}"]


def _turn(fighter: Fighter, turn: Turn | None, roster: Mapping[int, Fighter]) -> list[str]:
    if turn is None:
        return [f"➖ {bold(fighter.name)} can reach nobody"]
    attack = turn.attack
    notes = [signed(attack.hits) if attack.hits else gained(attack), f"it {attack.mishap}!" if attack.mishap else ""]
    if turn.castings:
        cast = sum(casting.roll.success for casting in turn.castings)
        notes += [f"{cast} of {len(turn.castings)} cast", *map(blows.miscast, turn.castings)]
    weapon = f", {safe(attack.intent.weapon.name)}" if attack.hits or attack.mishap else ""
    head = f"{'✅' if attack.roll.success else '❌'} {bold(fighter.name)}{weapon} {rolls.faces(attack.roll.dice)}"
    lines = [f"{head}{' 🍀' if attack.before_fortune else ''} {', '.join(filter(None, notes))}"]
    lines += [blows.summary(hit, roster[hit.target].name) for hit in turn.hits if hit.target is not None]
    return [*lines, blows.wasted(turn.hits)]


def _casualties(brawl: Brawl) -> list[str]:
    taken: dict[int | None, list[Hit]] = {}
    for hit in (hit for turn in brawl.turns for hit in turn.hits if hit.wounds):
        taken.setdefault(hit.target, []).append(hit)
    worst_first = {State.DEAD: 0, State.OUT: 1}
    hurt = sorted((f for f in brawl.fighters if f.id in taken), key=lambda f: worst_first.get(f.state, 2))
    lines = [blows.casualty(fighter, taken[fighter.id]) for fighter in hurt] or ["Nobody is hurt."]
    lines += [f"✨ {bold(f.name)} spent Fate and lives." for f in brawl.fighters if f.id in brawl.ending.spared]
    if sum(map(blows.may_spend_fate, brawl.ending.outcome)) > blows.MAX_FATE_BUTTONS:
        lines.insert(0, "Whoever has no Fate button here finds it in /character show.")
    return lines


def _by_movement(fighters: Iterable[Fighter]) -> str:
    def movement(fighter: Fighter) -> int:
        return fighter.sheet.profile[Stat.M]

    groups = groupby(sorted(fighters, key=movement, reverse=True), key=movement)
    return "; ".join(f"{', '.join(bold(f.name) for f in group)} (M {m})" for m, group in groups)


def _hold(ending: Ending, roster: Mapping[int, Fighter]) -> str:
    hold = ending.hold
    if hold is None:
        steadfast = ending.may_hold and any(f.standing and Trait.STEADFAST in f.traits for f in ending.losers)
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
    roll = rolls.brief(hold.roll, hide=not leader.is_character) + (" 🍀" if hold.before_fortune else "")
    return f"📣 {bold(leader.name)}'s Command {roll} " + ("succeeds: they hold." if hold.success else "fails.")


def _flight(record: BrawlRecord, ending: Ending, roster: Mapping[int, Fighter]) -> list[str]:
    fleeing = [loser for loser in ending.losers if ending.state_of(loser) is State.FLED]
    if not fleeing:
        return ["Nobody can flee." if ending.nobody_flees else "Nobody.", _hold(ending, roster)]
    lines = [f"🏃 {_by_movement(fleeing)}"]
    if fastest := max(ending.winners, key=lambda winner: winner.sheet.profile[Stat.M], default=None):
        lines.append(f"Fastest winner: {safe(fastest.name)} (M {fastest.sheet.profile[Stat.M]})")
    lines += [f"💬 {bold(f.name)}: {said(record.words[f.id])}" for f in fleeing if f.id in record.words]
    return [*lines, _hold(ending, roster)]


def _stayed(ending: Ending) -> list[str]:
    groups: dict[str, list[str]] = {}
    staying = {loser.id for loser in ending.staying}
    for loser in (f for f in ending.fighters if f.id in staying or f.id in ending.fates):
        if ending.dies_when_taken(loser):
            fate = "💀 Died when taken"
        elif loser.id in staying:
            reachable = ending.may_capture(loser) or ending.may_kill(loser)
            fate = "❓ Capture or kill" if reachable else "👻 Beyond capture, and beyond any weapon here"
        else:
            fate = {State.CAPTURED: "⛓️ Captured", State.DEAD: "💀 Killed"}.get(ending.state_of(loser), "")
        groups.setdefault(fate, []).append(loser.name)
    lines = [f"{fate}: {names(group)}" for fate, group in groups.items() if fate]
    return [*lines, "The captors take precautions." if ending.precautions else ""]


def report(record: BrawlRecord, brawl: Brawl) -> Card:
    title, lines = _verdict(brawl)
    if record.trail.undone:
        advice = "All of it is taken back. /brawl on its own fights it again."
        return Card("↩️ Brawl undone", [f"~~{title}~~", advice], colour=Colour.VOID)
    ending, roster = brawl.ending, {fighter.id: fighter for fighter in brawl.fighters}
    turns = {turn.attack.intent.attacker: turn for turn in brawl.turns}
    sections = {
        side.capitalize(): [
            line for f in brawl.fighters if f.side is side for line in _turn(f, turns.get(f.id), roster)
        ]
        for side in Side
    }
    sections["Casualties"] = _casualties(brawl)
    if ending.losers:
        sections["Who flees"] = _flight(record, ending, roster)
    sections["Who stays"] = _stayed(ending)
    colour = {Side.PARTY: Colour.GOOD, Side.FOES: Colour.BAD, None: Colour.NEUTRAL}[ending.winner]
    return Card(f"⚔️ {title}", lines, sections, f"Round {record.round}" if record.round > 1 else "", colour)


def details(brawl: Brawl, for_gm: bool) -> Card:
    roster = {fighter.id: fighter for fighter in brawl.fighters}
    sections: dict[str, list[str]] = {side.capitalize(): [] for side in Side}

    def hidden(id: int) -> bool:
        return not (for_gm or (id in roster and roster[id].is_character))

    for turn in brawl.turns:
        attack, intent = turn.attack, turn.attack.intent
        lines, mine = sections[roster[intent.attacker].side.capitalize()], hidden(intent.attacker)
        roll = rolls.brief(attack.roll, hide=mine or (intent.test.against is not None and hidden(intent.target)))
        tested = ", ".join(
            [intent.test.rating.name, *(f"{t.label} {signed(t.value)}" for t in intent.test.rating.steps)]
        )
        lines.append(
            f"{bold(roster[intent.attacker].name)}, {safe(intent.weapon.name)} ({tested}): {roll}, {gained(attack)}"
        )
        lines.append(rolls.replaced(attack.before_fortune))
        for casting in turn.castings:
            result = "cast" if casting.roll.success else "fails"
            lines.append(f"↳ {rolls.brief(casting.roll, hide=mine)} {result} {blows.miscast(casting)}".rstrip())
        for hit in turn.hits:
            if hit.target is None:
                lines.append("↳ wasted")
            else:
                working = blows.working(hit, hide_attacker=mine, hide_target=hidden(hit.target))
                moved = "moved to " if hit.moved else ""
                lines.append(f"↳ {moved}{safe(roster[hit.target].name)}: {working}")
    hold = brawl.ending.hold
    if hold and hold.roll and hold.leader in roster:
        roll = rolls.brief(hold.roll, hide=hidden(hold.leader))
        sections["Command"] = [f"{bold(roster[hold.leader].name)}: {roll}", rolls.replaced(hold.before_fortune)]
    return Card("Every die", [], sections, "" if for_gm else "The foes' numbers are for the GM.")
