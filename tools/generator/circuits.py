"""Reads and writes the files of S-box circuits, and checks each circuit against its truth table.

A file holds tab-separated tables, with a blank line before each. A column is a circuit: its name,
its four outputs, and then the gates that make t0, t1 and so on from the inputs x0 to x3.
"""

import itertools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import serpent, twofish

INPUTS = ("x0", "x1", "x2", "x3")
COLUMNS = 8

# Bit n of a gate's table is its result for the operands that spell n, the first one highest.
TWO_INPUT_GATES = {"and": 0b1000, "or": 0b1110, "xor": 0b0110, "andn": 0b0010}

# The operations allowed in each file. A ternary gate is named by its vpternlogd immediate.
GOALS = {
    "three_operand": "and|or|xor|andn",
    "shallow": "and|or|xor",
    "bmi": "and|or|xor|andn",
    "pentium": "and|or|xor",
    "ppro": "and|or|xor",
    "mmx": "and|or|xor|andn",
    "ternary": "0x[0-9a-f]{2}",
    "twofish": "and|or|xor|andn",
}


class CircuitError(Exception):
    pass


@dataclass(frozen=True)
class Gate:
    result: str
    operation: str
    operands: tuple[str, ...]

    def evaluate(self, values: Mapping[str, int]) -> int:
        table = TWO_INPUT_GATES.get(self.operation) or int(self.operation, 16)
        row = sum(values[name] << place for place, name in enumerate(reversed(self.operands)))
        return table >> row & 1

    def table(self, operands: Sequence[str]) -> int:
        """The gate's table if it took these operands, with any other held at 0."""
        zeros = dict.fromkeys(self.operands, 0)
        rows = itertools.product((0, 1), repeat=len(operands))
        return sum(
            self.evaluate(zeros | dict(zip(operands, bits, strict=True))) << row
            for row, bits in enumerate(rows)
        )

    def without_idle_operands(self) -> "Gate":
        """The two-input gate that does the same, if there is one."""
        if self.operation not in TWO_INPUT_GATES:
            signals = tuple(dict.fromkeys(self.operands))
            for pair in itertools.permutations(signals, 2):
                for operation in TWO_INPUT_GATES:
                    gate = Gate(self.result, operation, pair)
                    if gate.table(signals) == self.table(signals):
                        return gate
        return self

    def led_by(self, preferred: Collection[str]) -> "Gate":
        """The same gate with one of those signals as its first operand, if it can be."""
        if self.operation == "andn":
            return self
        operands = tuple(sorted(self.operands, key=lambda name: name not in preferred))
        if self.operation in TWO_INPUT_GATES:
            return Gate(self.result, self.operation, operands)
        return Gate(self.result, f"0x{self.table(operands):02x}", operands)


@dataclass(frozen=True)
class Circuit:
    name: str
    gates: tuple[Gate, ...]
    outputs: tuple[str, ...]

    def evaluate(self, x: int) -> int:
        values = {name: x >> bit & 1 for bit, name in enumerate(INPUTS)}
        for gate in self.gates:
            values[gate.result] = gate.evaluate(values)
        return sum(values[name] << bit for bit, name in enumerate(self.outputs))

    def without_idle_operands(self) -> "Circuit":
        gates = tuple(gate.without_idle_operands() for gate in self.gates)
        return Circuit(self.name, gates, self.outputs)

    def in_registers(self, count: int) -> "Circuit":
        """The gates in the order nearest their own that keeps at most so many signals alive."""

        def orders(known: set[str], left: tuple[Gate, ...]) -> Iterator[tuple[Gate, ...]]:
            if not left:
                yield ()
            for gate in left:
                rest = tuple(other for other in left if other is not gate)
                needed = {name for other in rest for name in other.operands}.union(self.outputs)
                if known.issuperset(gate.operands) and len(known & needed) < count:
                    yield from ((gate, *order) for order in orders(known | {gate.result}, rest))

        if (gates := next(orders(set(INPUTS), self.gates), None)) is None:
            raise CircuitError(f"{self.name} does not fit {count} registers")
        return Circuit(self.name, gates, self.outputs)

    def dying_operands(self, index: int) -> list[str]:
        """The operands of that gate which nothing after it needs."""
        needed = {name for gate in self.gates[index + 1 :] for name in gate.operands}
        needed.update(self.outputs)
        return [name for name in dict.fromkeys(self.gates[index].operands) if name not in needed]


def parse(name: str, lines: Mapping[str, str], operations: str) -> Circuit:
    gates = []
    known = set(INPUTS)
    for result, text in lines.items():
        if result == "outputs":
            continue
        operation, *operands = text.split()
        if not re.fullmatch(operations, operation):
            raise CircuitError(f"{name}, {result}: '{operation}' is not one of {operations}")
        count = 2 if operation in TWO_INPUT_GATES else 3
        if result in known or len(operands) != count or not known.issuperset(operands):
            raise CircuitError(f"{name}, {result}: needs a new name and {count} earlier signals")
        gates.append(Gate(result, operation, tuple(operands)))
        known.add(result)
    outputs = tuple(lines.get("outputs", "").split())
    if len(outputs) != 4 or not known.issuperset(outputs):
        raise CircuitError(f"{name}: 'outputs' needs four of the circuit's signals")
    return Circuit(name, tuple(gates), outputs)


def truth_tables(goal: str) -> dict[str, list[int]]:
    return twofish.circuit_tables() if goal == "twofish" else serpent.circuit_tables()


def as_text(circuits: Sequence[Sequence[str]]) -> str:
    """The tables, from each circuit's column. An empty cell is padded to reach its tab stop."""
    text = ""
    for at in range(0, len(circuits), COLUMNS):
        rows = itertools.zip_longest(*circuits[at : at + COLUMNS], fillvalue="")
        labels = itertools.chain(("circuit", "outputs"), (f"t{n}" for n in itertools.count()))
        text += "\n"
        for row, label in zip(rows, labels, strict=False):
            text += "\t".join([label, *(cell.ljust(8) for cell in row)]).rstrip() + "\n"
    return text


def from_text(text: str) -> dict[str, dict[str, str]]:
    """Each circuit's cells, by the labels of their rows."""
    circuits: dict[str, dict[str, str]] = {}
    names: list[str] = []
    for line in text.splitlines():
        label, *cells = (cell.strip() for cell in line.split("\t"))
        if label == "circuit":
            names = cells
        elif not label.startswith("#"):
            for name, cell in zip(names, cells, strict=False):
                if cell:
                    circuits.setdefault(name, {})[label] = cell
    return circuits


def read_checked(path: Path, goal: str) -> list[Circuit]:
    columns = from_text(path.read_text(encoding="utf-8-sig"))
    circuits = []
    for name, table in truth_tables(goal).items():
        if name not in columns:
            raise CircuitError(f"{name} is missing")
        circuit = parse(name, columns[name], GOALS[goal])
        for x, expected in enumerate(table):
            if (actual := circuit.evaluate(x)) != expected:
                raise CircuitError(f"{name} maps {x} to {actual}, not {expected}")
        circuits.append(circuit)
    return circuits


def load_circuits(folder: Path) -> dict[str, list[Circuit]]:
    circuits = {}
    for goal in GOALS:
        path = folder / f"{goal}.tsv"
        try:
            circuits[goal] = read_checked(path, goal)
        except (CircuitError, OSError, UnicodeError) as error:
            raise CircuitError(f"{path}: {error}") from error
    return circuits
