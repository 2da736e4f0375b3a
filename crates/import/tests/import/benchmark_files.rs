use navbake_import::{Options, load_queries};
use navbake_level::Ground;

use crate::folder::{Folder, assert_refused, import, solid};
use crate::free_space::{assert_area, contains};

pub const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n";
pub const MESH: &str = "mesh 3\n4 2\n0 0\n2 0\n2 2\n0 2\n1 3 1 2 3 -2 0 0\n1 3 1 3 4 0 -1 0\n";

#[test]
fn traced_outlines_hold_exactly_the_free_cells() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let cell = |index| if index == 0 || random.f32() < 0.65 { '.' } else { '@' };
        let cells: Vec<char> = (0..108).map(cell).collect();
        let rows: Vec<String> = cells.chunks(12).map(String::from_iter).collect();
        let text = format!("height 9\nwidth 12\nmap\n{}", rows.join("\n"));
        let level = import("a.map", text, &Options::new()).level;
        let Ground::Flat { polygons, .. } = &level.floors()[0].ground else { panic!("not flat") };
        for (index, cell) in cells.iter().enumerate() {
            let middle = [(index % 12) as f64 + 0.5, (index / 12) as f64 + 0.5];
            let owners = polygons.iter().filter(|polygon| contains(polygon, middle)).count();
            assert_eq!(owners, usize::from(*cell == '.'), "{rows:#?}");
        }
        for turn in polygons.iter().flat_map(|p| p.rings()).flat_map(|ring| ring.windows(3)) {
            assert!(turn[0][0] != turn[2][0] && turn[0][1] != turn[2][1], "{turn:?} is straight");
        }
    }
}

#[test]
fn cells_that_touch_at_a_corner_stay_apart() {
    let level = import("a.map", MAP, &Options::new()).level;
    assert!(
        matches!(&level.floors()[0].ground, Ground::Flat { polygons, .. } if polygons.len() == 2)
    );
}

#[test]
fn a_map_saved_on_windows_reads_the_same() {
    let text = format!("\u{feff}{}\r\n", MAP.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = import("a.map", MAP, &Options::new()).level;
    assert_eq!(import("A.MAP", text, &Options::new()).level, clean);
    assert_eq!(import("a.map", utf16, &Options::new()).level, clean);
}

#[test]
fn an_edge_that_cannot_be_crossed_is_a_wall() {
    let level = import("a.mesh", MESH, &Options::new()).level;
    assert_area(&level, 4.0);
    assert_eq!(level.floors()[0].walls, [[[0.0, 0.0], [2.0, 2.0]]]);
    let open = import("a.mesh", MESH.replace('-', ""), &Options::new()).level;
    assert!(open.floors()[0].walls.is_empty());
}

#[test]
fn false_headers_and_bad_rows_are_refused() {
    let none = Options::new();
    assert_refused("a.map", "height 2000000000\nwidth 2000000000\nmap\n.", &none, "limit");
    assert_refused("a.map", MAP.replace("..T", ".T"), &none, "line 6: the row has 2 cells");
    assert_refused("a.map", MAP.replace("..T\n", ""), &none, "there are 1 rows");
    assert_refused("a.mesh", "mesh 2 2000000000 2000000000 0 0 0", &none, "the file ends");
    assert_refused("a.mesh", MESH.replace("1 3 4", "1 3 9"), &none, "line 8: there is no vertex 9");
    assert_refused("a.map", MAP, &solid("layer:Walls"), "matches nothing");
    assert_refused("a.map", MAP, &none.clone().with_part("x"), "no parts");
    assert_refused("a.docx", MAP, &none, "extension");
}

#[test]
fn queries_come_from_scenarios_and_json_lines() {
    let folder = Folder::new();
    let read = |name, text| load_queries(folder.write(name, text));
    let query =
        &read("a.scen", "version 1\n\n0\tmy map.map\t9\t9\t1\t2\t3\t-4.5\t7.25\n").unwrap()[0];
    assert_eq!((&*query.from, &*query.to), (&[1.0, 2.0][..], &[3.0, -4.5][..]));
    assert_eq!((query.length, query.line), (Some(7.25), 3));
    let query = &read("a.jsonl", r#"{"from": [1, 2, 3], "to": [4, 5], "line": "x"}"#).unwrap()[0];
    assert_eq!((query.from.len(), query.to.len(), query.length), (3, 2, None));
    let error = read("b.jsonl", "\n{\"from\": [1], \"to\": [4, 5]}").unwrap_err().to_string();
    assert!(error.contains("line 2: `from` needs 2 or 3"), "{error}");
}
