import math

import numpy as np
import pytest
import shapely

import navbake


def test_agents_swap_sides_without_touching_or_speeding(field):
    ends = np.array([[2, 5], [18, 5]])
    crowd = navbake.Crowd(field)
    crowd.add(ends, ends[::-1], speed=[2, 3])
    tracks = crowd.run(400)
    assert tracks.shape == (401, 2, 2)
    assert (tracks[0] == ends).all()
    assert (tracks[-1] == crowd.positions).all()
    assert np.linalg.norm(tracks[:, 0] - tracks[:, 1], axis=1).min() > 0.499
    speeds = 30 * np.linalg.norm(np.diff(tracks, axis=0), axis=2).max(axis=0)
    assert speeds == pytest.approx([2, 3], rel=1e-3)
    assert (crowd.arrived.tolist(), crowd.states) == ([True, True], ["arrived", "arrived"])


def test_a_crowd_notices_edits_and_crosses_links(field):
    crowd = navbake.Crowd(field)
    crowd.add((2, 5), (18, 5), speed=4)
    crowd.run(10)
    assert crowd.velocities == pytest.approx(np.array([[4, 0]]), abs=0.01)
    field.edit({"add": "solid", "id": "river", "polygon": shapely.box(9, 0, 11, 10)})
    crowd.run(10)
    assert crowd.states == ["no_path"]
    field.edit({"add": "link", "id": "ferry", "from": (8, 2), "to": (12, 2)})
    crowd.run(300)
    assert crowd.arrived.all()


def test_agents_keep_their_numbers_when_others_go(field):
    crowd = navbake.Crowd(field)
    first, second, third = crowd.add([(1, 1), (2, 2), (3, 3)])
    crowd.remove([first, first])
    assert crowd.add((4, 4)).tolist() == [3]
    crowd.teleport(third, (9, 9))
    crowd.set_goals([second, third], (15, 5))
    crowd.stop(second)
    assert (len(crowd), crowd.ids.tolist()) == (3, [1, 2, 3])
    assert crowd.positions.tolist() == [[2, 2], [9, 9], [4, 4]]
    crowd.tick()
    assert crowd.states == ["idle", "moving", "idle"]


@pytest.mark.parametrize(
    ("order", "error", "text"),
    [
        (lambda it: it.add([(3, 3), (4, 4)], speed=[1, -1]), ValueError, "speed"),
        (lambda it: it.add([(3, 3), (4, 4)], radius=[0.2, 9]), ValueError, "radius of 9"),
        (lambda it: it.add([(3, 3), (4, 4)], [(1, 1)] * 3), ValueError, "goals has 3"),
        (lambda it: it.set_goals([0, 1], [(5, 5), (1e30, 5)]), ValueError, "coordinate"),
        (lambda it: it.set_goals([0, 7], (5, 5)), ValueError, "no agent 7"),
        (lambda it: it.remove([0, -1]), ValueError, "no agent -1"),
        (lambda it: it.remove([True, False]), TypeError, "whole numbers"),
        (lambda it: it.tick(math.nan), ValueError, "tick"),
        (lambda it: it.run(-1), ValueError, "ticks"),
        (lambda it: it.run(2**62), MemoryError, "no room"),
    ],
)
def test_a_refused_order_changes_nothing(field, order, error, text):
    crowd = navbake.Crowd(field)
    crowd.add([(1, 1), (2, 2)])
    with pytest.raises(error, match=text):
        order(crowd)
    assert crowd.states == ["idle", "idle"]


def test_a_level_with_no_radius_says_how_to_get_one(nav):
    with pytest.raises(ValueError, match=r"radius=0\.3"):
        navbake.Crowd(nav).add("spawn")
