//! `answers FILE.nav X Y Z` asks through the Rust API what `tests/c/answers.c` asks through C. The
//! two must print the same.

use std::error::Error;

use navbake_agent::{Navigator, Smoothing, State};
use navbake_runtime::{
    AgentId, AreaId, DoorId, Frame, LinkId, Nav, NoPath, Obstacle, Overlay, Path, Position, Query,
};

const SPREAD: [[f64; 3]; 8] = [
    [2.0, 5.0, 0.0],
    [18.0, 5.0, 0.0],
    [10.0, 5.0, 0.0],
    [27.0, 5.0, 3.0],
    [14.0, 4.0, 0.0],
    [7.9, 3.0, 0.0],
    [25.0, 4.5, 0.0],
    [3.0, 9.0, 0.0],
];

type Numbers = Vec<f64>;

/// `Ok(None)` is what C calls "not found".
fn line(name: &str, answer: Result<Option<Numbers>, NoPath>) {
    print!("\n{name}");
    match answer {
        Ok(Some(numbers)) => numbers.iter().for_each(|number| print!(" {number:.9}")),
        Ok(None) => print!(" none"),
        Err(error) => print!(" {error}"),
    }
}

fn answer(name: &str, answer: Result<Numbers, NoPath>) {
    line(name, answer.map(Some));
}

fn one(value: impl Into<f64>) -> Numbers {
    vec![value.into()]
}

fn id(index: Option<u32>) -> f64 {
    index.map_or(-1.0, f64::from)
}

fn list(nav: &Nav, positions: impl IntoIterator<Item = Position>) -> Numbers {
    positions.into_iter().flat_map(|position| nav.to_level(position)).collect()
}

fn direction(nav: &Nav, [x, y]: [f32; 2]) -> Numbers {
    nav.frame().to_level([x.into(), y.into(), 0.0]).into()
}

fn costs(found: &[Option<f32>]) -> Numbers {
    found.iter().map(|distance| distance.map_or(-1.0, f64::from)).collect()
}

fn path_line(name: &str, nav: &Nav, path: Result<Path, NoPath>) {
    let numbers = |path: Path| {
        let links = path.steps().map(|step| id(step.link.map(LinkId::index))).collect();
        let points = list(nav, path.positions());
        [one(path.length()), one(path.cost()), one(path.is_partial()), points, links].concat()
    };
    answer(name, path.map(numbers));
}

fn ask_between(query: &mut Query, [a, via, b]: [Position; 3]) {
    let (nav, mut taut) = (query.nav(), Vec::new());
    let point = |position| list(nav, [position]);
    path_line("path", nav, query.path(a, b));
    path_line("partial", nav, query.partial_path(a, b));
    path_line("network", nav, query.network_path(a, b));
    answer("cost", query.cost(a, b).map(one));
    answer("next", query.next_waypoint(a, b).map(point));
    answer("reachable", query.is_reachable(a, b).map(one));
    answer("clear", Ok(one(query.clear_shot(a, b))));
    line("straight", Ok(query.straight_cost(a, b).map(one)));
    answer("slide", query.slide(a, b).map(point));
    answer("taut", query.pull_taut([a, via, b], &mut taut).map(|()| list(nav, taut)));
    let ray = query.raycast(a, b).map(|hit| {
        hit.map(|hit| [point(hit.position), direction(nav, hit.normal), one(hit.distance)].concat())
    });
    answer("ray", ray.map(Option::unwrap_or_default));
}

fn ask_about(query: &mut Query, places: &[Position], index: usize) {
    let (nav, a, mut found) = (query.nav(), places[index], Vec::new());
    let point = |position| list(nav, [position]);
    let random = || {
        let mut random = fastrand::Rng::with_seed(index as u64);
        move || random.u32(..)
    };
    answer("locate", query.locate(a).map(point).ok_or(NoPath::StartOffMesh));
    line("nearest", Ok(query.nearest(a).map(point)));
    let node = query.nearest_node(a).and_then(|node| query.agent().node_position(node));
    line("node", Ok(node.map(point)));
    answer("area", Ok(one(id(query.area_at(a).map(AreaId::index)))));
    line("random", Ok(query.random_point(random()).map(point)));
    answer("roam", query.random_reachable_point(a, random()).map(point));
    let all = query.costs(a, places.iter().copied(), &mut found);
    answer("costs", all.map(|()| costs(&found)));
    let goal = query.nearest_goal(a, places[1..4].iter().copied());
    answer("goal", goal.map(|(index, distance)| vec![index as f64, distance.into()]));
}

