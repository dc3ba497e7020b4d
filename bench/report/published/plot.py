"""The plot of published and modelled clocks, for 128-bit keys."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pentium.model.cpus import CPUS
from report.svg import save

from .modelled import DUAL, SCALAR, TWOFISH, Modelled
from .rows import FIGURES, PAPERS, TABLE_1, select
from .targets import authors_code

PUBLISHED, AUTHORS, MORAY = "Published", "Authors' code, modelled", "Moray, modelled"
COLOURS = {PUBLISHED: "#555555", AUTHORS: "#b5c9de", MORAY: "#1f6fb2"}
BAR = 0.28

Bars = dict[str, dict[str, int]]  # clocks by label, then by series


def _draw(axes: Axes, title: str, groups: Bars) -> None:
    for place, group in enumerate(groups.values()):
        for rank, (series, clocks) in enumerate(group.items()):
            offset = (rank - (len(group) - 1) / 2) * BAR
            bar = axes.barh(place + offset, clocks, BAR, color=COLOURS[series], label=series)
            axes.bar_label(bar, fmt="{:,.0f}", padding=2, fontsize=8)
    axes.set_yticks(range(len(groups)), list(groups))
    axes.invert_yaxis()
    axes.set_title(title, loc="left", fontsize=10)
    axes.margins(x=0.14)
    axes.spines[["top", "right"]].set_visible(False)


def _twofish(modelled: Modelled, cpu: str, figure: str) -> Bars:
    return {
        subject.keying: {
            PUBLISHED: published.clocks(figure)[0],
            AUTHORS: authors_code(published).clocks(figure)[0],
            MORAY: modelled.row(subject).clocks(figure)[0],
        }
        for subject, published in zip(TWOFISH, TABLE_1, strict=True)
        if subject.cpu == cpu
    }


def _serpent(modelled: Modelled) -> Bars:
    published = min(row.block[0] for row in select(PAPERS, cipher="serpent"))
    return {
        "one block": {PUBLISHED: published, MORAY: modelled.row(SCALAR).block[0]},
        "dual stream,\ntwo blocks": {MORAY: modelled.row(DUAL).block[0]},
    }


def write_plot(path: Path, modelled: Modelled) -> None:
    page = Figure(figsize=(9.5, 9), layout="constrained")
    cpus = ("pentium", "ppro")
    grid = page.add_gridspec(3, 2, height_ratios=(5, 5, 1.7))
    for row, figure in enumerate(reversed(FIGURES)):
        for column, cpu in enumerate(cpus):
            title = f"Twofish on the {CPUS[cpu].title}: clocks a {figure}"
            _draw(page.add_subplot(grid[row, column]), title, _twofish(modelled, cpu, figure))
    title = "Serpent on the Pentium MMX: clocks (the published code is C)"
    _draw(page.add_subplot(grid[2, :]), title, _serpent(modelled))

    handles, names = page.axes[0].get_legend_handles_labels()
    count = len(COLOURS)
    page.legend(
        handles[:count], names[:count], loc="outside lower center", ncols=count, frameon=False
    )
    page.suptitle("128-bit keys; shorter is faster. No modelled figure was measured on a Pentium.")
    save(page, path)
