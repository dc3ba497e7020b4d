"""Twofish's tables in the forms that constant-time code reads."""

from collections.abc import Iterable

from . import twofish
from .c_output import Table, header

COLUMNS = range(4)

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
