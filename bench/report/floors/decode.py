"""What the floors need to know of an x86-64 instruction."""

from functools import cache
from typing import NamedTuple

from iced_x86 import (
    Decoder,
    FormatMnemonicOptions,
    Formatter,
    FormatterSyntax,
    Instruction,
    InstructionInfoFactory,
    MemorySizeExt,
    OpAccess,
    Register,
    RegisterExt,
)

STEP_BYTES = 16  # as in steps.c
READS = (OpAccess.READ, OpAccess.COND_READ, OpAccess.READ_WRITE, OpAccess.READ_COND_WRITE)
WRITES = (OpAccess.WRITE, OpAccess.COND_WRITE, OpAccess.READ_WRITE, OpAccess.READ_COND_WRITE)


class Step(NamedTuple):
    mnemonic: str
    vector_bytes: int  # of its widest vector register, or 0
    masked: bool
    memory_bytes: int
    scaled: bool  # its address has an index times 2, 4 or 8
    loads: bool
    stores: bool
    sources: frozenset[int]  # whole registers, as are the next two
    address: frozenset[int]  # of what it loads
    results: frozenset[int]


def _step(instruction: Instruction) -> Step:
    info = InstructionInfoFactory().info(instruction)
    memory = info.used_memory()
    # The stack pointer is kept up to date at no cost.
    used = [use for use in info.used_registers() if use.register != Register.RSP]
    named = map(instruction.op_register, range(instruction.op_count))
    loaded = [place for place in memory if place.access in READS]
    address = {register for place in loaded for register in (place.base, place.index)}

    def registers(accesses: tuple[object, ...]) -> frozenset[int]:
        return frozenset(
            RegisterExt.full_register(u.register) for u in used if u.access in accesses
        )

    return Step(
        mnemonic=_mnemonic(instruction),
        vector_bytes=max(
            (RegisterExt.size(r) for r in named if RegisterExt.is_vector_register(r)), default=0
        ),
        masked=instruction.has_op_mask,
        memory_bytes=max((MemorySizeExt.size(place.memory_size) for place in memory), default=0),
        scaled=any(place.scale > 1 for place in memory),
        loads=bool(loaded),
        stores=any(place.access in WRITES for place in memory),
        sources=registers(READS),
        address=frozenset(map(RegisterExt.full_register, address)) & registers(READS),
        results=registers(WRITES),
    )


def _mnemonic(instruction: Instruction) -> str:
    formatter = Formatter(FormatterSyntax.NASM)
    formatter.use_pseudo_ops = False
    return formatter.format_mnemonic(instruction, FormatMnemonicOptions.NO_PREFIXES)


def steps_of_code(code: bytes) -> list[Step]:
    return list(map(_step, Decoder(64, code)))


@cache
def _first_step(code: bytes) -> Step:
    return _step(Decoder(64, code).decode())


def steps_of_trace(trace: bytes) -> list[Step]:
    return [_first_step(trace[at : at + STEP_BYTES]) for at in range(0, len(trace), STEP_BYTES)]
