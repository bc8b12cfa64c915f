"""How a check looks: alone, as a party, and sealed."""

from dataclasses import replace

from bot.game import access
from bot.game.call import Call
from bot.game.records import Check, CheckRecord
from bot.game.rolling.check_buttons import talent_id, why_unable
from bot.game.table.waiting import Cue
from bot.storage.actions import Action
from bot.ui import blows, rolls
from bot.ui.card import Card, Colour, undone_card
from bot.ui.controls import Button, Menu, Option, Row, Style, in_rows
from bot.ui.sender import Reply, waiting_for
from bot.ui.text import bold, dotted, percent, safe, said, signed
from cogs.check import stakes
from rules.book.profile import FULL_NAMES, Stat
from rules.checks.rating import conditional
from rules.dice import Roll, Test, table_dice
from rules.errors import listed
from rules.text.names import split_brackets

Stored = Action[CheckRecord]


def _subject(test: Test, record: CheckRecord) -> str:
    return rolls.subject(test, record.settings.standard, record.opponent)


def _caller(record: CheckRecord) -> str:
    """The name of whoever called a party check. The check outlasts the erasure of that GM."""
    return record.by or "a former GM"


def _hindrance(record: CheckRecord, check: Check) -> str:
    """A reminder that the roller cannot act, or nothing."""
    if record.stakes or not check.disabled_by:
        return ""
    return f"💫 {safe(check.name)} is {check.disabled_by}: they can resist, but not act."


def _pointer(test: Test) -> str:
    """A pointer to /attack for a WS or BS check. It shows out of a fight too: a check does not read the encounter."""
    if test.rating.name in (FULL_NAMES[Stat.WS], FULL_NAMES[Stat.BS]):
        return "⚔️ A check hurts nobody. In a fight, use /attack."
    return ""


def _icon(roll: Roll) -> str:
    return "✅" if roll.success else "❌"


def _single(action: Stored, check: Check, for_gm: bool) -> Card:
    """The card of a check by one roller."""
    assert check.test
    assert check.roll
    record = action.record
    dice = table_dice(record.settings)
    hide_own = check.is_foe and not for_gm
    hide_theirs = record.opponent_is_foe and not for_gm
    title = _subject(check.test, record)
    if check.name:
        title = f"{safe(check.name)}: {title}"
    chance = ""
    if check.roll.dice:
        verdict = f"{_icon(check.roll)} {rolls.outcome(check.roll)}"
        if not hide_own and not hide_theirs:
            chance = f" · chance {percent(dice.chance(check.test))}"
    else:
        verdict = "❌ So many Insanity Points allow no test."
    return Card(
        title,
        [
            said(record.reason),
            verdict,
            stakes.line(record, check),
            *rolls.working(check.test, check.roll, dice, hide_own=hide_own, hide_theirs=hide_theirs),
            rolls.replaced(check.before_fortune),
            _hindrance(record, check),
            _pointer(check.test),
        ],
        footer=f"{dice.name}{chance} · rolled by {record.by}",
        colour=rolls.colour(check.roll),
        cites=stakes.cited(record, check),
    )


def _shared_name(names: list[str]) -> str:
    """What a group rolls: the skill alone, where their specialities differ."""
    if len(set(names)) == 1:
        return names[0]
    return listed(dict.fromkeys(split_brackets(name)[0] for name in names), "or")


def _shared_test(record: CheckRecord) -> Test:
    """A test that stands for the whole group's, to name it by."""
    tests: list[Test] = []
    for check in record.checks:
        if check.test:
            tests += check.choices or [check.test]
    lacked = [check.lacks for check in record.checks if check.unable == "untrained"]
    name = _shared_name([test.rating.name for test in tests] + lacked)
    shared = replace(tests[0], rating=replace(tests[0].rating, name=name))
    if shared.against is None:
        return shared
    resisting = _shared_name([test.against.name for test in tests if test.against])
    return replace(shared, against=replace(shared.against, name=resisting))


def _group_title(record: CheckRecord, *, sealed: bool = False) -> str:
    who = "The party"
    if record.named:
        who = listed(safe(check.name) for check in record.checks)
    if not any(check.test for check in record.checks):
        return who
    test = _shared_test(record)
    subject = _subject(test, record)
    if sealed and test.against:
        subject = f"{safe(test.rating.name)}, opposed"
    for term in test.rating.steps:
        if term.label == "modifier":
            subject += f", modifier {signed(term.value)}"
    return f"{who}: {subject}"


def _member(check: Check, record: CheckRecord, for_gm: bool, in_full: bool) -> list[str]:
    """One member's part of a group's check: a line, or `in_full` with its working below it."""
    if check.unable or check.test is None:
        return [f"🚫 {safe(str(why_unable(check)))}"]
    if check.choices:
        specialities = (safe(split_brackets(test.rating.name)[1]) for test in check.choices)
        return [f"⏳ {bold(check.name)}: {listed(specialities, 'or')}? Pick below."]
    who = bold(check.name)
    if check.test.rating.name != _shared_test(record).rating.name:
        who += f", {safe(check.test.rating.name)}"
    if check.roll is None:
        return [f"⏳ {who}"]
    dice = table_dice(record.settings)
    hide = record.opponent_is_foe and not for_gm
    verdict = f"{_icon(check.roll)} {who}: {rolls.outcome(check.roll)}"
    if not in_full:
        thrown = rolls.brief(check.roll, hide=hide)
        if check.roll.theirs:
            thrown += f", 🛡️ {rolls.brief(check.roll.theirs, hide=hide)}"
        if check.before_fortune:
            thrown += " 🍀"
        return [dotted(verdict, thrown, stakes.line(record, check))]
    if not hide:
        verdict += f" ({percent(dice.chance(check.test))})"
    return [
        verdict,
        stakes.line(record, check),
        *rolls.working(check.test, check.roll, dice, hide_theirs=hide),
        rolls.replaced(check.before_fortune),
    ]


