"""The odds as a picture. It is drawn in the worker process."""

import io
from typing import TYPE_CHECKING, Any

from rules.checks.odds import ATTACK_AND_PARRY, Curves, Question, SpellTest, curves
from rules.settings import Settings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Colours that the colour-blind can tell apart, and a dash pattern of its own for each line besides.
_LINES = {
    "2d6": ("#0072B2", "solid", "2d6 reform"),
    "2d12": ("#009E73", (0, (1, 1)), "2d12 reform"),
    "d100": ("#D55E00", "dashed", "book d100"),
    ATTACK_AND_PARRY: ("#7B3294", "dashdot", "book attack, then parry"),
}


def draw(question: Question, settings: Settings) -> bytes:
    """A PNG of how a question's odds change with skill, with a line for each dice system."""
    # Here, so that the main process never pays for matplotlib's memory.
    from matplotlib.figure import Figure

    panels = curves(question, settings)
    by_mag = isinstance(question, SpellTest)
    # Small, so that its type stays readable at a phone's width; opaque, so that it does in either theme.
    figure = Figure(figsize=(4.6, 1.3 + 2.1 * len(panels)), dpi=180, facecolor="white", layout="constrained")
    for axes, panel in zip(figure.subplots(len(panels), squeeze=False)[:, 0], panels, strict=True):
        _draw_panel(axes, panel, by_mag)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=2, fontsize=11, frameon=False, columnspacing=1)
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _draw_panel(axes: "Axes", panel: Curves, by_mag: bool) -> None:
    """Draw a line for each dice system, a mark for the roller, and the labels."""
    skills = list(panel.points)
    for name, (colour, dashes, label) in _LINES.items():
        if name not in panel.points[skills[0]]:
            continue
        values = [100 * float(chances[name]) for chances in panel.points.values()]
        style: dict[str, Any] = {"color": colour, "linestyle": dashes}
        if by_mag:
            style["marker"] = "o"
        elif name in ("2d6", "2d12"):
            # Their attribute rises in whole steps.
            style["drawstyle"] = "steps-post"
        axes.plot(skills, values, label=label, linewidth=2.4, **style)
    if panel.mark in panel.points:
        # Named in the legend, as any place within the axes may have a curve through it.
        you = f"you (Mag {panel.mark})" if by_mag else f"you ({panel.mark}%)"
        axes.axvline(panel.mark, color="#444444", linewidth=1, label=you)
    axes.set_title(panel.title, fontsize=14, fontweight="bold")
    axes.set_xlabel(panel.axis, fontsize=12)
    axes.set_ylabel("Success", fontsize=12)
    axes.set_ylim(-2, 102)
    if by_mag:
        axes.set_xticks(skills)
    else:
        axes.set_xticks(skills[::10])
    axes.set_yticks(range(0, 101, 25), [f"{chance}%" for chance in range(0, 101, 25)])
    axes.tick_params(labelsize=11)
    axes.grid(color="#DDDDDD")
    axes.spines[["top", "right"]].set_visible(False)
