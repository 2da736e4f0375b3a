"""What each answer of a batch costs from Python, against the same from Rust.

Usage: python batches.py TIME_BATCHES LEVEL...

TIME_BATCHES is the built `time_batches.rs`. The two sides take turns on one core, and each is timed
by its thread's CPU clock, so that other work on the machine counts for little.
"""

import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import navbake

COUNTS = {"distances": 20_000, "distance_matrix": 300}
PASSES = 31


def race(rust: subprocess.Popen[str], nav: navbake.Nav, batch: str, points: np.ndarray) -> str:
    assert rust.stdin is not None
    assert rust.stdout is not None
    starts, goals = points[:, : COUNTS[batch]]
    times = []
    for _ in range(PASSES):
        print(batch, len(starts), file=rust.stdin, flush=True)
        rust_seconds, rust_sum = map(float, rust.stdout.readline().split())
        start = time.thread_time()
        costs = getattr(nav, batch)(starts, goals)
        times.append((rust_seconds, time.thread_time() - start))
        assert math.isclose(costs[np.isfinite(costs)].sum(), rust_sum), "the answers differ"
    each = np.median(times, axis=0) * 1e6 / costs.size
    extra = statistics.median(ours / theirs for theirs, ours in times) - 1
    return f"`{batch}` | {each[0]:.3f} | {each[1]:.3f} | {extra:.0%}"


def compare(program: str, level: Path, folder: Path) -> None:
    files = [folder / "level.nav", folder / "points.json"]
    navbake.bake(level).save(files[0])
    nav = navbake.load(files[0])
    points = nav.random_points(2 * max(COUNTS.values()), seed=1).reshape(2, -1, 2)
    files[1].write_text(json.dumps(points.tolist()))
    pipe = subprocess.PIPE
    with subprocess.Popen([program, *files], stdin=pipe, stdout=pipe, text=True) as rust:
        for batch in COUNTS:
            print(f"| {level.stem} | {race(rust, nav, batch, points)} |")


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    print("| Map | Call | Rust, µs | Python, µs | Extra |\n|---|---|---|---|---|")
    for name in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as directory:
            compare(sys.argv[1], Path(name), Path(directory))