def _group(action: Stored, for_gm: bool, in_full: bool) -> Card:
    """The card of a check by several rollers."""
    record = action.record
    lines = [said(record.reason)]
    for check in record.checks:
        lines += _member(check, record, for_gm, in_full)
    colour = Colour.NEUTRAL
    if any(check.waiting for check in record.checks):
        colour = Colour.WAITING
    footer = f"{record.settings.dice} · called by {_caller(record)}"
    return Card(_group_title(record), lines, footer=footer, colour=colour)


def _result(action: Stored, for_gm: bool = False, *, in_full: bool = False) -> Card:
    if action.record.group:
        return _group(action, for_gm, in_full)
    return _single(action, action.record.checks[0], for_gm)


def _sealed(action: Stored) -> Card:
    """The public card of a secret check. It is the same whatever the dice showed."""
    record = action.record
    if not record.group:
        check = record.checks[0]
        if check.character:
            return rolls.sealed(record.by, record.secret, f" for {bold(check.name)}")
        return rolls.sealed(record.by, record.secret)
    if record.secret == "blind":
        who = "the party"
        if record.named:
            who = listed(bold(check.name) for check in record.checks)
        return rolls.sealed(_caller(record), record.secret, f" for {who}")
    lines = []
    for check in record.checks:
        icon = "⏳" if check.waiting else "🔒"
        lines.append(f"{icon} {bold(check.name)}")
    lines.append("Each can open their own roll.")
    return Card(f"🔒 {_group_title(record, sealed=True)}", lines, colour=Colour.VOID)


def _talent_buttons(action: Stored) -> list[Button]:
    """A button for each talent with a condition, however many of the party have it."""
    buttons = {}
    for check in action.record.checks:
        if check.test and check.roll:
            for bonus in conditional(check.talents, check.test):
                ids = (action.id, talent_id(bonus.talent))
                buttons[bonus.talent] = Button(f"{bonus.talent}, {bonus.when}", "check.talent", ids)
    return list(buttons.values())


def _speciality_menu(action: Stored, page: int) -> Row:
    options = []
    for check in action.record.checks:
        if check.waiting:
            for number, test in enumerate(check.choices):
                options.append(Option(f"{check.name}: {test.rating.name}", f"{check.character}:{number}"))
    if not options:
        return []
    return [Menu("Roll which speciality?", "check.which", (action.id,), options, page)]


def _fortune_buttons(action: Stored) -> list[Button]:
    points = {check.name: check.fortune for check in action.record.checks if action.record.may_reroll(check)}
    if not points:
        return []
    return [rolls.fortune_button(points, "check.fortune", (action.id,))]


def all_passed(record: CheckRecord) -> bool:
    """Whether everyone in a check has rolled, and succeeded."""
    return all(check.roll and check.roll.success for check in record.checks)


def _undone(record: CheckRecord) -> Card:
    outcomes = [stakes.line(record, check) for check in record.checks]
    lines = [f"~~{outcome}~~" for outcome in outcomes if outcome]
    return undone_card(*lines, "All of it is taken back.")


def public(action: Stored, page: int = 0) -> Reply:
    """The public message of a check, with its controls. `page` is that of the menu of specialities."""
    record = action.record
    if record.undone:
        return Reply(_undone(record))
    ids = (action.id,)
    waiting = [check for check in record.checks if check.waiting]
    pings = waiting_for((check.owner for check in waiting), record.settings)
    buttons = []
    if waiting:
        buttons += [Button("Roll", "check.roll", ids, Style.primary), Button("Roll for the rest", "check.rest", ids)]
    menu = _speciality_menu(action, page)
    cue = Cue("check", ids) if record.group and not waiting else None
    if record.secret:
        rows = [[*buttons, Button("Open", "check.open", ids)], menu]
        return Reply(_sealed(action), rows, pings=pings, cue=cue, is_result=True)
    buttons += _fortune_buttons(action)
    if record.group and any(check.roll for check in record.checks):
        buttons.append(Button("Details", "check.details", ids))
    if record.turn and not all_passed(record):
        buttons.insert(0, Button("End turn", "turn.end", record.turn, Style.primary))
    elif any(effect.before != effect.after for effect in record.effects):
        buttons.append(Button("Undo", "effect.undo", ids))
    due = []
    if record.stakes != "Heal":
        due = blows.aftermath_buttons(effect.after for effect in record.effects)
    rows = [buttons, menu, *in_rows(_talent_buttons(action)), due]
    return Reply(_result(action), rows, pings=pings, cue=cue, is_result=True)


def details(action: Stored, for_gm: bool) -> Reply:
    """The private copy of a group's check, with each member's working."""
    return Reply(_result(action, for_gm, in_full=True), private=True)


def opened(action: Stored, call: Call, for_gm: bool) -> Reply:
    """The private copy of a secret check, with the buttons for the caller's own rolls."""
    record = action.record
    own_checks = tuple(check for check in record.checks if access.is_own(call, check))
    own = replace(action, record=replace(record, checks=own_checks))
    if record.group and record.opponent_is_foe and not for_gm:
        # Only the GM named this foe, and the sealed card does not.
        action = replace(action, record=replace(record, opponent="someone"))
    rows = [_fortune_buttons(own), *in_rows(_talent_buttons(own))]
    return Reply(_result(action, for_gm, in_full=True), rows, private=True)
