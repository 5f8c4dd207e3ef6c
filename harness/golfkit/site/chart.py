"""Bytes against CPU time, as inline SVG. It holds only numbers, and takes the page's colours."""

import io
from collections.abc import Sequence

import matplotlib.style
from markupsafe import Markup
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from golfkit.contest.ranking import rounded_seconds
from golfkit.model.standings import Standing

SHORTEST_SECONDS = 0.0001  # A logarithmic axis has no zero.
WIDE_RATIO = 10  # Sizes that differ by more get a logarithmic axis too.
CROWD = 100  # From this many entries on, the rings are small.
METADATA = ("Creator", "Date", "Format", "Type")  # Left out, so that a rebuild changes nothing.
# Matplotlib takes only fixed colours, so these stand in for the theme's.
MUTED, RULE, GREEN = "#000001", "#000002", "#000003"
THEME = {MUTED: "var(--muted)", RULE: "var(--rule)", GREEN: "var(--green)"}
STYLE = {
    "font.size": 11,
    "svg.fonttype": "none",
    "svg.hashsalt": "golfkit",
    "grid.color": RULE,
    **dict.fromkeys(("axes.labelcolor", "xtick.color", "ytick.color"), MUTED),
}


class Chart:
    """One figure serves every hole, since making its axes costs more than drawing them."""

    @matplotlib.style.context(STYLE, after_reset=True)
    def __init__(self) -> None:
        self._figure = Figure(figsize=(4.8, 3.1), frameon=False)
        axes = self._axes = self._figure.add_axes((0.18, 0.17, 0.78, 0.8), frameon=False)
        axes.set(xlabel="bytes", ylabel="CPU seconds", yscale="log", axisbelow=True)
        # With fixed places for the labels, drawing need not measure the ticks again.
        axes.xaxis.set_label_coords(0.5, -0.13)
        axes.yaxis.set_label_coords(-0.18, 0.5)
        axes.set_title("", y=1)
        axes.tick_params(length=0, pad=6)
        axes.grid()
        (self._beaten,) = axes.plot([], [], "o", fillstyle="none", color=MUTED)
        (self._unbeaten,) = axes.plot([], [], "D-", drawstyle="steps-post", color=GREEN)

    @matplotlib.style.context(STYLE, after_reset=True)
    def render(self, ranked: Sequence[Standing]) -> Markup:
        points = [_point(standing) for standing in ranked]
        for line, unbeaten in ((self._beaten, False), (self._unbeaten, True)):
            own = sorted({_point(s) for s in ranked if s.unbeaten == unbeaten})
            line.set_data([size for size, _ in own], [seconds for _, seconds in own])
        self._beaten.set_markersize(6 if len(ranked) < CROWD else 2)
        self._frame([size for size, _ in points], [seconds for _, seconds in points])
        file = io.StringIO()
        self._figure.savefig(file, format="svg", metadata=dict.fromkeys(METADATA))
        svg = "".join(file.getvalue().partition("<svg")[1:])
        for stand_in, colour in THEME.items():
            svg = svg.replace(stand_in, colour)
        return Markup(svg)

    def _frame(self, sizes: list[int], times: list[float]) -> None:
        axes, low, high = self._axes, min(sizes), max(sizes)
        if 0 < low * WIDE_RATIO < high:
            axes.set(xscale="log", xlim=(low / 1.3, high * 1.3))
            axes.xaxis.set_major_locator(_round_ticks(low, high))
        else:
            margin = max(2, (high - low) / 12)
            axes.set(xscale="linear", xlim=(low - margin, high + margin))
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axes.set_ylim(min(times) / 2, max(times) * 2)
        axes.yaxis.set_major_locator(_round_ticks(min(times), max(times)))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_minor_locator(NullLocator())
            axis.set_major_formatter(lambda value, _: f"{value:,.10g}")


def _point(standing: Standing) -> tuple[int, float]:
    return standing.result.size.bytes, max(SHORTEST_SECONDS, rounded_seconds(standing.result))


def _round_ticks(low: float, high: float) -> LogLocator:
    return LogLocator(subs=(1, 2, 5) if high < 40 * low else (1,))
