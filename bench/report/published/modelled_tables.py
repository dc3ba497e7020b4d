"""The tables of modelled clocks, beside the published ones and the targets."""

from math import ceil

from pentium.model.cpus import CPUS
from pentium.model.kernels import BLOCK
from report.table import Table, cell

from .modelled import (
    DUAL,
    DUAL_CALL_BYTES,
    SCALAR,
    SUBJECTS,
    TWOFISH,
    Modelled,
    Subject,
)
from .rows import FIGURES, PAPERS, TABLE_1, Clocks, select
from .targets import (
    AUTHORS_KEY_DATA_BYTES,
    DECRYPTION_TOLERANCE,
    SERPENT_TARGETS,
    authors_code,
    met,
    model_error,
    verdict,
)


def _labels(subject: Subject) -> list[str]:
    return [CPUS[subject.cpu].title, subject.keying]


def _error(modelled: Modelled, subject: Subject, figure: str) -> float | None:
    """None if Moray would miss the cache more than the code that the error was taken from."""
    cpu = CPUS[subject.cpu]
    if figure == "key":
        code, data = modelled.touched(subject, "key")
        covered = code <= cpu.cache_bytes and data <= AUTHORS_KEY_DATA_BYTES
    else:
        covered = not modelled.touched(subject, "encrypt").outgrown(cpu)
    return model_error(subject.cpu, figure) if covered else None


def _verdicts(ours: Clocks, theirs: Clocks, error: float | None) -> list[str]:
    return [verdict(*pair, error) for pair in zip(ours, theirs, strict=True)]


def _twofish(modelled: Modelled, figure: str) -> Table:
    rows, verdicts, ahead = [], [], 0
    for subject, published in zip(TWOFISH, TABLE_1, strict=True):
        ours, theirs = modelled.row(subject).clocks(figure), published.clocks(figure)
        judged = _verdicts(ours, theirs, _error(modelled, subject, figure))
        authors = authors_code(published).clocks(figure)
        rows.append([*_labels(subject), cell(theirs), cell(authors), cell(ours), cell(judged)])
        verdicts += judged
        ahead += sum(a <= b for a, b in zip(ours, authors, strict=True))
    reached = len(verdicts) - verdicts.count(met(False))
    return Table(
        f"Twofish, clocks a {figure}: {reached} of {len(verdicts)} targets met, "
        f"{verdicts.count('win')} as wins; {ahead} at or below the authors' code in the model",
        ["CPU", "Keying", "Published", "Authors' code, modelled", "Moray, modelled", "Target"],
        rows,
    )


def _decryption(modelled: Modelled) -> Table:
    rows = []
    for subject in (*TWOFISH, SCALAR):
        encrypt, decrypt = (modelled.clocks(subject, way) for way in subject.directions)
        worst = max((d / e - 1 for e, d in zip(encrypt, decrypt, strict=True)), key=abs)
        judged = met(abs(worst) <= DECRYPTION_TOLERANCE) if subject in TWOFISH else "-"
        rows.append([*_labels(subject), cell(decrypt), f"{worst:+.1%}", judged])
    return Table(
        f"Decryption, clocks a block: Twofish's target is within {DECRYPTION_TOLERANCE:.0%} of "
        "encryption",
        ["CPU", "Keying", "Moray, modelled", "Against encryption", "Target"],
        rows,
    )


def _large_tables(modelled: Modelled) -> Table:
    rows = []
    for subject in TWOFISH:
        if tables := subject.table_settings[1:]:
            labels = {"cpu": subject.cpu, "keying": subject.keying, "large_tables": "256KiB"}
            published = [n for row in select(PAPERS, language="asm", **labels) for n in row.key]
            ours = [cell(modelled.clocks(subject, "key", kind)) for kind in tables]
            rows.append([*_labels(subject), cell(published), *ours])
    return Table(
        "Twofish with large tables, clocks a key: the modelled figures leave out the cache misses",
        ["CPU", "Keying", "256 KiB, published", "256 KiB, modelled", "256 MiB, modelled"],
        rows,
    )


def _serpent(modelled: Modelled) -> Table:
    published = [row.block[0] for row in select(PAPERS, cipher="serpent")]
    rows = []
    for subject in (SCALAR, DUAL):
        row, target = modelled.row(subject), SERPENT_TARGETS[subject.keying]
        theirs = " or ".join(f"{n:,}" for n in published) if subject is SCALAR else "-"
        judged = f"{target:,}: {met(max(row.block) <= target)}"
        rows.append([subject.keying, cell(row.key), theirs, cell(row.block), judged])
    return Table(
        "Serpent on the Pentium MMX, clocks: a dual-stream block is one of each stream",
        ["Kernel", "Key, modelled", "Block, published (C)", "Block, modelled", "Target"],
        rows,
    )


def _dual_calls(modelled: Modelled) -> Table:
    rows = []
    for size in DUAL_CALL_BYTES:
        clocks = modelled.dual_call(size)
        rows.append([f"{n:,}" for n in (size, clocks, ceil(clocks * BLOCK / size))])
    return Table(
        "Dual-stream Serpent on the Pentium MMX, clocks with the pairing of the subkeys",
        ["Bytes", "A call, modelled", "A block of both streams, modelled"],
        rows,
    )


def _sizes(modelled: Modelled) -> Table:
    rows = []
    for subject in SUBJECTS:
        published = select(TABLE_1, cpu=subject.cpu, keying=subject.keying)
        touched = {
            "set-up": modelled.touched(subject, "key"),
            "blocks": modelled.touched(subject, *subject.directions),
        }
        outgrown = [
            f"{work} {cache}"
            for work, size in touched.items()
            for cache in size.outgrown(CPUS[subject.cpu])
        ]
        rows.append(
            [
                *_labels(subject),
                cell(row.code_bytes for row in published if row.code_bytes),
                f"{modelled.row(subject).code_bytes:,}",
                *(f"{code:,} + {data:,}" for code, data in touched.values()),
                ", ".join(outgrown) or "-",
            ]
        )
    headings = [
        "Code, published",
        "Code, Moray",
        "Set-up touches",
        "Blocks touch",
        "Outgrows cache",
    ]
    return Table(
        "Bytes of code, and the cache lines of code + data that one of Moray's calls touches",
        ["CPU", "Keying", *headings],
        rows,
    )


def modelled_tables(modelled: Modelled) -> dict[str, Table]:
    return {
        **{f"twofish-{figure}": _twofish(modelled, figure) for figure in reversed(FIGURES)},
        "large-tables": _large_tables(modelled),
        "serpent": _serpent(modelled),
        "dual-calls": _dual_calls(modelled),
        "decryption": _decryption(modelled),
        "sizes": _sizes(modelled),
    }
