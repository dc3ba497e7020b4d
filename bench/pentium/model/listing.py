"""The annotated listing: each instruction once, with its average over the times that it ran."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from .instruction import Instruction
from .trace import Step, Timing

HEADER = (
    f"{'address':8} {'runs':>5} {'clocks':>6} {'sum':>8}  {'unit':14} {'instruction':38} stalls"
)


@dataclass
class _Line:
    runs: int = 0
    clocks: int = 0
    units: Counter[str] = field(default_factory=Counter)
    stalls: Counter[str] = field(default_factory=Counter)
    occurrences: Counter[str] = field(default_factory=Counter)

    def notes(self) -> Iterator[str]:
        for cause, clocks in self.stalls.items():
            if clocks:
                yield f"{cause} +{clocks / self.runs:.2g}"
            elif self.occurrences[cause] == self.runs:
                yield f"({cause})"
            else:
                yield f"({cause}: {self.occurrences[cause]} of {self.runs})"


def listing(steps: list[Step], timings: list[Timing], symbols: dict[str, int]) -> Iterator[str]:
    """`sum` adds up the clocks column, so a difference of two is the cost of one pass."""
    lines: dict[Instruction, _Line] = {}
    previous = 0
    for step, timing in zip(steps, timings, strict=True):
        line = lines.get(step.instruction) or lines.setdefault(step.instruction, _Line())
        line.runs += 1
        line.clocks += timing.clock - previous
        line.units[timing.unit] += 1
        line.stalls.update(timing.stalls)
        line.occurrences.update(timing.stalls.keys())
        previous = timing.clock

    labels = {address: name for name, address in symbols.items() if not name.startswith("..@")}
    yield HEADER
    total = 0.0
    for instruction, line in lines.items():
        if instruction.address in labels:
            yield f"{labels[instruction.address]}:"
        clocks = line.clocks / line.runs
        total += clocks
        [(unit, _)] = line.units.most_common(1)
        yield (
            f"{instruction.address:08x} {line.runs:5} {clocks:6.2f} {total:8.1f}  {unit:14} "
            f"{instruction.text:38} {', '.join(line.notes())}"
        ).rstrip()


def stall_totals(timings: list[Timing]) -> Counter[str]:
    """Leaves out the waits of single micro-ops, which overlap one another."""
    totals: Counter[str] = Counter()
    for timing in timings:
        totals.update(timing.stalls)
    del totals["operands"], totals["port"], totals["store"]
    return +totals
