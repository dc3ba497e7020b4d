"""The Pentium Pro's alias table: which micro-op last wrote each part of each register."""

from typing import NamedTuple

from .instruction import WHOLE, Instruction, Part, Register
from .p6_rules import TEMPORARY

_SHIFTS = ("shl", "sal", "shr", "sar", "rol", "ror", "shld", "shrd")
_PARTS = [[n for n, part in enumerate(Part) if parts & part] for parts in range(WHOLE + 1)]


class Value(NamedTuple):
    serial: int  # of the micro-op that makes it
    ready: int
    retired: int
    zero: bool = False  # made by xor or sub of a register with itself


class AliasTable:
    def __init__(self) -> None:
        self._parts = [[Value(-1, 0, 0)] * len(Part) for _ in range(TEMPORARY.number + 1)]
        self._zeroes_known_from = 0
        self._readable_flags = -1

    def read(self, register: Register) -> tuple[Value, bool]:
        """The newest value in it, and whether that must retire to be joined with another."""
        parts = self._parts[register.number]
        if parts[0] is parts[1] is parts[2]:
            return parts[0], False
        values = [parts[n] for n in _PARTS[register.parts]]
        newest = max(values)
        while values and values[-1].zero and values[-1].serial >= self._zeroes_known_from:
            values.pop()
        return newest, len(set(values)) > 1

    def write(self, register: Register, value: Value) -> None:
        parts = self._parts[register.number]
        for n in _PARTS[register.parts]:
            parts[n] = value

    def forget_zeroes(self, serial: int) -> None:
        self._zeroes_known_from = serial

    def flags_are_split(self, instruction: Instruction) -> bool:
        """Whether it reads a flag that the last writer of flags cannot forward."""
        return bool(instruction.flags_read & ~self._readable_flags)

    def wrote_flags(self, instruction: Instruction) -> None:
        long_shift = instruction.name in _SHIFTS and not instruction.form.endswith("_1")
        self._readable_flags = 0 if long_shift else instruction.flags_written
