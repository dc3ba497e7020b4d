"""Twofish's fixed tables as NASM data, laid out as asm/twofish/fixed.inc declares them."""

from collections.abc import Sequence

from . import twofish
from .nasm_output import BANNER


def data(label: str, bits: int, rows: Sequence[Sequence[int]]) -> str:
    directive, per_line = ("db", 16) if bits == 8 else ("dd", 8)
    cells = [f"0x{value:0{bits // 4}x}" for row in rows for value in row]
    lines = [", ".join(cells[at : at + per_line]) for at in range(0, len(cells), per_line)]
    return f"\nat fixed.{label}\n" + "".join(f"    {directive} {line}\n" for line in lines)


def twofish_tables() -> str:
    q0, q1 = twofish.q_tables()
    return "".join(
        [
            BANNER,
            data("q", 8, [q0, q1]),
            data("rs", 32, twofish.rs_nibble_tables()),
            data("last_q_and_mds", 32, twofish.last_q_and_mds_tables()),
            "\n%if POINTER == 4",
            data("q_by_words", 8, [(a, b, 0, 0) for a, b in zip(q0, q1, strict=True)]),
            "%endif\n",
        ]
    )
