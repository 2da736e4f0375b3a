"""Bakes a level, edits it and moves a crowd. `town.rs` prints the same numbers from Rust."""

import numpy as np

import navbake

TOWN = {
    "boundary": [[0, 0], [20, 0], [20, 10], [0, 10]],
    "obstacles": [[[6, 2], [10, 2], [10, 7], [6, 7]]],
}

nav = navbake.bake(TOWN, radius=0.4, editable=True)
print(f"baked: {nav.path((2, 5), (18, 5)).length:.9f}")

nav.edit({"add": "solid", "id": "wall", "polygon": [[14, 3], [15, 3], [15, 10], [14, 10]]})
print(f"edited: {nav.path((2, 5), (18, 5)).length:.9f}")

starts = np.array([[2, 2], [2, 4], [2, 6], [2, 8]])
crowd = navbake.Crowd(nav)
crowd.add(starts, starts + np.array([16, 0]), speed=1.4)
for x, y in crowd.run(200, seconds=0.05)[-1]:
    print(f"agent: {x:.9f} {y:.9f}")
