"""Circuits as NASM macros, with their registers allocated."""

from collections.abc import Sequence

from .circuits import INPUTS, Circuit, CircuitError

BANNER = "; Written by tools/gen_tables.py. Do not edit.\n"

THREE_OPERAND_CONTRACT = """
; SERPENT_SBOXn computes Sn(x) ^ Sn(0), and SERPENT_INVERSEn undoes that.
;   %1-%4   out        the result, word 0 first
;   %5-%8   in, lost   x
;   %9-%12  clobbered
"""

TWO_OPERAND_CONTRACT = """
; SERPENT_SBOXn computes Sn(x) ^ Sn(0), and SERPENT_INVERSEn undoes that.
;   %1      in, out    the prefix of a block's four words: with x, they are x0 to x3
; The result stays where it falls, and RENAME gives those registers the block's names.
; The rest take the names of the temporaries, t0 and on.
"""


def instruction(mnemonic: str, *operands: str) -> str:
    return f"    {mnemonic:<8}{', '.join(operands)}"


def macro(circuit: Circuit, parameters: int, body: Sequence[str]) -> str:
    opening = f"\n%macro SERPENT_{circuit.name.upper()} {parameters}"
    return "\n".join([opening, *body, "%endmacro\n"])


def three_operand_macro(circuit: Circuit) -> str:
    results = {name: f"%{word + 1}" for word, name in enumerate(circuit.outputs)}
    place = {name: f"%{word + 5}" for word, name in enumerate(INPUTS)}
    free = ["%12", "%11", "%10", "%9"]
    body = []
    for index, gate in enumerate(circuit.gates):
        free += [place[name] for name in circuit.dying_operands(index)]
        if gate.result not in results and not free:
            raise CircuitError(f"{circuit.name} needs more than four temporaries")
        place[gate.result] = results.get(gate.result) or free.pop()
        registers = [place[name] for name in (gate.result, *gate.operands)]
        body.append(instruction(f"vp{gate.operation}", *registers))
    return macro(circuit, 12, body)


def two_operand_macro(circuit: Circuit) -> str:
    place = {name: f"%{{1}}{word}" for word, name in enumerate(INPUTS)}
    free: list[str] = []
    temporaries = 0
    body = []
    for index, gate in enumerate(circuit.gates):
        dying = circuit.dying_operands(index)
        # The gates all commute, so an operand that dies here can take the result.
        first, second = sorted(gate.operands, key=lambda name: name not in dying)
        if dying:
            target = place[first]
            free += [place[name] for name in dying if name != first]
        else:
            if not free:
                free.append(f"t{temporaries}")
                temporaries += 1
            target = free.pop()
            body.append(instruction("mov", target, place[first]))
        body.append(instruction(gate.operation, target, place[second]))
        place[gate.result] = target
    body.append(instruction("RENAME", "%1", *(place[name] for name in circuit.outputs), *free))
    return macro(circuit, 1, body)


def three_operand(circuits: Sequence[Circuit]) -> str:
    return BANNER + THREE_OPERAND_CONTRACT + "".join(map(three_operand_macro, circuits))


def two_operand(circuits: Sequence[Circuit]) -> str:
    return BANNER + TWO_OPERAND_CONTRACT + "".join(map(two_operand_macro, circuits))
