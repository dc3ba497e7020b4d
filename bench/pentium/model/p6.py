"""The out-of-order core of the Pentium Pro and Pentium II (P6).

The oldest ready micro-op gets a port, so none is delayed by a younger one, and a single pass in
program order finds when each is renamed, executed and retired.
"""

import heapq
from typing import NamedTuple

from .instruction import Instruction
from .p6_decoders import FIRST_DECODER_MICRO_OPS, Decoders
from .p6_registers import AliasTable, Value
from .p6_rules import FLAGS, TEMPORARY, Kind, MicroOp, micro_ops
from .trace import MISALIGNED_CLOCKS, Step, Timing

WIDTH = 3  # micro-ops renamed, and retired, in a clock
QUEUE_ENTRIES = 10
STATION_ENTRIES = 20
REORDER_ENTRIES = 40
REGISTER_FILE_PORTS = 2
PORTS = 5

# The pipeline: 7 stages to fetch and decode, rename, read, station, execute, write back, retire.
FRONT_END_CLOCKS = 7
RENAME_TO_EXECUTE = 3
FIRST_RETIREMENT = 1 + RENAME_TO_EXECUTE + 2
RETIRED_STORE_TO_LOAD = 6  # makes a failed forwarding cost 7 clocks
ALIAS_BYTES = 4096  # a load is matched with stores by the low bits of its address


class _Store(NamedTuple):
    retired: int
    ready: int
    address: int
    size: int


