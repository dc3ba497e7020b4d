"""The plot of a sweep: a column for each cipher."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MultipleLocator, NullLocator

from report.svg import save

from .findings import size
from .measure import MEMCPY, MORAY, Curves, Sweep

LONG_ROWS = 2
COLOURS = {
    MORAY: "#1f6fb2",
    "libgcrypt": "#d9822b",
    "Botan": "#3f9b5f",
    "Nettle": "#9467bd",
    "Crypto++": "#8c6d5a",
    MEMCPY: "#999999",
}


def _draw(axes: Axes, title: str, curves: Curves) -> None:
    for name, colour in COLOURS.items():
        if curve := curves.get(name):
            lengths = sorted(curve)
            width = 2 if name == MORAY else 1
            axes.plot(lengths, [curve[n] for n in lengths], color=colour, lw=width, label=name)
    axes.set_title(title, loc="left", fontsize=10)
    axes.tick_params(labelsize=8)
    axes.spines[["top", "right"]].set_visible(False)


def _draw_long(axes: Axes, title: str, curves: Curves) -> None:
    _draw(axes, f"{title}: cycles per byte", curves)
    axes.set_xscale("log", base=2)
    axes.set_yscale("log")
    lengths = sorted(curves[MORAY])
    ticks = [length for length in lengths if length.bit_length() % 4 == 1]
    axes.set_xticks(ticks, list(map(size, ticks)))
    axes.set_ylim(0.1, 200)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_locator(NullLocator())


def _draw_fine(axes: Axes, title: str, curves: Curves) -> None:
    calls = {name: {n: n * time for n, time in curve.items()} for name, curve in curves.items()}
    _draw(axes, f"{title}: cycles a call, block by block", calls)
    axes.set_xlim(left=0)
    axes.set_ylim(0, 1.6 * max(calls[MORAY].values()))
    axes.xaxis.set_major_locator(MultipleLocator(512))
    axes.set_xlabel("bytes in a call", fontsize=8)


def write_plot(path: Path, sweep: Sweep) -> None:
    """The long curves of a cipher's first modes, above the short calls of the first."""
    shown = sweep.long or sweep.fine
    ciphers = list(dict.fromkeys(work.cipher for work in shown))
    most = max(sum(work.cipher == cipher for work in sweep.long) for cipher in ciphers)
    rows = 1 + min(most, LONG_ROWS)
    page = Figure(figsize=(9.5, 0.7 + 2 * rows), layout="constrained")
    grid = page.add_gridspec(rows, len(ciphers))
    for column, cipher in enumerate(ciphers):
        works = [work for work in shown if work.cipher == cipher]
        for row, work in enumerate(works[: rows - 1]):
            _draw_long(page.add_subplot(grid[row, column]), str(work), sweep.long[work])
        _draw_fine(page.add_subplot(grid[-1, column]), str(works[0]), sweep.fine[works[0]])

    lines = {line.get_label(): line for axes in page.axes for line in axes.get_lines()}
    page.legend(handles=lines.values(), loc="outside lower center", ncols=len(lines), frameon=False)
    page.suptitle(f"Measured on {sweep.cpu}, with 256-bit keys; lower is faster", fontsize=11)
    save(page, path)
