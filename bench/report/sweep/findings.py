"""What a sweep shows, in numbers."""

from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from report.table import Table

from .measure import (
    CACHED,
    MEMCPY,
    MIB,
    MORAY,
    ONE_KEY,
    ONE_THREAD,
    TWO_KEYS,
    Curve,
    Curves,
    Sweep,
    fastest_peer,
)

LONG_LENGTHS = (MIB, 4 * MIB, 16 * MIB, 64 * MIB, 256 * MIB)


class Worst(NamedTuple):
    factor: float
    length: int


def _calls(curve: Curve) -> dict[int, float]:
    return {length: length * per_byte for length, per_byte in curve.items()}


def over_a_longer_call(curve: Curve) -> Worst | None:
    """The call that would gain most from being padded."""
    calls = _calls(curve)
    return max(
        (Worst(calls[n] / calls[longer], n) for n in calls for longer in calls if longer > n),
        default=None,
    )


def over_two_calls(curve: Curve) -> Worst | None:
    """The call that would gain most from being cut in two."""
    calls = _calls(curve)
    return max(
        (
            Worst(calls[n] / (calls[m] + calls[n - m]), n)
            for n in calls
            for m in calls
            if n - m in calls
        ),
        default=None,
    )


def _ratios(curves: Curves) -> Iterable[Worst]:
    for length, ours in curves[MORAY].items():
        if peer := fastest_peer(curves, length):
            yield Worst(curves[peer][length] / ours, length)


def size(length: int) -> str:
    for unit, name in ((MIB, "MiB"), (1024, "KiB")):
        if length % unit == 0:
            return f"{length // unit} {name}"
    return f"{length} B"


def _cell(worst: Worst | None) -> str:
    return f"{worst.factor:.2f} at {worst.length}" if worst else ""


def _cliffs(sweep: Sweep) -> Table:
    cliffs = {
        work: [over_a_longer_call(curves[MORAY]), over_two_calls(curves[MORAY])]
        for work, curves in sweep.alone.items()
    }
    title = "Short calls: the worst case, and its length in bytes"
    if found := [(worst, work) for work in cliffs for worst in cliffs[work] if worst]:
        (factor, length), work = max(found)
        title += f". The largest cliff is {factor:.2f} times, in {work} at {length} bytes"
    return Table(
        title,
        ["Work", "Time over a longer call's", "Time over two calls'", "Ratio to the fastest peer"],
        [
            [str(work), *map(_cell, cliffs[work]), _cell(min(_ratios(curves), default=None))]
            for work, curves in sweep.fine.items()
        ],
    )


def _flatness(sweep: Sweep) -> Table:
    measured = {length for curves in sweep.long.values() for length in curves[MORAY]}
    lengths = [length for length in LONG_LENGTHS if length in measured]
    title = "Long calls: cycles per byte, and in brackets the time over the same work's in cache"
    if not lengths:
        return Table(title, [], [])

    rises = {
        work: {n: curves[MORAY][n] / curves[CACHED][n] for n in lengths}
        for work, curves in sweep.long.items()
    }
    rise, length, work = max((rises[work][n], n, work) for work in rises for n in lengths)
    typical = median(rises[work][lengths[-1]] for work in rises)
    title += f". At {size(lengths[-1])} the median is {typical:.2f}"
    rows = [
        [str(work), *(f"{curves[MORAY][n]:.2f} ({rises[work][n]:.2f})" for n in lengths)]
        for work, curves in sweep.long.items()
    ]
    copies = (min(curves[MEMCPY][n] for curves in sweep.long.values()) for n in lengths)
    return Table(
        f"{title}. The worst is {rise:.2f}, in {work} at {size(length)}",
        ["Work", *map(size, lengths)],
        [*rows, [MEMCPY, *(f"{copy:.2f}" for copy in copies)]],
    )


def _threads(sweep: Sweep) -> Table:
    return Table(
        "Two threads: their throughput over one thread's",
        ["Work", "Call", "On one key", "On a key each"],
        [
            [
                str(work),
                size(length),
                *(f"{2 * alone / curves[name][length]:.2f}" for name in (ONE_KEY, TWO_KEYS)),
            ]
            for work, curves in sweep.threads.items()
            for length, alone in curves[ONE_THREAD].items()
        ],
    )


def tables(sweep: Sweep) -> dict[str, Table]:
    return {"cliffs": _cliffs(sweep), "flatness": _flatness(sweep), "threads": _threads(sweep)}
