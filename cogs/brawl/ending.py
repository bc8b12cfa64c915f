"""The report's buttons and menus, which change as its ending is decided."""

from bot.game.records import BrawlRecord
from bot.storage.actions import Action
from cogs.brawl.report import report, wins
from cogs.kit import blows, rolls
from cogs.kit.controls import Button, Menu, Option, Row, Style, in_rows
from cogs.kit.sender import Reply
from rules.combat.brawl import Brawl
from rules.combat.ending import Ending
from rules.combat.fighter import Side, State

_FATES = {State.CAPTURED: "Capture {}", State.DEAD: "Kill {}", State.FLED: "Let {} go"}
# Past this many choices about single losers, each fate gets a menu of its own.
_FEW_FATES = 6


def _fates(ending: Ending, fate: State) -> list[Option]:
    return [
        Option(_FATES[fate].format(loser.name), f"{fate}:{loser.id}")
        for loser in ending.losers
        if fate not in (ending.state_of(loser), ending.fates.get(loser.id))
    ]


def _rulings(brawl: Brawl) -> list[Option]:
    ending, options = brawl.ending, []
    if ending.losers and ending.nobody_flees:
        options.append(Option("They can flee after all", "trapped:0"))
    elif ending.losers:
        options.append(Option("Nobody can flee", "trapped:1"))
    options.append(Option("Another round", "round:", "A new muster, with the wounds kept"))
    if ending.ruling != "fights_on":
        options.append(Option("Fight on blow by blow", "blows:", "Those who ran come back, for /attack and /cast"))
    if ending.ruling != "break_off":
        options.append(Option("Both sides break off", "break:"))
    options += [Option(wins(brawl, side), f"winner:{side}") for side in Side if side is not ending.winner]
    # Offered whoever lost, so that it tells the players nothing.
    if ending.losers and ending.precautions:
        options.append(Option("The captors take no precautions", "precautions:0", "For those who would die if taken"))
    elif ending.losers:
        options.append(Option("The captors take precautions", "precautions:1", "For those who would die if taken"))

    by_fate = {fate: _fates(ending, fate) for fate in _FATES}
    single = [option for choices in by_fate.values() for option in choices]
    if len(single) <= _FEW_FATES:
        return options + single
    return options + [Option(f"{_FATES[fate].format('one')}…", f"fate:{fate}") for fate in _FATES if by_fate[fate]]


def _ruling_menu(brawl: Brawl, id: int, page: int, fate: State | None) -> Menu:
    if fate is None:
        return Menu("Ruling (GM)", "brawl.ruling", (id,), _rulings(brawl))
    options = [Option("Back", "back:"), *_fates(brawl.ending, fate)]
    return Menu(f"Ruling (GM): {_FATES[fate].format('whom')}?", "brawl.ruling", (id,), options, page, f":{fate}")


def _buttons(ending: Ending, ids: tuple[int]) -> list[Button]:
    """The likeliest next step first."""
    buttons = []
    if ending.winner and not ending.settled:
        buttons.append(Button("Capture", "brawl.capture", ids, Style.primary))
        buttons.append(Button("Kill", "brawl.kill", ids, Style.danger))
    if ending.may_pursue:
        buttons.append(Button("Pursue", "brawl.pursue", ids, Style.primary))
    if ending.may_hold:
        buttons.append(Button("Hold", "brawl.hold", ids))
    if ending.hold and ending.may_reroll_hold:
        points = {f.name: f.sheet.fortune for f in ending.fighters if f.id == ending.hold.leader}
        buttons.append(rolls.fortune_button(points, "brawl.hold_again", ids))
    if ending.may_run_again:
        points = {runner.name: runner.sheet.fortune for runner in ending.may_run_again}
        buttons.append(rolls.fortune_button(points, "brawl.run_again", ids))
    if ending.may_pursue and any(runner.is_character for runner in ending.runners):
        buttons.append(Button("Hide", "brawl.hide", ids))
    if any(loser.is_character and ending.state_of(loser) is State.FLED for loser in ending.losers):
        buttons.append(Button("Where I run", "brawl.run", ids))
    return [*buttons, Button("Details", "brawl.details", ids), Button("Undo", "undo", ids)]


def reported(action: Action[BrawlRecord], page: int = 0, fate: State | None = None) -> Reply:
    """With `fate`, the Ruling menu lists the losers who can be given it."""
    record, brawl, ids = action.record, action.record.brawl, (action.id,)
    assert brawl
    card, ending = report(record, brawl), brawl.ending
    if record.trail.undone:
        return Reply(card)
    rows: list[Row] = [*in_rows(_buttons(ending, ids))]
    if ending.winner and not ending.settled and len(ending.staying) > 1:
        choices = [
            Option(_FATES[choice].format(loser.name), f"{choice}:{loser.id}")
            for loser in ending.staying
            for choice in (State.CAPTURED, State.DEAD)
        ]
        rows.append([Menu("One by one…", "brawl.one", ids, choices, page)])
    rows.append([_ruling_menu(brawl, action.id, page, fate)])
    return Reply(card, [*rows, blows.aftermath_buttons(ending.outcome, action.id)])
