"""Writes a plot."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure


def save(page: Figure, path: Path) -> None:
    """Text stays text, and the same figures give the same file."""
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "moray"}):
        page.savefig(path, metadata={"Date": None, "Creator": None})
