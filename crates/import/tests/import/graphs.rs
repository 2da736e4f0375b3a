use navbake_import::{Error, Graph, load_graph};

use crate::folder::Folder;

fn read(text: &str) -> Result<Graph, Error> {
    load_graph(Folder::new().write("graph.json", text))
}

const NODES: &str = r#""nodes": [{"name": "A", "at": [0, 0]}, {"name": 2, "at": [3, 4]}]"#;

#[test]
fn a_missing_cost_is_the_distance_and_a_missing_node_is_added_with_a_warning() {
    let edges = r#"[{"from": "A", "to": "2"}, {"from": 2, "to": "C", "cost": 0, "one_way": true}]"#;
    let graph = read(&format!(r#"{{{NODES}, "edges": {edges}}}"#)).unwrap();
    let edges: Vec<_> =
        graph.edges.iter().map(|it| (it.from, it.to, it.cost, it.one_way)).collect();
    assert_eq!(edges, [(0, 1, 5.0, false), (1, 2, 0.0, true)]);
    assert!(graph.warnings[0].contains(r#"only edges name node "C""#));
}

#[test]
fn a_bad_edge_is_named() {
    for (edge, cause) in [
        (r#"{"from": "A", "to": 2, "cost": -1}"#, "edges[0]: \"A\" to \"2\" costs -1"),
        (r#"{"from": "A", "to": "C"}"#, "has no `cost`"),
        (r#"{"from": "A", "to": 2, "weight": 1}"#, "unknown field `weight`"),
    ] {
        let error = read(&format!(r#"{{{NODES}, "edges": [{edge}]}}"#)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
