"""Serpent's definition, and the constants that follow from it.

The kernels compute S(x) ^ S(0) in place of each S-box, which needs no NOT gate, and the subkeys
make up the difference. asm/serpent/schedule.inc explains the form.
"""

Words = tuple[int, int, int, int]

ROUNDS = 32
WORD_MASK = 0xFFFFFFFF

SBOXES = (
    (3, 8, 15, 1, 10, 6, 5, 11, 14, 13, 4, 2, 7, 0, 9, 12),
    (15, 12, 2, 7, 9, 0, 5, 10, 1, 11, 14, 8, 6, 13, 3, 4),
    (8, 6, 7, 9, 3, 12, 10, 15, 13, 1, 14, 4, 0, 11, 5, 2),
    (0, 15, 11, 8, 12, 9, 6, 3, 13, 1, 2, 4, 10, 7, 5, 14),
    (1, 15, 8, 3, 12, 0, 11, 6, 2, 5, 4, 10, 9, 14, 7, 13),
    (15, 5, 2, 11, 4, 10, 9, 12, 0, 3, 14, 8, 13, 6, 7, 1),
    (7, 2, 12, 5, 8, 4, 6, 11, 14, 9, 1, 15, 13, 3, 10, 0),
    (1, 13, 15, 0, 14, 8, 2, 11, 7, 4, 12, 10, 9, 3, 5, 6),
)


def circuit_tables() -> dict[str, list[int]]:
    """What each of the 16 circuits must compute, by name."""
    forward = [[y ^ sbox[0] for y in sbox] for sbox in SBOXES]
    return {f"sbox{box}": table for box, table in enumerate(forward)} | {
        f"inverse{box}": [table.index(y) for y in range(16)] for box, table in enumerate(forward)
    }


def rotate_left(x: int, count: int) -> int:
    return (x << count | x >> (32 - count)) & WORD_MASK


def mix(words: Words) -> Words:
    """The linear transform, up to its last two rotations."""
    x0, x1, x2, x3 = words
    x0, x2 = rotate_left(x0, 13), rotate_left(x2, 3)
    x1 = rotate_left(x1 ^ x0 ^ x2, 1)
    x3 = rotate_left(x3 ^ x2 ^ (x0 << 3 & WORD_MASK), 7)
    return x0 ^ x1 ^ x3, x1, x2 ^ x3 ^ (x1 << 7 & WORD_MASK), x3


def left_out(box: int) -> Words:
    """What a circuit leaves out: S(0) in all 32 columns."""
    x0, x1, x2, x3 = (WORD_MASK * (SBOXES[box % 8][0] >> bit & 1) for bit in range(4))
    return x0, x1, x2, x3


def subkey_correction(index: int) -> list[int]:
    """Restores S(0) to key set-up's own S-box, and to that of the round before."""
    if index == 0:
        from_round = (0, 0, 0, 0)
    elif index == ROUNDS:
        from_round = left_out(index - 1)
    else:
        from_round = mix(left_out(index - 1))
    return [a ^ b for a, b in zip(left_out(3 - index), from_round, strict=True)]
