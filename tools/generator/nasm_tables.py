"""Twofish's fixed tables as NASM data, laid out as asm/twofish/fixed.inc declares them."""

from collections.abc import Sequence

from . import twofish
from .nasm_output import include_file


def data(name: str, bits: int, rows: Sequence[Sequence[int]]) -> list[str]:
    directive, per_line = ("db", 16) if bits == 8 else ("dd", 8)
    cells = [f"0x{value:0{bits // 4}x}" for row in rows for value in row]
    lines = [", ".join(cells[at : at + per_line]) for at in range(0, len(cells), per_line)]
    return [f"%macro {name} 0", *(f"    {directive} {line}" for line in lines), "%endmacro", ""]


def twofish_tables() -> str:
    q0, q1 = twofish.q_tables()
    tables: dict[str, tuple[int, Sequence[Sequence[int]]]] = {
        "Q_TABLES": (8, [q0, q1]),
        "RS_TABLES": (32, twofish.rs_nibble_tables()),
        "LAST_Q_AND_MDS_TABLES": (32, twofish.last_q_and_mds_tables()),
        "Q_TABLES_BY_WORDS": (8, [(a, b, 0, 0) for a, b in zip(q0, q1, strict=True)]),
    }
    body = [line for name, (bits, rows) in tables.items() for line in data(name, bits, rows)]
    note = "The contents of Twofish's fixed tables, which twofish/fixed.inc describes."
    return include_file("twofish_tables", note, "nothing", ", ".join(tables), body)
