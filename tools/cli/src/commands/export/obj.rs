//! Wavefront OBJ.

use navbake_picture::checksum;

use super::shapes::Shape;

pub fn text(shapes: &[Shape]) -> String {
    let mut text = format!("# {}\n", checksum::BLANK);
    for shape in shapes {
        // A name must stay one word, which cannot end the line or join the next to it.
        let name = shape
            .name
            .replace(|it: char| it.is_whitespace() || it.is_control() || "#\\".contains(it), "_");
        text += &format!("o {name}\n");
        for element in shape.points.chunks(shape.corners) {
            element.iter().for_each(|[x, y, z]| text += &format!("v {x:.6} {y:.6} {z:.6}\n"));
            text += if shape.corners == 3 { "f -3 -2 -1\n" } else { "l -2 -1\n" };
        }
    }
    text
}
