"""The head of the report: who won, by what numbers, and why."""

from bot.ui.text import safe, signed
from cogs.brawl import head_start
from rules.brawl.resolve import Brawl
from rules.combat.fighter import Side, State
from rules.errors import counted

_THE_FOES = "The foes"


def side_name(brawl: Brawl, side: Side) -> str:
    """What to call a side, in plain text. A side of one goes by that fighter's name."""
    members = [fighter for fighter in brawl.fighters if fighter.side is side]
    if len(members) == 1:
        return members[0].name
    return f"The {side}"


def _does(brawl: Brawl, side: Side, plural: str, singular: str = "") -> str:
    """A side's name and a verb that agrees with it, in plain text: `The foes win` or `Gerda wins`."""
    name = side_name(brawl, side)
    if name == _THE_FOES:
        return f"{name} {plural}"
    if singular:
        return f"{name} {singular}"
    return f"{name} {plural}s"


def wins(brawl: Brawl, side: Side) -> str:
    """That a side wins, in plain text."""
    return _does(brawl, side, "win")


def title(brawl: Brawl) -> str:
    """How the brawl ended, in a few words."""
    ending = brawl.ending
    if ending.winner and ending.chose_to_run:
        return safe(_does(brawl, ending.winner.other, "run"))
    if ending.winner and ending.surrendered:
        return safe(_does(brawl, ending.winner.other, "surrender"))
    if ending.winner:
        return safe(wins(brawl, ending.winner))
    if ending.ruling == "break_off":
        return "Both sides break off"
    if ending.ruling:
        return "The fight goes on"
    if brawl.verdict == "tie":
        return "A tie"
    return "Nobody wins"


def why(brawl: Brawl) -> str:
    """Why the brawl ended as it did, or nothing where the title and the totals speak for themselves."""
    rounds = counted(brawl.rounds or 0, "round")
    if brawl.verdict == "deadlock" and brawl.ending.ruling == "break_off":
        return f"Neither side can win: nobody who stands can harm anybody. The fight stops after {rounds}."
    if brawl.verdict == "endless" and brawl.ending.ruling == "break_off":
        return f"Neither side can win: after {rounds} neither has broken, and the fight stops there."
    if brawl.ending.ruling:
        return "By the GM's ruling."
    if brawl.winner is None:
        if brawl.verdict == "tie":
            return "The GM names a winner, lets both break off, or calls another round."
        return "Nobody is left standing."
    loser = brawl.winner.other
    is_beaten = loser not in {fighter.side for fighter in brawl.fighters if fighter.standing}
    match brawl.verdict:
        case "broke" if is_beaten:
            return f"Played out by the book. {safe(_does(brawl, loser, 'fall'))} after {rounds}."
        case "broke":
            return f"Played out by the book. {safe(_does(brawl, loser, 'break'))} after {rounds}."
        case "wiped_out":
            return f"{safe(side_name(brawl, loser))} cannot fight on."
        case "helpless":
            return f"{safe(_does(brawl, loser, 'are', 'is'))} Helpless, and cannot win."
        case "broken":
            return f"{safe(side_name(brawl, loser))} will fight no more."
        case "successes":
            return "The totals tie, so more successful rolls decide."
        case "totals":
            return _against_the_harm(brawl, loser)
    return ""


def _harm_to(brawl: Brawl, side: Side) -> tuple[int, int]:
    """How many of a side this brawl felled, and the Wounds that it dealt them."""
    members = {fighter.id for fighter in brawl.fighters if fighter.side is side}
    hits = [hit for hit in brawl.hits if hit.target in members]
    felled = {hit.target for hit in hits if hit.state is not State.STANDING}
    return len(felled), sum(hit.wounds for hit in hits)


def _hits_scored(brawl: Brawl, side: Side) -> int:
    members = {fighter.id for fighter in brawl.fighters if fighter.side is side}
    return sum(onslaught.attack.hits for onslaught in brawl.turns if onslaught.attack.intent.attacker in members)


def _against_the_harm(brawl: Brawl, loser: Side) -> str:
    """Why a side lost though it did more harm, or took none. Nothing where the harm agrees with the verdict."""
    felled, dealt = _harm_to(brawl, loser.other)
    fallen, taken = _harm_to(brawl, loser)
    name = side_name(brawl, loser)
    was = "were" if name == _THE_FOES else "was"
    if not dealt and not taken:
        return f"{safe(name)} {was} driven back before any blood was drawn."
    did_more_harm = felled > fallen or (felled == fallen and dealt > taken)
    if not did_more_harm:
        return ""
    if felled > fallen:
        opponents = [one for one in brawl.fighters if one.side is not loser and one.id not in brawl.fell_before]
        feat = f"{safe(name)} felled {felled} of {len(opponents)}"
    else:
        feat = f"{safe(name)} dealt more Wounds"
    start = brawl.head_start
    if start and start.side is loser.other and brawl.rolled(loser) >= brawl.rolled(loser.other):
        if weakness := head_start.weakness(start):
            return f"{feat}, but {was} {weakness}, and could not keep it up."
        return f"{feat}, but could not keep it up."
    if _hits_scored(brawl, loser.other) > _hits_scored(brawl, loser):
        return f"{feat}, but gave ground under more blows."
    return f"{feat}, but lost more ground through misses."


def totals(brawl: Brawl) -> list[str]:
    """The degrees of each side: as rolled, and then with any head start."""
    final = " · ".join(f"{side.capitalize()} **{signed(brawl.totals[side])}**" for side in Side)
    start = brawl.head_start
    if start is None or start.side is None:
        if brawl.scoring == "successes":
            return [f"Degrees of success: {final}"]
        return [f"Net degrees: {final}"]
    rolled = " · ".join(f"{side.capitalize()} {signed(brawl.rolled(side))}" for side in Side)
    return [f"Degrees rolled: {rolled}", head_start.given(start), f"Total: {final}"]
