"""Baking. Every kind of level goes to the tool's own readers, as a file or the bytes of one."""

import math
import os
import re
import warnings
from collections.abc import Mapping
from typing import Any, Protocol, Unpack

import numpy as np
from numpy.typing import ArrayLike

from navbake import _convert, _native
from navbake._settings import Settings


class BakeWarning(UserWarning):
    """Something in a level that its author probably did not intend."""


class Geometry(Protocol):
    """A geometry of shapely's."""

    @property
    def geom_type(self) -> str: ...


def bake(
    level: str | os.PathLike[str] | Mapping[str, Any] | Geometry, **settings: Unpack[Settings]
) -> _native.Nav:
    """Bakes a level file, a dict in the form of level JSON, or a shapely polygon of the ground.

    A dict may hold tuples, NumPy arrays and shapely geometry. The settings are the flags of
    `navbake bake`, with `_` for `-`, as in `radius=0.5` or `solid=["layer:Walls"]`.
    """
    if isinstance(level, str | os.PathLike):
        return _bake(os.fspath(level), None, settings)
    if _convert.is_geometry(level):
        level = {"ground": level}
    if not isinstance(level, Mapping):
        raise TypeError(
            f"level must be a path, a dict or a shapely geometry, not {type(level).__name__}; "
            "for arrays there are bake_grid and bake_mesh"
        )
    text = _convert.to_json(level, "level")
    try:
        return _bake("level.json", text, settings)
    except ValueError as error:
        raise ValueError(_with_excerpt(str(error), text)) from None


def bake_grid(
    *,
    free: ArrayLike | None = None,
    blocked: ArrayLike | None = None,
    cell_size: float = 1.0,
    origin: ArrayLike = (0.0, 0.0),
    y_down: bool = True,
    **settings: Unpack[Settings],
) -> _native.Nav:
    """Bakes a 2D array that says which cells are `free`, or else which are `blocked`.

    Any number but 0 says yes. The cell `[row, column]` is the square whose least corner is
    `origin + cell_size * (column, row)`. `y_down` says only which way up pictures are.
    """
    if (free is None) == (blocked is None):
        raise TypeError("give either free or blocked")
    cells = _convert.flags(free, "free") if blocked is None else ~_convert.flags(blocked, "blocked")
    if cells.ndim != 2:
        raise ValueError(f"a grid must have rows and columns, but has the shape {cells.shape}")
    if not cells.any():
        raise ValueError("the grid has no free cell")
    if not 0 < cell_size < math.inf:
        raise ValueError(f"cell_size is {cell_size}, but must be more than 0 and finite")
    corner = _convert.numbers(origin, "origin")
    if corner.shape != (2,) or not np.isfinite(corner).all():
        raise ValueError("origin must be two finite numbers")
    text = _native.trace_grid(cells.tobytes(), cells.shape[1], cell_size, corner.tolist(), y_down)
    return _bake("grid.json", text, settings)


def bake_mesh(
    vertices: ArrayLike, faces: ArrayLike | None = None, **settings: Unpack[Settings]
) -> _native.Nav:
    """Bakes 3D scenery, as `bake` does a model file. The height is y, unless `up="z"`.

    `vertices` is N by 3, and `faces` has a row of three or more indices for each face. With no
    faces, `vertices` is T by 3 by 3: the corners of each triangle.
    """
    points = _convert.numbers(vertices, "vertices")
    if points.shape[1:] != ((3, 3) if faces is None else (3,)):
        wanted = "T by 3 by 3 when there are no faces" if faces is None else "N by 3"
        raise ValueError(f"vertices must be {wanted}, but has the shape {points.shape}")
    if not np.isfinite(points).all():
        raise ValueError("vertices has a coordinate that is not finite")
    count = points.size // 3
    corners = np.arange(count).reshape(-1, 3) if faces is None else _convert.indices(faces, "faces")
    if corners.ndim != 2 or corners.shape[1] < 3:
        raise ValueError(f"faces must be F by 3 or more, but has the shape {corners.shape}")
    if ((corners < 0) | (corners >= count)).any():
        raise ValueError(f"faces has an index that is not from 0 to {count - 1}")
    text = "v %r %r %r\n" * count % tuple(points.ravel().tolist())
    face = "f" + " %d" * corners.shape[1] + "\n"
    text += face * len(corners) % tuple((corners + 1).ravel().tolist())
    return _bake("mesh.obj", text, settings)


def inspect(path: str | os.PathLike[str], **settings: Unpack[Settings]) -> str:
    """Lists a level file's parts and selectors, as `navbake inspect` does."""
    return _native.inspect(path, _settings_json(settings))


def _with_excerpt(message: str, text: str) -> str:
    """Shows the place of an error in JSON that the user has never seen."""

    def excerpt(place: re.Match[str]) -> str:
        return f"at the end of `{text[: int(place[1])][-60:]}`"

    return re.sub(r"line 1, column (\d+)", excerpt, message, count=1)


def _settings_json(settings: Settings) -> str:
    for key in settings:
        if key not in _native.SETTINGS:
            raise TypeError(f"{key!r} is not a setting; they are {', '.join(_native.SETTINGS)}")
    return _convert.to_json(settings, "settings")


def _bake(path: str, text: str | None, settings: Settings) -> _native.Nav:
    content = None if text is None else text.encode()
    messages: list[str] = []
    try:
        return _native.bake(path, content, _settings_json(settings), messages)
    finally:
        for message in messages:
            warnings.warn(message, BakeWarning, stacklevel=3)
