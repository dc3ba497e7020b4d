"""The tables of cycles measured on this machine, which are not Pentium clocks."""

from report.table import Table, cell

from .measured import Measured
from .rows import FIGURES, PAPERS, TABLE_1, select

ARCHITECTURES = {"x86": "32-bit", "x86_64": "64-bit"}
OPERATIONS = {"key": "key", "block": "encrypt"}  # by figure
KEYINGS = list(dict.fromkeys(row.keying for row in TABLE_1))


def _measured_headings(*figures: str) -> list[str]:
    return [f"{figure}, {bits}" for figure in figures for bits in ARCHITECTURES.values()]


def _measured_cells(measured: Measured, *operations: str, **labels: str) -> list[str]:
    return [
        cell(measured.cycles(arch=arch, operation=operation, **labels))
        for operation in operations
        for arch in ARCHITECTURES
    ]


def _measured_assembly(measured: Measured) -> Table:
    def row(name: str, *operations: str, **labels: str) -> list[str]:
        return [
            name,
            *_measured_cells(measured, *operations, cipher="twofish", language="asm", **labels),
        ]

    rows = [row(keying, *OPERATIONS.values(), keying=keying) for keying in KEYINGS]
    rows.insert(1, [*row("its system calls", "system-calls", keying="compiled"), "-", "-"])
    return Table(
        f"Twofish in assembly, cycles measured on {measured.cpu}",
        ["Keying", *_measured_headings("Key", "Block")],
        rows,
    )


def _book(figure: str, **labels: str) -> list[int]:
    """The better of the book's two compilers, at each key length."""
    rows = [row for row in select(PAPERS, **labels) if row.language != "asm"]
    return [min(clocks) for clocks in zip(*(row.clocks(figure) for row in rows), strict=True)]


def _c_rows(measured: Measured, figure: str) -> Table:
    settings = [(keying, keying, "none") for keying in KEYINGS if keying != "compiled"]
    if figure == "key":
        settings.append(("full, 256 KiB", "full", "256KiB"))
    rows = []
    for name, keying, tables in settings:
        labels = {"cipher": "twofish", "keying": keying, "large_tables": tables}
        published = [cell(_book(figure, cpu=cpu, **labels)) for cpu in ("ppro", "pentium")]
        ours = _measured_cells(measured, OPERATIONS[figure], language="c", **labels)
        rows.append([name, *published, *ours])
    return Table(
        f"Twofish in C, a {figure}: published clocks, and cycles measured on {measured.cpu}",
        ["Keying", "Pentium Pro, published", "Pentium, published", *_measured_headings("Measured")],
        rows,
    )


def _rekeying(measured: Measured) -> Table:
    rows = []
    for language in ("asm", "c"):
        for arch, bits in ARCHITECTURES.items():
            labels = {"arch": arch, "cipher": "serpent", "language": language, "keying": "scalar"}
            key, block, rekey = (
                measured.cycles(operation=name, **labels) for name in ("key", "encrypt", "rekey")
            )
            ratio = [f"{k / b:.1f}" for k, b in zip(key, block, strict=False)]
            rows.append([f"{language}, {bits}", cell(key), cell(block), cell(ratio), cell(rekey)])
    return Table(
        f"Serpent a block at a time, cycles measured on {measured.cpu}",
        ["Code", "Key", "Block", "Key over block", "Block, new key every third"],
        rows,
    )


def measured_tables(measured: Measured) -> dict[str, Table]:
    return {
        "assembly": _measured_assembly(measured),
        **{f"c-{figure}": _c_rows(measured, figure) for figure in reversed(FIGURES)},
        "rekeying": _rekeying(measured),
    }
