"""Doors, obstacles, edits, copies and files."""

import copy
import math
import pickle

import pytest
import shapely

import navbake

WEST, EAST = (2, 5), (18, 5)
BY_THE_GATE = pytest.approx(2 * math.hypot(6, 2) + 4, abs=1e-2)
ROUND_THE_BACK = pytest.approx(2 * math.hypot(6, 4) + 4, abs=1e-2)
WALL = {"add": "solid", "id": "wall", "polygon": shapely.box(14, 0, 15, 10)}


def test_a_closed_door_turns_paths_but_not_those_already_found(nav):
    path = nav.path(WEST, EAST)
    nav.close_door("gate")
    assert (nav.doors, nav.distance(WEST, EAST)) == ({"gate": False}, ROUND_THE_BACK)
    assert path.length == BY_THE_GATE
    nav.open_door("gate")
    assert nav.distance(WEST, EAST) == BY_THE_GATE
    with pytest.raises(ValueError, match='"gate"'):
        nav.close_door("hatch")


def test_an_obstacle_is_added_moved_and_removed(nav):
    cart = nav.add_obstacle(shapely.box(9, 6, 11, 11))
    assert nav.distance(WEST, EAST) == ROUND_THE_BACK
    nav.move_obstacle(cart, (2, 9), radius=0.5)
    assert nav.distances(WEST, [EAST, (2, 9)]).tolist() == [BY_THE_GATE, math.inf]
    nav.remove_obstacle(cart)
    assert nav.distance(WEST, (2, 9)) == 4
    with pytest.raises(ValueError, match="removed"):
        nav.remove_obstacle(cart)
    with pytest.raises(ValueError, match="convex"):
        nav.add_obstacle([(0, 0), (4, 0), (1, 1), (0, 4)])


def test_areas_and_links_change_costs(field):
    field.edit({"add": "area", "id": "mud", "cost": 3, "polygon": shapely.box(9, 0, 11, 10)})
    field.set_area_cost("mud", 5)
    assert (field.areas, field.distance(WEST, EAST)) == ({"mud": 5}, pytest.approx(24, rel=1e-2))
    field.edit({"add": "link", "id": "leap", "from": (8, 5), "to": (12, 5), "cost": 1})
    path = field.path(WEST, EAST)
    assert (path.links, path.cost, path.length) == (["leap"], pytest.approx(13), pytest.approx(16))
    field.set_link_enabled("leap", False)
    assert (field.links, field.path(WEST, EAST).links) == ({"leap": False}, [])


def test_doors_stay_closed_through_edits_and_a_new_index(nav):
    nav.close_door("gate")
    nav.edit([WALL, {"add": "door", "id": "hatch", "polygon": shapely.box(0, 0, 1, 1)}])
    assert nav.distance(WEST, EAST) == math.inf
    nav.edit({"remove": "wall"})
    nav.reindex()
    assert nav.distance(WEST, EAST) == ROUND_THE_BACK


def test_a_list_with_a_bad_edit_changes_nothing(nav, yard):
    with pytest.raises(ValueError, match="farm"):
        nav.edit([WALL, {"remove": "farm"}])
    with pytest.raises(ValueError, match=r"edits\[1\]: `id` is missing"):
        nav.edit([WALL, {"add": "solid"}])
    assert nav.distance(WEST, EAST) == BY_THE_GATE
    with pytest.raises(ValueError, match="editable=True"):
        navbake.bake(yard).edit(WALL)


@pytest.mark.parametrize(
    "fork", [navbake.Nav.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_has_every_change_and_then_goes_its_own_way(nav, fork):
    nav.edit(WALL)
    nav.close_door("gate")
    cart = nav.add_obstacle((2, 9), radius=0.5)
    other = fork(nav.with_snap(0.1))
    other.edit({"remove": "wall"})
    other.remove_obstacle(cart)
    assert other.distances(WEST, [EAST, (2, 10.05)]).tolist() == [ROUND_THE_BACK, 5]
    assert nav.distances(WEST, [EAST, (2, 9)]).tolist() == [math.inf, math.inf]


def test_a_saved_level_has_its_edits_and_takes_more(nav, tmp_path):
    nav.edit(WALL)
    nav.save(tmp_path / "yard.nav")
    loaded = navbake.load(str(tmp_path / "yard.nav"))
    assert loaded.to_bytes() == navbake.Nav.from_bytes(bytearray(nav.to_bytes())).to_bytes()
    assert loaded.distance(WEST, EAST) == math.inf
    loaded.edit({"remove": "wall"})
    assert loaded.distance(WEST, EAST) == BY_THE_GATE


def test_files_of_earlier_releases_are_saved_with_their_answers(repository):
    files = list((repository / "tests" / "frozen").rglob("*.nav"))
    assert files
    for file in files:
        old = navbake.load(file)
        new, points = navbake.Nav.from_bytes(old.to_bytes()), old.random_points(10, seed=1)
        assert (new.distance_matrix(points) == old.distance_matrix(points)).all(), file


def test_a_save_that_fails_loses_nothing(nav, tmp_path):
    level = tmp_path / "yard.json"
    level.write_text("{}")
    with pytest.raises(FileExistsError, match=r"not a \.nav"):
        nav.save(level)
    with pytest.raises(OSError, match=r"yard\.json"):
        nav.save(level / "yard.nav")
    assert (list(tmp_path.iterdir()), level.read_text()) == ([level], "{}")


def test_a_missing_or_damaged_file_is_the_usual_error(nav, tmp_path):
    file = tmp_path / "yard.nav"
    with pytest.raises(FileNotFoundError) as raised:
        navbake.load(file)
    assert raised.value.filename == str(file)
    file.write_bytes(nav.to_bytes()[:-9])
    with pytest.raises(ValueError, match=r"yard\.nav"):
        navbake.load(file)
