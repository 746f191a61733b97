"""Stage 1, second part: divide the video at its cuts, and inside each shot where a new action begins."""

from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from prism_video.types import Floats
from prism_video.vision.scan import Scan

Series = NDArray[np.float64]

MIN_CUT_DISTANCE = 0.2  # in the units of Scan.points
MIN_CUT_MOTION = 0.3  # the share of pixels that a cut between moving pictures changes
CUT_RATIO = 1.8  # of a cut to the calmer moments around it
ABRUPT_RATIO = 4.0  # of a jump, such as a window opening, to the changes on either side

NOISE_PENALTY = 2.8  # what a change point costs, in seconds of noise
MIN_NOISE = 0.02  # keeps a blinking cursor from dividing a still screen
MAX_OPEN_STARTS = 128  # PELT prunes nothing where nothing changes; this keeps such video linear

USUAL_LEAD = 1.0  # seconds from the start of a movement until the picture has changed
MAX_LEAD = 3.0
LEAD_WEIGHT = 0.5  # against the onset's strength, per second away from the usual lead
MIN_SECONDS = 1.5  # of an action


def find_segments(scan: Scan, penalty: float) -> list[range]:
    """Runs of samples that together cover the scan. A larger `penalty` gives fewer, but keeps the cuts."""
    if len(scan) < 2:
        return [range(len(scan))] if len(scan) else []
    rate = (len(scan) - 1) / max(float(scan.times[-1] - scan.times[0]), 1e-3)
    second = max(1, round(rate))  # in samples
    abrupt = _abrupt(scan.jumps)
    shots = _ranges([0, *_cuts(scan, abrupt), len(scan)])
    price = penalty * NOISE_PENALTY * _noise(scan, shots, second) * second
    edges = []
    for shot in shots:
        part = slice(shot.start, shot.stop)
        changes = pelt(scan.points[part].astype(np.float64), price)
        starts = _action_starts(changes, abrupt[part], scan.motion[part], rate)
        edges += [shot.start + start for start in starts]
    return _ranges([*edges, len(scan)])


def pelt(signal: Series, penalty: float) -> list[int]:
    """The change points that minimise squared error plus `penalty` for each (Killick et al., 2012)."""
    count = len(signal)
    sums = np.zeros((count + 1, signal.shape[1]))
    np.cumsum(signal - signal.mean(axis=0), axis=0, out=sums[1:])
    best = np.zeros(count + 1)  # leaves out the sum of squares, which every segmentation shares
    last_start = np.zeros(count + 1, np.intp)
    starts = np.zeros(1, np.intp)
    for stop in range(1, count + 1):
        totals = sums[stop] - sums[starts]
        costs = best[starts] - np.einsum("ij,ij->i", totals, totals) / (stop - starts)
        order = np.argsort(costs, kind="stable")[:MAX_OPEN_STARTS]
        last_start[stop], best[stop] = starts[order[0]], costs[order[0]] + penalty
        starts = np.append(starts[order[costs[order] <= best[stop]]], stop)
    changes = []
    while count := int(last_start[count]):
        changes.append(count)
    return changes[::-1]


def _ranges(edges: list[int]) -> list[range]:
    return [range(start, stop) for start, stop in pairwise(edges)]


def _abrupt(jumps: Series) -> NDArray[np.bool_]:
    padded = np.pad(jumps, 1)
    return np.asarray(jumps > ABRUPT_RATIO * np.maximum(padded[:-2], padded[2:]))


def _cuts(scan: Scan, abrupt: NDArray[np.bool_]) -> list[int]:
    """The first sample of every shot but the first."""
    strength = (scan.jumps * scan.motion)[1:]
    calm = np.quantile(sliding_window_view(np.pad(strength, 4, mode="reflect"), 9), 0.25, axis=1)
    sweeping = (scan.motion[1:] > MIN_CUT_MOTION) & (strength > CUT_RATIO * calm)
    cuts = ((scan.jumps[1:] > MIN_CUT_DISTANCE) & (sweeping | abrupt[1:])) | np.diff(scan.blank)
    return [int(index) + 1 for index in np.flatnonzero(cuts)]


def _noise(scan: Scan, shots: list[range], second: int) -> float:
    """The variance that one second adds inside a shot."""
    earlier = np.array([index for shot in shots for index in shot[:-second]], np.intp)
    moves = np.square(scan.points[earlier + second] - scan.points[earlier]).sum(axis=1)
    return max(float(moves.sum()) / max(len(moves), 1) / 2, MIN_NOISE)


def _action_starts(changes: list[int], abrupt: NDArray[np.bool_], motion: Floats, rate: float) -> list[int]:
    """PELT marks the middle of a gradual change, so move each back to where its movement set in."""
    starts = [0]
    onset = _onsets(motion, max(1, round(rate))) if changes else np.zeros(0)
    for change in changes:
        earliest = max(starts[-1] + max(1, round(MIN_SECONDS * rate)), change - round(MAX_LEAD * rate))
        options = np.arange(earliest, change + 1)
        if abrupt[change] or motion[change] > MIN_CUT_MOTION:  # perhaps a cut, so it stays
            starts.append(change)
        elif len(options):
            merit = onset[options] - LEAD_WEIGHT * np.abs((change - options) / rate - USUAL_LEAD)
            starts.append(int(options[merit.argmax()]))
    return starts


def _onsets(motion: Floats, second: int) -> Series:
    """How much more moves in the two seconds after each sample than before it, in standard deviations."""
    speed = np.sqrt(motion[1:], dtype=np.float64)  # motion[0] belongs to the cut
    weights = np.repeat([-1, -3, 3, 1], second)
    rise = np.correlate(np.pad(speed, 2 * second, mode="edge"), weights)
    return np.asarray(rise / max(float(rise.std()), 1e-9))
