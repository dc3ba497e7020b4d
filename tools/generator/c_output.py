"""Tables and circuits as C headers."""

from collections.abc import Sequence

from . import serpent, twofish
from .circuits import INPUTS, Circuit

C_GATES = {"and": "{} & {}", "or": "{} | {}", "xor": "{} ^ {}"}


def header(name: str, parts: Sequence[str]) -> str:
    guard = f"MORAY_GEN_{name.upper()}_H"
    opening = (
        f"// Written by tools/gen_tables.py. Do not edit.\n#ifndef {guard}\n#define {guard}\n\n"
        "#include <stdint.h>"
    )
    return "\n\n".join([opening, *parts, "#endif\n"])


def table(comment: str, name: str, bits: int, rows: Sequence[Sequence[int]]) -> str:
    per_line = 16 if bits == 8 else 8
    lines = [f"// {comment}", f"static const uint{bits}_t {name}[{len(rows)}][{len(rows[0])}] = {{"]
    for row in rows:
        cells = [f"0x{value:0{bits // 4}x}" for value in row]
        pieces = [", ".join(cells[at : at + per_line]) for at in range(0, len(cells), per_line)]
        lines.append("    {" + ",\n     ".join(pieces) + "},")
    return "\n".join([*lines, "};"])


def twofish_tables() -> str:
    q_before = [row[3::-1] for row in twofish.Q_ORDER]
    return header(
        "twofish_tables",
        [
            table("The permutations q0 and q1.", "twofish_q", 8, twofish.q_tables()),
            table("[byte][i]: the q that precedes key word i.", "twofish_q_before", 8, q_before),
            table(
                "[byte][x]: the last q, then that byte's column of MDS.",
                "twofish_last_q_and_mds",
                32,
                twofish.last_q_and_mds_tables(),
            ),
            table(
                "[n][x]: RS times the eight key bytes whose nibble n is x, and the rest zero.",
                "twofish_rs",
                32,
                twofish.rs_nibble_tables(),
            ),
        ],
    )


def serpent_tables() -> str:
    rows = [serpent.subkey_correction(index) for index in range(serpent.ROUNDS + 1)]
    comment = "XORed into each subkey, to supply the S(0) that the circuits leave out."
    return header("serpent_tables", [table(comment, "serpent_subkey_correction", 32, rows)])


def function(circuit: Circuit) -> str:
    body = [f"const uint32_t {name} = x[{word}];" for word, name in enumerate(INPUTS)]
    for gate in circuit.gates:
        value = C_GATES[gate.operation].format(*gate.operands)
        body.append(f"const uint32_t {gate.result} = {value};")
    body += [f"x[{word}] = {name};" for word, name in enumerate(circuit.outputs)]
    opening = f"static inline void serpent_{circuit.name}(uint32_t x[4]) {{"
    return "\n    ".join([opening, *body]) + "\n}"


def serpent_circuits(circuits: Sequence[Circuit]) -> str:
    comment = "// sboxN computes SN(x) ^ SN(0) in each of 32 columns, and inverseN undoes that."
    signature = f"{comment}\ntypedef void serpent_circuit(uint32_t x[4]);"
    return header("serpent_circuits", [signature, *map(function, circuits)])
