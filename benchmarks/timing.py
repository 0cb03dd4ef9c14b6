"""Timing, and the rows of a Markdown table."""

from collections.abc import Callable
from time import perf_counter

import numpy as np


def side_by_side(*jobs: Callable[[], object], repeats: int = 5) -> np.ndarray:
    """The median seconds of each job. They take turns, so that a busy moment hurts all alike."""
    times = np.empty((repeats, len(jobs)))
    for repeat, job in np.ndindex(times.shape):
        start = perf_counter()
        jobs[job]()
        times[repeat, job] = perf_counter() - start
    return np.median(times, axis=0)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    row(*cells)
    row(*["---"] * len(cells))


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.01 else 0}f} ms"
