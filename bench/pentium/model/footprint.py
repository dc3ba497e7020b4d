"""The code and data that a run touches, in whole cache lines."""

from collections.abc import Iterable
from typing import NamedTuple

from .cpus import Cpu
from .trace import Step

LINE_BYTES = 32


class Footprint(NamedTuple):
    code_bytes: int
    data_bytes: int

    def outgrown(self, cpu: Cpu) -> list[str]:
        """The first-level caches that it does not fit."""
        sizes = zip(("code", "data"), self, strict=True)
        return [cache for cache, size in sizes if size > cpu.cache_bytes]


def _bytes_in_lines(ranges: Iterable[tuple[int, int]]) -> int:
    lines: set[int] = set()
    for start, size in set(ranges):
        lines.update(range(start // LINE_BYTES, (start + size - 1) // LINE_BYTES + 1))
    return len(lines) * LINE_BYTES


def footprint(steps: list[Step]) -> Footprint:
    return Footprint(
        _bytes_in_lines((step.instruction.address, step.instruction.length) for step in steps),
        _bytes_in_lines((address, step.span) for step in steps for address in step.addresses),
    )
