"""Circuits as NASM macros, with their registers allocated."""

from collections.abc import Sequence

from .circuits import INPUTS, Circuit, CircuitError

RESULTS = ("y0", "y1", "y2", "y3")
WORDS = (*INPUTS, *RESULTS)

BANNER = "; Written by tools/gen_tables.py. Do not edit.\n"

THREE_OPERAND_CONTRACT = """
; SERPENT_SBOXn computes Sn(x) ^ Sn(0), and SERPENT_INVERSEn undoes that. Each turns the words x0 to
; x3 into y0 to y3, and loses x. The kernel supplies the four gates, which take the result first.
"""

TWO_OPERAND_CONTRACT = """
; SERPENT_SBOXn computes Sn(x) ^ Sn(0), and SERPENT_INVERSEn undoes that.
;   %1      in, out    the prefix of a block's four words: with x, they are x0 to x3
; The result stays where it falls, and RENAME gives those registers the block's names.
; The rest take the names of the temporaries, t0 and on.
"""


def instruction(mnemonic: str, *operands: str) -> str:
    return f"    {mnemonic:<9} {', '.join(operands)}"


def macro(circuit: Circuit, parameters: int, body: Sequence[str]) -> str:
    opening = f"\n%macro SERPENT_{circuit.name.upper()} {parameters}"
    return "\n".join([opening, *body, "%endmacro\n"])


def allocate(circuit: Circuit, index: int, live: dict[str, str]) -> list[str] | None:
    """A word for the result of each gate from `index` on, given the words of the live signals."""
    if index == len(circuit.gates):
        return []
    result = circuit.gates[index].result
    kept = {name: word for name, word in live.items() if name not in circuit.dying_operands(index)}
    choices = [RESULTS[circuit.outputs.index(result)]] if result in circuit.outputs else WORDS
    for word in choices:
        if word not in kept.values():
            rest = allocate(circuit, index + 1, kept | {result: word})
            if rest is not None:
                return [word, *rest]
    return None


def three_operand_macro(circuit: Circuit) -> str:
    place = {name: name for name in INPUTS}
    words = allocate(circuit, 0, place)
    if words is None:
        raise CircuitError(f"{circuit.name} does not fit eight words")
    body = []
    for gate, word in zip(circuit.gates, words, strict=True):
        place[gate.result] = word
        operands = [place[name] for name in gate.operands]
        body.append(instruction(f"{gate.operation.upper()}_WORD", word, *operands))
    return macro(circuit, 0, body)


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
