//! The path network.

use navbake_runtime::AgentInfo;

use crate::legend::Swatch;
use crate::palette::NETWORK;
use crate::scope::Scope;
use crate::sheet::Sheet;
use crate::view::Spot;

const MOST_EDGES: usize = 20_000;
const MOST_NODES: usize = 5_000;

pub(crate) fn draw(sheet: &mut Sheet, agent: AgentInfo, scope: &Scope) {
    let place = |node| Some(agent.node_position(node).filter(|&at| scope.holds(at))?.point);
    let places: Vec<Option<Spot>> = agent.nodes().map(place).collect();
    // Of too many edges, one in `every` is kept.
    let (mut edges, mut count, mut every) = (Vec::new(), 0_usize, 1);
    for (node, from) in agent.nodes().zip(&places) {
        // Only links lead one way, and they are drawn apart.
        for edge in
            agent.edges(node).filter(|edge| edge.link.is_none() && edge.to.index() > node.index())
        {
            let ends = from.zip(places[edge.to.index() as usize]).map(<[Spot; 2]>::from);
            let Some(ends) = ends.filter(|&ends| sheet.view.meets(ends)) else { continue };
            edges.extend(count.is_multiple_of(every).then_some(ends));
            count += 1;
            if edges.len() > MOST_EDGES {
                edges = edges.into_iter().step_by(2).collect();
                every *= 2;
            }
        }
    }

    // Thin the ink until it covers a small share of the page.
    let pixels = edges.iter().map(length).sum::<f64>() * sheet.view.pixels_per_unit();
    let share = pixels / (sheet.view.size[0] * sheet.view.size[1]);
    let ink = (0.03 / share).clamp(0.03, 0.5);
    let (width, opacity) = (ink.sqrt().max(0.3), ink.sqrt());
    let style =
        format!(r#"stroke="{NETWORK}" stroke-width="{width:.2}" stroke-opacity="{opacity:.2}""#);
    sheet.lines(edges, &style);

    let is_link_middle =
        |node| agent.edges(node).len() > 0 && agent.edges(node).all(|edge| edge.link.is_some());
    let nodes = agent.nodes().zip(places).filter(|&(node, _)| !is_link_middle(node));
    let nodes: Vec<_> =
        nodes.filter_map(|(_, at)| at.filter(|&at| sheet.view.meets([at]))).collect();
    if nodes.len() <= MOST_NODES {
        let radius = if nodes.len() > 300 { 1.0 } else { 2.0 };
        sheet.element(format_args!(r#"<g fill="{NETWORK}">"#));
        nodes.into_iter().for_each(|at| sheet.dot(at, radius, ""));
        sheet.element("</g>");
    }
    let part = if every > 1 { format!(" (one edge in {every})") } else { String::new() };
    sheet.explain(Swatch::Thin, NETWORK, format!("network{part}"));
}

fn length([a, b]: &[Spot; 2]) -> f64 {
    let [x, y] = [0, 1].map(|axis| f64::from(b[axis] - a[axis]));
    (x * x + y * y).sqrt()
}
