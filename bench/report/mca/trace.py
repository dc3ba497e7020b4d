"""The instructions that one call of an x86-64 kernel runs, in order, on any host.

No branch in a kernel depends on a vector register. So Unicorn, which has no AVX, can find the path
with every vector instruction replaced by NOPs.
"""

import re
import subprocess
from dataclasses import dataclass

import unicorn
from unicorn import x86_const

from report import DataError

MEMORY = 1 << 24
SCHEDULE, DATA, CHAIN, STACK, RETURN = (MEMORY - (n << 20) for n in range(1, 6))
MAX_BLOCKS = 1024
INSTRUCTIONS_A_BLOCK = 20_000  # far more than any kernel takes
BATCH_BLOCKS = 64  # a shorter call may still run a whole batch
NOP = b"\x90"

LABEL = re.compile(r"([0-9a-f]+) <(\w+)>:")
INSTRUCTION = re.compile(r" *([0-9a-f]+): ([0-9a-f ]+)\t([^#<]+)")
VECTOR = re.compile(r"%[xyz]mm|%k\d|^vzero")


@dataclass(frozen=True)
class Library:
    code: bytes
    text: dict[int, str]  # by address
    symbols: dict[str, int]


def disassemble(objdump: str, path: str) -> Library:
    command = [objdump, "--disassemble", "--section=.text", path]
    listing = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    code = bytearray()
    text = {}
    symbols = {}
    for line in listing.splitlines():
        if label := LABEL.match(line):
            symbols[label[2]] = int(label[1], 16)
        elif found := INSTRUCTION.match(line):
            address, encoding = int(found[1], 16), bytes.fromhex(found[2])
            text[address] = found[3].strip()
            code += bytes(address - len(code))
            code += NOP * len(encoding) if VECTOR.search(text[address]) else encoding
    return Library(bytes(code), text, symbols)


def trace(library: Library, entry_point: str, blocks: int) -> list[str]:
    if entry_point not in library.symbols:
        raise DataError(f"the library has no function {entry_point}")
    machine = unicorn.Uc(unicorn.UC_ARCH_X86, unicorn.UC_MODE_64)
    machine.mem_map(0, MEMORY)
    machine.mem_write(0, library.code)
    machine.mem_write(STACK, RETURN.to_bytes(8, "little"))
    registers = {
        "RDI": SCHEDULE,
        "RSI": DATA,
        "RDX": DATA,
        "RCX": blocks,
        "R8": CHAIN,
        "RSP": STACK,
    }
    for name, value in registers.items():
        machine.reg_write(getattr(x86_const, f"UC_X86_REG_{name}"), value)

    addresses: list[int] = []
    machine.hook_add(unicorn.UC_HOOK_CODE, lambda _uc, at, _size, _data: addresses.append(at))
    limit = INSTRUCTIONS_A_BLOCK * max(blocks, BATCH_BLOCKS)
    try:
        machine.emu_start(library.symbols[entry_point], RETURN, count=limit)
    except unicorn.UcError as error:
        raise DataError(f"{entry_point} cannot be traced: {error}") from error
    if machine.reg_read(x86_const.UC_X86_REG_RIP) != RETURN:
        raise DataError(f"{entry_point} does not return: are {blocks} blocks whole batches?")
    return [library.text[at] for at in addresses if at in library.text]
