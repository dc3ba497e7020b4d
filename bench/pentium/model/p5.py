"""The two in-order pipes, U and V, of the Pentium (P5) and the Pentium MMX (P55C)."""

from collections import deque

from .instruction import REGISTER_NAMES
from .p5_rules import Rule, has_size_prefix, obstacle, pair_clocks, prefix_clocks, rule
from .trace import MISALIGNED_CLOCKS, Step, Timing

BANK_BITS = 0b11100
SHADOWED_ISSUES = 2
FIFO_ENTRIES = 4
LONGEST_DECODED_IN_PAIRS = 7


class _PlainDecoder:
    """A prefix takes a clock, unless one of the last two issues left a clock to spare."""

    def __init__(self, steps: list[Step]) -> None:
        self._steps = steps
        self._spare: deque[int] = deque(maxlen=SHADOWED_ISSUES)

    def delay(self, index: int, _clock: int) -> int:
        clocks = prefix_clocks(self._steps[index].instruction, has_mmx=False)
        for age, spare in enumerate(self._spare if clocks else ()):
            hidden = min(spare, clocks)
            self._spare[age] -= hidden
            clocks -= hidden
        return clocks

    def issued(self, _count: int, start: int, end: int) -> None:
        self._spare.append(end - start - 1)

    def flush(self, _clock: int) -> None:
        self._spare.clear()


class _FifoDecoder:
    """The Pentium MMX decodes up to two instructions a clock into a queue of four."""

    def __init__(self, steps: list[Step]) -> None:
        self._steps = steps
        self._issued_at: list[int] = []
        self._decoded = 0
        self._clock = -1  # when the last one was decoded
        self._room_for_second = False

    def delay(self, index: int, clock: int) -> int:
        if index == self._decoded:
            self._decode_next()
        return max(self._clock - clock, 0)

    def _decode_next(self) -> None:
        instruction = self._steps[self._decoded].instruction
        short = instruction.length <= LONGEST_DECODED_IN_PAIRS
        oldest = self._decoded - FIFO_ENTRIES
        vacant = self._issued_at[oldest] + 1 if oldest >= 0 else 0
        if self._room_for_second and short and not instruction.prefixes and vacant <= self._clock:
            self._room_for_second = False
        else:
            self._clock = max(self._clock + 1, vacant) + prefix_clocks(instruction, has_mmx=True)
            self._room_for_second = short and not has_size_prefix(instruction)
        self._decoded += 1

    def issued(self, count: int, start: int, _end: int) -> None:
        self._issued_at += [start] * count

    def flush(self, clock: int) -> None:
        self._clock, self._room_for_second = clock - 1, False


class _Pipes:
    def __init__(self, steps: list[Step], mispredicted: set[int], has_mmx: bool) -> None:
        self._steps = steps
        self._rules = [rule(step.instruction, has_mmx) for step in steps]
        self._mispredicted = mispredicted
        self._has_mmx = has_mmx
        self._decoder = _FifoDecoder(steps) if has_mmx else _PlainDecoder(steps)
        self._clock = 0
        self._written_until = [-1] * len(REGISTER_NAMES)
        self._timings: list[Timing] = []

    def run(self) -> list[Timing]:
        while len(self._timings) < len(self._steps):
            self._issue(len(self._timings))
        return self._timings

    def _issue(self, index: int) -> None:
        """Runs the instruction at `index` in U, and the next in V if they pair."""
        step, u = self._steps[index], self._rules[index]
        stalls: dict[str, int] = {}
        self._stall(stalls, "decoding", self._decoder.delay(index, self._clock))
        start = self._clock
        self._stall(stalls, "AGI", self._just_written(u.addressing))
        self._stall(stalls, "MMX store", self._just_written(u.stored_mmx))
        self._stall(stalls, "misaligned", _misalignment(step))

        if reason := self._why_alone(index):
            stalls[reason] = 0
            self._clock += u.clocks + _string_clocks(step)
            self._write(u)
            issued = [("U", stalls)]
        else:
            issued = [("U", stalls), ("V", self._run_pair(index))]
        self._decoder.issued(len(issued), start, self._clock)

        last, (pipe, last_stalls) = index + len(issued) - 1, issued[-1]
        if last in self._mispredicted:
            late = pipe == "V" and self._rules[last].name == "jcc"
            self._stall(last_stalls, "mispredicted", 3 + self._has_mmx + late)
            self._decoder.flush(self._clock)
        self._timings += [Timing(self._clock, *slot) for slot in issued]

    def _why_alone(self, index: int) -> str | None:
        if index + 1 == len(self._steps):
            return "never pairs"
        if reason := obstacle(self._rules[index], self._rules[index + 1]):
            return reason
        return "next is not decoded" if self._decoder.delay(index + 1, self._clock) else None

    def _run_pair(self, index: int) -> dict[str, int]:
        """Returns V's stalls, which do not hold up U's result."""
        u, v = self._rules[index : index + 2]
        first, second = self._steps[index : index + 2]
        interlocked = self._just_written(v.addressing)
        self._clock += pair_clocks(u, v)
        self._write(u)
        stalls: dict[str, int] = {}
        if interlocked:
            self._stall(stalls, "AGI", 1)
        else:
            self._stall(stalls, "bank conflict", _share_a_bank(first, second))
        self._stall(stalls, "misaligned", _misalignment(second))
        self._write(v)
        return stalls

    def _just_written(self, registers: frozenset[int]) -> bool:
        return any(self._written_until[number] == self._clock for number in registers)

    def _write(self, done: Rule) -> None:
        for number in done.results:
            self._written_until[number] = self._clock

    def _stall(self, stalls: dict[str, int], cause: str, clocks: int) -> None:
        if clocks:
            stalls[cause] = int(clocks)
            self._clock += clocks


def _share_a_bank(first: Step, second: Step) -> bool:
    return any((a ^ b) & BANK_BITS == 0 for a in first.addresses for b in second.addresses)


def _misalignment(step: Step) -> int:
    return MISALIGNED_CLOCKS * step.repeats * sum(map(step.misaligned, step.addresses))


def _string_clocks(step: Step) -> int:
    """rep movs reads the next element while it writes this one, perhaps in the same bank."""
    if not step.instruction.repeated:
        return 0
    if step.load is None or step.store is None:
        return step.repeats
    conflict = (step.load + step.instruction.width - step.store) % 32 == 0
    return step.repeats * (1 + conflict)


def time_p5(steps: list[Step], mispredicted: set[int], *, has_mmx: bool) -> list[Timing]:
    return _Pipes(steps, mispredicted, has_mmx).run()
