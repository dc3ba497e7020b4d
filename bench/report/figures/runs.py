"""Runs moray-bench several times, and keeps each row from its quietest run."""

import json
import os
import subprocess
from dataclasses import dataclass, field
from typing import Any, NamedTuple

MORAY, YARDSTICK = "Moray", "OpenSSL"
PEERS = ("libgcrypt", "Botan", "Nettle", "Crypto++")

Row = dict[str, Any]  # as in the program's JSON


class Setting(NamedTuple):
    level: str  # for Moray and the peers
    rows: str = "."
    flags: tuple[str, ...] = ()


@dataclass
class Results:
    context: dict[str, Any] = field(default_factory=dict)
    rows: dict[str, Row] = field(default_factory=dict)

    def add(self, report: dict[str, Any]) -> None:
        """A row stays whole, so that all its figures come from the same turns."""
        self.context = report["context"]
        for row in report["benchmarks"]:
            self.rows[row["name"]] = min(self.rows.get(row["name"], row), row, key=_noise)


def fastest_peer(row: Row) -> str:
    return min((peer for peer in PEERS if peer in row), key=row.__getitem__)


def _noise(row: Row) -> float:
    """Moray's time multiplied by the fastest peer's, which favours neither."""
    peers = [row[peer] for peer in (*PEERS, YARDSTICK) if peer in row]
    return float(row.get(MORAY, 1) * min(peers, default=1))


def measure(
    program: str, settings: list[Setting], passes: int, seconds: float
) -> dict[Setting, Results]:
    found = {setting: Results() for setting in settings}
    for setting in settings * passes:
        command = [program, "--benchmark_format=json", f"--benchmark_min_time={seconds}"]
        command += [f"--benchmark_filter={setting.rows}", "--cap-peers", *setting.flags]
        environment = os.environ | {"MORAY_MAX_ISA": setting.level}
        report = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE)
        found[setting].add(json.loads(report.stdout))
    return found
