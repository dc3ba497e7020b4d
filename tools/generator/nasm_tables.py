"""Twofish's q and RS tables as NASM data."""

from collections.abc import Sequence

from . import twofish
from .nasm_output import include_file
from .twofish_ct import rs_times


def lines(rows: Sequence[Sequence[int]], bits: int) -> list[str]:
    per_line = min(16, 256 // bits)
    cells = [f"0x{value:0{bits // 4}x}" for row in rows for value in row]
    return [", ".join(cells[at : at + per_line]) for at in range(0, len(cells), per_line)]


def definition(name: str, comment: str, bits: int, rows: Sequence[Sequence[int]]) -> str:
    return f"; {comment}\n%define {name} \\\n    " + ", \\\n    ".join(lines(rows, bits)) + "\n"


def twofish_tables() -> str:
    q0, q1 = twofish.q_tables()
    by_bit = [row for bit in reversed(range(8)) for row in rs_times(1 << bit)]
    tables = {
        "Q0_OUTPUTS": ("The permutation q0.", 8, [q0]),
        "Q1_OUTPUTS": ("The permutation q1.", 8, [q1]),
        "RS_BY_NIBBLE": ("RS times each value of each nibble.", 32, twofish.rs_nibble_tables()),
        "RS_BY_BIT": ("The rows of RS times x^7, then times x^6, and so on.", 8, by_bit),
    }
    body = [definition(name, *table) for name, table in tables.items()]
    note = "Twofish's q and RS tables, as lists of numbers."
    return include_file("twofish_tables", note, "nothing", ", ".join(tables), body)
