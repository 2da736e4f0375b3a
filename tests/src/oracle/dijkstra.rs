//! Dijkstra's algorithm in its first, quadratic form.

/// For each node, its neighbours and the cost of reaching them.
pub type Edges = Vec<Vec<(usize, f64)>>;

/// The least cost of each node, given the cost of starting at each.
pub fn settle(edges: &Edges, mut costs: Vec<f64>) -> Vec<f64> {
    let mut open: Vec<usize> = (0..costs.len()).collect();
    while let Some(place) =
        (0..open.len()).min_by(|&a, &b| costs[open[a]].total_cmp(&costs[open[b]]))
    {
        let node = open.swap_remove(place);
        for &(next, cost) in &edges[node] {
            costs[next] = costs[next].min(costs[node] + cost);
        }
    }
    costs
}
