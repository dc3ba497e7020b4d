"""Times calls from 16 bytes to 256 MiB beside the peers, and plots them."""

import argparse
import csv
import re
import sys
from pathlib import Path

from report import DataError
from report.manual import refresh

from .findings import tables
from .measure import BLOCK, CIPHERS, MIB, MODES, Sweep, Work, measure
from .plot import write_plot


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make sweep SWEEP_FLAGS=", description=__doc__)
    parser.add_argument("--filter", default=".", help="a regular expression, such as serpent/ctr")
    parser.add_argument("--most", type=int, default=256 * MIB, help="the longest call, in bytes")
    parser.add_argument("--passes", type=int, default=5, help="over all the work (default: 5)")
    parser.add_argument("--program", required=True, help="set by make")
    parser.add_argument("--out", type=Path, required=True, help="set by make: for the results")
    parser.add_argument("--manual", type=Path, help="a page whose tables and plot to refresh")
    options = parser.parse_args()
    if not BLOCK <= options.most <= 256 * MIB:
        parser.error(f"--most is not a number from {BLOCK} to {256 * MIB}")
    if options.passes < 1:
        parser.error("--passes is not 1 or more")
    return options


def _write_figures(path: Path, sweep: Sweep) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(["part", "work", "contender", "call_bytes", "cycles_per_byte"])
        for part in ("alone", "fine", "long", "threads"):
            for work, curves in getattr(sweep, part).items():
                for name, curve in curves.items():
                    writer.writerows([part, work, name, *point] for point in curve.items())


def _report(options: argparse.Namespace) -> None:
    every = [Work(cipher, mode) for cipher in CIPHERS for mode in MODES]
    if not (works := [work for work in every if re.search(options.filter, str(work))]):
        raise DataError(f"'{options.filter}' matches none of {', '.join(map(str, every))}")
    sweep = measure(options.program, works, options.most, options.passes)
    found = tables(sweep)
    texts = [table.text() for table in found.values() if table.rows]
    print(f"Measured on {sweep.cpu}. See docs/results/lengths.md.", *texts, sep="\n\n")
    _write_figures(options.out / "sweep.tsv", sweep)
    write_plot(options.out / "sweep.svg", sweep)
    print(f"\nEvery figure is in {options.out}/sweep.tsv, and the plot is {options.out}/sweep.svg")
    if options.manual:
        refresh(options.manual, found)
        write_plot(options.manual.with_suffix(".svg"), sweep)


if __name__ == "__main__":
    try:
        _report(_arguments())
    except re.error as error:
        sys.exit(f"sweep: --filter is not a regular expression: {error}")
    except (DataError, OSError) as error:
        sys.exit(f"sweep: {error}")
