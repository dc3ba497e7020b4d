"""C declarations as the compiler saw them, from an object with debugging data."""

from pathlib import Path

from elftools.dwarf.die import DIE

from image import open_elf


def name_of(entry: DIE) -> str:
    name = entry.attributes.get("DW_AT_name")
    return name.value.decode() if name else ""


def number(entry: DIE, attribute: str) -> int:
    return int(entry.attributes[f"DW_AT_{attribute}"].value)


def type_of(entry: DIE) -> DIE | None:
    """None stands for void."""
    return entry.get_DIE_from_attribute("DW_AT_type") if "DW_AT_type" in entry.attributes else None


def declarations(path: Path) -> list[DIE]:
    (unit,) = open_elf(path).get_dwarf_info().iter_CUs()
    return list(unit.get_top_DIE().iter_children())


def enumerators(entries: list[DIE]) -> dict[str, int]:
    return {
        name_of(child): number(child, "const_value")
        for entry in entries
        if entry.tag == "DW_TAG_enumeration_type"
        for child in entry.iter_children()
    }
