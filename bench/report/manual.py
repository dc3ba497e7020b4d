"""Refreshes the tables of a Markdown page, each between <!-- table NAME --> and <!-- end -->."""

import re
from pathlib import Path

from . import DataError
from .table import Table


def refresh(page: Path, tables: dict[str, Table]) -> None:
    text = page.read_text(encoding="utf-8-sig")
    for name, table in tables.items():
        start, end = f"<!-- table {name} -->", "<!-- end -->"
        place = re.search(f"{start}(.*?){end}", text, re.DOTALL)
        if not place:
            raise DataError(f"{page} has no `{start}` followed by `{end}`")
        text = f"{text[: place.start(1)]}\n{table.markdown()}\n{text[place.end(1) :]}"
    page.write_text(text, encoding="utf-8")
