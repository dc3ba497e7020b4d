"""A table of figures. Each column holds one kind of them, and its heading or title says which."""

from collections.abc import Iterable
from typing import NamedTuple

from tabulate import tabulate


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]

    def text(self) -> str:
        return f"{self.title}\n\n{tabulate(self.rows, self.headings, disable_numparse=True)}"

    def markdown(self) -> str:
        body = tabulate(self.rows, self.headings, "github", disable_numparse=True)
        return f"**{self.title}**\n\n{body}"


def cell(values: Iterable[int | str]) -> str:
    """One value for each key length, or only one if they agree."""
    texts = [f"{value:,}" if isinstance(value, int) else value for value in values]
    return " / ".join(texts if len(set(texts)) > 1 else texts[:1]) or "-"
