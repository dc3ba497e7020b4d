"""The tables of a Markdown page, each between <!-- table NAME --> and <!-- end -->."""

import re
from pathlib import Path

from . import DataError
from .table import Table


def _place(page: Path, text: str, name: str) -> re.Match[str]:
    start, end = f"<!-- table {name} -->", "<!-- end -->"
    if place := re.search(f"{start}(.*?){end}", text, re.DOTALL):
        return place
    raise DataError(f"{page} has no `{start}` followed by `{end}`")


def refresh(page: Path, tables: dict[str, Table]) -> None:
    text = page.read_text(encoding="utf-8-sig")
    for name, table in tables.items():
        place = _place(page, text, name)
        text = f"{text[: place.start(1)]}\n{table.markdown()}\n{text[place.end(1) :]}"
    page.write_text(text, encoding="utf-8")


def read_table(page: Path, name: str) -> Table:
    """What `refresh` wrote."""
    title, _, *lines = _place(page, page.read_text("utf-8-sig"), name)[1].strip().splitlines()
    headings, _, *rows = ([cell.strip() for cell in line[1:-1].split("|")] for line in lines)
    return Table(title.strip("*"), headings, rows)
