"""Turns what users pass into what the compiled module takes. `what` names it in errors."""

import json
import math
from collections.abc import Iterable, Mapping
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import NDArray

# The keys of level JSON that take one polygon, and those that take several in its place.
_PLURALS = {"boundary": "ground", "polygon": "polygons"}
# Those that take a list of shapes.
_LISTS = {"fences", "ground", "obstacles", "polygons", "see_through", "walls", "waypoints"}


def is_geometry(value: object) -> bool:
    """Whether it is shapely's, which this package does not need to import."""
    return isinstance(getattr(value, "geom_type", None), str)


def _is_collection(value: object) -> bool:
    return is_geometry(value) and hasattr(value, "geoms")


def _shapes(geometry: Any) -> list[Any]:
    """The simple shapes of a geometry, as level JSON has them."""
    if _is_collection(geometry):
        return [shape for part in geometry.geoms for shape in _shapes(part)]
    if geometry.is_empty:
        return []
    if geometry.geom_type == "Point":
        return [geometry.coords[0]]
    if geometry.geom_type != "Polygon":
        return [np.asarray(geometry.coords)]
    outer, *holes = (np.asarray(it.coords)[:-1] for it in (geometry.exterior, *geometry.interiors))
    return [{"outer": outer, "holes": holes} if holes else outer]


def _plain_mapping(mapping: Mapping[Any, Any], what: str) -> dict[str, Any]:
    result = {}
    for key, value in mapping.items():
        if not isinstance(key, str):
            raise TypeError(f"{what} has the key {key!r}, which is not a string")
        place = f"{what}[{key!r}]"
        if place.endswith("['heightfield']['rows']"):
            # JSON has null for a hole, where NumPy has NaN.
            heights = numbers(value, place)
            result[key] = plain(np.where(np.isnan(heights), np.array(None), heights), place)
        elif key in _PLURALS and _is_collection(value) and len(shapes := _shapes(value)) == 1:
            result[key] = plain(shapes[0], place)
        elif key in _PLURALS and _is_collection(value):
            result[_PLURALS[key]] = plain(value, place)
        else:
            is_lone = key in _LISTS and is_geometry(value)
            result[key] = plain([value] if is_lone else value, place)
    return result


def plain(value: Any, what: str) -> Any:
    """The same data in JSON's own types."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"{what} is {value}, but must be finite")
        return value
    if isinstance(value, Mapping):
        return _plain_mapping(value, what)
    if is_geometry(value):
        shapes = _shapes(value)
        return plain(shapes if _is_collection(value) or not shapes else shapes[0], what)
    if hasattr(value, "__array__"):
        return _plain_array(np.asarray(value), what)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        items = (it for item in value for it in (_shapes(item) if is_geometry(item) else [item]))
        return [plain(item, f"{what}[{index}]") for index, item in enumerate(items)]
    if isinstance(value, SupportsFloat):
        return plain(float(value), what)
    raise TypeError(f"{what} cannot be of the type {type(value).__name__}")


def _plain_array(array: NDArray[Any], what: str) -> Any:
    if array.dtype.kind == "f":
        array = array.astype(np.float64)
    if array.dtype.kind in "biuf" and np.isfinite(array).all():
        return array.tolist()
    return plain(array.tolist(), what)


def to_json(value: object, what: str) -> str:
    return json.dumps(plain(value, what))


def edit_lines(edits: Any, what: str) -> list[tuple[str, str]]:
    """Each edit's name in errors, and its line of JSON."""
    if isinstance(edits, Mapping):
        return [("the edit", to_json(edits, "edit"))]
    if not isinstance(edits, Iterable) or isinstance(edits, str | bytes):
        raise TypeError(f"{what} must be a dict or a list of them, not {type(edits).__name__}")
    return [(f"{what}[{at}]", to_json(edit, f"{what}[{at}]")) for at, edit in enumerate(edits)]


def _array(value: Any, what: str) -> NDArray[Any]:
    if np.ma.is_masked(value):
        raise ValueError(f"{what} has masked values; fill them first")
    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(f"{what} has rows of different lengths") from None


def numbers(value: Any, what: str) -> NDArray[np.float64]:
    """An aligned array of float64 in C order, which is a copy only if it must be."""
    array = _array(value, what)
    if array.dtype.kind == "O" and value is not None:
        content = plain(value, what)
        if isinstance(content, dict):
            raise TypeError(f"{what} cannot be a dict, or a polygon with holes")
        array = _array(content, what)
    if array.dtype.kind not in "biufO" or value is None:
        raise TypeError(f"{what} must be real numbers, not {type(value).__name__} of {array.dtype}")
    return np.require(array, np.float64, ["C", "A"])


def indices(value: Any, what: str) -> NDArray[np.int64]:
    """An array of whole numbers, which may have come as floats."""
    array = _array(value, what)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{what} must be whole numbers, not {array.dtype}")
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int64)
    if (whole != array).any():
        raise ValueError(f"{what} must be whole numbers")
    return whole


def integers(value: Any, what: str) -> list[int]:
    return [int(number) for number in indices(value, what).ravel().tolist()]


def as_bytes(value: Any, what: str) -> bytes:
    if isinstance(value, bytes):
        return value
    try:
        return memoryview(value).tobytes()
    except TypeError:
        raise TypeError(f"{what} must be bytes, not {type(value).__name__}") from None


def flags(value: Any, what: str) -> NDArray[np.bool_]:
    """Whether each number is other than zero."""
    array = _array(value, what)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{what} must be booleans or numbers, not {array.dtype}")
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise ValueError(f"{what} has NaN, which is neither true nor false")
    return array.astype(np.bool_)
