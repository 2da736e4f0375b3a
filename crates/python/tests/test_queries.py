import json
import math

import numpy as np
import pytest
import shapely

import navbake


def test_a_path_has_its_corners_and_keeps_the_ends_that_it_was_given(nav):
    path = nav.path((2.1, 5), [18, 5.3])
    assert path.points[[0, -1]].tolist() == [[2.1, 5], [18, 5.3]]
    assert path.points[1:-1] == pytest.approx(np.array([[8, 7], [12, 7]]), abs=1e-3)
    assert path.length == pytest.approx(math.hypot(5.9, 2) + 4 + math.hypot(6, 1.7), abs=1e-3)
    assert (path.cost, path.links, path.is_partial) == (path.length, [], False)


def test_the_shared_cases_have_their_known_lengths(repository):
    folder = repository / "tests" / "cases"
    cases = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    cases = [case for case in cases if case.get("status") == "complete" and "from" in case]
    assert len(cases) > 10
    for case in cases:
        nav = navbake.bake(folder / case["level"], radius=case.get("radius", 0))
        assert case["least"] - 0.01 <= nav.distance(case["from"], case["to"]) <= case["most"] + 0.01


def test_no_path_says_why(nav):
    nav.edit({"add": "solid", "id": "wall", "polygon": shapely.box(14, 0, 15, 10)})
    for start, goal, reason in [
        ((2, 5), (18, 5), "unreachable"),
        ((9, 5), (2, 5), "start_off_mesh"),
        ((2, 5), (1e300, 5), "goal_off_mesh"),
    ]:
        with pytest.raises(navbake.NoPathError) as raised:
            nav.path(start, goal)
        assert raised.value.reason == reason
        assert nav.distance(start, goal) == math.inf
    partial = nav.path((2, 5), (18, 5), partial=True)
    assert partial.is_partial
    assert partial.points[-1] == pytest.approx([14, 5], abs=1e-3)


def test_a_batch_and_a_matrix_are_the_single_answers(nav):
    points = np.random.default_rng(1).uniform((0, 0), (20, 10), (600, 2))
    starts, goals = points[:300], points[300:]
    expected = [nav.distance(start, goal) for start, goal in zip(starts, goals, strict=True)]
    assert 0 < expected.count(math.inf) < 150
    assert nav.distances(starts, goals).tolist() == expected
    matrix = nav.distance_matrix(starts[:70], goals)
    assert matrix.shape == (70, 300)
    assert matrix.diagonal() == pytest.approx(expected[:70])
    assert matrix[69] == pytest.approx(nav.distances(starts[69], goals))
    assert nav.distance_matrix([(1, 1), (4, 5)]).tolist() == [[0, 5], [5, 0]]


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        shapely.points,
        shapely.MultiPoint,
        lambda it: it.astype(np.uint8),
        lambda it: it.astype(">f4"),
        lambda it: it.astype(object),
        lambda it: np.repeat(it, 2, axis=1)[:, ::2],
        lambda it: np.frombuffer(b"\0" + it.tobytes(), offset=1).reshape(it.shape),
        lambda it: zip(*it.T, strict=True),
    ],
)
def test_points_come_in_any_form(nav, form):
    assert nav.distances(form(np.array([[1.0, 1], [4, 1]])), (4, 5)).tolist() == [5, 4]


def test_an_empty_batch_is_empty(nav):
    assert nav.distances([], np.empty((0, 2))).shape == (0,)
    assert nav.distance_matrix([(1, 1)], []).shape == (1, 0)


