"""The Pentium Pro's front end: 16-byte fetch blocks, and three decoders in a 4-1-1 pattern."""

from .instruction import OPERAND_SIZE, Instruction

FETCH_BYTES = 16
DECODERS = 3
FIRST_DECODER_MICRO_OPS = 4
LONGEST_SIMPLE = 8
LENGTH_CHANGING_CLOCKS = 3
CLOCKS_BETWEEN_JUMPS = 2


def _crosses_chunks(start: int, end: int) -> bool:
    return start // FETCH_BYTES != (end - 1) // FETCH_BYTES


class Decoders:
    def __init__(self, entry: int) -> None:
        self.clock = -1  # of the latest decode group
        self._jump_end: int | None = None
        self._last_jump_clock = -CLOCKS_BETWEEN_JUMPS
        self._block = entry  # where the fetch block starts
        self._groups = self._next_decoder = 0  # within that block

    def decode(self, instruction: Instruction, micro_ops: int, stalls: dict[str, int]) -> int:
        """Returns the number of the decoder that takes it."""
        if self._jump_end is not None:
            self._fetch_target(self._jump_end, instruction, stalls)
        if instruction.end > self._block + FETCH_BYTES:
            if self._next_decoder:
                stalls["new fetch block"] = 0
            self._start_block(instruction.address)
        simple = micro_ops == 1 and instruction.length <= LONGEST_SIMPLE
        decoder = self._next_decoder if simple else 0
        if decoder == 0:
            self.clock += 1
            self._groups += 1
        if instruction.prefixes:
            length_changing = (
                OPERAND_SIZE in instruction.prefixes and instruction.immediate_bytes > 1
            )
            extra = len(instruction.prefixes) - 1 + LENGTH_CHANGING_CLOCKS * length_changing
            self._stall(stalls, "prefix", extra)
        self._next_decoder = 0 if micro_ops > FIRST_DECODER_MICRO_OPS else (decoder + 1) % DECODERS
        return decoder

    def jump(self, instruction: Instruction, stalls: dict[str, int]) -> None:
        """After a jump that was predicted to be taken."""
        self._stall(stalls, "jumps", self._last_jump_clock + CLOCKS_BETWEEN_JUMPS - self.clock)
        self._last_jump_clock = self.clock
        self._jump_end = instruction.end

    def restart(self, address: int, clock: int) -> None:
        """After a misprediction."""
        self.clock = clock - 1
        self._start_block(address - address % FETCH_BYTES)

    def _fetch_target(self, jump_end: int, target: Instruction, stalls: dict[str, int]) -> None:
        """Fog's table 6.1: clocks spent decoding the jump's block are used to fetch ahead."""
        chunks_ahead = self._groups - _crosses_chunks(self._block, jump_end)
        straddles = _crosses_chunks(target.address, target.end)
        self._stall(stalls, "fetch after jump", 1 + straddles - chunks_ahead)
        whole_block = straddles or chunks_ahead >= 2 or self._groups >= 3
        self._start_block(target.address - (0 if whole_block else target.address % FETCH_BYTES))
        self._jump_end = None

    def _start_block(self, address: int) -> None:
        self._block, self._groups, self._next_decoder = address, 0, 0

    def _stall(self, stalls: dict[str, int], cause: str, clocks: int) -> None:
        if clocks > 0:
            stalls[cause] = clocks
            self.clock += clocks
