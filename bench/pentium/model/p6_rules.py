"""The micro-ops of each instruction on the Pentium Pro and Pentium II."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from .instruction import ESP, MMX_ARITHMETIC, MMX_SHIFTS, REGISTER_NAMES, Instruction, Register
from .trace import Step

FLAGS = Register(len(REGISTER_NAMES))
TEMPORARY = Register(len(REGISTER_NAMES) + 1)  # from one micro-op of an instruction to the next
LOAD_LATENCY = 3

# Port 1 is tried first, which leaves port 0 to the shifts that have no other.
P0, P1, P01 = (0,), (1,), (1, 0)


class Kind(Enum):
    COMPUTE = auto()
    LOAD = auto()
    STORE_DATA = auto()
    STORE_ADDRESS = auto()
    BRANCH = auto()


class MicroOp(NamedTuple):
    ports: tuple[int, ...]  # none for microcode whose ports are not published
    reads: tuple[Register, ...] = ()
    writes: tuple[Register, ...] = ()
    latency: int = 1
    kind: Kind = Kind.COMPUTE


# Names: the ports of the micro-ops that compute, each of which waits for the one before.
_TABLE: dict[str, list[tuple[int, ...]]] = {
    "mov movzx movsx movd movq": [P01],
    "add sub and or xor cmp test inc dec neg not nop setcc cbw cwde clc stc cmc bt": [P01],
    "lea shl sal shr sar rol ror cwd cdq mul imul": [P0],
    "adc sbb": [P01, P01],
    "bswap cmovcc rcl rcr": [P0, P01],
    "shld shrd": [P0, P0],
    "xchg": [P01] * 3,
    "cld": [P01] * 4,
    "div idiv": [P0, P0, P01, P0],
    "emms": [P0] * 11,
    MMX_ARITHMETIC: [P01],
    MMX_SHIFTS: [P1],
}
_BY_NAME = {name: ports for names, ports in _TABLE.items() for name in names.split()}
_LAST_LATENCY = {"mul": 4, "imul": 4, "div": 36, "idiv": 36}
_MOVES = ("mov", "movzx", "movsx", "movd", "movq")
_STACK = (Register(ESP),)
_MOVE_STACK = MicroOp(P01, _STACK, _STACK)

# Micro-ops to start and for each dword: element by element, and a cache line at a time.
_REP_MICRO_OPS = {"movs": ((0, 6), (215, 2)), "stos": ((0, 5), (185, 1.5))}
_FAST_STRING_REPEATS = 64


def _load(address: tuple[Register, ...], into: tuple[Register, ...]) -> MicroOp:
    return MicroOp((2,), address, into, LOAD_LATENCY, Kind.LOAD)


def _store(address: tuple[Register, ...], data: tuple[Register, ...]) -> list[MicroOp]:
    return [
        MicroOp((4,), data, kind=Kind.STORE_DATA),
        MicroOp((3,), address, kind=Kind.STORE_ADDRESS),
    ]


def _branch(reads: tuple[Register, ...]) -> MicroOp:
    return MicroOp(P1, reads, kind=Kind.BRANCH)


def _stack_string_or_branch(instruction: Instruction) -> list[MicroOp] | None:
    reads, writes, address = instruction.reads, instruction.writes, instruction.addressing
    passed = (TEMPORARY,)
    fetch, operand = ([_load(address, passed)], passed) if instruction.loads else ([], reads)
    match instruction.name:
        case "jcc":
            return [_branch((FLAGS,))]
        case "jmp":
            return [*fetch, _branch(operand)]
        case "call":
            extra = [MicroOp(P01)] * (3 if instruction.loads else instruction.indirect)
            return [*fetch, _branch(operand), *_store(_STACK, ()), *extra, _MOVE_STACK]
        case "ret":
            extra = [MicroOp(P01)] * (2 if instruction.immediate_bytes else 1)
            return [_load(_STACK, passed), *extra, _MOVE_STACK, _branch(passed)]
        case "push":
            return [*fetch, *_store(_STACK, operand), _MOVE_STACK]
        case "pop" if instruction.stores:
            return [_load(_STACK, passed), *[_MOVE_STACK] * 5, *_store(address, passed)]
        case "pop":
            return [_load(_STACK, writes), _MOVE_STACK]
        case "pushad":
            return [
                *(op for n in range(8) for op in _store(_STACK, (Register(n),))),
                *[_MOVE_STACK] * 2,
            ]
        case "popad":
            return [
                *(_load(_STACK, (Register(n),) * (n != ESP)) for n in range(8)),
                *[_MOVE_STACK] * 2,
            ]
        case "leave":
            return [MicroOp(P01, address, _STACK), _load(_STACK, address), _MOVE_STACK]
        case "lods":
            return [_load(address, writes[:1]), MicroOp((2,), address, address)]
        case "stos":
            return [*_store(address, reads), MicroOp((2,), address, address)]
        case "movs":
            advance = [MicroOp((2,), (pointer,), (pointer,)) for pointer in address]
            return [*fetch, *_store(address, passed), *advance, MicroOp(P01)]
    return None


def _arithmetic(instruction: Instruction) -> list[MicroOp]:
    name, address = instruction.name, instruction.addressing
    in_memory = instruction.loads or instruction.stores
    if (
        name not in _BY_NAME
        or (name in ("xchg", "bt") and in_memory)
        or (name in ("rcl", "rcr") and not instruction.form.endswith("_1"))
        or (name in ("div", "idiv") and "32" not in instruction.form)
    ):
        raise instruction.refused("the model has no Pentium Pro rule for it")
    reads = instruction.reads + (FLAGS,) * bool(instruction.flags_read)
    writes = instruction.writes + (FLAGS,) * bool(instruction.flags_written)
    if name in _MOVES and in_memory:
        return [_load(address, writes)] if instruction.loads else _store(address, reads)

    passed = (TEMPORARY,)
    micro_ops = []
    if instruction.loads:
        micro_ops.append(_load(address, passed))
        reads += passed
    elif name == "lea":
        reads = address
    *leading, last = _BY_NAME[name]
    for ports in leading:
        micro_ops.append(MicroOp(ports, reads, passed))
        reads = passed
    micro_ops.append(
        MicroOp(last, reads, writes + passed * instruction.stores, _LAST_LATENCY.get(name, 1))
    )
    return micro_ops + (_store(address, passed) if instruction.stores else [])


def _repeated(step: Step) -> list[MicroOp]:
    instruction = step.instruction
    if instruction.name not in _REP_MICRO_OPS:
        raise instruction.refused("the model has no Pentium Pro rule for it")
    fast = step.repeats >= _FAST_STRING_REPEATS and all(a % 8 == 0 for a in step.addresses)
    start, each = _REP_MICRO_OPS[instruction.name][fast]
    count = int(start + each * (step.span // 4 if fast else step.repeats))
    first = MicroOp((), instruction.reads + instruction.addressing)
    return [first, *[MicroOp(())] * (count - 2), MicroOp((), (), instruction.writes)]


@lru_cache(maxsize=1 << 14)
def _fixed(instruction: Instruction) -> list[MicroOp]:
    return _stack_string_or_branch(instruction) or _arithmetic(instruction)


def micro_ops(step: Step) -> list[MicroOp]:
    return _repeated(step) if step.instruction.repeated else _fixed(step.instruction)
