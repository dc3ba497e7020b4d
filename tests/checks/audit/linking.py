"""Checks of what the libraries ask of a linker and a loader, and of what they offer them."""

import io
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from elftools.elf.constants import P_FLAGS, SH_FLAGS
from elftools.elf.descriptions import describe_reloc_type
from elftools.elf.dynamic import DynamicSection
from elftools.elf.elffile import ELFFile
from elftools.elf.enums import ENUM_DT_FLAGS
from elftools.elf.relocation import RelocationSection
from elftools.elf.sections import NoteSection, StringTableSection

from image import exports, find_section, need_section, symbols_of

SONAME = "libmoray.so.0"
OWN_NAMES = ("moray_", "__x86.get_pc_thunk.")  # the linker merges the compiler's i386 thunks
CPU_WORD_SIZE = 4
IBT_AND_SHADOW_STACK = 3
ABSOLUTE = {"R_386_32", "R_X86_64_32", "R_X86_64_32S", "R_X86_64_64"}


def members(archive: Path) -> Iterator[tuple[str, ELFFile]]:
    """All of them, though some share a name."""
    seen: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for name in subprocess.check_output(["ar", "t", archive], text=True).split():
            seen[name] += 1
            subprocess.run(["ar", "xN", str(seen[name]), archive, name], cwd=folder, check=True)
            yield name, ELFFile(io.BytesIO(Path(folder, name).read_bytes()))


def _cet_faults(elf: ELFFile) -> Iterator[str]:
    section = find_section(elf, ".note.gnu.property", NoteSection)
    marked = section and any(
        part["pr_type"] == "GNU_PROPERTY_X86_FEATURE_1_AND"
        and part["pr_data"] & IBT_AND_SHADOW_STACK == IBT_AND_SHADOW_STACK
        for note in section.iter_notes()
        for part in note["n_desc"]
    )
    if elf.elfclass == 64 and not marked:
        yield "no CET mark"


def object_faults(elf: ELFFile) -> Iterator[str]:
    yield from _cet_faults(elf)
    sections = list(elf.iter_sections())
    stack = elf.get_section_by_name(".note.GNU-stack")
    if not stack or stack["sh_flags"] & SH_FLAGS.SHF_EXECINSTR:
        yield "executable stack"

    symbols = symbols_of(elf)
    cpu_word = {symbol["st_shndx"] for symbol in symbols if "cpu_word" in symbol.name}
    for symbol in symbols:
        if symbol["st_shndx"] == "SHN_COMMON":
            yield f"writable data in {symbol.name}"
        public = symbol["st_info"]["bind"] != "STB_LOCAL" and symbol["st_shndx"] != "SHN_UNDEF"
        if public and not symbol.name.startswith(OWN_NAMES):
            yield f"foreign name {symbol.name}"

    for index, section in enumerate(sections):
        writable = section["sh_flags"] & SH_FLAGS.SHF_WRITE
        allowed = CPU_WORD_SIZE if index in cpu_word else 0
        # The loader makes .data.rel.ro read-only, once it has filled in the addresses.
        if (
            writable
            and section["sh_size"] > allowed
            and not section.name.startswith(".data.rel.ro")
        ):
            yield f"writable data in {section.name}"
        if isinstance(section, RelocationSection):
            patched = sections[section["sh_info"]]
            flags = patched["sh_flags"] & (SH_FLAGS.SHF_ALLOC | SH_FLAGS.SHF_WRITE)
            if flags == SH_FLAGS.SHF_ALLOC and any(
                describe_reloc_type(entry["r_info_type"], elf) in ABSOLUTE
                for entry in section.iter_relocations()
            ):
                yield f"text relocation in {patched.name}"


def archive_faults(archive: Path) -> set[str]:
    return {f"{name}: {fault}" for name, elf in members(archive) for fault in object_faults(elf)}


def _segment_faults(library: ELFFile) -> Iterator[str]:
    stacks = [part["p_flags"] for part in library.iter_segments("PT_GNU_STACK")]
    if stacks != [P_FLAGS.PF_R | P_FLAGS.PF_W]:
        yield "executable stack"
    sealed = [part["p_vaddr"] + part["p_memsz"] for part in library.iter_segments("PT_GNU_RELRO")]
    for part in library.iter_segments("PT_LOAD"):
        if part["p_flags"] & P_FLAGS.PF_W:
            if part["p_flags"] & P_FLAGS.PF_X:
                yield "writable code"
            # The linker rounds the end up to a pointer's size.
            if part["p_vaddr"] + part["p_memsz"] - max([part["p_vaddr"], *sealed]) > 8:
                yield "writable data"
        if not part["p_flags"] & P_FLAGS.PF_X and part["p_memsz"] >= 256 * 1024:
            yield "a large table"


def library_faults(library: ELFFile) -> Iterator[str]:
    yield from _cet_faults(library)
    yield from _segment_faults(library)
    tags = list(need_section(library, ".dynamic", DynamicSection).iter_tags())
    values = {tag["d_tag"]: tag["d_val"] for tag in tags}
    flags = values.get("DT_FLAGS", 0)
    if "DT_TEXTREL" in values or flags & ENUM_DT_FLAGS["DF_TEXTREL"]:
        yield "text relocation"
    if not flags & ENUM_DT_FLAGS["DF_BIND_NOW"]:
        yield "lazy binding"
    string = need_section(library, ".dynstr", StringTableSection).get_string
    if string(values.get("DT_SONAME", 0)) != SONAME:
        yield f"the soname is not {SONAME}"
    for needed in (string(tag["d_val"]) for tag in tags if tag["d_tag"] == "DT_NEEDED"):
        if not needed.startswith("libc.so"):
            yield f"needs {needed}"
    for name, version in exports(library).items():
        if not name.startswith("moray_"):
            yield f"foreign name {name}"
        if not version:
            yield f"{name} has no version"
