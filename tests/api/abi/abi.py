"""Compares the exported ABI with record.txt, or adds to that record. It never removes a line."""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from elftools.dwarf.die import DIE

from dwarf import declarations, enumerators, name_of, number, type_of
from image import exports, open_elf

NOT_VALUES = ("MORAY_H", "MORAY_RAW_H", "MORAY_API")


def length(dimension: DIE) -> int:
    """GCC gives an array's last index, and Clang its length."""
    if "DW_AT_count" in dimension.attributes:
        return number(dimension, "count")
    return number(dimension, "upper_bound") + 1


def spell(kind: DIE | None) -> str:
    """A type, in words that are the same on both architectures and from any compiler."""
    if kind is None:
        return "void"
    match kind.tag:
        case "DW_TAG_pointer_type":
            return f"{spell(type_of(kind))} *"
        case "DW_TAG_const_type":
            return f"{spell(type_of(kind))} const"
        case "DW_TAG_subroutine_type":
            parameters = ", ".join(spell(type_of(child)) for child in kind.iter_children())
            return f"{spell(type_of(kind))} ({parameters})"
        case "DW_TAG_enumeration_type":
            return f"enum of {number(kind, 'byte_size')} bytes"
        case "DW_TAG_structure_type" if "DW_AT_declaration" in kind.attributes:
            return f"opaque struct {name_of(kind)}"
        case "DW_TAG_structure_type":
            members = (f"{spell(type_of(one))} {name_of(one)};" for one in kind.iter_children())
            return f"struct {{ {' '.join(members)} }}"
        case "DW_TAG_array_type":
            return spell(type_of(kind)) + "".join(
                f"[{length(one)}]" for one in kind.iter_children()
            )
        case "DW_TAG_typedef" | "DW_TAG_base_type":
            return name_of(kind)
    raise SystemExit(f"abi.py cannot record a {kind.tag} yet")


def describe(library: Path, headers: list[Path]) -> list[str]:
    """A line for each thing that a program can depend on."""
    versions = exports(open_elf(library))
    includes = [word for header in headers for word in ("-include", str(header))]
    compiler = [*shlex.split(os.environ.get("CC", "cc")), *includes, "-x", "c", "-"]
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.o")
        subprocess.run(
            [*compiler, "-g", "-fno-eliminate-unused-debug-types", "-c", "-o", str(probe)],
            input="".join(f"__typeof__({name}) *to_{name};" for name in versions).encode(),
            check=True,
        )
        declared = declarations(probe)
    named = {name_of(entry): entry for entry in declared}
    macros = subprocess.check_output([*compiler, "-dM", "-E"], input="", text=True)

    lines = [
        f"function {name}@{version}: {spell(type_of(named[f'to_{name}'])).removesuffix(' *')}"
        for name, version in versions.items()
    ]
    lines += [
        f"type {name_of(entry)}: {spell(type_of(entry))}"
        for entry in declared
        if entry.tag == "DW_TAG_typedef" and name_of(entry).startswith("moray_")
    ]
    lines += [f"constant {name}: {value}" for name, value in enumerators(declared).items()]
    lines += [
        f"macro {name}: {value}"
        for name, value in re.findall(r"^#define (MORAY_\S+) (.*)", macros, re.MULTILINE)
        if name not in NOT_VALUES
    ]
    return sorted(lines)


def version_in(line: str) -> str | None:
    found = re.match(r"function \w+@(\S+):", line)
    return found[1] if found else None


def breaks(recorded: list[str], current: list[str]) -> list[str]:
    # If a version gained a function, the loader would accept an old library that lacks it.
    closed = {version_in(line) for line in recorded} - {None}
    return [f"lost or changed: {line}" for line in recorded if line not in current] + [
        f"needs a new version in exports.map: {line}"
        for line in current
        if line not in recorded and version_in(line) in closed
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--add", action="store_true", help="append what is new, if nothing broke")
    parser.add_argument("library", type=Path)
    parser.add_argument("headers", type=Path, nargs="+")
    parser.add_argument("record", type=Path)
    options = parser.parse_args()

    text = options.record.read_text(encoding="utf-8-sig")
    recorded = [line.strip() for line in text.splitlines() if line.strip()]
    current = describe(options.library, options.headers)
    new = [line for line in current if line not in recorded]
    if faults := breaks(recorded, current):
        sys.exit("\n".join(faults))
    if new and not options.add:
        sys.exit("\n".join(f"not recorded, so run 'make record-abi': {line}" for line in new))
    if new:
        options.record.write_text("".join(f"{line}\n" for line in recorded + new))
        print("\n".join(f"recorded: {line}" for line in new))


if __name__ == "__main__":
    main()
