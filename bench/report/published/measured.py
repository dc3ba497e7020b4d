"""The output of `moray-cycles --tsv`."""

from pathlib import Path

from report import DataError

from .rows import KEY_BITS, Clocks, read_records

COLUMNS = (
    *("cpu", "arch", "cipher", "kernel", "dispatched", "language", "keying", "large_tables"),
    *("operation", "call_bytes", "key_bits", "minimum", "timing"),
)


class Measured:
    def __init__(self, paths: list[Path]) -> None:
        records = [record for path in paths for record in read_records(path, COLUMNS)]
        # The papers' Twofish reads tables, so its constant-time kernels have no counterpart there.
        self._records = [
            record
            for record in records
            if record["dispatched"] == "yes"
            and (record["cipher"], record["timing"]) != ("twofish", "constant")
        ]
        cpus = sorted({record["cpu"] for record in self._records})
        if len(cpus) != 1:
            raise DataError(f"the measurements must be of one CPU, and are of {len(cpus)}")
        [self.cpu] = cpus

    def cycles(self, large_tables: str = "none", **labels: str) -> Clocks:
        """The minimum at each key length that was measured, for the kernel that this CPU gets."""
        labels["large_tables"] = large_tables
        minimums = {
            record["key_bits"]: record["minimum"]
            for record in self._records
            if labels.items() <= record.items()
        }
        try:
            return tuple(round(float(minimums[str(n)])) for n in KEY_BITS if str(n) in minimums)
        except ValueError as error:
            raise DataError(f"a measured minimum is not a number: {error}") from error
