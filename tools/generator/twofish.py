"""Twofish's definition, and the tables that follow from it."""

Matrix = tuple[tuple[int, ...], ...]

Q_NIBBLE_TABLES = (
    ("817D6F320B59ECA4", "ECB81235F4A6709D", "BA5E6D90C8F32471", "D7F4126E9B3085CA"),
    ("28BDF76E31940AC5", "1E2B4C376DA5F908", "4C75169A0ED82B3F", "B951C3DE647F208A"),
)

# For each byte of h's input: the q before key word 3, 2, 1 and 0, and then the last q.
Q_ORDER: Matrix = ((1, 1, 0, 0, 1), (0, 1, 1, 0, 0), (0, 0, 0, 1, 1), (1, 0, 1, 1, 0))

MDS_MODULUS = 0x169
MDS: Matrix = (
    (0x01, 0xEF, 0x5B, 0x5B),
    (0x5B, 0xEF, 0xEF, 0x01),
    (0xEF, 0x5B, 0x01, 0xEF),
    (0xEF, 0x01, 0xEF, 0x5B),
)

RS_MODULUS = 0x14D
RS: Matrix = (
    (0x01, 0xA4, 0x55, 0x87, 0x5A, 0x58, 0xDB, 0x9E),
    (0xA4, 0x56, 0x82, 0xF3, 0x1E, 0xC6, 0x68, 0xE5),
    (0x02, 0xA1, 0xFC, 0xC1, 0x47, 0xAE, 0x3D, 0x19),
    (0xA4, 0x55, 0x87, 0x5A, 0x58, 0xDB, 0x9E, 0x03),
)


def mixed(a: int, b: int) -> tuple[int, int]:
    """The linear step before each of q's two stages."""
    return a ^ b, (a ^ (b >> 1) ^ (b << 3) ^ (a << 3)) & 15


def q(which: int, x: int) -> int:
    tables = Q_NIBBLE_TABLES[which]
    a, b = divmod(x, 16)
    for first, second in (tables[:2], tables[2:]):
        a, b = mixed(a, b)
        a, b = int(first[a], 16), int(second[b], 16)
    return 16 * b + a


def circuit_tables() -> dict[str, list[int]]:
    """The 4-bit tables of q(x) ^ q(0). Each maps 0 to 0, so its circuit needs no NOT."""
    shifted = {}
    for which, texts in enumerate(Q_NIBBLE_TABLES):
        tables = [[int(digit, 16) for digit in text] for text in texts]
        origins = (0, 0, *mixed(tables[0][0], tables[1][0]))
        for number, (table, origin) in enumerate(zip(tables, origins, strict=True)):
            shifted[f"q{which}_t{number}"] = [table[x ^ origin] ^ table[origin] for x in range(16)]
    return shifted


def multiply(a: int, b: int, modulus: int) -> int:
    product = 0
    for bit in reversed(range(8)):
        product <<= 1
        if product & 0x100:
            product ^= modulus
        if b >> bit & 1:
            product ^= a
    return product


def column_times(matrix: Matrix, modulus: int, column: int, x: int) -> int:
    """One column of the matrix times x, as a little-endian word."""
    return int.from_bytes(bytes(multiply(row[column], x, modulus) for row in matrix), "little")


def q_tables() -> list[list[int]]:
    return [[q(which, x) for x in range(256)] for which in range(2)]


def last_q_and_mds_tables() -> list[list[int]]:
    return [
        [column_times(MDS, MDS_MODULUS, byte, q(Q_ORDER[byte][-1], x)) for x in range(256)]
        for byte in range(4)
    ]


def rs_nibble_tables() -> list[list[int]]:
    return [
        [column_times(RS, RS_MODULUS, byte, x << shift) for x in range(16)]
        for byte in range(8)
        for shift in (0, 4)
    ]
