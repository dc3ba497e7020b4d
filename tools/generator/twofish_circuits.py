"""Circuits for Twofish's q0 and q1, from the polynomials of their 4-bit tables."""

from collections import Counter
from functools import cache
from itertools import combinations

from .c_output import header
from .twofish import mixed
from .twofish_ct import nibble_table, polynomial

ONE = "~(twofish_slice)0"

Nibble = list[str]


class Circuit:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def gate(self, value: str) -> str:
        name = f"t{len(self.lines)}"
        self.lines.append(f"const twofish_slice {name} = {value};")
        return name

    def sums(self, terms: list[str], images: list[int], bits: int) -> list[str]:
        """The bits of a linear map of the terms. The commonest pair is always added first."""
        rows = [
            [term for term, image in zip(terms, images, strict=True) if image >> bit & 1]
            for bit in range(bits)
        ]
        while pairs := Counter(pair for row in rows for pair in combinations(row, 2)):
            a, b = max(pairs, key=pairs.__getitem__)
            both = self.gate(f"{a} ^ {b}")
            for row in rows:
                if a in row and b in row:
                    row[:] = [term for term in row if term not in (a, b)] + [both]
        return [row[0] for row in rows]

    def mix(self, a: Nibble, b: Nibble) -> tuple[Nibble, Nibble]:
        images = [mixed(*divmod(1 << bit, 16)) for bit in range(8)]
        bits = self.sums(b + a, [u + 16 * v for u, v in images], 8)
        return bits[:4], bits[4:]

    def look_up(self, table: list[int], x: Nibble) -> Nibble:
        @cache
        def product(bits: int) -> str:
            if bits == 0:
                return ONE
            top = bits.bit_length() - 1
            rest = bits ^ 1 << top
            return self.gate(f"{x[top]} & {product(rest)}") if rest else x[top]

        terms = {product(bits): image for bits, image in enumerate(polynomial(table)) if image}
        return self.sums(list(terms), list(terms.values()), 4)


def q(which: int) -> str:
    circuit = Circuit()
    inputs = [circuit.gate(f"x[{bit}]") for bit in range(8)]
    a, b = inputs[4:], inputs[:4]
    for first in (0, 2):
        a, b = circuit.mix(a, b)
        a = circuit.look_up(nibble_table(which, first), a)
        b = circuit.look_up(nibble_table(which, first + 1), b)
    body = circuit.lines + [f"x[{bit}] = {name};" for bit, name in enumerate(a + b)]
    return "\n    ".join([f"static void twofish_q{which}(twofish_slice x[8]) {{", *body]) + "\n}"


def c_circuits() -> str:
    word = (
        "// One bit of as many bytes as a machine word has bits.\ntypedef uintptr_t twofish_slice;"
    )
    return header("twofish_circuits", [word, q(0), q(1)])