class _Core:
    def __init__(self, entry: int) -> None:
        self._decoders = Decoders(entry)
        self._registers = AliasTable()
        self._renamed: list[int] = []
        self._retired: list[int] = []
        self._station: list[int] = []  # a heap of the clocks at which its entries leave
        self._busy: list[set[int]] = [set() for _ in range(PORTS)]
        self._stores: dict[int, _Store] = {}
        self._rename_clock, self._rename_slots = 1, 0
        self._file_reads: set[int] = set()  # by the micro-ops renamed in that clock
        self._retire_clock = self._retire_slots = 0
        self._stalls: dict[str, int] = {}  # of the present step

    def run(self, step: Step, mispredicted: bool) -> Timing:
        instruction, operations = step.instruction, micro_ops(step)
        self._stalls = {}
        decoder = self._decoders.decode(instruction, len(operations), self._stalls)
        unit = f"D{decoder}"
        stored = resolved = 0
        for position, operation in enumerate(operations):
            if position and position % FIRST_DECODER_MICRO_OPS == 0:
                self._decoders.clock += 1
            port, value = self._run_micro_op(step, operation)
            if len(operations) <= FIRST_DECODER_MICRO_OPS:
                unit += f" p{port}"
            if operation.kind in (Kind.STORE_DATA, Kind.STORE_ADDRESS):
                stored = max(stored, value.ready)
            elif operation.kind is Kind.BRANCH:
                resolved = value.ready

        if instruction.flags_written:
            self._registers.wrote_flags(instruction)
        if stored and step.store is not None:
            store = _Store(self._retire_clock, stored, step.store, step.span)
            for address in range(step.store, step.store + step.span):
                self._stores[address % ALIAS_BYTES] = store
        if mispredicted:
            self._restart(step.next_address, resolved)
        elif resolved and step.jumped:
            self._decoders.jump(instruction, self._stalls)
        return Timing(self._retire_clock - FIRST_RETIREMENT + 1, unit, self._stalls)

    def _run_micro_op(self, step: Step, operation: MicroOp) -> tuple[int | None, Value]:
        renamed, operands_ready = self._rename(step.instruction, operation)
        start = self._wait("operands", renamed + RENAME_TO_EXECUTE, operands_ready)
        latency = operation.latency
        if operation.kind is Kind.LOAD and step.load is not None:
            start = self._after_stores(step.load, step.span, start)
            latency += self._misalignment(step, step.load)
        elif operation.kind is Kind.STORE_ADDRESS and step.store is not None:
            latency += self._misalignment(step, step.store)
        port, start = self._take_port(operation.ports, start)
        heapq.heappush(self._station, start)

        retired = self._retire(start + latency, operation.kind is Kind.BRANCH and step.jumped)
        value = Value(len(self._renamed), start + latency, retired, step.instruction.zeroes)
        for register in operation.writes:
            self._registers.write(register, value)
        self._renamed.append(renamed)
        self._retired.append(retired)
        return port, value

    def _rename(self, instruction: Instruction, operation: MicroOp) -> tuple[int, int]:
        """Returns the clock of renaming, and that at which its operands are ready."""
        if len(self._renamed) >= QUEUE_ENTRIES:
            self._decoders.clock = max(self._decoders.clock, self._renamed[-QUEUE_ENTRIES])
        clock = self._rename_clock + (self._rename_slots == WIDTH)
        clock = self._wait("decoding", clock, self._decoders.clock + 1)
        if len(self._retired) >= REORDER_ENTRIES:
            clock = self._wait("reorder buffer full", clock, self._retired[-REORDER_ENTRIES] + 1)
        if len(self._station) == STATION_ENTRIES:
            clock = self._wait("station full", clock, heapq.heappop(self._station))

        operands = []
        for register in operation.reads:
            value, split = self._registers.read(register)
            if split and not instruction.zeroes:
                clock = self._wait("partial register", clock, value.retired + 1)
                self._registers.write(register, value._replace(zero=False))
            elif register is FLAGS and self._registers.flags_are_split(instruction):
                clock = self._wait("partial flags", clock, value.retired)
            operands.append((register.number, value))

        if clock > self._rename_clock:
            self._rename_slots, self._file_reads = 0, set()
        for number, value in operands:
            in_file = value.retired <= clock + 1 and number != TEMPORARY.number
            if in_file and number not in self._file_reads:
                if self._file_reads and len(self._file_reads) % REGISTER_FILE_PORTS == 0:
                    clock = self._wait("register read", clock, clock + 1)
                self._file_reads.add(number)
        self._rename_clock = clock
        self._rename_slots += 1
        return clock, max([value.ready for _, value in operands], default=0)

    def _after_stores(self, address: int, size: int, start: int) -> int:
        """A store forwards only to a load that starts where it does, and is no wider."""
        overlapping = [self._stores.get(at % ALIAS_BYTES) for at in range(address, address + size)]
        store = max(filter(None, overlapping), default=None)
        if store is None:
            return start
        if (store.address - address) % ALIAS_BYTES or size > store.size:
            return self._wait("store not forwarded", start, store.retired + RETIRED_STORE_TO_LOAD)
        return self._wait("store", start, store.ready) if store.address == address else start

    def _misalignment(self, step: Step, address: int) -> int:
        return self._wait("misaligned", 0, MISALIGNED_CLOCKS * step.misaligned(address))

    def _take_port(self, ports: tuple[int, ...], ready: int) -> tuple[int | None, int]:
        clock = ready
        while ports:
            for port in ports:
                if clock not in self._busy[port]:
                    self._busy[port].add(clock)
                    return port, self._wait("port", ready, clock)
            clock += 1
        return None, ready

    def _retire(self, ready: int, taken_jump: bool) -> int:
        """A taken jump retires only in the first of the three slots."""
        full = taken_jump or self._retire_slots == WIDTH
        clock = max(ready + 1, self._retire_clock + full)
        self._retire_slots = 1 if clock > self._retire_clock else self._retire_slots + 1
        self._retire_clock = clock
        return clock

    def _restart(self, address: int, resolved: int) -> None:
        clock = resolved + FRONT_END_CLOCKS - 1
        self._stalls["mispredicted"] = clock - self._rename_clock
        self._decoders.restart(address, clock)
        self._rename_clock, self._rename_slots, self._file_reads = clock + 1, 0, set()
        self._registers.forget_zeroes(len(self._renamed))

    def _wait(self, cause: str, clock: int, until: int) -> int:
        if until <= clock:
            return clock
        self._stalls[cause] = max(self._stalls.get(cause, 0), until - clock)
        return until


def time_p6(steps: list[Step], mispredicted: set[int]) -> list[Timing]:
    core = _Core(steps[0].instruction.address)
    return [core.run(step, index in mispredicted) for index, step in enumerate(steps)]
