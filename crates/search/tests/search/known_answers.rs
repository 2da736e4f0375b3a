//! Textbook graphs.

use navbake_search::*;
use serde_json::Value;

struct Case {
    graph: AdjacencyList,
    nodes: Vec<Value>,
}

impl Case {
    fn read(name: &str) -> Self {
        let path = format!("{}/../../tests/cases/{name}.json", env!("CARGO_MANIFEST_DIR"));
        let json: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let mut case =
            Self { graph: AdjacencyList::new(), nodes: json["nodes"].as_array().unwrap().clone() };
        for _ in &case.nodes {
            case.graph.add_node();
        }
        for edge in json["edges"].as_array().unwrap() {
            let [from, to] = ["from", "to"].map(|end| case.node(edge[end].as_str().unwrap()));
            let cost = edge["cost"].as_f64().unwrap();
            case.graph.add_edge(from, to, cost).unwrap();
            case.graph.add_edge(to, from, cost).unwrap();
        }
        case
    }

    fn node(&self, name: &str) -> u32 {
        self.nodes.iter().position(|node| node["name"] == name).unwrap() as u32
    }

    fn ask(&self, search: &mut impl Search<u32>, from: &str, to: &str) -> Outcome<&str> {
        search.set_tracing(true);
        let estimate = |&n: &u32| self.nodes[n as usize]["estimate"].as_f64().unwrap();
        let outcome = search.find(&self.graph, self.node(from), estimate, |&n| n == self.node(to));
        outcome.unwrap().map(|n| self.nodes[n as usize]["name"].as_str().unwrap())
    }
}

#[test]
fn astar_closes_romania_in_the_textbook_order() {
    let romania = Case::read("romania");
    let outcomes = [
        romania.ask(&mut AStar::new(), "A", "B"),
        romania.ask(&mut AStar::with_open_list(BucketQueue::default()), "A", "B"),
        romania.ask(&mut ImplicitAStar::new(), "A", "B"),
    ];
    for mut outcome in outcomes {
        let closed: Vec<_> = outcome.trace.closed.iter().map(|s| (s.node, s.f as u32)).collect();
        assert_eq!(
            closed,
            [("A", 366), ("S", 393), ("R", 413), ("F", 415), ("P", 417), ("B", 418)]
        );
        assert_eq!(outcome.path, Some(Path::new(vec!["A", "S", "R", "P", "B"], 418.0)));
        assert_eq!(outcome.expanded, 6);
        outcome.trace.open.sort_unstable();
        assert_eq!(outcome.trace.open, ["C", "O", "T", "Z"]);
    }
}

#[test]
fn greedy_takes_the_longer_road_through_romania() {
    let romania = Case::read("romania");
    let outcome = romania.ask(&mut AStar::new().with_ranking(Ranking::Greedy), "A", "B");
    assert_eq!(outcome.path, Some(Path::new(vec!["A", "S", "F", "B"], 450.0)));
}

#[test]
fn dijkstra_gives_the_six_known_distances() {
    let case = Case::read("six-nodes");
    let mut search = AStar::new().with_ranking(Ranking::Dijkstra);
    assert_eq!(case.ask(&mut search, "1", "5").path.unwrap().nodes, ["1", "3", "6", "5"]);
    search.run(&case.graph, |_| 0.0, |_| false, u64::MAX).unwrap();
    let costs = [0, 1, 2, 3, 4, 5].map(|node| search.cost_to(node).unwrap());
    assert_eq!(costs, [0.0, 7.0, 9.0, 20.0, 20.0, 11.0]);
}
