"""The report's buttons and menus, which change as its ending is decided."""

from bot.game.records import BrawlRecord
from bot.storage.actions import Action
from cogs.brawl.report import report, wins
from cogs.kit import blows
from cogs.kit.controls import Button, Menu, Option, Row, Style
from cogs.kit.sender import Reply
from rules.combat.brawl import Brawl
from rules.combat.fighter import Side, State

_FATES = {State.CAPTURED: "Capture {}", State.DEAD: "Kill {}", State.FLED: "Let {} go"}


def _rulings(brawl: Brawl) -> list[Option]:
    ending, options = brawl.ending, []
    if ending.losers:
        options.append(
            Option("They can flee after all", "trapped:0")
            if ending.nobody_flees
            else Option("Nobody can flee", "trapped:1")
        )
    options.append(Option("Another round", "round:", "A new muster, with the wounds kept"))
    if ending.ruling != "fights_on":
        options.append(Option("Fight on blow by blow", "blows:", "Those who ran come back, for /attack and /cast"))
    if ending.ruling != "break_off":
        options.append(Option("Both sides break off", "break:"))
    options += [Option(wins(brawl, side), f"winner:{side}") for side in Side if side is not ending.winner]
    if ending.losers:
        # Offered whoever lost, so that it tells the players nothing.
        care = "The captors take no precautions" if ending.precautions else "The captors take precautions"
        options.append(Option(care, f"precautions:{int(not ending.precautions)}", "For those who would die if taken"))
    return options + [
        Option(label.format(loser.name), f"{fate}:{loser.id}")
        for fate, label in _FATES.items()
        for loser in ending.losers
        if fate not in (ending.state_of(loser), ending.fates.get(loser.id))
    ]


def reported(action: Action[BrawlRecord], page: int = 0) -> Reply:
    record, brawl, ids = action.record, action.record.brawl, (action.id,)
    assert brawl
    card, ending = report(record, brawl), brawl.ending
    if record.trail.undone:
        return Reply(card)
    buttons = [Button("Details", "brawl.details", ids)]
    if any(loser.is_character and ending.state_of(loser) is State.FLED for loser in ending.losers):
        buttons.append(Button("Where I run", "brawl.run", ids, Style.primary))
    if ending.may_hold:
        buttons.append(Button("Hold", "brawl.hold", ids))
    if ending.may_reroll_hold:
        buttons.append(Button("Fortune", "brawl.hold_again", ids, Style.success))
    rows: list[Row] = [[*buttons, Button("Undo", "undo", ids)]]
    if ending.winner and not ending.settled:
        rows.insert(
            0, [Button("Capture", "brawl.capture", ids, Style.primary), Button("Kill", "brawl.kill", ids, Style.danger)]
        )
        if len(ending.staying) > 1:
            choices = [
                Option(_FATES[fate].format(loser.name), f"{fate}:{loser.id}")
                for loser in ending.staying
                for fate in (State.CAPTURED, State.DEAD)
            ]
            rows.insert(1, [Menu("One by one…", "brawl.one", ids, choices, page)])
    rows.append([Menu("Ruling (GM)", "brawl.ruling", ids, _rulings(brawl), page)])
    return Reply(card, [*rows, blows.fate_buttons(ending.outcome, action.id)])
