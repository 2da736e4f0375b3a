"""Exact shortest paths, distances and crowds in 2D and 3D levels.

>>> import navbake
>>> nav = navbake.bake({"boundary": [[0, 0], [20, 0], [20, 10], [0, 10]]}, radius=0.5)
>>> nav.path((2, 5), (18, 5)).length
16.0
"""

from navbake._baking import BakeWarning, bake, bake_grid, bake_mesh, inspect
from navbake._native import Crowd, Nav, NoPathError, Path, Region, __version__, load
from navbake._settings import Settings

__all__ = [
    "BakeWarning",
    "Crowd",
    "Nav",
    "NoPathError",
    "Path",
    "Region",
    "Settings",
    "__version__",
    "bake",
    "bake_grid",
    "bake_mesh",
    "inspect",
    "load",
]