fn walk(query: &mut Query, places: &[Position], smoothing: Smoothing, steers: bool) {
    let (nav, mut here) = (query.nav(), places[0]);
    let mut navigator = Navigator::new(4.0).with_smoothing(smoothing).with_tolerance(0.125);
    navigator.set_destination(places[3]);
    for _ in 0..30 {
        let (name, tick, result) = if steers {
            let tick = navigator.steer(query, here, 0.5);
            ("steer", tick, direction(nav, tick.velocity))
        } else {
            let tick = navigator.tick(query, here, 0.5);
            here = tick.position;
            ("tick", tick, list(nav, [here]))
        };
        let ahead = list(nav, navigator.waypoints());
        answer(name, Ok([result, one(tick.distance), one(tick.path_changed), ahead].concat()));
        answer("status", if let State::NoPath(why) = tick.state { Err(why) } else { Ok(vec![]) });
        if let State::OnLink(crossing) = tick.state {
            let ends = list(nav, [crossing.from, crossing.to]);
            answer("link", Ok([one(crossing.link.index()), ends].concat()));
            here = crossing.to;
            navigator.finish_link();
        } else {
            line("link", Ok(None));
        }
    }
}

fn ask_everything(query: &mut Query, places: &[Position]) {
    for (index, &a) in places.iter().enumerate() {
        ask_about(query, places, index);
        places.iter().for_each(|&b| ask_between(query, [a, places[7], b]));
    }
    let mut found = Vec::new();
    let all = query.cost_matrix(places[..3].to_vec(), places.to_vec(), &mut found);
    answer("matrix", all.map(|()| costs(&found)));
    walk(query, places, Smoothing::None, false);
    walk(query, places, Smoothing::Shortcut, true);
    walk(query, places, Smoothing::Tick, false);
}

/// The only change that fails here is one to something that the level does not have.
fn change<T, E>(name: &str, result: Result<T, E>, overlay: &Overlay) -> Option<T> {
    line(name, Ok(result.is_ok().then(Vec::new)));
    print!(" {:.9}", (overlay.revision() >> 32) as f64);
    result.ok()
}

fn polygon(corners: &[Position]) -> Obstacle {
    Obstacle::polygon(corners.iter().map(|corner| corner.point)).with_height(corners[0].height)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let [_, file, x, y, z] = &arguments[..] else {
        return Err("usage: answers FILE.nav X Y Z".into());
    };
    let [x, y, z]: [f64; 3] = [x.parse()?, y.parse()?, z.parse()?];
    let nav = Nav::copy_from_bytes(&std::fs::read(file)?)?;
    let place = |[a, b, up]: [f64; 3]| match nav.frame() {
        Frame::Model => nav.to_local(&[x + a, y + up, z + b]),
        _ if nav.has_heights() => nav.to_local(&[x + a, y + b, z + up]),
        _ => nav.to_local(&[x + a, y + b]),
    };
    let places: Vec<_> = SPREAD.into_iter().filter_map(place).collect();
    answer("checksum", Ok(one(nav.checksum())));
    ask_everything(&mut nav.query(), &places);

    let (mut overlay, area) = (Overlay::new(&nav), AreaId::from_index(0));
    change("door", overlay.set_door_open(DoorId::from_index(0), false), &overlay);
    change("cost", overlay.set_area_cost(area, 1.5), &overlay);
    let wall = change("polygon", overlay.add_obstacle(&nav, polygon(&places[4..6])), &overlay);
    let barrel = overlay.add_obstacle(&nav, Obstacle::circle(places[6], 0.25));
    let (wall, barrel) = wall.zip(change("circle", barrel, &overlay)).ok_or("no obstacles")?;
    ask_everything(&mut nav.query().with_overlay(&overlay), &places);

    change("link", overlay.set_link_enabled(LinkId::from_index(0), false), &overlay);
    change("forbid", overlay.set_area_cost(area, f32::INFINITY), &overlay);
    change("polygon", overlay.move_obstacle(&nav, barrel, polygon(&places[5..6])), &overlay);
    let circle = Obstacle::circle(places[7], 0.5);
    change("circle", overlay.move_obstacle(&nav, barrel, circle), &overlay);
    change("remove", overlay.remove_obstacle(wall), &overlay);
    let large = AgentId::from_index(1);
    let mut query = nav.query().with_overlay(&overlay).with_agent(large).with_snap(3.0);
    ask_everything(&mut query, &places);

    let mut query = query.with_budget(0);
    for _ in 0..200 {
        path_line("budget", &nav, query.path(places[0], places[1]));
    }
    println!();
    Ok(())
}
