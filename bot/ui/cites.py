"""The numbers in a result that the GM's own tables may have words for."""

from collections.abc import Iterable, Sequence
from itertools import chain

from bot.game.table.gm_tables import Cite
from rules.campaign.gm_tables import uses_for_critical, uses_for_miscast
from rules.character.sheet import Critical
from rules.character.spells import is_priest
from rules.combat.fighter import Fighter
from rules.combat.impacts import Hit
from rules.combat.magic import Spellcast
from rules.dice import Casting
from rules.turns.strike import Strike


def of_critical(name: str, wound: Critical) -> Cite:
    about = f"{name}, {wound.location or 'critical'} {wound.effect}"
    return Cite(about, uses_for_critical(wound.location), wound.effect)


def of_criticals(hits: Iterable[Hit], fighters: Iterable[Fighter]) -> list[Cite]:
    names = {fighter.id: fighter.name for fighter in fighters}
    return [of_critical(names[hit.target], hit.critical) for hit in hits if hit.critical and hit.target]


def of_miscasts(caster: Fighter, castings: Iterable[Casting]) -> list[Cite]:
    """A cite for each casting that rolled a d100 for its miscast."""
    priest = is_priest(caster.sheet)
    found = []
    for casting in castings:
        if casting.d100:
            about = f"{caster.name}, miscast {casting.d100}"
            found.append(Cite(about, uses_for_miscast(casting.miscast, priest), casting.d100))
    return found


def of_strikes(strikes: Sequence[Strike]) -> list[Cite]:
    """Cites for the strikes' miscasts, then their criticals. A spell's strikes share a casting, which is cited once."""
    miscasts = {}
    criticals = []
    for strike in strikes:
        if isinstance(strike.act, Spellcast):
            miscasts[strike.attacker.id] = of_miscasts(strike.attacker, strike.act.castings)
        criticals += of_criticals(strike.hits, [strike.target])
    return [*chain.from_iterable(miscasts.values()), *criticals]
