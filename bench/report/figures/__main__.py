"""Races the peers, and refreshes the tables and the chart in docs/results/."""

import argparse
import subprocess
import sys
from pathlib import Path

from report import DataError
from report.manual import refresh

from .chart import write_chart
from .runs import Setting, measure
from .tables import BULK, CIPHERS, beside_fastest, beside_peers, kernels, yardstick

FREE, AVX2 = Setting("avx512"), Setting("avx2")
SETTINGS = [
    # It comes first, so that a CPU without AVX-512 is refused at once.
    Setting("avx512", f"twofish/{BULK}", ("--kernel=twofish-avx512bw",)),
    FREE,
    Setting("avx2", f"/({BULK}|block-encrypt)"),
]


def _refresh_avx2(options: argparse.Namespace) -> None:
    results = measure(options.program, [AVX2], options.passes, options.seconds)[AVX2]
    tables = {f"{cipher}_avx2": beside_fastest(cipher, results) for cipher in CIPHERS}
    refresh(options.docs / "performance.md", tables)
    write_chart(options.docs / "performance.md", options.docs / "peers.svg")


def _refresh_avx512(options: argparse.Namespace) -> None:
    found = measure(options.program, SETTINGS, options.passes, options.seconds)
    free = found.pop(FREE)
    tables = {cipher: beside_peers(cipher, free) for cipher in CIPHERS}
    refresh(options.docs / "avx512.md", tables | {"yardstick": yardstick(free)})
    refresh(options.docs / "cpus.md", {"kernels": kernels(found)})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="figures", description=__doc__)
    parser.add_argument("--program", required=True, help="moray-bench")
    parser.add_argument("--docs", type=Path, required=True, help="the folder of the pages")
    parser.add_argument("--avx2", action="store_true", help="the tables of a CPU with AVX2 only")
    parser.add_argument("--passes", type=int, default=6, help="over all the rows (default: 6)")
    parser.add_argument("--seconds", type=float, default=0.03, help="for a row in one pass (0.03)")
    arguments = parser.parse_args()
    if arguments.passes < 1:
        parser.error("--passes is not 1 or more")
    try:
        (_refresh_avx2 if arguments.avx2 else _refresh_avx512)(arguments)
    except (DataError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"figures: {error}")
