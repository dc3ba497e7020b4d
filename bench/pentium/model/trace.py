"""What a run did, and what a CPU's model makes of it."""

from dataclasses import dataclass
from typing import NamedTuple

from .instruction import Instruction

MISALIGNED_CLOCKS = 3
CALLER = 0x3FF0_0000  # the address that a traced function returns to


@dataclass(slots=True)
class Step:
    """One execution of an instruction."""

    instruction: Instruction
    load: int | None = None  # the lowest address read
    store: int | None = None
    repeats: int = 1  # ecx, under a rep prefix
    next_address: int = CALLER

    @property
    def jumped(self) -> bool:
        return self.next_address != self.instruction.end or self.instruction.name == "call"

    @property
    def addresses(self) -> list[int]:
        return [address for address in (self.load, self.store) if address is not None]

    @property
    def span(self) -> int:
        """The bytes that it read from `load` on, or wrote from `store` on."""
        return self.instruction.width * self.instruction.accesses * self.repeats

    def misaligned(self, address: int) -> bool:
        width = self.instruction.width
        return address % 4 == 3 if width == 2 else address % width != 0


class Timing(NamedTuple):
    """How one step ran."""

    clock: int  # the clocks that have passed when it is over
    unit: str  # its pipe, or its decoder and ports
    stalls: dict[str, int]  # clocks by cause; 0 for a remark
