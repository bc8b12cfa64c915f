"""One roller's part of a check."""

from bot.game.records import Check
from rules import checks
from rules.combat.fighter import Fighter
from rules.dice import Test


def entry_for(roller: Fighter | None, test: Test | None) -> Check:
    if roller is None:
        return Check(test=test)
    if not roller.is_character:
        return Check(roller.name, is_foe=True, test=test, disabled_by=roller.disabled_by)
    talents = tuple(bonus.talent for bonus in checks.conditional(roller.sheet.talents, test)) if test else ()
    has_fortune = roller.sheet.fortune > 0
    return Check(
        roller.name,
        roller.id,
        roller.owner,
        test=test,
        has_fortune=has_fortune,
        talents=talents,
        disabled_by=roller.disabled_by,
    )
