"""What a modelled figure must reach, and when it may be called a win."""

from .rows import CALIBRATION, TABLE_1, Row, select

DECRYPTION_TOLERANCE = 0.05
SERPENT_TARGETS = {"scalar": 1000, "dual-stream": 1250}  # on the Pentium MMX
AUTHORS_KEY_DATA_BYTES = 12160  # the most that their key set-up touched in calibration


def authors_code(published: Row) -> Row:
    """The model's figures for the code behind a row of Table 1."""
    [row] = select(CALIBRATION, cpu=published.cpu, keying=published.keying)
    return row


def model_error(cpu: str, figure: str) -> float:
    """The most that the model falls short of a published figure on the authors' own code.

    Table 1 has one row for both Pentiums.
    """
    return max(
        1 - modelled / clocks
        for published in select(TABLE_1, cpu=cpu.removesuffix("-mmx"))
        for modelled, clocks in zip(
            authors_code(published).clocks(figure), published.clocks(figure), strict=True
        )
    )


def met(reached: bool) -> str:
    return "met" if reached else "MISSED"


def verdict(modelled: int, published: int, error: float | None) -> str:
    """`error` is None where cache misses make it unknown, so that nothing is a win."""
    if error is not None and modelled < published * (1 - error):
        return "win"
    return met(modelled <= published)
