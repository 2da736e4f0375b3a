"""Baking from dicts, arrays and shapely geometry."""

import json
import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import shapely

import navbake

SQUARE = [[0, 0], [10, 0], [10, 10], [0, 10]]
# Ground of 20 by 10, and an open pyramid that is too steep to climb. The height is y.
VERTICES = np.array(
    [
        [0, 0, 0],
        [0, 0, 10],
        [20, 0, 10],
        [20, 0, 0],
        [8, 0, 2],
        [8, 0, 7],
        [12, 0, 7],
        [12, 0, 2],
        [10, 90, 5],
    ]
)
FACES = np.array([[0, 1, 2], [0, 2, 3], [4, 5, 8], [5, 6, 8], [6, 7, 8], [7, 4, 8]])
ROUND_THE_BOX = 2 * math.hypot(6, 2) + 4


def test_a_dict_of_any_containers_and_numbers_gives_the_bytes_of_its_file(yard, tmp_path):
    (tmp_path / "yard.json").write_text(json.dumps(yard))
    mixed = yard | {
        "boundary": np.array(yard["boundary"], ">f2")[::-1][::-1],
        "obstacles": (
            ((np.int8(8), np.longdouble(1)), (Fraction(12), Decimal(1)), (12, 7), range(8, 6, -1)),
        ),
        "markers": ({"name": np.str_("spawn"), "at": np.uint8([2, 5])} for _ in range(1)),
    }
    expected = navbake.bake(tmp_path / "yard.json", radius=0.5, editable=True).to_bytes()
    assert navbake.bake(mixed, radius=np.float32(0.5), editable=np.True_).to_bytes() == expected


@pytest.mark.parametrize(
    ("level", "error", "text"),
    [
        (
            {"boundary": [[0, 0], [1, math.nan], [1, 1]]},
            ValueError,
            r"\['boundary'\]\[1\]\[1\] is nan",
        ),
        ({"boundary": np.full((3, 2), np.inf)}, ValueError, r"\[0\]\[0\] is inf"),
        ({"boundary": object()}, TypeError, r"\['boundary'\] cannot be of the type object"),
        ({"boundary": np.ones((3, 2), complex)}, TypeError, "complex"),
        ({"boundary": SQUARE, "obstackles": []}, ValueError, "obstackles"),
        ({"boundary": SQUARE, "walls": [[1, 2]]}, ValueError, r'"walls": \[\[1.*expected a point'),
        ({"boundary": SQUARE, 3: []}, TypeError, "not a string"),
        (np.ones((3, 3)), TypeError, "bake_grid"),
        ("no such level.json", FileNotFoundError, "no such level.json"),
    ],
)
def test_a_bad_level_is_the_usual_error(level, error, text):
    with pytest.raises(error, match=text):
        navbake.bake(level)


def test_a_bad_setting_is_named(yard):
    with pytest.raises(TypeError, match="'radios' is not a setting"):
        navbake.bake(yard, radios=1)
    with pytest.raises(ValueError, match=r"^`radius`: .* as in 0\.5$"):
        navbake.bake(yard, radius=-1)


def test_the_type_of_settings_has_every_key():
    assert list(navbake.Settings.__annotations__) == navbake._native.SETTINGS


def test_a_shapely_polygon_is_ground_with_its_holes():
    ground = shapely.box(0, 0, 20, 10) - shapely.box(8, 1, 12, 7)
    nav = navbake.bake(ground | shapely.box(30, 0, 40, 10))
    assert nav.distance(shapely.Point(2, 5), (18, 5)) == pytest.approx(ROUND_THE_BOX)
    assert nav.distances([(31, 1), (2, 5)], (35, 1)).tolist() == [4, math.inf]


@pytest.mark.parametrize(
    "wrap", [lambda it: it, lambda it: [it, shapely.Polygon()], shapely.get_parts]
)
def test_shapely_geometry_stands_wherever_a_shape_does(wrap):
    halves = shapely.MultiPolygon([shapely.box(8, 1, 12, 4), shapely.box(8, 4, 12, 7)])
    nav = navbake.bake(
        {
            "boundary": shapely.box(0, 0, 20, 10),
            "obstacles": wrap(halves),
            "walls": wrap(shapely.LineString([(10, 7), (10, 10)])),
            "areas": [{"name": "mud", "cost": 2, "polygon": halves}],
            "markers": [{"name": "spawn", "at": shapely.Point(2, 5)}],
        }
    )
    assert nav.distance("spawn", (18, 5)) == pytest.approx(2 * math.hypot(6, 4) + 4, abs=1e-3)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint64, np.float32])
def test_a_grid_has_its_columns_along_x(dtype):
    blocked = np.zeros((20, 20), dtype, order="F")[::2]
    blocked[1:7, 8:12] = 1
    nav = navbake.bake_grid(blocked=blocked, cell_size=0.5, origin=(100, -50))
    assert nav.distance((101, -47.5), (109, -47.5)) == pytest.approx(ROUND_THE_BOX / 2)
    same = navbake.bake_grid(free=(blocked == 0).tolist(), cell_size=0.5, origin=(100, -50))
    assert same.to_bytes() == nav.to_bytes()


@pytest.mark.parametrize(
    ("arguments", "error", "text"),
    [
        ({}, TypeError, "either"),
        ({"free": [1, 1]}, ValueError, "rows and columns"),
        ({"free": [[1, 1], [1]]}, ValueError, "different lengths"),
        ({"free": np.ones((3, 0))}, ValueError, "no free cell"),
        ({"free": [["#"]]}, TypeError, "booleans"),
        ({"free": [[math.nan]]}, ValueError, "NaN"),
        ({"free": np.ma.masked_equal([[1, 2]], 2)}, ValueError, "masked"),
        ({"free": [[1]], "cell_size": 0}, ValueError, "cell_size"),
        ({"free": [[1]], "solid": "layer:Walls"}, ValueError, "matches nothing"),
    ],
)
def test_a_bad_grid_is_the_usual_error(arguments, error, text):
    with pytest.raises(error, match=text):
        navbake.bake_grid(**arguments)


def test_a_mesh_is_indexed_or_loose_and_has_y_or_z_up():
    nav = navbake.bake_mesh(VERTICES, FACES.astype(np.uint8))
    assert nav.distance((2, 0, 5), (18, 0, 5)) == pytest.approx(ROUND_THE_BOX, abs=0.03)
    assert navbake.bake_mesh(VERTICES[FACES]).to_bytes() == nav.to_bytes()
    upright = navbake.bake_mesh(VERTICES[:, [0, 2, 1]], FACES[:, ::-1], up="z")
    assert upright.distance((2, 5, 0), (18, 5, 0)) == pytest.approx(ROUND_THE_BOX, abs=0.03)
    with pytest.raises(ValueError, match="three coordinates"):
        nav.path((2, 5), (18, 5))


@pytest.mark.parametrize("faces", [[[0, 1, 9]], [[0, 1, -1]], [[0, 1, 1.5]], [[0, 1]], [0, 1, 2]])
def test_bad_faces_are_refused(faces):
    with pytest.raises(ValueError, match="faces"):
        navbake.bake_mesh(VERTICES, faces)


def test_nan_in_a_heightfield_is_a_hole():
    rows = np.zeros((5, 5))
    rows[2, 2] = np.nan
    terrain = {"heightfield": {"origin": (0, 0), "spacing": 1, "rows": rows}}
    nav = navbake.bake({"scenery": {"objects": [terrain]}})
    assert nav.distances((0.5, 0.5, 0), [(3.5, 0.5, 0), (2, 2, 0)]).tolist() == [3, math.inf]
