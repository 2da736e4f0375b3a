from xml.etree import ElementTree

import pytest

import navbake

NAME = '<script>&" id="x url(#y)'


def test_names_stay_text_and_each_picture_has_ids_of_its_own(yard):
    yard["doors"][0]["name"] = NAME
    nav = navbake.bake(yard, radius=0.3)
    crowd = navbake.Crowd(nav)
    crowd.add("spawn", (18, 5))
    seen = set()
    for thing in [nav, nav.path("spawn", (18, 5)), nav.range("spawn", 4), nav.view("spawn"), crowd]:
        elements = list(ElementTree.fromstring(thing._repr_svg_()).iter())
        assert NAME in [element.text for element in elements]
        ids = {f"url(#{it.get('id')})" for it in elements if it.get("id")}
        assert ids == {it.get("clip-path") for it in elements} - {None}
        assert not ids & seen
        seen |= ids
    assert seen


def test_a_level_has_its_picture_after_each_edit(field):
    pictures = {field.svg()}
    for x in [2, 6, 10]:
        field.edit({"add": "solid", "id": f"hut {x}", "polygon": [(x, 1), (x + 1, 1), (x, 2)]})
        pictures.add(field.svg())
    field.edit({"remove": "hut 2"})
    assert len(pictures | {field.svg()}) == 5


def test_a_round_obstacle_is_drawn_to_scale(field):
    field.add_obstacle((5, 5), radius=1)
    field.add_obstacle((15, 5), radius=2)
    circles = [it for it in ElementTree.fromstring(field.svg()).iter() if it.get("r")]
    (left, small), (right, large) = sorted(
        {(float(it.get("cx")), float(it.get("r"))) for it in circles}
    )
    assert [small, large] == pytest.approx([(right - left) / 10, (right - left) / 5], rel=1e-2)
