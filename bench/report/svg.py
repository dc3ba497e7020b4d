"""Writes a plot."""

import io
import re
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

NO_METADATA = dict.fromkeys(("Date", "Creator", "Format", "Type"))


def _compact(svg: str) -> str:
    """A line for each element, without the groups' names, long fractions or other needless text."""
    svg = re.sub(r'<g id="[\w.]+"', "<g", svg)
    svg = re.sub(r' transform="rotate\(-0 [^"]*"', "", svg)
    svg = re.sub(r"(\.\d\d)\d{2,}", r"\1", svg)
    svg = re.sub(r'font-family: [^;"]+', "font-family: 'DejaVu Sans', sans-serif", svg)
    return re.sub(r"\s+", " ", svg).replace("> <", ">\n<").strip() + "\n"


def save(page: Figure, path: Path) -> None:
    """Text stays text, and the same figures give the same file."""
    svg = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "moray"}):
        page.savefig(svg, format="svg", metadata=NO_METADATA)
    path.write_text(_compact(svg.getvalue()), encoding="utf-8")
