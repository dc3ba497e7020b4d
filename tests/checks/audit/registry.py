"""The registry's rows, read from a linked image.

The layout of its structs comes from the compiler, so a new field for an entry point is followed
without a change here.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from elftools.dwarf.die import DIE

from dwarf import declarations, enumerators, name_of, number, type_of
from image import Image

Fields = dict[str, Any]


class Code(int):
    """A function's address."""


@dataclass(frozen=True)
class Entry:
    """A function that runs once dispatch has chosen a row."""

    row: str
    isa: str
    needs: frozenset[str]
    constant_time: bool
    address: int


def _underlying(entry: DIE) -> DIE:
    """The entry's type, without qualifiers and typedefs."""
    found = type_of(entry)
    assert found, "the registry holds nothing of type void"
    return _underlying(found) if found.tag in ("DW_TAG_const_type", "DW_TAG_typedef") else found


def _functions(value: object) -> Iterator[int]:
    """Those of one struct, and not of the structs that it points to."""
    if isinstance(value, Code):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _functions(item)


class Registry:
    def __init__(self, image: Image, types: Path) -> None:
        """`types` is the registries' headers, compiled with debugging data."""
        self._image = image
        declared = declarations(types)
        self._structs = {name_of(e): e for e in declared if e.tag == "DW_TAG_structure_type"}
        self._constants = enumerators(declared)

    def entries(self) -> Iterator[Entry]:
        for cipher in ("twofish", "serpent"):
            (address,) = self._image.addresses[f"moray_{cipher}_registry"]
            lists = self._struct("moray_registry", address)
            for row in self._rows("moray_kernel", lists["kernels"], lists["kernel_count"]):
                yield from self._entries(row, row, row["constant_time"])
                yield from self._own_set_up(row)
            for row in self._rows("moray_dual_kernel", lists["duals"], lists["dual_count"]):
                yield from self._entries(row, row, row["constant_time"])
            address = lists["set_ups"]
            while (row := self._struct("moray_set_up", address))["name"]:
                yield from self._entries(row, row, constant_time=True)
                address += number(self._structs["moray_set_up"], "byte_size")
        for address in self._image.addresses.get("moray_aead_registry", ()):
            lists = self._struct("moray_aead_registry", address)
            for row in self._rows("moray_aead_kernel", lists["kernels"], lists["kernel_count"]):
                yield from self._entries(row, row, constant_time=True)

    def _own_set_up(self, kernel: Fields) -> Iterator[Entry]:
        """A plain layout's own code must run wherever its kernels do."""
        addresses = [kernel["layout"]]
        while addresses:
            if address := addresses.pop():
                layout = self._struct("moray_layout", address)
                yield from self._entries(kernel, layout, layout["constant_time"])
                addresses += layout["plain"]

    def _entries(self, row: Fields, holder: Fields, constant_time: bool) -> Iterator[Entry]:
        isa = next(name for name, level in self._named("MORAY_ISA_") if level == row["isa"])
        needs = frozenset(
            name
            for name, bit in self._named("MORAY_CPU_")
            if bit.bit_count() == 1 and bit & row["needs"]
        )
        for address in _functions(list(holder.values())):
            yield Entry(self._image.string(row["name"]), isa, needs, bool(constant_time), address)

    def _named(self, prefix: str) -> Iterator[tuple[str, int]]:
        for name, value in self._constants.items():
            if name.startswith(prefix):
                yield name.removeprefix(prefix), value

    def _rows(self, struct: str, address: int, count: int) -> list[Fields]:
        size = number(self._structs[struct], "byte_size")
        return [self._struct(struct, address + size * index) for index in range(count)]

    def _struct(self, name: str, address: int) -> Fields:
        return {
            name_of(member): self._value(
                _underlying(member), address + number(member, "data_member_location")
            )
            for member in self._structs[name].iter_children()
        }

    def _size(self, kind: DIE) -> int:
        pointer = kind.tag == "DW_TAG_pointer_type"
        return self._image.bits // 8 if pointer else number(kind, "byte_size")

    def _value(self, kind: DIE, address: int) -> object:
        if kind.tag == "DW_TAG_array_type":
            item = _underlying(kind)
            (bounds,) = kind.iter_children()
            counted = "DW_AT_count" in bounds.attributes  # by Clang
            count = number(bounds, "count") if counted else number(bounds, "upper_bound") + 1
            return [self._value(item, address + self._size(item) * i) for i in range(count)]
        value = self._image.read(address, self._size(kind))
        if value and kind.tag == "DW_TAG_pointer_type":
            return Code(value) if _underlying(kind).tag == "DW_TAG_subroutine_type" else value
        return value
