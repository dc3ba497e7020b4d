"""Runs moray-sweep. A figure is the best of several processes, spread over the whole sweep."""

import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from report import DataError

BLOCK = 16
MIB = 1 << 20
MORAY, MEMCPY = "Moray", "memcpy"
CACHED = "cached"  # Moray on as many bytes, in calls that fit the first cache
ONE_THREAD, ONE_KEY, TWO_KEYS = "one thread", "one key", "two keys"

CIPHERS = ("twofish", "serpent")
LONG_MODES = ("ctr", "xts-encrypt", "gcm-encrypt")
MODES = ("ecb-encrypt", "ecb-decrypt", *LONG_MODES, "cbc-decrypt", "cfb-decrypt", "ocb-encrypt")
THREAD_LENGTHS = (64, 16384)

# Past the most blocks that any kernel takes at once.
FINE_LENGTHS = range(BLOCK, 137 * BLOCK, BLOCK)
# Beyond this only the fastest peer runs, as the others would take minutes.
MOST_FOR_ALL_PEERS = MIB


class Work(NamedTuple):
    cipher: str
    mode: str

    def __str__(self) -> str:
        return f"{self.cipher}/{self.mode}"


Curve = dict[int, float]  # core cycles per byte, by the bytes in a call
Curves = dict[str, Curve]  # by contender


def peers_of(curves: Curves) -> Curves:
    return {name: curve for name, curve in curves.items() if name not in (MORAY, MEMCPY, CACHED)}


def fastest_peer(curves: Curves, length: int) -> str | None:
    times = {name: curve[length] for name, curve in peers_of(curves).items() if length in curve}
    return min(times, key=times.__getitem__, default=None)


@dataclass
class Sweep:
    cpu: str = ""
    alone: dict[Work, Curves] = field(default_factory=dict)  # as `fine`, with many more turns
    fine: dict[Work, Curves] = field(default_factory=dict)
    long: dict[Work, Curves] = field(default_factory=dict)
    threads: dict[Work, Curves] = field(default_factory=dict)


def measure(program: str, works: list[Work], most: int, passes: int) -> Sweep:
    sweep = Sweep()

    def race(
        part: dict[Work, Curves], work: Work, rivals: str, turns: int, lengths: Iterable[int]
    ) -> None:
        if not (wanted := [str(length) for length in lengths if length <= most]):
            return
        command = [program, *work, rivals, str(turns), *wanted]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode != 0:
            raise DataError(f"{work}: {result.stderr.strip() or 'killed, perhaps for memory'}")
        sweep.cpu, *lines = result.stdout.splitlines()
        for length, name, figure in (line.split("\t") for line in lines):
            curve = part.setdefault(work, {}).setdefault(name, {})
            curve[int(length)] = min(float(figure), curve.get(int(length), float("inf")))

    doublings = [1 << power for power in range(4, most.bit_length())]
    for number in range(passes):
        for work in works:
            race(sweep.alone, work, "none", 30, FINE_LENGTHS)
            race(sweep.fine, work, "all", 2, FINE_LENGTHS)
            if work.mode not in LONG_MODES:
                continue
            race(sweep.long, work, "all", 2, (n for n in doublings if n <= MOST_FOR_ALL_PEERS))
            # The longest calls take most of the time, so a peer runs them just once.
            peer = fastest_peer(sweep.long[work], MOST_FOR_ALL_PEERS) or "none"
            for length in (n for n in doublings[::2] if n > MOST_FOR_ALL_PEERS):
                turns = min(8, 256 * MIB // length)
                if number == 0:
                    race(sweep.long, work, peer, -(-turns // 4), [length])
                elif number == passes - 1:
                    race(sweep.long, work, "none", max(3, turns), [length])
            if work.mode == "ctr":
                race(sweep.threads, work, "threads", 6, THREAD_LENGTHS)
    return sweep
