"""What came of a Fear, Terror, disorder or Heal test, in a line."""

from bot.game.records import Check, CheckRecord, Effect
from bot.game.table.gm_tables import Cite
from bot.ui import blows, sheets
from bot.ui.text import bold
from rules.book.conditions import AFRAID
from rules.character.sheet import HEAVILY_WOUNDED
from rules.checks.fear import Trial
from rules.combat.fighter import State


def line(record: CheckRecord, check: Check) -> str:
    """What a check did to a fighter, or nothing if it had no stakes or changed nothing."""
    effect = check.effect
    if effect is None or check.roll is None:
        return ""
    name = bold(effect.after.name)
    if record.stakes == "Heal":
        return _healed(effect, check.roll.success)
    if check.roll.success:
        if effect.before.has_condition(AFRAID) and not effect.after.has_condition(AFRAID):
            return f"{name} is no longer Afraid."
        return ""
    if record.stakes is Trial.FEAR and not effect.after.has_condition(AFRAID):
        return f"The fight is over, so {name} has nothing left to fear."
    if record.stakes is Trial.FEAR:
        return f"😱 {name} is **Afraid**: no action or dodge, and a new test each round."
    insanity = f"Insanity {effect.before.sheet.insanity} → **{effect.after.sheet.insanity}**"
    if record.stakes is Trial.TERROR:
        if effect.after.state is State.FLED and effect.before.standing:
            return f"🏃 {name} flees the fight. {insanity}."
        return f"🏃 {name} flees. {insanity}."
    return f"🌀 {name} gains a disorder: d100 `{effect.die}`. {insanity}."


def _healed(effect: Effect, success: bool) -> str:
    before = effect.before
    after = effect.after
    name = bold(after.name)
    if not success:
        return f"🩹 {name} is no better, and can next be treated after new Wounds or a day's rest."
    if not after.is_character:
        return f"🩹 {name}: {before.health} → **{blows.condition(after)}**"
    why = f"no die at {HEAVILY_WOUNDED} Wounds or fewer"
    if effect.die:
        why = f"d10 `{effect.die}`"
    return f"🩹 {name}: {sheets.wounds_change(before.sheet, after.sheet)} ({why})"


def cited(record: CheckRecord, check: Check) -> list[Cite]:
    """The d100 of any disorder that was gained, to look up in the GM's own tables."""
    if record.stakes is Trial.DISORDER and check.effect and check.effect.die:
        return [Cite(f"Disorder {check.effect.die}", ("disorder",), check.effect.die)]
    return []
