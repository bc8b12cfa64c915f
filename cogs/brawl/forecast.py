"""What the GM is told in private about a brawl's chances."""

from bot.ui.card import Card
from bot.ui.sender import Reply
from bot.ui.text import bold, shares
from cogs.brawl import head_start
from rules.brawl.head_start import HeadStart
from rules.forecast.simulate import RUNS, Forecast, Risk


def _about(chance: float) -> str:
    """The book's chance in words. It is an estimate, so it gets no decimal, and is never certain."""
    if chance < 0.01:
        return "under 1%"
    if chance > 0.99:
        return "over 99%"
    return f"about {chance:.0%}"


def _risk(risk: Risk, runs: int) -> str:
    unhurt_runs = runs - risk.hurt - risk.out - risk.killed
    unhurt, hurt, out, killed = shares(unhurt_runs, risk.hurt, risk.out, risk.killed)
    return f"{bold(risk.name)}: hurt {hurt} · out {out} · killed {killed} · unhurt {unhurt}"


def _head_start(start: HeadStart | None) -> list[str]:
    if start is None:
        return []
    if start.side is None:
        return ["There is no head start.", head_start.outlook(start)]
    return [head_start.given(start), head_start.outlook(start)]


def forecast(result: Forecast) -> Reply:
    """The private card with the party's chances and each character's risks."""
    wins, ties, losses = shares(result.wins, result.ties, result.losses)
    runs = f"{result.runs:,} runs"
    if result.runs < RUNS:
        runs += f" (not {RUNS:,}, as this is a heavy fight)"
    card = Card(
        "🔮 Forecast",
        [
            f"Party: win **{wins}** · tie **{ties}** · lose **{losses}**",
            f"By the book, round by round, its chance to win is **{_about(result.book)}**.",
            *_head_start(result.head_start),
        ],
        {"Each character": [_risk(risk, result.runs) for risk in result.risks]},
        f"From {runs}, with the rolls so far and no more Fortune. Margin of error ±{result.margin:.1%} "
        "at 95% confidence. Hurt means wounded but standing.",
    )
    return Reply(card, private=True)
