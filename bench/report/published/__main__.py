"""Prints Moray's modelled and measured figures beside the published ones."""

import argparse
import sys
from pathlib import Path

from pentium.model.instruction import ModelError
from pentium.model.kernels import BLOCK, DEFAULT_BLOCKS
from report import DataError
from report.manual import refresh

from .measured import Measured
from .measured_tables import measured_tables
from .modelled import model_all
from .modelled_tables import modelled_tables
from .plot import write_plot
from .rows import write_rows

LEGEND = f"""\
Published: measured by the papers' authors. Modelled: computed, and never measured on a Pentium.
Measured: on this machine, whose cycles are not Pentium clocks. a / b / c is for keys of 128, 192
and 256 bits. A block is one of a {DEFAULT_BLOCKS * BLOCK}-byte call.
See docs/results/published.md."""


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="published", description=__doc__)
    parser.add_argument("measured", type=Path, nargs="*", help="output of moray-cycles --tsv")
    parser.add_argument("--probe", type=Path, default="build/x86/moray-probe")
    parser.add_argument(
        "--out", type=Path, default="build", help="the folder for published.tsv and published.svg"
    )
    parser.add_argument("--manual", type=Path, help="a page whose tables and plot to refresh")
    return parser.parse_args()


def _report(options: argparse.Namespace) -> None:
    measured = measured_tables(Measured(options.measured)) if options.measured else {}
    modelled = model_all(options.probe, DEFAULT_BLOCKS)
    tables = modelled_tables(modelled) | measured
    print(LEGEND, *(table.text() for table in tables.values()), sep="\n\n\n")
    write_rows(options.out / "published.tsv", modelled.rows())
    write_plot(options.out / "published.svg", modelled)
    if options.manual:
        refresh(options.manual, tables)
        write_plot(options.manual.with_suffix(".svg"), modelled)


if __name__ == "__main__":
    try:
        _report(_arguments())
    except (DataError, ModelError, OSError) as error:
        sys.exit(f"published: {error}")
