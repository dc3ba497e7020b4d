"""Twofish's tables in the forms that constant-time code reads."""

from collections.abc import Iterable

from . import twofish
from .c_output import Table, header
from .nasm_output import BANNER
from .twofish import mixed

COLUMNS = range(4)
MDS_ENTRIES = (0x01, 0x5B, 0xEF)

# Each column's q by step: those before key words 0 to 3, and then the last.
Q_BY_STEP = [[order[at] for order in twofish.Q_ORDER] for at in (3, 2, 1, 0, 4)]


def nibble_table(which: int, number: int) -> list[int]:
    return [int(digit, 16) for digit in twofish.Q_NIBBLE_TABLES[which][number]]


def polynomial(table: list[int]) -> list[int]:
    """The algebraic normal form: entry n is the coefficient of the product of the bits in n."""
    terms = list(table)
    for bit in (1, 2, 4, 8):
        terms = [term ^ terms[n ^ bit] if n & bit else term for n, term in enumerate(terms)]
    return terms


def both_words(columns: Iterable[int]) -> int:
    return int.from_bytes(2 * bytes(columns), "little")


def stage_terms(qs: list[int], high: int, low: int) -> list[int]:
    """The polynomials of two of q's four tables, in the high and low nibble of every byte."""
    highs, lows = ([polynomial(nibble_table(q, number)) for q in qs] for number in (high, low))
    return [both_words(16 * highs[c][n] + lows[c][n] for c in COLUMNS) for n in range(16)]


def mds_diagonal(offset: int) -> list[int]:
    entries = [twofish.MDS[(column + offset) % 4][column] for column in COLUMNS]
    return [both_words(0xFF * (e in having) for e in entries) for having in ([0xEF], [0x5B, 0xEF])]


def c_tables() -> str:
    tables = (
        Table(
            "[2 * step + stage][n]: q's coefficient of the product of the bits in n, by nibble.",
            "twofish_q_terms",
            64,
            [stage_terms(qs, *numbers) for qs in Q_BY_STEP for numbers in ((0, 1), (3, 2))],
        ),
        Table(
            "[d][i]: the columns c whose entry in row c + d of MDS has the term x^-(i + 1).",
            "twofish_mds_diagonals",
            64,
            [mds_diagonal(offset) for offset in range(4)],
        ),
    )
    return header("twofish_ct_tables", [table.static() for table in tables])


def mixed_byte(x: int) -> int:
    u, v = mixed(*divmod(x, 16))
    return 16 * v + u


def times(factor: int, x: int) -> int:
    return twofish.multiply(factor, x, twofish.MDS_MODULUS)


def walk_tables(which: int) -> dict[str, list[int]]:
    t0, t1, t2, t3 = (nibble_table(which, number) for number in range(4))
    tables = {}
    for at, name in enumerate("st"):
        tables[f"{name}_of_u"] = [mixed(x, 0)[at] for x in t0]
        tables[f"{name}_of_v"] = [mixed(0, x)[at] for x in t1]
    for name, outputs in (("s", t2), ("t", [16 * x for x in t3])):
        tables[f"mixed_of_{name}"] = [mixed_byte(x) for x in outputs]
        for factor in MDS_ENTRIES:
            tables[f"times_{factor:02x}_of_{name}"] = [times(factor, x) for x in outputs]
    return {f"q{which}_{name}": table for name, table in tables.items()}


def rs_by_bit() -> str:
    rs = twofish.rs_nibble_tables()
    words = [rs[n // 4][1 << n % 4] for bit in range(32) for n in (bit, bit + 32)]
    lines = [", ".join(f"{word:#010x}" for word in words[at : at + 4]) for at in range(0, 64, 4)]
    body = "".join(f"    dd {line}\n" for line in lines)
    comment = "RS times each bit of a key's even word, beside the same for its odd word."
    return f"\n; {comment}\n%macro RS_BY_BIT 0\n{body}%endmacro\n"


def nasm_tables() -> str:
    tables = {
        "v_of_low": [mixed(0, x)[1] for x in range(16)],
        "v_of_high": [mixed(x, 0)[1] for x in range(16)],
    }
    tables |= walk_tables(0) | walk_tables(1)
    lines = [f"{name}:\n    EACH_LANE db {str(table)[1:-1]}\n" for name, table in tables.items()]
    return "".join([BANNER, "\n", *lines, rs_by_bit()])
