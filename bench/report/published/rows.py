"""Files of figures in the papers' form: a row for each implementation, at three key lengths."""

import csv
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from pathlib import Path

from report import DataError

KEY_BITS = (128, 192, 256)
FIGURES = ("key", "block")
LABELS = ("cipher", "source", "cpu", "language", "keying", "large_tables")
COLUMNS = (*LABELS, "code_bytes", *(f"{name}_{bits}" for name in FIGURES for bits in KEY_BITS))

Clocks = tuple[int, ...]  # one for each of KEY_BITS, or none


@dataclass(frozen=True)
class Row:
    cipher: str
    source: str
    cpu: str
    language: str
    keying: str
    large_tables: str
    code_bytes: int | None
    key: Clocks
    block: Clocks

    def clocks(self, figure: str) -> Clocks:
        return self.key if figure == "key" else self.block


def read_records(path: Path, columns: Iterable[str]) -> list[dict[str, str]]:
    """Reads tab-separated UTF-8 with a header. Lines that start with # are comments."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise DataError(f"cannot read {path} as UTF-8 text: {error}") from error
    data = [line for line in lines if line.strip() and not line.startswith("#")]
    reader = csv.DictReader(data, delimiter="\t", restval="")
    if missing := [name for name in columns if name not in (reader.fieldnames or ())]:
        raise DataError(f"{path} lacks the tab-separated columns {', '.join(missing)}")
    return list(reader)


def read_rows(path: Path) -> list[Row]:
    def clocks(record: dict[str, str], figure: str) -> Clocks:
        cells = [record[f"{figure}_{bits}"] for bits in KEY_BITS]
        return tuple(map(int, cells)) if any(cells) else ()

    try:
        return [
            Row(
                **{label: record[label] for label in LABELS},
                code_bytes=int(record["code_bytes"]) if record["code_bytes"] else None,
                key=clocks(record, "key"),
                block=clocks(record, "block"),
            )
            for record in read_records(path, COLUMNS)
        ]
    except ValueError as error:
        raise DataError(f"{path} has a figure that is not a whole number: {error}") from error


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(COLUMNS)
        for *labels, key, block in map(astuple, rows):
            writer.writerow([*labels, *key, *block])


def select(rows: Iterable[Row], **labels: str) -> list[Row]:
    return [row for row in rows if all(getattr(row, name) == labels[name] for name in labels)]


PAPERS = read_rows(Path(__file__).with_name("papers.tsv"))
CALIBRATION = read_rows(Path(__file__).with_name("calibration.tsv"))
TABLE_1 = select(PAPERS, source="new-results-1999:table-1")
