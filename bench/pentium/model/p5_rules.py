"""The clocks of each instruction on the Pentium and Pentium MMX, and which two of them pair."""

from dataclasses import dataclass
from functools import lru_cache

from .instruction import (
    ADDRESS_SIZE,
    EAX,
    ESP,
    MM0,
    MMX_ARITHMETIC,
    MMX_SHIFTS,
    OPERAND_SIZE,
    REGISTER_NAMES,
    Instruction,
)

# Names: the pipes in which they pair, then clocks on registers, with a load, and with a store.
_TABLE = {
    "mov lea nop push pop": ("UV", 1, 1, 1),
    "add sub and or xor cmp test inc dec": ("UV", 1, 2, 3),
    "adc sbb shl sal shr sar rol ror rcl rcr": ("U", 1, 2, 3),
    "jcc jmp call": ("V", 1, 1, 1),
    "neg not": ("", 1, 3, 3),
    "movzx movsx cbw cwde leave": ("", 3, 3, 3),
    "cwd cdq clc stc cmc cld ret lods": ("", 2, 2, 2),
    "xchg stos": ("", 3, 3, 3),
    "movs bt": ("", 4, 4, 4),
    "shld shrd": ("", 4, 5, 5),
    "setcc": ("", 1, 2, 2),
    "bswap emms": ("", 1, 1, 1),
    "pushad popad": ("", 5, 5, 5),
    "mul imul": ("", 9, 9, 9),
    "div": ("", 41, 41, 41),
    "idiv": ("", 46, 46, 46),
    f"movd movq {MMX_ARITHMETIC} {MMX_SHIFTS}": ("UV", 1, 1, 1),
}
_BY_NAME = {name: row for names, row in _TABLE.items() for name in names.split()}
_REP_START_CLOCKS = {"movs": 12, "stos": 10}
_STACK_PAIRS = {("push", "push"), ("push", "call"), ("pop", "pop")}


@dataclass(frozen=True)
class Rule:
    name: str
    pipes: str
    clocks: int  # under a rep prefix, one more for each element
    reads: frozenset[int]
    writes: frozenset[int]
    addressing: frozenset[int]
    results: frozenset[int]  # the writes that can stall an address: not esp after a push or pop
    stored_mmx: frozenset[int]
    mmx: bool
    leaves_mmx: bool  # an MMX instruction that touches memory or an integer register
    uses_shifter: bool


def _pipes_and_clocks(instruction: Instruction) -> tuple[str, int]:
    name, form = instruction.name, instruction.form
    in_memory = instruction.loads or instruction.stores
    if (
        name not in _BY_NAME
        or (name in ("xchg", "bt") and in_memory)
        or (name in ("rcl", "rcr") and not form.endswith("_1"))
        or (name in ("mul", "imul", "div", "idiv") and "32" not in form)
        or (instruction.repeated and name not in _REP_START_CLOCKS)
    ):
        raise instruction.refused("the model has no Pentium rule for it")
    pipes, *by_access = _BY_NAME[name]
    clocks = by_access[2 if instruction.stores else instruction.loads]

    if instruction.repeated:
        return "", _REP_START_CLOCKS[name]
    if form.endswith("_CL") and name not in ("shld", "shrd"):
        return "", 5 if in_memory else 4
    if name in ("rol", "ror") and not form.endswith("_1"):
        return "", clocks
    if name == "test" and instruction.immediate_bytes and "_RM" in form:
        return "", clocks
    if name in ("push", "pop") and instruction.loads and instruction.stores:
        return "", 2 if name == "push" else 3
    if instruction.indirect or (name == "xchg" and form.endswith("AX")):
        return "", 2
    if name == "ret" and instruction.immediate_bytes:
        return "", 3
    return pipes, clocks


def prefix_clocks(instruction: Instruction, has_mmx: bool) -> int:
    """The extra clocks that decoding takes."""
    if has_mmx:
        return len(instruction.prefixes) + has_size_prefix(instruction)
    return len(instruction.prefixes) + (instruction.escaped and instruction.name != "jcc")


def has_size_prefix(instruction: Instruction) -> bool:
    return OPERAND_SIZE in instruction.prefixes or ADDRESS_SIZE in instruction.prefixes


@lru_cache(maxsize=1 << 14)
def rule(instruction: Instruction, has_mmx: bool) -> Rule:
    pipes, clocks = _pipes_and_clocks(instruction)
    stack = {ESP} if instruction.uses_stack else set()
    data = {register.number for register in instruction.reads}
    addressing = {register.number for register in instruction.addressing} | stack
    results = {register.number for register in instruction.writes}
    if instruction.name == "ret" and instruction.immediate_bytes:
        results.add(ESP)
    writes = results | stack
    if instruction.form.startswith("MOV_MOFFS"):
        writes.add(EAX)  # the pairing logic takes this short store for a load

    mmx = "MMX" in instruction.features
    in_memory = instruction.loads or instruction.stores
    leaves_mmx = mmx and (in_memory or any(number < MM0 for number in data | writes))
    stores_mmx = leaves_mmx and all(number < MM0 for number in writes)
    barred_from_v = instruction.prefixes.strip(
        bytes([OPERAND_SIZE, ADDRESS_SIZE]) if has_mmx else b""
    )
    if barred_from_v or leaves_mmx:
        pipes = pipes.replace("V", "")
    if instruction.displacement_bytes and instruction.immediate_bytes:
        pipes = pipes.replace("V", "") if has_mmx else ""

    return Rule(
        name=instruction.name,
        pipes=pipes,
        clocks=clocks,
        reads=frozenset(data | addressing),
        writes=frozenset(writes),
        addressing=frozenset(addressing),
        results=frozenset(results),
        stored_mmx=frozenset(data if stores_mmx else ()),
        mmx=mmx,
        leaves_mmx=leaves_mmx,
        uses_shifter=instruction.name in MMX_SHIFTS.split(),
    )


def obstacle(u: Rule, v: Rule) -> str | None:
    """Why two neighbours do not pair."""
    if "U" not in u.pipes:
        return "pairs only in V" if u.pipes else "never pairs"
    if "V" not in v.pipes:
        return "next cannot go in V"
    shared = u.writes & (v.reads | v.writes)
    if (u.name, v.name) in _STACK_PAIRS:
        shared -= {ESP}
    if shared:
        return f"next uses {REGISTER_NAMES[min(shared)]}"
    if u.leaves_mmx and not v.mmx:
        return "next is not MMX"
    if u.uses_shifter and v.uses_shifter:
        return "next needs the shifter"
    return None


def pair_clocks(u: Rule, v: Rule) -> int:
    """The second instruction's work overlaps only the store of a read-modify-write."""
    return u.clocks + v.clocks - 1 if u.clocks == 3 else max(u.clocks, v.clocks)
