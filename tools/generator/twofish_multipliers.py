"""The constants with which Twofish's vector code multiplies in the fields of MDS and RS."""

from .nasm_output import include_file
from .twofish import MDS, MDS_MODULUS, RS, RS_MODULUS, multiply

X = 0b10
X_SQUARED = 0b100
OVER_X_SQUARED = next(n for n in range(256) if multiply(n, X_SQUARED, MDS_MODULUS) == 1)


def affine_matrix(factor: int, modulus: int = MDS_MODULUS) -> str:
    """The operand of gf2p8affineqb, whose byte 7 - i selects the bits that sum to bit i."""
    images = [multiply(factor, 1 << bit, modulus) for bit in range(8)]
    rows = [sum((image >> i & 1) << bit for bit, image in enumerate(images)) for i in range(8)]
    return "0x" + bytes(rows).hex()


def nibble_table(factor: int, shift: int) -> str:
    return ", ".join(str(multiply(factor, n << shift, MDS_MODULUS)) for n in range(16))


def mds_column(column: int) -> str:
    return ", ".join(f"{row[column]:02x}" for row in MDS)


def rs_matrices() -> str:
    return "\n".join(
        "    dq  " + ", ".join(affine_matrix(entry, RS_MODULUS) for entry in column)
        for column in zip(*RS, strict=True)
    )


def multipliers() -> str:
    body = f"""\
; MDS's columns, from row 0 down.
%define MDS_COLUMN_0 {mds_column(0)}
%define MDS_COLUMN_1 {mds_column(1)}
%define MDS_COLUMN_2 {mds_column(2)}
%define MDS_COLUMN_3 {mds_column(3)}

; x^8 in MDS's field.
%assign MDS_REDUCTION {MDS_MODULUS & 0xFF:#x}

; Multiplications in that field, as matrices for gf2p8affineqb.
%define TIMES_X                  {affine_matrix(X)}
%define TIMES_X_PLUS_1           {affine_matrix(X ^ 1)}
%define TIMES_X_SQUARED_PLUS_1   {affine_matrix(X_SQUARED ^ 1)}
%define TIMES_X_SQUARED_EF       {affine_matrix(X_SQUARED ^ X ^ 1)}
%define TIMES_5B                 {affine_matrix(0x5B)}
%define TIMES_EF                 {affine_matrix(0xEF)}
%define OVER_X_SQUARED           {affine_matrix(OVER_X_SQUARED)}

; Tables for pshufb that multiply by x^2, alone and with a multiplication by EF.
%define LOW_NIBBLE_TIMES_X_SQUARED \\
    {nibble_table(X_SQUARED, 0)}
%define HIGH_NIBBLE_TIMES_X_SQUARED \\
    {nibble_table(X_SQUARED, 4)}
%define LOW_NIBBLE_TIMES_X_SQUARED_EF \\
    {nibble_table(X_SQUARED ^ X ^ 1, 0)}
%define HIGH_NIBBLE_TIMES_X_SQUARED_EF \\
    {nibble_table(X_SQUARED ^ X ^ 1, 4)}

; The entries of RS, a column to a line, as matrices for gf2p8affineqb.
%macro RS_MATRICES 0
{rs_matrices()}
%endmacro
"""
    note = "Constants for multiplying in the fields of Twofish's MDS and RS matrices."
    return include_file("twofish_multipliers", note, "nothing", "the names below", [body])
