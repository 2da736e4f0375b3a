from xml.etree import ElementTree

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
