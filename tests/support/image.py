"""A linked library or program: its memory, and its code routine by routine."""

import bisect
import io
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from elftools.elf.elffile import ELFFile
from elftools.elf.gnuversions import GNUVerDefSection, GNUVerSymSection
from elftools.elf.relocation import RelocationSection
from elftools.elf.sections import Section, Symbol, SymbolTableSection
from iced_x86 import Decoder, Instruction

S = TypeVar("S", bound=Section)

RELATIVE = 8  # R_X86_64_RELATIVE and R_386_RELATIVE


def open_elf(path: Path) -> ELFFile:
    return ELFFile(io.BytesIO(path.read_bytes()))


def find_section(elf: ELFFile, name: str, kind: type[S]) -> S | None:
    section = elf.get_section_by_name(name)
    return section if isinstance(section, kind) else None


def need_section(elf: ELFFile, name: str, kind: type[S]) -> S:
    section = find_section(elf, name, kind)
    if section is None:
        raise ValueError(f"the audit needs the section {name}: is the file stripped?")
    return section


def symbols_of(elf: ELFFile, table: str = ".symtab") -> list[Symbol]:
    return list(need_section(elf, table, SymbolTableSection).iter_symbols())


def exports(library: ELFFile) -> dict[str, str | None]:
    """Each symbol, with its version if it has one."""
    versions = find_section(library, ".gnu.version", GNUVerSymSection)
    defined = find_section(library, ".gnu.version_d", GNUVerDefSection)
    names = {
        version["vd_ndx"]: next(parents).name
        for version, parents in (defined.iter_versions() if defined else ())
    }
    found = {}
    for index, symbol in enumerate(symbols_of(library, ".dynsym")):
        if symbol["st_shndx"] != "SHN_UNDEF" and symbol.name not in names.values():
            number = versions.get_symbol(index)["ndx"] if versions else None
            found[symbol.name] = names.get(number)
    return found


@dataclass(eq=False)
class Routine:
    name: str
    start: int
    instructions: list[Instruction]


class Image:
    def __init__(self, path: Path) -> None:
        self.elf = open_elf(path)
        self.bits = self.elf.elfclass
        self._load()

        symbols = symbols_of(self.elf)
        self.addresses: dict[str, list[int]] = defaultdict(list)  # local names may repeat
        for symbol in symbols:
            self.addresses[symbol.name].append(symbol["st_value"])

        # A routine runs up to the next, whatever size it claims, so that no byte goes unread.
        section = need_section(self.elf, ".text", Section)
        self.text = range(section["sh_addr"], section["sh_addr"] + section["sh_size"])
        names = {self.text.start: ".text"} | {
            symbol["st_value"]: symbol.name
            for symbol in symbols
            if symbol["st_info"]["type"] == "STT_FUNC" and symbol["st_value"] in self.text
        }
        self._starts = sorted(names)
        self.routines = [
            self.decode(names[start], start, end - start)
            for start, end in zip(self._starts, [*self._starts[1:], self.text.stop], strict=True)
        ]

        # The code that compiled keying copies, which is data in the library.
        spans = zip(self.addresses["template"], self.addresses["TEMPLATE_SIZE"], strict=True)
        self.templates = [self.decode("a compiled key's template", *span) for span in spans]

    def _load(self) -> None:
        """Does the loader's work, at address 0."""
        segments = list(self.elf.iter_segments("PT_LOAD"))
        self._memory = bytearray(max(part["p_vaddr"] + part["p_memsz"] for part in segments))
        for part in segments:
            self._memory[part["p_vaddr"] : part["p_vaddr"] + part["p_filesz"]] = part.data()
        self.pointers = set()  # the addresses that its data holds
        for section in self.elf.iter_sections():
            if isinstance(section, RelocationSection):
                for entry in section.iter_relocations():
                    if entry["r_info_type"] == RELATIVE:
                        at = entry["r_offset"]
                        if entry.is_RELA():
                            self._memory[at : at + 8] = entry["r_addend"].to_bytes(8, "little")
                        self.pointers.add(self.read(at, self.bits // 8))

    def read(self, address: int, size: int) -> int:
        return int.from_bytes(self._memory[address : address + size], "little")

    def string(self, address: int) -> str:
        return self._memory[address : self._memory.index(0, address)].decode()

    def decode(self, name: str, start: int, size: int) -> Routine:
        code = bytes(self._memory[start : start + size])
        return Routine(name, start, list(Decoder(self.bits, code, ip=start)))

    def routine_at(self, address: int) -> Routine:
        if address not in self.text:
            raise ValueError(f"{address:#x} is outside the code")
        return self.routines[bisect.bisect(self._starts, address) - 1]
