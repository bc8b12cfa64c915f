"""What the GM is told in private before the dice fall."""

from cogs.kit.card import Card
from cogs.kit.controls import Button, Style
from cogs.kit.sender import Reply
from cogs.kit.text import bold, percent
from rules.combat.forecast import Forecast, Handicap


def forecast(result: Forecast) -> Reply:
    def share(runs: int) -> str:
        return percent(runs / result.runs)

    risks = [
        f"{bold(risk.name)}: hurt {share(risk.hurt)} · out {share(risk.out)} · killed {share(risk.killed)}"
        for risk in result.risks
    ]
    card = Card(
        "🔮 Forecast",
        [f"Party: win **{share(result.wins)}** · tie **{share(result.ties)}** · lose **{share(result.losses)}**"],
        {"Each character": risks},
        f"From {result.runs:,} runs, with the rolls so far and no more Fortune. Margin of error ±{result.margin:.1%} "
        "at 95% confidence. Hurt means wounded but standing.",
    )
    return Reply(card, private=True)


def warning(handicap: Handicap) -> Reply:
    card = Card(
        "Numbers work against the bigger side here",
        [
            f"It is {handicap.fighters} against {handicap.opponents}, but under `net` scoring every failure counts, "
            f"so the bigger side loses on totals **{percent(handicap.loses_on_net)}** of the time. "
            f"Counting only `successes`, it would win **{percent(handicap.wins_on_successes)}** of the time.",
            "Switching changes this table's setting, for any brawl not yet resolved.",
        ],
    )
    buttons = [
        Button("Switch to successes", "brawl.successes", style=Style.primary),
        Button("Stop asking", "brawl.quiet"),
    ]
    return Reply(card, [buttons], private=True)
