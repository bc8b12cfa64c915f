"""What the GM is told in private about a brawl's chances."""

from cogs.kit.card import Card
from cogs.kit.controls import Button, Style
from cogs.kit.sender import Reply
from cogs.kit.text import bold, shares
from rules.combat.forecast import RUNS, Forecast, Risk


def _about(chance: float) -> str:
    """The book's chance is an estimate, so it gets no decimal, and is never certain."""
    if chance < 0.01:
        return "under 1%"
    if chance > 0.99:
        return "over 99%"
    return f"about {chance:.0%}"


def _risk(risk: Risk, runs: int) -> str:
    unhurt, hurt, out, killed = shares(runs - risk.hurt - risk.out - risk.killed, risk.hurt, risk.out, risk.killed)
    return f"{bold(risk.name)}: hurt {hurt} · out {out} · killed {killed} · unhurt {unhurt}"


def forecast(result: Forecast) -> Reply:
    wins, ties, losses = shares(result.wins, result.ties, result.losses)
    runs = f"{result.runs:,} runs"
    if result.runs < RUNS:
        runs += f" (not {RUNS:,}, as this is a heavy fight)"
    card = Card(
        "🔮 Forecast",
        [
            f"Party: win **{wins}** · tie **{ties}** · lose **{losses}**",
            f"By the book, round by round, its chance to win is **{_about(result.book)}**.",
        ],
        {"Each character": [_risk(risk, result.runs) for risk in result.risks]},
        f"From {runs}, with the rolls so far and no more Fortune. Margin of error ±{result.margin:.1%} "
        "at 95% confidence. Hurt means wounded but standing.",
    )
    return Reply(card, private=True)


def question(brawl: int, net: float, book: float) -> Reply:
    card = Card(
        "Should brawls keep to the book's odds?",
        [
            f"In this brawl the party's chance to win is **{_about(net)}** on net degrees, but **{_about(book)}** "
            "by the book, round by round.",
            "A **head start** gives one side some degrees before the dice, so that the two agree. It switches this "
            "table, and this brawl is judged again on the same dice.",
        ],
        footer="You are asked only once. /table rules changes the scoring at any time.",
    )
    buttons = [
        Button("Use a head start", "brawl.head_start", (brawl,), Style.primary),
        Button("Keep net", "brawl.quiet"),
    ]
    return Reply(card, [buttons], private=True)
