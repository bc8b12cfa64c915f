"""The report's buttons and menus, which change as its ending is decided."""

from dataclasses import replace

from bot.game.records import BrawlRecord
from bot.storage.actions import Action
from bot.ui import blows, rolls
from bot.ui.controls import Button, Menu, Option, Row, Style, in_rows
from bot.ui.sender import Reply
from cogs.brawl.outcome import offers_capture, offers_kill
from cogs.brawl.report import report
from cogs.brawl.verdict import wins
from rules.brawl.ending import Ending
from rules.brawl.resolve import Brawl
from rules.campaign import loot
from rules.combat.fighter import Side, State

_FATES = {State.CAPTURED: "Capture {}", State.DEAD: "Kill {}", State.FLED: "Let {} go"}
# Past this many choices about single losers, each fate gets a menu of its own.
_FEW_FATES = 6


def _fates(ending: Ending, fate: State) -> list[Option]:
    """An option for each loser who can be given this fate and does not have it already."""
    if fate is State.DEAD and ending.fists:
        return []
    return [
        Option(_FATES[fate].format(loser.name), f"{fate}:{loser.id}")
        for loser in ending.within_the_winners_power
        if fate not in (ending.state_of(loser), ending.fates.get(loser.id))
    ]


def _on_flight(ending: Ending) -> list[Option]:
    if ending.fleeing:
        return [Option("Nobody can flee", "trapped:1")]
    if replace(ending, nobody_flees=False).fleeing:
        return [Option("They can flee after all", "trapped:0")]
    return []


def _on_the_verdict(brawl: Brawl) -> list[Option]:
    ending = brawl.ending
    options = []
    if len(ending.sides_standing) == 2:
        options.append(Option("Another round", "round:", "A new muster, with the wounds kept"))
        if ending.ruling != "fights_on":
            detail = "Those who ran come back"
            if ending.fists:
                detail = "With weapons drawn"
            options.append(Option("Fight on blow by blow", "blows:", f"{detail}, for /attack and /cast"))
        if ending.ruling != "break_off":
            options.append(Option("Both sides break off", "break:"))
    could_win = [side for side in Side if side in ending.sides_standing and side is not ending.winner]
    return options + [Option(wins(brawl, side), f"winner:{side}") for side in could_win]


def _on_precautions(ending: Ending) -> list[Option]:
    """The ruling on precautions, once someone has died of being taken. Any earlier, it would warn the players."""
    if any(ending.dies_when_taken(loser) for loser in ending.losers):
        return [Option("The captors take precautions", "precautions:1", "Those who died when taken live")]
    careless = replace(ending, precautions=False)
    if any(careless.dies_when_taken(loser) for loser in ending.losers):
        return [Option("The captors take no precautions", "precautions:0")]
    return []


def _rulings(brawl: Brawl) -> list[Option]:
    """The GM's rulings that would change something."""
    ending = brawl.ending
    options = [*_on_flight(ending), *_on_the_verdict(brawl), *_on_precautions(ending)]
    by_fate = {fate: _fates(ending, fate) for fate in _FATES}
    single = [option for choices in by_fate.values() for option in choices]
    if len(single) <= _FEW_FATES:
        return options + single
    for fate, label in _FATES.items():
        if by_fate[fate]:
            options.append(Option(f"{label.format('one')}…", f"fate:{fate}"))
    return options


def _ruling_menu(brawl: Brawl, id: int, page: int, fate: State | None) -> Menu:
    if fate is None:
        return Menu("Ruling (GM)", "brawl.ruling", (id,), _rulings(brawl))
    options = [Option("Back", "back:"), *_fates(brawl.ending, fate)]
    return Menu(f"Ruling (GM): {_FATES[fate].format('whom')}?", "brawl.ruling", (id,), options, page, f":{fate}")


def _one_by_one(ending: Ending) -> list[Option]:
    """What the winners can do with each loser who stays. Nothing for just one, whom the buttons deal with."""
    if len(ending.staying) < 2:
        return []
    options = []
    for loser in ending.staying:
        if offers_capture(ending, loser):
            options.append(Option(f"Capture {loser.name}", f"{State.CAPTURED}:{loser.id}"))
        if offers_kill(ending, loser):
            options.append(Option(f"Kill {loser.name}", f"{State.DEAD}:{loser.id}"))
    return options


def _buttons(brawl: Brawl, ids: tuple[int], encounter: int) -> list[Button]:
    """The report's buttons, with the likeliest next step first."""
    ending = brawl.ending
    buttons = []
    if any(offers_capture(ending, loser) for loser in ending.staying):
        buttons.append(Button("Capture", "brawl.capture", ids, Style.primary))
    if any(offers_kill(ending, loser) for loser in ending.staying):
        buttons.append(Button("Kill", "brawl.kill", ids, Style.danger))
    if ending.may_pursue:
        buttons.append(Button("Pursue", "brawl.pursue", ids, Style.primary))
    if ending.may_hold:
        buttons.append(Button("Hold", "brawl.hold", ids))
    if ending.hold and ending.may_reroll_hold:
        points = {one.name: one.sheet.fortune for one in ending.fighters if one.id == ending.hold.leader}
        buttons.append(rolls.fortune_button(points, "brawl.hold_again", ids))
    if ending.may_run_again:
        points = {runner.name: runner.sheet.fortune for runner in ending.may_run_again}
        buttons.append(rolls.fortune_button(points, "brawl.run_again", ids))
    if ending.may_pursue and any(runner.is_character for runner in ending.runners):
        buttons.append(Button("Hide", "brawl.hide", ids))
    if any(loser.is_character and ending.state_of(loser) is State.FLED for loser in ending.losers):
        buttons.append(Button("Where I run", "brawl.run", ids))
    if ending.winner is Side.PARTY and loot.any_to_loot(ending.outcome):
        buttons.append(Button("Loot", "loot.show", (encounter,)))
    rolled_to_hold = ending.hold and ending.hold.roll
    if brawl.turns or brawl.book_turns or ending.chases or rolled_to_hold:
        buttons.append(Button("Details", "brawl.details", ids))
    return [*buttons, Button("Undo", "undo", ids)]


def reported(action: Action[BrawlRecord], page: int = 0, fate: State | None = None) -> Reply:
    """A brawl's report with its controls. With `fate`, the Ruling menu lists the losers who can be given it."""
    record = action.record
    brawl = record.brawl
    assert brawl
    card = report(record, brawl)
    if record.trail.undone:
        return Reply(card)
    ending = brawl.ending
    ids = (action.id,)
    rows: list[Row] = [*in_rows(_buttons(brawl, ids, record.trail.encounter))]
    menus = [
        Menu("One by one…", "brawl.one", ids, _one_by_one(ending), page),
        _ruling_menu(brawl, action.id, page, fate),
    ]
    rows += [[menu] for menu in menus if menu.options]
    return Reply(card, [*rows, blows.aftermath_buttons(ending.outcome, action.id)], is_result=True)
