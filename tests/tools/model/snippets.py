"""Assembles a few lines of NASM, separated by slashes, and times them in the model."""

import subprocess
import tempfile
from pathlib import Path

from pentium.model.cpus import CPUS
from pentium.model.machine import Machine

# Registers that examples use as pointers start in `data`, and edi in another bank than esi.
SET_UP = "mov eax, data / mov ebx, eax / mov esi, eax / lea edi, [eax + 2064] / mov ebp, 0"
FRAME = """
section .bss align=4096
data: resb 65536
section .text align=4096
global run
run: {set_up}
     jmp first
     align 4096, int3
     times {offset} int3
first:
     {code}
last:
     ret
"""


def trace(code, set_up="", offset=0):
    """The steps of `code`, which starts `offset` bytes into a page."""
    source = FRAME.format(set_up=f"{SET_UP} / {set_up}", code=code, offset=offset)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.asm").write_text(source.replace("/", "\n"))
        subprocess.run(["nasm", "-f", "elf32", "a.asm"], cwd=folder, check=True)
        subprocess.run(["ld", "-m", "elf_i386", "-e", "run", "a.o"], cwd=folder, check=True)
        machine = Machine(Path(folder, "a.out"))
    first, last = machine.symbols["first"], machine.symbols["last"]
    steps = machine.trace(machine.symbols["run"])
    return [step for step in steps if first <= step.instruction.address < last]


def timings(cpu, code, **options):
    return CPUS[cpu].time(trace(code, **options))


def clocks(cpu, code, **options):
    return timings(cpu, code, **options)[-1].clock


def stalls(cpu, code, cause, **options):
    return sum(timing.stalls.get(cause, 0) for timing in timings(cpu, code, **options))


def loop_clocks(cpu, code, passes="mov ecx, {}", **options):
    """The clocks of one pass through a loop in its steady state. `passes` sets its counter."""
    short, long = (clocks(cpu, code, set_up=passes.format(n), **options) for n in (60, 120))
    return (long - short) / 60
