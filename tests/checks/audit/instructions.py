"""Checks of the disassembly. No emulator can stand in for them: qemu and Bochs run some
instructions that the CPUs they name lack, and a run takes only some of the paths."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from iced_x86 import CpuidFeature, Instruction, Mnemonic

from image import Image, Routine, symbols_of
from registry import Entry

# Features have iced-x86's names.
FEATURE_NAMES = {number: name for name, number in vars(CpuidFeature).items() if name.isupper()}

PENTIUM = {"INTEL8086", "INTEL186", "INTEL286", "INTEL386", "INTEL486", "CPUID", "TSC"}
PENTIUM |= {"FPU", "FPU287", "FPU387"}
SSE2 = {"MMX", "CMOV", "MULTIBYTENOP", "SSE", "SSE2"}
SSSE3 = SSE2 | {"SSE3", "SSSE3"}
AVX2 = SSSE3 | {"SSE4_1", "SSE4_2", "AVX", "AVX2"}
AVX512 = AVX2 | {"AVX512F", "AVX512BW", "AVX512VL"}

# What every CPU has. endbr64 is a long NOP on those before CET.
BASELINE = {32: PENTIUM, 64: PENTIUM | SSE2 | {"X64", "CET_IBT"}}

# What a row gains by each MORAY_CPU_ trait in its `needs`.
TRAITS = {
    "MMX": {"MMX"},
    "SSE2": SSE2,
    "SSSE3": SSSE3,
    "BMI1": {"BMI1"},
    "BMI2": {"BMI2"},
    "AVX2": AVX2,
    "GFNI": {"GFNI"},
    "AVX512": AVX512,
    "VBMI": {"AVX512_VBMI"},
    "PCLMUL": {"PCLMULQDQ"},
    "VPCLMUL": {"VPCLMULQDQ"},
}

# The most that it may gain, by its `isa`: a user who sets that cap is promised no more.
WITH_AVX2 = {"BMI1", "BMI2", "GFNI", "PCLMULQDQ", "VPCLMULQDQ"}
LEVELS = {
    "PORTABLE": set(),
    "SCALAR": set(),
    "MMX": {"MMX"},
    "SSE2": SSE2,
    "SSSE3": SSSE3 | {"PCLMULQDQ"},
    "AVX2": AVX2 | WITH_AVX2,
    "AVX512": AVX512 | WITH_AVX2 | {"AVX512_VBMI"},
}

# Routines outside the registry that look at CPUID first, or run only beside a kernel for AVX2.
GUARDED = {"read_cpu_word": {"XSAVE"}, "read_cpuid": {"XSAVE"}}
GUARDED |= dict.fromkeys(("fill_by_avx2", "spend_by_avx2", "from_standard_by_avx2"), AVX2)


@dataclass
class Summary:
    features: dict[str, Instruction]  # each with its first use
    leaks: list[Instruction]
    callees: set[Routine]


def needed_by(instruction: Instruction) -> list[str]:
    if instruction.is_invalid:
        return ["an invalid opcode"]
    return [FEATURE_NAMES[number] for number in instruction.cpuid_features()]


def address_taken(instruction: Instruction) -> int | None:
    taken = instruction.mnemonic == Mnemonic.LEA and instruction.is_ip_rel_memory_operand
    return instruction.ip_rel_memory_address if taken else None


@cache
def summary(image: Image, routine: Routine) -> Summary:
    found = Summary({}, [], set())
    for one in routine.instructions:
        for feature in needed_by(one):
            found.features.setdefault(feature, one)
        # Traces cannot see a vector of addresses, and no check sees the time of a division.
        if one.is_vsib or one.mnemonic in (Mnemonic.DIV, Mnemonic.IDIV):
            found.leaks.append(one)
        target = one.near_branch_target or address_taken(one)
        if target and target in image.text:
            found.callees.add(image.routine_at(target))
    return found


def reached_from(image: Image, first: Routine) -> set[Routine]:
    reached: set[Routine] = set()
    waiting = {first}
    while waiting:
        reached |= waiting
        waiting = {callee for one in waiting for callee in summary(image, one).callees} - reached
    return reached


def beyond(image: Image, routine: Routine, extra: set[str]) -> Iterator[str]:
    for feature, one in summary(image, routine).features.items():
        if feature not in BASELINE[image.bits] | extra:
            yield f"{routine.name} needs {feature} for `{one:n}`"


def above_isa(
    image: Image, entries: Iterable[Entry], guarded: Mapping[str, set[str]] = GUARDED
) -> set[str]:
    """A row's code keeps to what the row declares, and all other code to the baseline."""
    faults = set()
    others = {*image.routines, *image.templates}
    for entry in entries:
        granted = {feature for trait in entry.needs for feature in TRAITS.get(trait, ())}
        for routine in reached_from(image, image.routine_at(entry.address)):
            others.discard(routine)
            found = beyond(image, routine, granted & LEVELS[entry.isa])
            faults |= {f"{entry.row}: {fault}" for fault in found}
    for routine in {reached for other in others for reached in reached_from(image, other)}:
        found = beyond(image, routine, guarded.get(routine.name.split(".")[0], set()))
        faults |= {f"outside the registry: {fault}" for fault in found}
    return faults


def variable_time(image: Image, entries: Iterable[Entry]) -> set[str]:
    """Gathers, scatters and divisions in code that claims constant time."""
    return {
        f"{entry.row}: {routine.name} has `{one:n}`"
        for entry in entries
        if entry.constant_time
        for routine in reached_from(image, image.routine_at(entry.address))
        for one in summary(image, routine).leaks
    }


def without_landing_pad(image: Image) -> set[str]:
    """Where an indirect call or jump would fault under branch tracking."""
    everything = {one.ip: one for routine in image.routines for one in routine.instructions}
    exported = symbols_of(image.elf, ".dynsym")
    targets = {*image.pointers, *(symbol["st_value"] for symbol in exported)}
    targets |= {taken for one in everything.values() if (taken := address_taken(one))}
    faults = {
        f"{image.routine_at(target).name} has no landing pad"
        for target in targets
        if target in image.text
        and (target not in everything or everything[target].mnemonic != Mnemonic.ENDBR64)
    }
    # A template is a row of loops, each of which ends with its only `ret`.
    for template in image.templates:
        steps = [one.mnemonic for one in template.instructions if one.mnemonic != Mnemonic.INT3]
        if any(
            before == Mnemonic.RET and step != Mnemonic.ENDBR64
            for before, step in zip([Mnemonic.RET, *steps], steps, strict=False)
        ):
            faults.add(f"{template.name} has no landing pad")
    return faults
