"""Draws peers.svg from the tables in performance.md, so that the two cannot disagree."""

import sys
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from report.manual import read_table
from report.svg import save
from report.table import Table

from .runs import MORAY, PEERS
from .tables import CIPHERS

WORKS = {
    "ctr": "CTR",
    "gcm-encrypt": "GCM",
    "ocb-encrypt": "OCB",
    "cbc-decrypt": "CBC decrypt",
    "cbc-encrypt": "CBC encrypt",
}
OURS, THEIRS, LOSS = "#1f6fb2", "#b4b9bf", "#b3261e"
BAR = 0.38


def _draw(axes: Axes, table: Table) -> None:
    rows = {row[0]: dict(zip(table.headings, row, strict=True)) for row in table.rows}
    for place, work in enumerate(WORKS):
        row = rows[work]
        peer_time, peer = row["Fastest peer"].split()
        ratio = float(row["Ratio"].strip("*"))
        verdict = f"{ratio:.1f} times as fast" if ratio >= 1 else f"{1 / ratio:.1f} times as slow"
        ours = axes.barh(place - BAR / 2, float(row[MORAY]), BAR, color=OURS)
        theirs = axes.barh(place + BAR / 2, float(peer_time), BAR, color=THEIRS)
        axes.bar_label(ours, [verdict], padding=4, color=OURS if ratio >= 1 else LOSS)
        axes.bar_label(theirs, [peer], padding=4, color="#555555")
    axes.set_yticks(range(len(WORKS)), list(WORKS.values()))
    axes.tick_params(left=False)
    axes.set_xlabel("cycles per byte (shorter is faster)")
    axes.spines[["top", "right"]].set_visible(False)


def write_chart(page: Path, path: Path) -> None:
    figure = Figure(figsize=(9, 3.9), layout="constrained")
    tables = {cipher: read_table(page, f"{cipher}_avx2") for cipher in CIPHERS}
    panels = figure.subplots(1, len(tables), sharex=True, sharey=True)
    for axes, (cipher, table) in zip(panels, tables.items(), strict=True):
        _draw(axes, table)
        axes.set_title(cipher.title(), loc="left", weight="bold")
        axes.margins(x=0.52)  # room for the labels
    panels[0].invert_yaxis()

    cpu = table.title.partition("measured on ")[2].partition(", beside")[0]
    figure.legend(
        panels[0].containers[:2],
        [f"{MORAY}, constant-time", f"The fastest of {', '.join(PEERS)}"],
        loc="outside upper center",
        ncols=2,
        frameon=False,
    )
    figure.supxlabel(f"Measured on {cpu} with AVX2, 256-bit keys and 16 KiB", size="small")
    save(figure, path)


if __name__ == "__main__":
    write_chart(Path(sys.argv[1]), Path(sys.argv[2]))
