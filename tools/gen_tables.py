#!/usr/bin/env python3
"""Writes every constant table and S-box circuit in the library, from the ciphers' definitions."""

import argparse
import sys
from pathlib import Path

from generator import c_output, nasm_output, nasm_tables, twofish_ct, twofish_multipliers
from generator.circuits import CircuitError, load_circuits

ROOT = Path(__file__).resolve().parent.parent

# Serpent's sets of circuits in asm/gen/: the search's goal for each, and how it is written.
SCALAR_CIRCUITS = {
    "serpent_scalar_bmi": ("bmi", nasm_output.INTEGER),
    "serpent_scalar_mmx": ("mmx", nasm_output.MMX),
    "serpent_scalar_pentium": ("pentium", nasm_output.PENTIUM),
    "serpent_scalar_ppro": ("ppro", nasm_output.INTEGER),
    "serpent_scalar_shallow": ("shallow", nasm_output.INTEGER),
    "serpent_scalar_sse2": ("three_operand", nasm_output.SSE2),
}
VECTOR_CIRCUITS = {
    "serpent_vector_few_copies": "mmx",
    "serpent_vector_short_paths": "bmi",
    "serpent_vector_ternary": "ternary",
    "serpent_vector_three_operand": "three_operand",
}


def generated_files() -> dict[str, str]:
    circuits = load_circuits(ROOT / "tools/circuits")
    files = {
        "c_glue/gen/twofish_tables.h": c_output.twofish_declarations(),
        "c_glue/gen/twofish_tables.c": c_output.twofish_definitions(),
        "asm/gen/twofish_tables.inc": nasm_tables.twofish_tables(),
        "c_glue/gen/twofish_ct_tables.h": twofish_ct.c_tables(),
        "c_glue/gen/twofish_circuits.h": c_output.twofish_circuits(circuits["twofish"]),
        "asm/gen/twofish_nibbles.inc": twofish_ct.nasm_tables(),
        "asm/gen/twofish_multipliers.inc": twofish_multipliers.multipliers(),
        "c_glue/gen/serpent_tables.h": c_output.serpent_tables(),
        "c_glue/gen/serpent_circuits.h": c_output.serpent_circuits(circuits["ppro"]),
        "asm/gen/serpent_corrections.inc": nasm_output.subkey_corrections(),
    }
    for name, (goal, machine) in SCALAR_CIRCUITS.items():
        text = nasm_output.scalar_circuits(name, goal, circuits[goal], machine)
        files[f"asm/gen/{name}.inc"] = text
    for name, goal in VECTOR_CIRCUITS.items():
        files[f"asm/gen/{name}.inc"] = nasm_output.vector_circuits(name, goal, circuits[goal])
    return files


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
