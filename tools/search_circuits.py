"""Runs circuit-search on a goal's truth tables, and replaces that goal's file in circuits/."""

import subprocess
import sys
from pathlib import Path

from generator.circuits import as_text, truth_tables

if __name__ == "__main__":
    program, goal, runs = sys.argv[1:]
    problems = (" ".join(map(str, [name, *table])) for name, table in truth_tables(goal).items())
    search = subprocess.run(
        [program, goal, runs], input="\n".join(problems), stdout=subprocess.PIPE, text=True
    )
    if search.returncode != 0:
        sys.exit(1)
    purpose, *circuits = search.stdout.splitlines()
    form = "the tables in q(x) ^ q(0)" if goal == "twofish" else "S(x) ^ S(0) and its inverse"
    Path(__file__).with_name("circuits").joinpath(f"{goal}.tsv").write_text(
        f"# Circuits for {form}: {purpose}.\n# Found by: make circuits GOAL={goal} RUNS={runs}\n"
        + as_text([circuit.split("\t") for circuit in circuits])
    )
