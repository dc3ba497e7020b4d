"""Circuits as NASM macros, with their registers allocated."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from . import serpent
from .circuits import INPUTS, TWO_INPUT_GATES, Circuit, CircuitError

SPARE_WORDS = ("y0", "y1", "y2", "y3")

# The order in which the linear transform, and its inverse, finish the words.
ARRIVAL_ORDER = (("x1", "x3", "x0", "x2"), ("x1", "x0", "x2", "x3"))

BANNER = "; Written by tools/gen_tables.py. Do not edit.\n"

WORD_CONTRACT = """
; SERPENT_SBOXn computes Sn(x) ^ Sn(0), and SERPENT_INVERSEn undoes that. Each takes the words x0 to
; x3, and may use y0 to y3. The gates are those of serpent/vector/words.inc, and take the result first. The
; outputs stay where they fall, and RENAME_WORDS calls them x0 to x3.
"""

TWO_OPERAND_CONTRACT = """
; SERPENT_SBOXn computes Sn(x) ^ Sn(0), and SERPENT_INVERSEn undoes that.
;   %1      in, out    the prefix of a block's four words: with x, they are x0 to x3
; The result stays where it falls, and RENAME gives those registers the block's names.
; The rest take the names of the temporaries, t0 and on.
"""


@dataclass(frozen=True)
class Machine:
    """How a two-operand circuit is written."""

    copy: str = "mov"
    gate_prefix: str = ""
    two_pipes: bool = False


INTEGER = Machine()
PENTIUM = Machine(two_pipes=True)
MMX = Machine("movq", "p", two_pipes=True)
SSE2 = Machine("movdqa", "p")


@dataclass(frozen=True)
class Instruction:
    mnemonic: str
    target: str
    sources: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.mnemonic} {', '.join((self.target, *self.sources))}"


def instruction(mnemonic: str, *operands: str) -> str:
    return f"    {mnemonic:<9} {', '.join(operands)}"


def macro(circuit: Circuit, parameters: int, body: Sequence[str]) -> str:
    opening = f"\n%macro SERPENT_{circuit.name.upper()} {parameters}"
    return "\n".join([opening, *body, "%endmacro\n"])


def word_macro(circuit: Circuit) -> str:
    """A result replaces its first operand if it can, which spares SSE a copy.

    vpternlogd overwrites its latest operand, or a copy of that: on Zen 4 it otherwise takes twice
    the time.
    """
    circuit = circuit.without_idle_operands().in_registers(len(INPUTS) + len(SPARE_WORDS))
    place = {name: name for name in ARRIVAL_ORDER[circuit.name.startswith("inverse")]}
    free = list(SPARE_WORDS)
    body = []
    for index, written in enumerate(circuit.gates):
        dying = circuit.dying_operands(index)
        latest = max(written.operands, key=list(place).index)
        gate = written.led_by(dying if written.operation in TWO_INPUT_GATES else [latest])
        first, *others = (place[name] for name in gate.operands)
        if gate.operands[0] in dying:
            target = first
        elif free:
            target = free.pop(0)
        elif dying and gate.operation == "andn":  # which SSE cannot do, and NASM then says
            target = place[dying[0]]
        else:
            raise CircuitError(f"{circuit.name} does not fit eight words")
        if gate.operation in TWO_INPUT_GATES:
            body.append(word_instruction(gate.operation, target, first, *others))
        else:
            if target != first:
                body.append(word_instruction("copy", target, first))
            body.append(word_instruction("ternary", target, *others, gate.operation))
        free = sorted({*free, *(place[name] for name in dying)} - {target})
        place[gate.result] = target
    outputs = (place[name] for name in circuit.outputs)
    return macro(circuit, 0, [*body, f"    RENAME_WORDS {', '.join((*outputs, *free))}"])


def word_instruction(operation: str, *operands: str) -> str:
    return f"    {operation.upper() + '_WORD':<12} {', '.join(operands)}"


def on_words(circuits: Sequence[Circuit]) -> str:
    return BANNER + WORD_CONTRACT + "".join(map(word_macro, circuits))


def lower(circuit: Circuit, machine: Machine) -> tuple[list[Instruction], list[str]]:
    """The circuit's instructions, and the registers of its outputs and then of the temporaries."""
    place = {name: f"%{{1}}{word}" for word, name in enumerate(INPUTS)}
    free: list[str] = []
    unused = (f"t{number}" for number in itertools.count())

    def take_register() -> str:
        return free.pop() if free else next(unused)

    code = []
    for index, gate in enumerate(circuit.gates):
        dying = circuit.dying_operands(index)
        first, second = gate.operands
        if gate.operation != "andn" and first not in dying and second in dying:
            first, second = second, first
        target, source = place[first], place[second]
        mnemonic = machine.gate_prefix + gate.operation
        if mnemonic == "andn":  # BMI1's, which has a third operand
            target = place[dying[0]] if dying else take_register()
            code.append(Instruction(mnemonic, target, (place[first], source)))
        else:
            if first not in dying:
                # Overwriting the original lets the gate start in the same clock as the copy.
                place[first] = take_register()
                code.append(Instruction(machine.copy, place[first], (target,)))
            code.append(Instruction(mnemonic, target, (source,)))
        free += [place[name] for name in dying if place[name] != target]
        place[gate.result] = target
    return code, [*(place[name] for name in circuit.outputs), *free]


def clocks(code: Sequence[Instruction]) -> list[str]:
    """A line for each clock of a Pentium, which pairs neighbours unless V needs U's register."""
    lines = []
    waiting = list(code)
    while waiting:
        u = waiting.pop(0)
        if waiting and u.target not in (waiting[0].target, *waiting[0].sources):
            lines.append(f"    PAIR {{{u}}},".ljust(36) + f"{{{waiting.pop(0)}}}")
        else:
            lines.append(f"    {u}")
    return lines


def two_operand_macro(circuit: Circuit, machine: Machine) -> str:
    code, registers = lower(circuit, machine)
    if machine.two_pipes:
        body = clocks(code)
    else:
        body = [instruction(each.mnemonic, each.target, *each.sources) for each in code]
    return macro(circuit, 1, [*body, instruction("RENAME", "%1", *registers)])


def two_operand(circuits: Sequence[Circuit], machine: Machine = INTEGER) -> str:
    macros = (two_operand_macro(circuit, machine) for circuit in circuits)
    return BANNER + TWO_OPERAND_CONTRACT + "".join(macros)


def subkey_corrections() -> str:
    lines = ["; XORed into each subkey, to supply the S(0) that the circuits leave out."]
    for index in range(serpent.ROUNDS + 1):
        words = ", ".join(f"0x{word:08x}" for word in serpent.subkey_correction(index))
        lines.append(f"%define SERPENT_CORRECTION{index:<2} {words}")
    return "\n".join([BANNER, *lines, ""])
