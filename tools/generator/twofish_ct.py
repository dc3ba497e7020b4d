"""Twofish's tables in the forms that constant-time code reads."""

from collections.abc import Iterable

from . import twofish
from .c_output import Table, header
from .nasm_output import include_file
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


def packed(values: Iterable[int]) -> int:
    return int.from_bytes(bytes(values), "little")


def stage_terms(qs: list[int], high: int, low: int) -> list[int]:
    """The polynomials of two of q's four tables, in the high and low nibble of every byte."""
    highs, lows = ([polynomial(nibble_table(q, number)) for q in qs] for number in (high, low))
    return [packed(2 * [16 * highs[c][n] + lows[c][n] for c in COLUMNS]) for n in range(16)]


def mds_diagonal(offset: int) -> list[int]:
    entries = [twofish.MDS[(column + offset) % 4][column] for column in COLUMNS]
    return [packed(0xFF * (e in having) for e in entries) for having in ([0xEF], [0x5B, 0xEF])]


def rs_times(factor: int) -> list[list[int]]:
    return [[twofish.multiply(e, factor, twofish.RS_MODULUS) for e in row] for row in twofish.RS]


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
            32,
            [mds_diagonal(offset) for offset in range(4)],
        ),
        Table(
            "[i][row]: the entries in that row of RS, times x^i.",
            "twofish_rs_by_bit",
            64,
            [[packed(row) for row in rs_times(1 << bit)] for bit in range(8)],
        ),
    )
    return header("twofish_ct_tables", [table.static() for table in tables])


def rotated_left(nibble: int) -> int:
    return (nibble << 1 | nibble >> 3) & 15


def twisted(nibble: int) -> int:
    """With its second nibble rotated left, q's mix of a and b is a ^ b and twisted(a) ^ b."""
    return rotated_left(mixed(nibble, 0)[1])


def mixed_byte(x: int) -> int:
    high, low = divmod(x, 16)
    return 16 * (twisted(high) ^ low) + (high ^ low)


def times(factor: int, x: int) -> int:
    return twofish.multiply(factor, x, twofish.MDS_MODULUS)


def walk_tables(which: int) -> dict[str, list[int]]:
    t0, t1, t2, t3 = (nibble_table(which, number) for number in range(4))
    t1, t3 = ([table[x] for x in sorted(range(16), key=rotated_left)] for table in (t1, t3))
    tables = {
        "s_of_u": t0,
        "t_of_u": [twisted(x) for x in t0],
        "both_of_v": t1,
        "both_of_s": t2,
        "u_of_t": t3,
        "v_of_t": [twisted(x) for x in t3],
    }
    for name, outputs in (("s", t2), ("t", [16 * x for x in t3])):
        tables[f"mixed_of_{name}"] = [mixed_byte(x) for x in outputs]
        for factor in MDS_ENTRIES:
            tables[f"times_{factor:02x}_of_{name}"] = [times(factor, x) for x in outputs]
        tables[f"over_x_squared_of_{name}"] = [x ^ times(0x5B, x) for x in outputs]
    return {f"q{which}_{name}": table for name, table in tables.items()}


def nasm_tables() -> str:
    tables = {"twisted": [twisted(x) for x in range(16)]} | walk_tables(0) | walk_tables(1)
    body = ["%macro NIBBLE_TABLES 1                  ; the lanes in a vector"]
    for name, table in tables.items():
        body += [f"{name}:", f"    times %1 db {str(table)[1:-1]}"]
    body += ["%endmacro", ""]
    note = "The 4-bit tables of q0 and q1, in the forms that twofish/narrow/walk.inc describes."
    return include_file("twofish_nibbles", note, "nothing", "NIBBLE_TABLES", body)
