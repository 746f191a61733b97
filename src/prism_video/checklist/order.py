"""The fewest items that explain why a video's order differs from its checklist's."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple


class _Chain(NamedTuple):
    merit: tuple[int, float]  # its length, then its total score
    end: float  # the time of its last item
    choices: dict[int, int]


def in_order(options: Mapping[int, Sequence[tuple[float, float]]]) -> dict[int, int]:
    """Which of its (time, score) options each item takes in the longest chain that never goes back in time.

    Of equally long chains the best scored wins. Items that are left out are out of order.
    """
    chains = [_Chain((0, 0.0), -inf, {})]  # by their ends, each better than the one before
    for item in sorted(options):
        longer = []
        for choice, (time, score) in enumerate(options[item]):
            (length, total), _, choices = next(chain for chain in reversed(chains) if chain.end <= time)
            longer.append(_Chain((length + 1, total + score), time, choices | {item: choice}))
        by_end, chains = sorted(chains + longer, key=lambda chain: chain.end), []
        for chain in by_end:
            if not chains or chain.merit > chains[-1].merit:
                chains.append(chain)
    return chains[-1].choices
