"""Tests the kernels that this CPU cannot run, on an emulated one that runs them all."""

import argparse
import os
import re
import shlex
import sys
from pathlib import Path

import guest

TIME_LIMIT = 1200  # seconds


def faults(kernels, commands, output, statuses):
    """What is wrong with a run. `kernels` is None if the guest carried no public vectors."""
    found = [
        f"{command[0]} ended with status {status}"
        for command, status in zip(commands, statuses, strict=False)
        if status != 0
    ]
    found += [f"{command[0]} did not end" for command in commands[len(statuses) :]]
    tested = re.findall(r"^Public vectors on (\S+): [1-9]", output, re.MULTILINE)
    return found + [f"{name} ran no public vector" for name in kernels or [] if name not in tested]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", type=Path, required=True, help="holds vmlinuz and busybox")
    parser.add_argument("--shared", type=Path, required=True, help="holds the public vectors")
    parser.add_argument("--kernels", required=True, help="the names of those to test")
    parser.add_argument("commands", nargs="+", type=shlex.split, help="a program and its arguments")
    options = parser.parse_args()

    kernels = options.kernels.split()
    if not kernels:
        print("No emulation is needed: this CPU runs every kernel.")
        return 0
    vectors = options.shared / "vectors/lines"
    folders = {"/shared/vectors/lines": vectors} if vectors.exists() else {}
    if not folders and os.environ.get("CI"):
        return f"CI needs {vectors}"
    environment = {
        "MORAY_SHARED": "/shared",
        "MORAY_TEST_CPU": "Ice Lake",  # which has the same traits
        "MORAY_TEST_EMULATED": "1",
        "MORAY_TEST_KERNELS": " ".join(kernels),
        "GTEST_COLOR": "no",
    }
    print("Emulating a Tiger Lake for:", *kernels, flush=True)
    output, statuses = guest.run(options.system, options.commands, environment, folders, TIME_LIMIT)
    print(output, end="")
    found = faults(kernels if folders else None, options.commands, output, statuses)
    return "\n".join(f"FAILED: {fault}" for fault in found) or 0


if __name__ == "__main__":
    sys.exit(main())
