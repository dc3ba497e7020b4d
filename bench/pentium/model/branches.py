"""Which branches of a call are mispredicted, once identical calls have trained the predictor."""

from collections import deque
from dataclasses import dataclass

from .instruction import BRANCHES
from .trace import CALLER, Step

STRONGLY_TAKEN, WEAKLY_TAKEN = 3, 2
TRAINING_CALLS = 3  # enough to saturate a counter that a call uses once


@dataclass(frozen=True)
class Predictor:
    history_bits: int  # a branch has a two-bit counter for each pattern of its last outcomes
    return_stack: int  # entries; without one, a return is predicted like an indirect jump

    def mispredicted(self, steps: list[Step]) -> set[int]:
        """Indices into `steps`. A return to the caller, which is always the same, is not one."""
        branches = [
            (index, step)
            for index, step in enumerate(steps)
            if step.instruction.name in BRANCHES and step.next_address != CALLER
        ]
        state = _State(self)
        for _, step in branches * TRAINING_CALLS:
            state.predicts(step)
        return {index for index, step in branches if not state.predicts(step)}


class _State:
    def __init__(self, predictor: Predictor) -> None:
        self._history_mask = (1 << predictor.history_bits) - 1
        self._histories: dict[int, int] = {}
        self._counters: dict[tuple[int, int], int] = {}
        self._targets: dict[int, int] = {}
        self._returns: deque[int] = deque(maxlen=predictor.return_stack)

    def predicts(self, step: Step) -> bool:
        """Whether the prediction was right. Learns from the outcome."""
        instruction = step.instruction
        if instruction.name == "jcc":
            return self._predicts_direction(instruction.address, step.jumped)
        target = self._targets.get(instruction.address)
        self._targets[instruction.address] = step.next_address
        if instruction.name == "call":
            self._returns.append(instruction.end)
        elif instruction.name == "ret" and self._returns:
            target = self._returns.pop()
        return target == step.next_address

    def _predicts_direction(self, address: int, taken: bool) -> bool:
        history = self._histories.get(address, 0)
        counter = self._counters.get((address, history), 0)
        if not taken:
            learnt = max(counter - 1, 0)
        elif counter == 0 and not self._history_mask:
            learnt = STRONGLY_TAKEN  # to the Pentium, 0 means no entry, and a new one starts here
        else:
            learnt = min(counter + 1, STRONGLY_TAKEN)
        self._counters[address, history] = learnt
        self._histories[address] = (history << 1 | taken) & self._history_mask
        return (counter >= WEAKLY_TAKEN) == taken