@pytest.mark.parametrize(
    ("ask", "error", "text"),
    [
        (lambda nav: nav.path((1,), (2, 5)), ValueError, "start must have two or three"),
        (lambda nav: nav.path(None, (2, 5)), TypeError, "start"),
        (lambda nav: nav.path(2, 5), TypeError, "start must be one point"),
        (lambda nav: nav.path(("1", "1"), (2, 5)), TypeError, "start"),
        (lambda nav: nav.path((1, 1), (2, math.nan)), ValueError, "goal .* not finite"),
        (lambda nav: nav.path("sapwn", (2, 5)), ValueError, '"spawn"'),
        (lambda nav: nav.distances([(1, 1), (1, math.inf)], (2, 5)), ValueError, r"starts\[1\]"),
        (lambda nav: nav.distances([(1, 1), (1, None)], (2, 5)), ValueError, r"starts\[1\]"),
        (lambda nav: nav.distances(np.ones((3, 2)), np.ones((2, 2))), ValueError, "1 or 3"),
        (lambda nav: nav.distances(np.ones((2, 5)), (2, 5)), ValueError, "shape"),
        (lambda nav: nav.distances(np.ones((2, 2), complex), (2, 5)), TypeError, "real"),
        (lambda nav: nav.random_points(-1), ValueError, "count"),
        (lambda nav: nav.random_points(2**62), MemoryError, "no room"),
        (lambda nav: nav.range((2, 5), -1), ValueError, "0 or more"),
        (lambda nav: nav.view((2, 5), angle=1), TypeError, "facing"),
        (lambda nav: nav.with_snap(math.nan), ValueError, "0 or more"),
        (lambda nav: nav.with_agent("ogre"), ValueError, '"default"'),
    ],
)
def test_a_bad_argument_is_the_usual_error(nav, ask, error, text):
    with pytest.raises(error, match=text):
        ask(nav)


def test_each_agent_has_its_own_clearance(yard):
    nav = navbake.bake(yard, agents={"rat": 0.25, "ogre": {"radius": 2}})
    assert nav.agents == {"rat": 0.25, "ogre": 2}
    assert nav.distance((3, 5), (17, 5)) < 15
    assert nav.with_agent("ogre").distance((3, 5), (17, 5)) == math.inf


def test_a_point_moves_to_walkable_ground_only_as_far_as_it_may(nav):
    assert nav.nearest((9, 5)) == pytest.approx([8, 5], abs=1e-3)
    assert nav.with_snap(0.9).distance((9, 5), (2, 5)) == math.inf
    assert nav.with_snap(1.1).distance((9, 5), (2, 5)) == pytest.approx(6, abs=1e-3)


def test_random_points_are_walkable_and_follow_their_seed(nav):
    points = nav.random_points(500, seed=np.int64(7))
    assert np.isfinite(nav.distances(points, "spawn")).all()
    assert (points == nav.random_points(500, seed=7)).all()
    assert (nav.random_points(5) != nav.random_points(5)).any()


def test_a_range_in_the_open_is_a_disc(nav):
    disc = nav.range((4, 5), 3)
    assert disc.area == pytest.approx(9 * math.pi, rel=1e-4)
    assert shapely.Polygon(*disc.outline).area == pytest.approx(disc.area, rel=2e-3)
    assert nav.wall_distance((6, 5)) == pytest.approx(2, abs=1e-3)


def test_sight_ends_at_solids_and_at_its_own_limits(nav):
    assert nav.line_of_sight((2, 9), (18, 9))
    assert not nav.line_of_sight((2, 5), (18, 5))
    assert not nav.line_of_sight((2, 9), (18, 9), within=15)
    assert not nav.line_of_sight((2, 9), (18, 9), facing=(-1, 0), angle=3)
    cone = nav.view((2, 5), within=3, facing=(1, 0), angle=math.pi / 2)
    assert cone.area == pytest.approx(9 * math.pi / 4, rel=2e-3)
    assert cone.outline[0][:, 0].min() == pytest.approx(2)


def test_a_far_level_answers_in_its_own_coordinates():
    corner = np.array([5e6, 4e7])
    nav = navbake.bake(shapely.box(*corner, *corner + 20))
    start, goal = corner + 0.001, corner + np.array([3.001, 4.001])
    assert nav.path(start, goal).points.tolist() == [start.tolist(), goal.tolist()]
    assert nav.distances([start], [goal]) == pytest.approx([5])


def test_a_draped_path_goes_over_the_hill():
    hill = {"heightfield": {"origin": (0, 0), "spacing": 10, "rows": [[0, 2, 0]] * 2}}
    nav = navbake.bake({"scenery": {"objects": [hill]}})
    assert nav.path((1, 1), (19, 1), drape=True).points[:, 2] == pytest.approx(
        [0.2, 2, 0.2], abs=1e-3
    )
