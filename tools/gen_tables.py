#!/usr/bin/env python3
"""Writes every constant table and S-box circuit in the library, from the ciphers' definitions."""

import argparse
import sys
from pathlib import Path

from generator import c_output, nasm_output, nasm_tables, twofish_ct, twofish_sliced
from generator.circuits import CircuitError, load_circuits

ROOT = Path(__file__).resolve().parent.parent

# Each file's name, the goal of its circuits, and how they are written.
TWO_OPERAND_FILES = (
    ("two_operand", "two_operand", nasm_output.INTEGER),
    ("shallow", "shallow", nasm_output.INTEGER),
    ("bmi", "bmi", nasm_output.INTEGER),
    ("pentium", "pentium", nasm_output.PENTIUM),
    ("ppro", "ppro", nasm_output.INTEGER),
    ("mmx", "mmx", nasm_output.MMX),
    ("sse2", "three_operand", nasm_output.SSE2),
)


def generated_files() -> dict[str, str]:
    circuits = load_circuits(ROOT / "tools/circuits")
    return {
        "c_glue/gen/twofish_tables.h": c_output.twofish_declarations(),
        "c_glue/gen/twofish_tables.c": c_output.twofish_definitions(),
        "asm/gen/twofish_tables.inc": nasm_tables.twofish_tables(),
        "c_glue/gen/twofish_ct_tables.h": twofish_ct.c_tables(),
        "c_glue/gen/twofish_circuits.h": c_output.twofish_circuits(circuits["twofish"]),
        "asm/gen/twofish_nibbles.inc": twofish_ct.nasm_tables(),
        "asm/gen/twofish_set_up.inc": twofish_ct.nasm_set_up_tables(),
        "asm/gen/twofish_multipliers.inc": twofish_sliced.multipliers(),
        "asm/gen/twofish_rs_matrices.inc": twofish_sliced.rs_matrices(),
        "c_glue/gen/serpent_tables.h": c_output.serpent_tables(),
        "c_glue/gen/serpent_circuits.h": c_output.serpent_circuits(circuits["ppro"]),
        "asm/gen/serpent_three_operand.inc": nasm_output.on_words(circuits["three_operand"]),
        "asm/gen/serpent_short_paths.inc": nasm_output.on_words(circuits["bmi"]),
        "asm/gen/serpent_ternary.inc": nasm_output.on_words(circuits["ternary"]),
        "asm/gen/serpent_few_copies.inc": nasm_output.on_words(circuits["mmx"]),
        "asm/gen/serpent_corrections.inc": nasm_output.subkey_corrections(),
    } | {
        f"asm/gen/serpent_{name}.inc": nasm_output.two_operand(circuits[goal], machine)
        for name, goal, machine in TWO_OPERAND_FILES
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a stale file")
    check = parser.parse_args().check
    try:
        files = generated_files()
    except CircuitError as error:
        print(error, file=sys.stderr)
        return 1

    status = 0
    for name, text in files.items():
        path = ROOT / name
        if path.exists() and path.read_bytes() == text.encode():
            continue
        if check:
            print(f"{name} is stale: run tools/gen_tables.py", file=sys.stderr)
            status = 1
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text.encode())
            print(f"wrote {name}")
    return status


if __name__ == "__main__":
    sys.exit(main())
