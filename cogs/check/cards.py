"""How a check looks: alone, as a party, and sealed."""

from dataclasses import replace

from bot.game.records import Check, CheckRecord
from bot.game.rolling.checks import talent_id, why_unable
from bot.storage.actions import Action
from cogs.check import stakes
from cogs.kit import blows, rolls
from cogs.kit.card import Card, Colour
from cogs.kit.controls import Button, Style, in_rows
from cogs.kit.sender import Reply, waiting_for
from cogs.kit.text import bold, percent, safe, said, signed
from rules.checks import conditional
from rules.dice import Test, table_dice

Stored = Action[CheckRecord]


def _subject(test: Test, record: CheckRecord) -> str:
    return rolls.subject(test, record.settings.standard, record.opponent)


def _caller(record: CheckRecord) -> str:
    """A party check outlasts the erasure of the GM who called it."""
    return record.by or "a former GM"


def _first_test(record: CheckRecord) -> Test:
    return next(check.test for check in record.checks if check.test)


def _hindrance(record: CheckRecord, check: Check) -> str:
    if record.stakes or not check.disabled_by:
        return ""
    return f"💫 {safe(check.name)} is {check.disabled_by}: they can resist, but not act."


def _single(action: Stored, check: Check, for_gm: bool) -> Card:
    record, dice = action.record, table_dice(action.record.settings)
    assert check.test
    assert check.roll
    hide_own, hide_theirs = check.is_foe and not for_gm, record.opponent_is_foe and not for_gm
    chance = "" if hide_own or hide_theirs else f" · chance {percent(dice.chance(check.test))}"
    verdict = f"{'✅' if check.roll.success else '❌'} {rolls.outcome(check.roll)}"
    if not check.roll.dice:
        verdict, chance = "❌ So many Insanity Points allow no test.", ""
    return Card(
        (f"{safe(check.name)}: " if check.name else "") + _subject(check.test, record),
        [
            said(record.reason),
            verdict,
            stakes.line(record, check),
            *rolls.working(check.test, check.roll, dice, hide_own=hide_own, hide_theirs=hide_theirs),
            rolls.replaced(check.before_fortune),
            _hindrance(record, check),
        ],
        footer=f"{dice.name}{chance} · rolled by {record.by}",
        colour=Colour.GOOD if check.roll.success else Colour.BAD,
    )


def _member(check: Check, record: CheckRecord, for_gm: bool) -> list[str]:
    if check.unable or check.test is None:
        return [f"🚫 {safe(str(why_unable(check)))}"]
    if check.roll is None:
        return [f"⏳ {bold(check.name)}"]
    dice, hide = table_dice(record.settings), record.opponent_is_foe and not for_gm
    chance = "" if hide else f" ({percent(dice.chance(check.test))})"
    return [
        f"{'✅' if check.roll.success else '❌'} {bold(check.name)}: {rolls.outcome(check.roll)}{chance}",
        stakes.line(record, check),
        *rolls.working(check.test, check.roll, dice, hide_theirs=hide),
        rolls.replaced(check.before_fortune),
    ]


def _group(action: Stored, for_gm: bool) -> Card:
    record = action.record
    tests = [check.test for check in record.checks if check.test]
    lines = [line for check in record.checks for line in _member(check, record, for_gm)]
    return Card(
        f"The party: {_subject(tests[0], record)}" if tests else "The party",
        [said(record.reason), *lines],
        footer=f"{record.settings.dice} · called by {_caller(record)}",
        colour=Colour.WAITING if any(check.waiting for check in record.checks) else Colour.NEUTRAL,
    )


def _result(action: Stored, for_gm: bool = False) -> Card:
    if action.record.group:
        return _group(action, for_gm)
    return _single(action, action.record.checks[0], for_gm)


def _sealed(action: Stored) -> Card:
    """The same whatever the dice showed."""
    record = action.record
    if not record.group:
        check = record.checks[0]
        return rolls.sealed(record.by, record.secret, f" for {bold(check.name)}" if check.character else "")
    if record.secret == "blind":
        return rolls.sealed(_caller(record), record.secret, " for the party")
    members = [f"{'⏳' if check.waiting else '🔒'} {bold(check.name)}" for check in record.checks]
    test = _first_test(record)
    modifier = "".join(f", modifier {signed(term.value)}" for term in test.rating.steps if term.label == "modifier")
    lines = [said(record.reason), *members, "Each can open their own roll."]
    return Card(f"🔒 The party: {_subject(test, record)}{modifier}", lines, colour=Colour.VOID)


def _talent_buttons(action: Stored) -> list[Button]:
    """One for each talent with a condition, however many of the party have it."""
    buttons = {
        bonus.talent: Button(f"{bonus.talent}, {bonus.when}", "check.talent", (action.id, talent_id(bonus.talent)))
        for check in action.record.checks
        if check.test and check.roll
        for bonus in conditional(check.talents, check.test)
    }
    return list(buttons.values())


def public(action: Stored) -> Reply:
    record, ids = action.record, (action.id,)
    if record.undone:
        lines = [f"~~{stakes.line(record, check)}~~" for check in record.checks if stakes.line(record, check)]
        return Reply(Card("↩️ Undone", [*lines, "All of it is taken back."], colour=Colour.VOID))
    buttons, pings = [], waiting_for((check.owner for check in record.checks if check.waiting), record.settings)
    if any(check.waiting for check in record.checks):
        buttons += [Button("Roll", "check.roll", ids, Style.primary), Button("Roll for the rest", "check.rest", ids)]
    if record.secret:
        return Reply(_sealed(action), [[*buttons, Button("Open", "check.open", ids)]], pings=pings)
    if any(check.may_reroll for check in record.checks):
        buttons.append(Button("Fortune", "check.fortune", ids, Style.success))
    if record.turn and not all(check.roll and check.roll.success for check in record.checks):
        buttons.insert(0, Button("End turn", "turn.end", record.turn, Style.primary))
    elif any(effect.before != effect.after for effect in record.effects):
        buttons.append(Button("Undo", "effect.undo", ids))
    due = blows.aftermath_buttons(effect.after for effect in record.effects if record.stakes != "Heal")
    return Reply(_result(action), [buttons, *in_rows(_talent_buttons(action)), due], pings=pings)


def opened(action: Stored, user: int, for_gm: bool) -> Reply:
    may_reroll = any(check.may_reroll and check.owner == user for check in action.record.checks)
    buttons = [Button("Fortune", "check.fortune", (action.id,), Style.success)] if may_reroll else []
    own = replace(action.record, checks=tuple(check for check in action.record.checks if check.owner == user))
    talents = _talent_buttons(replace(action, record=own))
    return Reply(_result(action, for_gm), [buttons, *in_rows(talents)], private=True)
